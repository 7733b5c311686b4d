package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Screening is the first step of a branch and bound for maxima. The range is cut into equal
// cells, and each term keeps its least and greatest degree in each. Norms are monotone, so the
// aggregate of those bounds the aggregate, in all cells at once. A cell needs no more work if
// its ceiling is below the floor of another, or if its floor is 1.

const screenCells = 32

// A window is a run of cells that may hold a maximum.
type window struct {
	stretch
	saturated bool // whether the aggregate is 1 throughout
}

// cellBounds holds a term's least and greatest degree in each cell that it reaches into.
type cellBounds struct {
	first   int // the place of degrees[0] among the bounds of all cells
	degrees []float64
}

func (d *Defuzzifier) cellEdge(i int) float64 {
	return calculus.Interpolate(0, d.output.Low, screenCells, d.output.High, float64(i))
}

// isScreened reports whether screening pays. Under a jump, the cells' bounds are too far apart.
func (d *Defuzzifier) isScreened() bool {
	return d.output.Method.SeeksMaxima() && !d.moving && d.output.Aggregation.Norm().Jumps == nil
}

// boundCells fills in t.bounds.
func (d *Defuzzifier) boundCells(t *term) {
	for i := range screenCells {
		g := group{term: t, spans: t.spans}
		if g.clip(d.cellEdge(i), d.cellEdge(i+1)); len(g.spans) > 0 {
			t.bounds.degrees = append(t.bounds.degrees, g.least, g.most)
		} else if t.bounds.degrees == nil {
			t.bounds.first += 2
		}
	}
}

// screen sets a.windows, from left to right.
func (a *aggregate) screen() {
	if a.windows = a.windows[:0]; !a.screened {
		a.windows = append(a.windows, window{stretch: stretch{lo: a.whole.lo, hi: a.whole.hi}})
		return
	}
	bounds, floor := a.boundAggregate(), 0.0
	for i := range screenCells {
		floor = maxDegree(floor, bounds[2*i])
	}
	a.reached = maxDegree(a.reached, floor)
	// Under a smooth sum, the top of a curve that only rounds to 1 is no plateau, unless the floors are capped.
	full, least := 1.0, a.reached*(1-3*fuzzy.Tie)
	if a.aggregation == fuzzy.Sum || !a.creased && !a.mayAddUpToOne() {
		full = math.Inf(1)
	}
	for i := 0; i < screenCells; i++ {
		if first, saturated := i, bounds[2*i] >= full; bounds[2*i+1] >= least {
			for i+1 < screenCells && (bounds[2*i+2] >= full) == saturated && bounds[2*i+3] >= least {
				i++
			}
			if lo, hi := max(a.cellEdge(first), a.whole.lo), min(a.cellEdge(i+1), a.whole.hi); lo < hi {
				a.windows = append(a.windows, window{stretch{lo: lo, hi: hi}, saturated})
			}
		}
	}
	a.windows = upToPlateau(a.output.Method, a.windows, slices.IndexFunc(a.windows, func(w window) bool { return w.saturated }))
}

// upToPlateau drops from a list, in order along the range, what lies behind a plateau at 1 and so cannot
// hold an outermost maximum. The plateau's place in the list is -1 if there is none.
func upToPlateau[T any](method fuzzy.Method, all []T, plateau int) []T {
	switch {
	case plateau >= 0 && method == fuzzy.SmallestOfMaxima:
		return all[:plateau+1]
	case plateau >= 0 && method == fuzzy.LargestOfMaxima:
		return slices.Delete(all, 0, plateau)
	}
	return all
}

// boundAggregate returns the floor and the ceiling of the aggregate in each cell.
func (a *aggregate) boundAggregate() *[2 * screenCells]float64 {
	bounds := (*[2 * screenCells]float64)(a.columns.xs)
	clear(bounds[:])
	for i := range a.whole.groups {
		g := &a.whole.groups[i]
		degrees := g.bounds.degrees
		sum, implied := bounds[g.bounds.first:][:len(degrees)], a.columns.implied[:len(degrees)]
		// The faintest rules are left out of the floor, and count in full for the ceiling.
		strengths, faint := g.strengths, 0.0
		for ; len(strengths) > 4 && g.gain*strengths[0].value*float64(strengths[0].count)+faint < a.height/300; strengths = strengths[1:] {
			faint = joinRepeated(a.aggregation, faint, g.gain*strengths[0].value, strengths[0].count)
		}
		if faint > 0 {
			for j := 0; j < len(implied); j += 2 {
				implied[j], implied[j+1] = 0, faint
			}
			a.join(sum, sum, implied)
		}
		for _, w := range strengths {
			g.conclude(implied, degrees, w.value, g.gain)
			for j := 0; w.value > nearlyFull && j < len(implied) && a.mayAddUpToOne(); j += 2 {
				implied[j] = minDegree(implied[j], nearlyFull)
			}
			joinColumns(a.join, sum, implied, w.count)
		}
	}
	return bounds
}

// traceWindows finds the parts that may hold a maximum.
func (a *aggregate) traceWindows() {
	a.screen()
	a.complemented = a.needsComplement()
	a.needsCaps = a.complemented && a.mayAddUpToOne() && a.height > nearlyFull
	method := a.output.Method
	fromRight, isOutermost := method == fuzzy.LargestOfMaxima, method == fuzzy.LargestOfMaxima || method == fuzzy.SmallestOfMaxima
	if fromRight {
		slices.Reverse(a.windows)
	}
	for i := range a.windows {
		start := len(a.parts)
		a.traceWindow(&a.windows[i])
		if fromRight {
			slices.Reverse(a.parts[start:])
		}
		if isOutermost && i+1 < len(a.windows) && a.isLastNeeded(&a.windows[i], &a.windows[i+1], a.parts[start:]) {
			a.windows = a.windows[:i+1]
			break
		}
	}
	if a.needsCaps = false; fromRight {
		slices.Reverse(a.windows)
		slices.Reverse(a.parts)
	}
}

func (a *aggregate) traceWindow(w *window) {
	if w.saturated {
		a.addLine(w.lo, 1, w.hi, 1)
		return
	}
	w.stretch = a.narrow(&a.whole, w.lo, w.hi)
	a.divide(&w.stretch, a.breakpoints(&w.stretch))
}

// isLastNeeded reports whether a window surely holds a maximum, so that an outermost one cannot lie further on. It does if
// its parts come so near to 1 that no others could change what ties, and lower cells follow.
func (a *aggregate) isLastNeeded(w, next *window, parts []part) bool {
	if a.aggregation == fuzzy.Sum || w.hi == next.lo || next.hi == w.lo {
		return false
	}
	for i := range parts {
		if parts[i].Top() >= nearlyOne {
			return true
		}
	}
	return false
}

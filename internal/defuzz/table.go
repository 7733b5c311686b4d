package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// mostCurves is the most terms that may overlap in a table, which compares them in pairs.
const mostCurves = 32

// A cell is a stretch of an output's range on which every term is monotone, and
// either a line or as good as a polynomial.
type cell struct {
	lo, hi float64
	arcs   []arc // the terms that are not 0 here
}

func (c *cell) ends() (lo, hi float64) { return c.lo, c.hi }

// A tabulator cuts a range into cells: at the ends of the terms' pieces, and then
// wherever a polynomial misses its term.
type tabulator struct {
	*Defuzzifier
	// A fit is held to the term's own degrees down to this share of its height.
	// A clipped term needs its tails, and a scaled one does not. Infinity asks for no fit at all.
	floor  float64
	tails  float64 // a term is kept where it matters beside this share of its height
	budget int     // divisions left; a wild formula would never be fitted
	cells  []cell
}

// fitTolerance is relative to the degrees that matter. The error of a fit changes
// sign often, and integrates to far less.
const fitTolerance = 1e-6

// tabulate returns the cells, from left to right.
func (d *Defuzzifier) tabulate(floor, tails float64) []cell {
	terms := d.terms()
	b := tabulator{Defuzzifier: d, floor: floor, tails: tails, budget: 4000 * len(terms)}
	var knots []float64
	for _, t := range terms {
		for _, s := range t.spans {
			knots = append(knots, s.Lo, s.Hi)
		}
	}
	slices.Sort(knots)
	knots = slices.Compact(knots)

	coarse := make([][]arc, len(knots))
	for i, t := range terms {
		for j, s := range t.spans {
			for k, _ := slices.BinarySearch(knots, s.Lo); knots[k] < s.Hi; k++ {
				if a := (arc{Piece: s.Within(t.shape, knots[k], knots[k+1]), term: i, span: j}); b.shows(&a) {
					coarse[k] = append(coarse[k], a)
				}
			}
		}
	}
	for _, arcs := range coarse {
		b.refine(arcs)
	}
	return b.cells
}

// shows reports whether an arc is high enough to matter in an aggregate that the table serves.
func (b *tabulator) shows(a *arc) bool {
	return a.Linear && !a.IsEmpty() || a.Top() > 1e-2*fitTolerance*b.tails*b.terms()[a.term].bulk
}

// refine adds cells for arcs that share a stretch, dividing it until they fit.
func (b *tabulator) refine(arcs []arc) {
	if len(arcs) == 0 {
		return
	}
	lo, hi, worst := arcs[0].Lo, arcs[0].Hi, 0.0
	for i := range arcs {
		if a := &arcs[i]; !a.Linear {
			a.fit = newFit(a.Piece, b.terms()[a.term].shape)
			worst = max(worst, b.misfit(a))
		}
	}
	if !(worst > 1) || b.budget <= 0 {
		b.cells = append(b.cells, cell{lo, hi, arcs})
		return
	}
	b.budget--
	// The error falls with the eighth power of the width.
	parts := math.Ceil(math.Pow(worst, 1.0/8))
	if parts > 3 {
		parts = 2
	}
	for i := 0.0; i < parts; i++ {
		from, to := calculus.Interpolate(0, lo, parts, hi, i), calculus.Interpolate(0, lo, parts, hi, i+1)
		finer := make([]arc, 0, len(arcs))
		for _, a := range arcs {
			if a.Piece = a.Within(b.terms()[a.term].shape, from, to); b.shows(&a) {
				finer = append(finer, a)
			}
		}
		b.refine(finer)
	}
}

// misfit returns the error of an arc's fit as a multiple of what is allowed.
func (b *tabulator) misfit(a *arc) float64 {
	t := &b.terms()[a.term]
	blur := 4 * grain(a.Lo, a.Hi) // a few roundings of a position
	breadth := b.moments()[a.term].Area / t.bulk
	if a.Width() < max(1e-9*breadth, 64*blur) {
		return 0
	}
	miss := 0.0
	for _, u := range []float64{-0.94, -0.4, 0, 0.4, 0.94} { // between the nodes
		x := calculus.Interpolate(-1, a.Lo, 1, a.Hi, u)
		miss = max(miss, math.Abs(a.at(x)-t.shape.At(x)))
	}
	allowed := fitTolerance * max(a.Bottom(), b.floor*t.bulk) * max(1, breadth/(16*a.Width())) // a narrow cell adds little
	// Rounding of positions is noise in the shape, which no division removes.
	// Rounding in the fit is in proportion to the arc's top, which it does.
	return max(miss/(allowed+4*blur*math.Abs(a.Rise())/a.Width()), 4e-15*a.Top()/allowed)
}

package defuzz

import (
	"math"
	"sort"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// monotonePieces traces the aggregate, and returns its highest parts as pieces from which
// [fuzzy.AppendMaxima] can tell its peaks and plateaus. After them come those of some
// points that stand above the parts beside them.
//
// Degrees cannot tell a plateau from a slope that is flat but for rounding, as at
// the top of a bell. The conclusions can: each is known to rise, fall or be level
// on a part, and norms are monotone (trend.go). Only where some rise and others fall is
// the aggregate searched for its turns (turns.go).
func (a *aggregate) monotonePieces(xs, grades []float64) []fuzzy.Piece {
	a.reached = 0
	for _, grade := range grades {
		a.reached = maxDegree(a.reached, grade)
	}
	a.stopAtSaturation(xs, grades)
	if a.trace(math.Inf(1)); a.complemented {
		a.dropBesidePlateau()
	}
	for i := range a.parts {
		a.reached = maxDegree(a.reached, maxDegree(a.parts[i].Left, a.parts[i].Right))
	}
	a.pieces = a.pieces[:0]
	for i, windows := 0, a.windows; i < len(a.parts); i++ {
		switch p := &a.parts[i]; {
		case !p.Linear:
			for windows[0].hi < p.Hi {
				windows = windows[1:]
			}
			a.addTurns(&windows[0].stretch, p, 0)
		case !a.mayBeHighest(p.Top()):
		case math.Abs(p.Rise()) > 1e-4*p.Top():
			a.addSlope(&p.Piece, p.Rise() > 0)
		case a.addByTrend(&a.whole, &p.Piece, true), a.carriesOn(&p.Piece):
		case a.isSteep(&p.Piece):
			a.addSlope(&p.Piece, p.Rise() > 0)
		default: // the slopes cancel
			a.pieces = append(a.pieces, p.Piece)
		}
	}
	for i, x := range xs {
		if a.mayBeHighest(grades[i]) && grades[i]*(1-fuzzy.Tie) > a.beside(x) {
			a.addLevel(x, x, grades[i])
		}
	}
	return a.pieces
}

// isSteep reports whether the ends of a line are close only because it is short. Neither rounding nor conclusions
// that are too low to break a tie may explain its rise.
func (a *aggregate) isSteep(p *fuzzy.Piece) bool {
	excess := math.Abs(p.Rise()) - p.Top()*(1e-4*p.Width()*a.unit+calculus.Roundoff)
	for i := 0; i < len(a.whole.groups) && excess > 0; i++ {
		g := &a.whole.groups[i]
		for _, w := range g.strengths {
			if height := g.implied(w.value, g.height); height <= fuzzy.Tie*p.Top() {
				excess -= height * float64(w.count)
			}
		}
	}
	return excess > 0 && p.Width() > grain(p.Lo, p.Hi)
}

// needsPoints reports whether the end of a piece may stand apart as a maximum, or may shorten the search for one.
func (a *aggregate) needsPoints() bool {
	return !a.continuous || !a.screened || a.creased || a.height >= 1-fuzzy.Tie
}

// stopAtSaturation shortens the range, since an outermost maximum cannot lie behind a point of degree 1.
func (a *aggregate) stopAtSaturation(xs, grades []float64) {
	mayHaveRounded := a.height >= 1-fuzzy.Tie
	if a.screened && !mayHaveRounded || a.reached < 1 || a.aggregation == fuzzy.Sum {
		return
	}
	for i, x := range xs {
		switch {
		case grades[i] < 1 || mayHaveRounded && !a.peaksAtOne(x):
		case a.output.Method == fuzzy.SmallestOfMaxima && x > a.whole.lo:
			a.whole.hi = min(a.whole.hi, x)
		case a.output.Method == fuzzy.LargestOfMaxima && x < a.whole.hi:
			a.whole.lo = x
		}
	}
}

// peaksAtOne reports whether a full rule has a term whose one maximum is 1, and holds x.
func (a *aggregate) peaksAtOne(x float64) bool {
	for i := range a.whole.groups {
		if g := &a.whole.groups[i]; g.strongest() == 1 && g.height == 1 && len(g.maxima) == 1 && g.maxima[0][0] <= x && x <= g.maxima[0][1] {
			return true
		}
	}
	return false
}

func (a *aggregate) mayBeHighest(degree float64) bool { return degree >= a.reached*(1-2*fuzzy.Tie) }

// addByTrend adds a piece if its conclusions show it to be a slope or, if that is
// allowed, a plateau. It reports whether they do.
func (a *aggregate) addByTrend(s *stretch, p *fuzzy.Piece, mayBeLevel bool) bool {
	switch rises, falls := a.trend(s, p); {
	case rises != falls:
		a.addSlope(p, rises)
	case !rises && mayBeLevel:
		a.addLevel(p.Lo, p.Hi, p.Top())
	default:
		return false
	}
	return true
}

// carriesOn adds a piece that seems level to the slope before it, and reports whether it did. It does so
// for a sliver near the top of a smooth sum, where conclusions cannot cancel but rounding hides a slope.
func (a *aggregate) carriesOn(p *fuzzy.Piece) bool {
	const widest = 1e-6
	if len(a.pieces) == 0 || !a.saturatesSmoothly() || p.Top() < 1-fuzzy.Tie || p.Width()*a.unit > widest {
		return false
	}
	before := a.pieces[len(a.pieces)-1]
	if before.Hi != p.Lo || before.Linear {
		return false
	}
	a.addSlope(p, before.Rise() > 0)
	return true
}

// beside returns the greatest degree with which a part arrives at x.
func (a *aggregate) beside(x float64) (degree float64) {
	i := sort.Search(len(a.parts), func(i int) bool { return a.parts[i].Hi >= x })
	for ; i < len(a.parts) && a.parts[i].Lo <= x; i++ {
		switch p := &a.parts[i]; {
		case p.Linear || x == p.Lo || x == p.Hi:
			degree = max(degree, p.At(nil, x))
		default:
			degree = max(degree, p.interpolate(a.samplesOf(p), x)+64*p.roughness)
		}
	}
	return degree
}

func (a *aggregate) addLevel(lo, hi, degree float64) {
	if n := len(a.pieces); n > 0 && a.pieces[n-1].Hi == lo && a.pieces[n-1].Left == degree && a.pieces[n-1].Right == degree {
		a.pieces[n-1].Hi = hi
		return
	}
	p := a.newPiece()
	p.Lo, p.Hi, p.Left, p.Right, p.Linear = lo, hi, degree, degree, true
}

func (a *aggregate) addSlope(p *fuzzy.Piece, rises bool) {
	if a.complemented && !a.continuous {
		a.markStep(p, rises)
	}
	setSlope(a.newPiece(), p, rises)
}

// newPiece appends a piece to be filled in place, which is much quicker than copying one.
func (a *aggregate) newPiece() *fuzzy.Piece {
	a.pieces = append(a.pieces, fuzzy.Piece{})
	return &a.pieces[len(a.pieces)-1]
}

// setSlope sets dst to a piece that is known to rise or to fall, whatever rounding has made of its ends.
func setSlope(dst, p *fuzzy.Piece, rises bool) {
	top := p.Top()
	if dst.Lo, dst.Hi, dst.Linear = p.Lo, p.Hi, false; rises {
		dst.Left, dst.Right = min(p.Left, math.Nextafter(top, 0)), top
	} else {
		dst.Left, dst.Right = top, min(p.Right, math.Nextafter(top, 0))
	}
}

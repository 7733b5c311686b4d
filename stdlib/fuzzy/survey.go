package fuzzy

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
)

// A surveyor finds the monotone spans of a curve that is known only by its values.
//
// It samples a fine grid. On a smooth curve, higher differences of the samples are
// far smaller than second ones, and around a kink or a jump they are not. Each such
// place is narrowed down to a corner. Between the corners, the samples show where
// the curve is straight, where it turns, and where a plateau starts and ends.
type surveyor struct {
	*Curve
	form    Form
	known   []float64 // the corners, if the form says that they are
	scale   float64   // the width of the range
	budget  int       // cells left to examine; a wild formula is rough everywhere
	corners []corner
	knots   []float64

	xs, ys               []float64              // the grid and its samples
	room                 [2][gridPoints]float64 // for those
	first, second, sixth [gridPoints]float64    // for their differences
}

// A corner is a place where a curve is not smooth, with its limits there.
type corner struct{ x, before, after float64 }

const (
	gridPoints   = 1025
	coarsePoints = 257  // for a curve whose form is known
	leastJump    = 1e-9 // a smaller step is taken for rounding
)

// evenShares are the grid's positions on 0..1.
var evenShares = func() (shares [gridPoints]float64) {
	for i := range shares {
		shares[i] = float64(i) / (gridPoints - 1)
	}
	return shares
}()

// appendSpans covers lo..hi with spans on which c is continuous and monotone.
func (s *surveyor) appendSpans(spans []Piece, c *Curve, lo, hi float64) []Piece {
	if !(lo < hi) {
		return spans
	}
	s.Curve, s.scale, s.budget, s.corners = c, hi-lo, 40_000, s.corners[:0]
	if s.form != Straight {
		s.sampleGrid(lo, hi)
	}
	if s.form < Analytic {
		s.findRoughPlaces()
	}
	for _, x := range s.known {
		s.addCorner(x-s.grain(lo, hi), x+s.grain(lo, hi))
	}

	start := corner{x: lo, after: c.at(lo)}
	s.corners = append(s.corners, corner{x: hi, before: c.at(hi)})
	for _, end := range s.corners {
		if end.x-start.x <= 1e-12*s.scale {
			start.after = end.after
			continue
		}
		spans = s.appendBetween(spans, Piece{Lo: start.x, Hi: end.x, Left: start.after, Right: end.before})
		start = end
	}
	spans[len(spans)-1].Hi = hi
	return spans
}

func (s *surveyor) sampleGrid(lo, hi float64) {
	n := gridPoints
	if s.form != AnyForm {
		n = coarsePoints
	}
	s.xs, s.ys = s.room[0][:n], s.room[1][:n]
	kernel.Affine(s.xs, evenShares[:], (hi-lo)*(gridPoints-1)/float64(n-1), lo)
	s.xs[n-1] = hi
	s.degrees(s.ys, s.xs)
}

// grain is a few roundings of a position between lo and hi.
func (s *surveyor) grain(lo, hi float64) float64 {
	return 0x1p-50 * max(math.Abs(lo), math.Abs(hi), s.scale)
}

// findRoughPlaces records the corners in every run of windows on the grid whose
// sixth difference stands out.
func (s *surveyor) findRoughPlaces() {
	n := len(s.xs)
	windows := n - 6
	excess, y, d := s.sixth[:windows], s.ys, s.second[:n]
	kernel.Combine(excess, [][]float64{y, y[1:], y[2:], y[3:], y[4:], y[5:], y[6:]}, []float64{1, -6, 15, -20, 15, -6, 1})
	if kernel.Within(excess, -3*leastJump, 3*leastJump) { // as for most curves
		return
	}
	kernel.Sub(s.first[:n-1], y[1:], y)
	kernel.Sub(d[:n-2], s.first[1:], s.first[:])
	kernel.Abs(excess, excess)
	kernel.Abs(s.first[:n], s.first[:])
	kernel.Abs(d, d)
	noise := 16 * s.grain(s.xs[0], s.xs[n-1]) / s.scale * float64(n) // of a position, in steps
	kernel.Combine(excess, [][]float64{excess, d[1:], d[3:], s.first[2:]}, []float64{1, -0.02, -0.02, -noise})
	const smooth = 10 * calculus.Roundoff
	if kernel.Within(excess, math.Inf(-1), smooth) {
		return
	}
	for i := 0; i < windows; i++ {
		if !(excess[i] > smooth) {
			continue
		}
		from, last := i, i
		for ; i < windows && i < last+6; i++ {
			if excess[i] > smooth {
				last = i
			}
		}
		s.examine(s.xs[from], s.xs[last+6])
		i-- // the next window may start where these end
	}
}

// appendBetween divides the smooth stretch between two corners at its turns and at
// the edges of its plateaus.
func (s *surveyor) appendBetween(spans []Piece, whole Piece) []Piece {
	if s.form == Straight { // but the rounding of a steep corner can still spoil the chord beside it
		middle := calculus.Middle(whole.Lo, whole.Hi)
		whole.Linear = isChord(whole, []float64{middle}, []float64{s.at(middle)}, s.grain(whole.Lo, whole.Hi))
		return append(spans, whole)
	}
	at := func(x float64) float64 {
		switch {
		case x <= whole.Lo:
			return whole.Left
		case x >= whole.Hi:
			return whole.Right
		}
		return s.at(x)
	}
	xs, ys := s.samplesOn(whole)
	if whole.Linear = isChord(whole, xs, ys, s.grain(whole.Lo, whole.Hi)); whole.Linear {
		return append(spans, whole)
	}
	s.knots = append(appendTurns(s.knots[:0], at, xs, ys), whole.Hi)
	for i := 0; i+2 < len(ys); i++ {
		if ys[i] != ys[i+1] || ys[i] != ys[i+2] {
			continue
		}
		start, level := i, at(xs[i+1])
		for i+1 < len(ys) && ys[i+1] == ys[i] {
			i++
		}
		// A tail that has merely underflowed has no edge.
		if start > 0 && (level != 0 || ys[start-1] > 1e-200) {
			s.knots = append(s.knots, calculus.Bisect(xs[start-1], xs[start], func(x float64) bool { return at(x) == level }))
		}
		if i+1 < len(ys) && (level != 0 || ys[i+1] > 1e-200) {
			s.knots = append(s.knots, -calculus.Bisect(-xs[i+1], -xs[i], func(x float64) bool { return at(-x) == level }))
		}
	}
	slices.Sort(s.knots)
	lo, left := whole.Lo, whole.Left
	for _, x := range s.knots {
		if x > lo {
			right := at(x)
			spans = append(spans, Piece{Lo: lo, Hi: x, Left: left, Right: right, Linear: left == right})
			lo, left = x, right
		}
	}
	return spans
}

// samplesOn returns positions across a piece, ends included, and the degrees there.
// They are the grid's, if it has enough of them.
func (s *surveyor) samplesOn(p Piece) (xs, ys []float64) {
	const fewest = 16
	if p.Lo == s.xs[0] && p.Hi == s.xs[len(s.xs)-1] {
		s.ys[0], s.ys[len(s.ys)-1] = p.Left, p.Right
		return s.xs, s.ys
	}
	first, _ := slices.BinarySearch(s.xs, p.Lo+s.scale/(4*gridPoints))
	end, _ := slices.BinarySearch(s.xs, p.Hi-s.scale/(4*gridPoints))
	if end-first >= fewest {
		xs, ys = append(s.first[:1], s.xs[first:end]...), append(s.second[:1], s.ys[first:end]...)
	} else {
		xs, ys = s.first[:fewest], s.second[:fewest]
		kernel.Affine(xs, evenShares[:], p.Width()*(gridPoints-1)/fewest, p.Lo)
		s.degrees(ys, xs)
	}
	xs[0], ys[0] = p.Lo, p.Left
	return append(xs, p.Hi), append(ys, p.Right)
}

// isChord reports whether some samples lie on the line between the ends of a piece,
// whose positions are known to within grain.
func isChord(p Piece, xs, ys []float64, grain float64) bool {
	slope := p.Rise() / p.Width()
	tolerance := 1e-12*p.Top() + 2*math.Abs(slope)*grain
	for i, x := range xs {
		if !(math.Abs(ys[i]-(p.Left+slope*(x-p.Lo))) <= tolerance) {
			return false
		}
	}
	return true
}

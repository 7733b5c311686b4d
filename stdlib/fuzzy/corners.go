package fuzzy

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// examine records the corners between two points of the grid.
func (s *surveyor) examine(lo, hi float64) {
	// A corner on the boundary between two cells would show in neither, so the
	// boundaries avoid round numbers.
	cell := 4 * s.scale / gridPoints
	if hi-lo < 16*s.scale/float64(len(s.xs)) && s.findLoneCorner(lo, hi) {
		return
	}
	for to := lo + cell/math.Phi; lo < hi && s.budget > 0; lo, to = to, to+cell {
		s.findCorners(lo, min(to, hi))
	}
}

// isRough reports whether a cell seems to hold a corner. As a cell shrinks, third
// differences vanish faster than second ones only where the curve is smooth.
func (s *surveyor) isRough(lo, hi float64) bool {
	var y [5]float64
	for i := range 4 {
		y[i] = s.at(lo + (hi-lo)*float64(i)/4)
	}
	y[4] = s.at(hi)
	a, b, c := y[0]-2*y[1]+y[2], y[1]-2*y[2]+y[3], y[2]-2*y[3]+y[4]
	second, third := max(math.Abs(a), math.Abs(b), math.Abs(c)), max(math.Abs(b-a), math.Abs(c-b))
	noise := calculus.Roundoff + min(2*math.Abs(y[4]-y[0])*s.grain(lo, hi)/(hi-lo), leastJump)
	s.budget--
	return s.budget >= 0 && third > 0.05*second+noise
}

// findCorners records the corners in a cell by halving it, and reports whether it is rough.
func (s *surveyor) findCorners(lo, hi float64) (rough bool) {
	if !s.isRough(lo, hi) {
		return false
	}
	if m := calculus.Middle(lo, hi); hi-lo > s.grain(lo, hi) {
		if left, right := s.findCorners(lo, m), s.findCorners(m, hi); left || right {
			return true
		}
	}
	if hi-lo < 1e-8*s.scale || hi-lo < 64*s.grain(lo, hi) {
		s.addCorner(lo, hi)
	}
	return true
}

// addCorner records the corner that has been narrowed down to lo..hi.
func (s *surveyor) addCorner(lo, hi float64) {
	grain := s.grain(lo, hi)
	x := roundest(lo-grain, hi+grain)
	here := s.at(x)
	// side returns the degree just to one side, and whether the curve jumps to it.
	side := func(step float64) (near float64, jumps bool) {
		near, far := s.at(x+4*step), s.at(x+16*step)
		if near == far && math.Abs(near-here) < 1e-12 { // rounding has just missed the edge of a plateau
			here = near
		}
		return near, math.Abs(near-here) > 100*math.Abs(far-near)+leastJump
	}
	before, jumpsBefore := side(-grain)
	after, jumpsAfter := side(grain)
	if !jumpsBefore {
		before = here
	}
	if !jumpsAfter {
		after = here
	}
	s.corners = append(s.corners, corner{x, before, after})
}

// findLoneCorner is a quicker findCorners for the usual case, of one kink or one
// jump with a smooth curve on each side. It reports whether that is the case.
func (s *surveyor) findLoneCorner(lo, hi float64) bool {
	from, to, found := s.findKink(lo, hi)
	if !found {
		from, to, found = s.findJump(lo, hi)
	}
	if margin := (hi - lo) / 1024; !found || s.isRough(lo, max(from-margin, lo)) || s.isRough(min(to+margin, hi), hi) {
		return false
	}
	s.addCorner(from, to)
	return true
}

// findKink closes in on the place where the tangents at both ends of lo..hi meet.
// At a kink their slopes stay apart, and on a smooth curve they do not.
func (s *surveyor) findKink(lo, hi float64) (from, to float64, found bool) {
	var x, firstTurn float64
	for step := range 4 {
		run, left, right := (hi-lo)/16, s.at(lo), s.at(hi)
		before, after := s.at(lo+run)-left, right-s.at(hi-run)
		last := x
		if x = lo + run*(right-16*after-left)/(before-after); step == 0 {
			firstTurn = math.Abs(before-after) / run
		}
		if !(lo+run < x && x < hi-run && math.Abs(before-after)/run > firstTurn/2) {
			return 0, 0, false
		}
		if run < 1e4*s.grain(lo, hi) || step > 0 && math.Abs(x-last) <= s.grain(lo, hi) { // as at once between two lines
			break
		}
		if lo, hi = x-run/8, x+run/8; step == 0 { // the first tangents are far from the kink, and curvature leads them astray
			lo, hi = x-run/2, x+run/2
		}
	}
	return x - s.grain(lo, hi), x + s.grain(lo, hi), true
}

// findJump halves lo..hi towards the greater change, which at a jump does not shrink.
func (s *surveyor) findJump(lo, hi float64) (from, to float64, found bool) {
	left, right := s.at(lo), s.at(hi)
	for least := max(math.Abs(right-left)/4, leastJump); math.Abs(right-left) > least; {
		if hi-lo <= s.grain(lo, hi) {
			return lo, hi, true
		}
		m := calculus.Middle(lo, hi)
		if y := s.at(m); math.Abs(y-left) > math.Abs(right-y) {
			hi, right = m, y
		} else {
			lo, left = m, y
		}
	}
	return 0, 0, false
}

// roundest returns a number in lo..hi, and one with few digits if there is one, since
// formulas tend to have their corners at round numbers.
func roundest(lo, hi float64) float64 {
	middle, place := calculus.Middle(lo, hi), int(math.Ceil(math.Log10(hi-lo)))
	x := math.Round(middle/math.Pow10(place)) * math.Pow10(place)
	if place < 0 { // a negative power of ten is not exact
		x = math.Round(middle*math.Pow10(-place)) / math.Pow10(-place)
	}
	if lo <= x && x <= hi {
		return x + 0 // without the sign of a zero
	}
	return middle
}

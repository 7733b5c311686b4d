package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// deepest bounds the division of a panel; by then it is down to rounding.
const deepest = 60

// mostClippings is how many pairs of a panel and a clipped strength are cheaper than dividing them.
const mostClippings = 1200

// divide adds the parts of a stretch, given its breakpoints. It halves a long list
// of them, since fewer conclusions vary in each half.
func (a *aggregate) divide(s *stretch, edges []float64) {
	switch {
	case len(s.groups) == 0:
		a.addLine(s.lo, s.base, s.hi, s.base)
	case len(edges) <= mostPanels+1 && (len(edges)-1)*s.clipped() <= mostClippings || len(edges) == 2:
		if a.linear {
			a.addPolyline(s, edges)
		} else if a.straight && a.divisor != nil {
			a.addHyperbolas(s, edges)
		} else {
			a.addPanels(s, edges, 0, 0)
		}
	case !a.settle(s):
		a.divideWithin(s, edges[:len(edges)/2+1])
		a.divideWithin(s, edges[len(edges)/2:])
	}
}

func (a *aggregate) divideWithin(from *stretch, edges []float64) {
	defer a.release(len(a.groups))
	s := a.narrow(from, edges[0], edges[len(edges)-1])
	for i := range s.groups {
		a.interpolateUncut(&s.groups[i])
	}
	a.divide(&s, edges)
}

// clipped returns how many of a stretch's strengths have creases, and so may be level in a part of it.
func (s *stretch) clipped() (count int) {
	for i := range s.groups {
		if g := &s.groups[i]; len(g.creases) > 0 {
			count += len(g.strengths)
		}
	}
	return count
}

// maySettle reports whether a part of a stretch may be so near to 1, or so narrow, that its area needs only its bounds.
// Over a share of the range, a saturating sum changes by about that share of its headroom, or more.
func (a *aggregate) maySettle(s *stretch, width float64) bool {
	share := width * a.unit
	return a.maySaturate && s.headroom*share*min(1, 16*share) <= a.precision*a.scale
}

// settle adds a stretch as one level part, if its bounds allow that.
func (a *aggregate) settle(s *stretch) (done bool) {
	if !a.maxima && !a.maySettle(s, s.hi-s.lo) {
		return false
	}
	floor, ceiling := a.bounds(s)
	a.reached, s.headroom = max(a.reached, floor), 1-ceiling
	level, done := a.levelFor(floor, ceiling, s.hi-s.lo, 3)
	if done {
		a.addLine(s.lo, level, s.hi, level)
	}
	return done
}

// levelFor returns a degree that can stand for the aggregate over some width, if its
// bounds there show it to be as good as level. It is 0 where the ceiling is too low for a
// maximum by so many ties.
func (a *aggregate) levelFor(floor, ceiling, width, ties float64) (level float64, ok bool) {
	level = calculus.Middle(floor, ceiling)
	switch {
	case !a.maxima:
		return level, (ceiling-floor)*min(1, 16*width*a.unit) <= a.precision*a.scale
	case ceiling < a.reached*(1-ties*fuzzy.Tie):
		return 0, true
	case a.complemented: // whose bounds have too few digits to show a slope
		return 1, floor >= 1-calculus.Roundoff/2
	}
	return level, ceiling-floor <= calculus.Roundoff*ceiling
}

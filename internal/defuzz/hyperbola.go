package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A hyperbola is the ratio of two lines, which is what Einstein's and Hamacher's products
// make of a straight term. Under a weak rule the second has a pole just beyond the term's foot,
// and quadrature needs many nodes for that. But the integral is a logarithm, and two hyperbolas
// cross where a quadratic is 0. So under Max, Sum and their saturating forms nothing needs to be sampled.
type hyperbola struct{ above, below line }

// divisors gives, for those implications, the line in the degree that divides its product with a strength.
var divisors = map[fuzzy.TNorm]func(w float64) line{fuzzy.Einstein: einsteinDivisor, fuzzy.Hamacher: hamacherDivisor}

func einsteinDivisor(w float64) line { return line{2 - w, 1} }
func hamacherDivisor(w float64) line { return line{w, 1} }

// commonDivisor returns that of the implication which every slot has, or nil.
func (d *Defuzzifier) commonDivisor() func(w float64) line {
	for implication, divisor := range divisors {
		if d.impliesOnly(implication) {
			return divisor
		}
	}
	return nil
}

// at takes a share of the interval.
func (h hyperbola) at(t float64) float64 { return h.above.at(t) / h.below.at(t) }

// within returns the part between two shares of the interval.
func (h hyperbola) within(from, to float64) hyperbola {
	return hyperbola{line{h.above.at(from), h.above.at(to)}, line{h.below.at(from), h.below.at(to)}}
}

func (h hyperbola) complement() hyperbola {
	return hyperbola{line{h.below.left - h.above.left, h.below.right - h.above.right}, h.below}
}

// integrate returns the mean of the hyperbola, and of u times it, on -1..1.
func (h hyperbola) integrate() (mean, skew float64) {
	near, far, least, most, side := h.above.left, h.above.right, h.below.left, h.below.right, 1.0
	if most < least { // so that z is positive, and nothing cancels
		near, far, least, most, side = far, near, most, least, -1
	}
	// ik is the integral of tᵏ/(1+zt) over 0..1.
	var i0, i1, i2 float64
	if z := most/least - 1; z < 0.1 {
		for _, inverse := range &seriesInverses {
			i2 = inverse - z*i2
		}
		i1 = 0.5 - z*i2
		i0 = 1 - z*i1
	} else {
		inverse := 1 / z
		i0 = math.Log(1+z) * inverse
		i1 = (1 - i0) * inverse
		i2 = (0.5 - i1) * inverse
	}
	near, rise := near/least, (far-near)/least
	mean = near*i0 + rise*i1
	return mean, side * (2*(near*i1+rise*i2) - mean)
}

// seriesInverses are the coefficients of the power series of i2, the last first.
var seriesInverses = [...]float64{1. / 16, 1. / 15, 1. / 14, 1. / 13, 1. / 12, 1. / 11, 1. / 10, 1. / 9, 1. / 8, 1. / 7, 1. / 6, 1. / 5, 1. / 4, 1. / 3}

// crossing returns a share strictly between two others at which h meets g. It is the
// same to the last bit if they change places.
func (h hyperbola) crossing(g hyperbola, from, to float64) (t float64, found bool) {
	// With v = t/(1-t), cross-multiplying gives a + bv + cv² = 0.
	a := float64(h.above.left*g.below.left) - float64(g.above.left*h.below.left)
	c := float64(h.above.right*g.below.right) - float64(g.above.right*h.below.right)
	b := float64(h.above.left*g.below.right+h.above.right*g.below.left) - float64(g.above.left*h.below.right+g.above.right*h.below.left)
	if min(a, b, c) >= 0 || max(a, b, c) <= 0 {
		return 0, false
	}
	unit := math.Copysign(1/(math.Abs(a)+math.Abs(b)+math.Abs(c)), a-c) // or the squares could underflow
	a, b, c = a*unit, b*unit, c*unit
	q := -(b + math.Copysign(math.Sqrt(b*b-4*a*c), b)) / 2
	if t = q / (q + c); !(from < t && t < to) {
		t = a / (a + q)
	}
	return t, from < t && t < to
}

// hyperbolas are the conclusions between two neighbouring breakpoints.
type hyperbolas []hyperbola

func (hs hyperbolas) sum(t float64) (sum float64) {
	for _, h := range hs {
		sum += h.at(t)
	}
	return sum
}

// addHyperbolas is addPolyline for straight terms under one of those implications.
func (a *aggregate) addHyperbolas(s *stretch, edges []float64) {
	for i, hi := range edges[1:] {
		lo, first, count := edges[i], len(a.hyperbolas), int(bit(s.base > 0))
		if s.base > 0 {
			a.hyperbolas = append(a.hyperbolas, hyperbola{line{s.base, s.base}, line{1, 1}})
		}
		for k := range s.groups {
			g := &s.groups[k]
			degrees, _ := g.degreesOn(lo, hi)
			for j := 0; j < len(g.strengths) && degrees.left+degrees.right > 0; j++ {
				w := g.strengths[j]
				count += w.count
				divisor, scale := a.divisor(w.value), g.gain*w.value*float64(w.count)
				left, right := divisor.at(degrees.left), divisor.at(degrees.right)
				// A pole that is nearer than this changes nothing, and could overflow.
				unit := 1 / (left + right)
				a.hyperbolas = append(a.hyperbolas, hyperbola{
					line{degrees.left * unit * scale, degrees.right * unit * scale}, line{maxDegree(left*unit, 0x1p-80), maxDegree(right*unit, 0x1p-80)},
				})
			}
		}
		frame := [2]float64{lo, hi}
		switch hs := a.hyperbolas[first:]; {
		case len(hs) == 0:
		case a.aggregation == fuzzy.DrasticSum && count > 1:
			a.addLine(lo, 1, hi, 1)
		case a.unclipped == fuzzy.Max:
			a.addHighest(frame, first, 0, 1)
		case a.aggregation == fuzzy.BoundedSum:
			a.addBoundedSum(frame, first, 0, hs.sum(0)-1, 1, hs.sum(1)-1)
		default:
			a.addSum(frame, first, len(hs), 0, 1)
		}
	}
}

// addSum adds a part for the sum of some of a.hyperbolas, between two shares of their frame.
func (a *aggregate) addSum(frame [2]float64, first, count int, from, to float64) {
	p := part{frame: frame, first: first, count: count}
	p.Lo, p.Hi = p.position(2*from-1), p.position(2*to-1)
	a.integrateSum(&p, from, to)
	a.addPart(&p)
}

// integrateSum fills in a part that is a sum of hyperbolas, and lies between two shares of its frame.
func (a *aggregate) integrateSum(p *part, from, to float64) {
	var left, right, mean, skew float64
	for _, h := range a.hyperbolas[p.first:][:p.count] {
		h = h.within(from, to)
		m, s := h.integrate()
		left, right, mean, skew = left+h.above.left/h.below.left, right+h.above.right/h.below.right, mean+m, skew+s
	}
	p.Left, p.Right, p.moments = left, right, a.momentsOn(p.Lo, p.Hi, mean, skew)
}

func (a *aggregate) addSaturated(frame [2]float64, from, to float64) {
	a.addLine(calculus.Interpolate(0, frame[0], 1, frame[1], from), 1, calculus.Interpolate(0, frame[0], 1, frame[1], to), 1)
}

// leader returns the hyperbola that is highest midway between two shares, and a share between them
// at which another meets it, or else to. If sums of two saturate, as under NilpotentMax, adding up
// to 1 with the leader counts as meeting it, and saturated says whether one does so midway.
func (hs hyperbolas) leader(from, to float64, saturating bool) (leader int, cut float64, saturated bool) {
	top, second := 0.0, 0.0
	for i := 0; i < len(hs) && len(hs) > 1; i++ {
		degree := hs[i].at((from + to) / 2)
		if second = maxDegree(second, minDegree(top, degree)); degree > top {
			leader, top = i, degree
		}
	}
	saturated = saturating && top+second >= 1-calculus.Roundoff
	for i, h := range hs {
		if i == leader {
			continue
		}
		t, found := 0.0, false
		if saturating { // in one order, so that a pair's crossing is always the same
			t, found = hs[min(i, leader)].crossing(hs[max(i, leader)].complement(), from, to)
		}
		if !found && !saturated {
			t, found = hs[leader].crossing(h, from, to)
		}
		if found {
			return leader, t, saturated
		}
	}
	return leader, to, saturated
}

// addHighest adds the aggregate under Max or NilpotentMax of a.hyperbolas from first on.
func (a *aggregate) addHighest(frame [2]float64, first int, from, to float64) {
	switch leader, cut, saturated := a.hyperbolas[first:].leader(from, to, a.jumps); {
	case cut < to:
		a.addHighest(frame, first, from, cut)
		a.addHighest(frame, first, cut, to)
	case saturated:
		a.addSaturated(frame, from, to)
	default:
		a.addSum(frame, first+leader, 1, from, to)
	}
}

// addBoundedSum is addHighest for BoundedSum, given the sum less 1 at both ends. The hyperbolas of one
// implication all bend the same way. So between ends on opposite sides the sum crosses 1 just once,
// and else it stays on their side unless its middle is less than half as far from 1 as one of them.
func (a *aggregate) addBoundedSum(frame [2]float64, first int, from, left, to, right float64) {
	hs, tolerance := a.hyperbolas[first:], a.creaseTolerance(false)
	excess := func(t float64) float64 { return hs.sum(t) - 1 }
	add := func(from, to, excess float64) {
		if excess >= 0 {
			a.addSaturated(frame, from, to)
		} else {
			a.addSum(frame, first, len(hs), from, to)
		}
	}
	if calculus.OppositeSigns(left, right) && min(math.Abs(left), math.Abs(right)) > 1000*tolerance {
		t := calculus.Root(excess, from, left, to, right, tolerance)
		add(from, t, left)
		add(t, to, right)
		return
	}
	t := (from + to) / 2
	middle := excess(t)
	side, far := math.Copysign(1, left+right), max(math.Abs(left), math.Abs(right))
	bendsAway := side*middle >= side*(left+right)/2 && !calculus.OppositeSigns(left, right)
	if isClear := 2*side*middle >= far && !calculus.OppositeSigns(left, right); isClear || bendsAway || (far+math.Abs(middle))*(to-from) < a.precision/10 {
		add(from, to, middle)
		return
	}
	a.addBoundedSum(frame, first, from, left, t, middle)
	a.addBoundedSum(frame, first, t, middle, to, right)
}

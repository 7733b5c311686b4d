package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// A saturation finds where two conclusions add up to 1 in a cell of a [curveEnvelope], which
// makes the aggregate 1 under NilpotentMax.
//
// The polynomial through the sums at the nodes shows where a pair passes 1. The aggregate jumps
// there, so the place is then corrected by Newton's method on the terms themselves. A sum that
// stays too near 1 for any polynomial to tell is left to the general method.
type saturation struct {
	seconds   []impliedTerm // for each term, from its second strongest rule; none under Max
	addends   []addend
	samples   [2][8]float64
	intervals [][2]float64
}

// An addend is a conclusion in a cell.
type addend struct {
	*arc
	curve       *hyperbola
	bottom, top float64
}

func newAddend(a *arc, curve *hyperbola) addend {
	left, right := max(curve.at(a.Left), 0), max(curve.at(a.Right), 0)
	return addend{a, curve, minDegree(left, right), maxDegree(left, right)}
}

func (s *saturation) load(e *curveEnvelope, seconds []float64) {
	s.seconds = resized(s.seconds, len(seconds))
	for i, w := range seconds {
		s.seconds[i].strength, s.seconds[i].curve = w, e.curve(w)
	}
}

// findSaturated serves maxima, for which no jump is too small and every edge needs its digits.
func (e *curveEnvelope) findSaturated(w leaders, s *Scratch) (served bool) {
	c := &s.integrator
	c.load(e, w)
	c.tolerance, c.total, s.intervals = 0, calculus.Moments{}, s.intervals[:0]
	for i := 0; i < len(e.cells) && !c.hasGivenUp(); i++ {
		s.intervals = append(s.intervals, c.saturation.find(c, e.cells[i].arcs)...)
	}
	s.intervals = calculus.MergeIntervals(s.intervals)
	return !c.hasGivenUp()
}

// find returns the saturated parts of the cell that has some arcs, in order.
func (s *saturation) find(c *cellIntegrator, arcs []arc) [][2]float64 {
	if s.intervals = s.intervals[:0]; len(s.seconds) == 0 {
		return nil
	}
	highest := 0.0
	for i := range arcs {
		highest = maxDegree(highest, c.ceilingOf(&arcs[i]))
	}
	if highest < nearlyHalf {
		return nil
	}
	least := 1 - calculus.Roundoff - highest
	addends := s.addends[:0] // the highest first, since their intervals cover most of the others
	for i := range arcs {
		if n := &c.implied[arcs[i].term]; n.strength > 0 && c.ceilingOf(&arcs[i]) >= least {
			p, place := newAddend(&arcs[i], &n.curve), len(addends)
			for addends = append(addends, p); place > 0 && addends[place-1].top < p.top; place-- {
				addends[place], addends[place-1] = addends[place-1], p
			}
		}
	}
	s.addends = addends
	for i := 0; i < len(addends) && addends[i].top >= nearlyHalf; i++ {
		p := &addends[i]
		for j := i + 1; j < len(addends); j++ {
			s.addPair(c, p, &addends[j])
		}
		// A term's second rule adds up to 1 with another term only where its first does too.
		if n := &s.seconds[p.term]; n.strength > 0 {
			second := newAddend(p.arc, &n.curve)
			s.addPair(c, p, &second)
		}
	}
	return calculus.MergeIntervals(s.intervals)
}

// ceilingOf bounds the conclusion on an arc, which is above neither its strength nor its term.
func (c *cellIntegrator) ceilingOf(a *arc) float64 {
	return minDegree(c.implied[a.term].strength, maxDegree(a.Left, a.Right))
}

// addPair adds the parts of the cell where two conclusions saturate, of which p is the higher.
func (s *saturation) addPair(c *cellIntegrator, p, q *addend) {
	if p.bottom+q.bottom >= 1 {
		s.intervals = append(s.intervals, [2]float64{p.Lo, p.Hi})
	} else if p.top+q.top >= 1-calculus.Roundoff {
		s.addWhereFull(c, p, q, p.Lo, p.Hi, 0)
	}
}

// addWhereFull is addPair for a part of the cell, which it halves until its polynomial is clear.
func (s *saturation) addWhereFull(c *cellIntegrator, p, q *addend, lo, hi float64, depth int) {
	if covers(s.intervals, lo, hi) || c.hasGivenUp() {
		return
	}
	y, excess := &s.samples[0], &s.samples[1]
	c.sample(y, q.arc, q.curve, lo, hi)
	if max(y[0], y[7])*(hi-lo)*c.unit < c.tolerance/10 { // the aggregate jumps by no more than q
		return
	}
	c.sample(excess, p.arc, p.curve, lo, hi)
	for k := range excess {
		excess[k] += y[k] - 1
	}
	var b bernstein
	b.interpolate(excess)
	doubt := 16*fitRule.roughness(excess[:]) + 1e-12 // more than the polynomial can miss the sum by
	switch least, most, slope := b.extremes(); {
	case most < -doubt:
	case least > doubt:
		s.intervals = append(s.intervals, [2]float64{lo, hi})
	case slope > 8*doubt && b[0] < b[7]:
		s.intervals = append(s.intervals, [2]float64{c.reachOne(p, q, &b, lo, hi), hi})
	case slope > 8*doubt:
		s.intervals = append(s.intervals, [2]float64{lo, c.reachOne(p, q, &b, lo, hi)})
	case depth == 10:
		c.giveUp()
	default:
		s.addWhereFull(c, p, q, lo, calculus.Middle(lo, hi), depth+1)
		s.addWhereFull(c, p, q, calculus.Middle(lo, hi), hi, depth+1)
	}
}

// covers reports whether one of some intervals holds all of lo..hi.
func covers(intervals [][2]float64, lo, hi float64) bool {
	for _, known := range intervals {
		if known[0] <= lo && hi <= known[1] {
			return true
		}
	}
	return false
}

// reachOne returns where a sum that is monotone on lo..hi is 1, or else the end at which it comes nearest.
func (c *cellIntegrator) reachOne(p, q *addend, excess *bernstein, lo, hi float64) float64 {
	if !calculus.OppositeSigns(excess[0], excess[7]) { // the ends are samples, and so are exact
		return calculus.Clamp(line{lo, hi}.at(excess[0]/(excess[0]-excess[7])), lo, hi)
	}
	t, terms := calculus.Root(excess.at, 0, excess[0], 1, excess[7], 1e-5*math.Abs(excess[7]-excess[0])), c.terms()
	const h = 1e-4
	lastStep := h
	if c.tolerance == 0 {
		lastStep = 1e-9
	}
	for range 12 {
		x, slope := line{lo, hi}.at(t), (excess.at(t+h)-excess.at(t-h))/(2*h)
		miss := p.curve.at(p.At(terms[p.term].shape, x)) + q.curve.at(q.At(terms[q.term].shape, x)) - 1
		next := calculus.Clamp(t-miss/slope, 0, 1)
		if math.Abs(next-t) < lastStep {
			return calculus.Interpolate(0, lo, 1, hi, next)
		}
		t = next
	}
	c.giveUp()
	return lo
}

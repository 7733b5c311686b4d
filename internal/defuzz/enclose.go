package defuzz

import (
	"math"
	"slices"
	"sync"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Enclose returns bounds on Value over all strengths between low and high,
// leaving out those for which the aggregate is empty. Both are NaN if it is
// empty for all of them. The shapes must not move.
//
// Norms are monotone, so every such aggregate lies in the band between those of
// low and high. The centroids in a band are those of an interval type-2 set, and its
// bisectors and maxima are bounded from its two edges likewise.
//
// The bounds close in on the value as the strengths do, except where the value
// jumps, or where the highest plateau is made of slopes that cancel. For
// [fuzzy.MeanOfFirstMaxima] the lower bound stays at the start of the plateau.
func (d *Defuzzifier) Enclose(low, high []float64) (least, most float64) {
	e := d.encloser()
	s := e.scratches.Get().(*Scratch)
	defer e.scratches.Put(s)
	if slices.Equal(low, high) {
		value := d.Value(low, s.second().second()) // the first two are kept for the band
		return value, value
	}
	if e.smallest != nil {
		least, start := e.smallest.Enclose(low, high)
		_, end := e.largest.Enclose(low, high)
		return least, calculus.Middle(start, end)
	}
	b, o := band{e.reducer, low, high, s.second(), s}, &d.output
	var bounds hull
	switch {
	case !o.Method.SeeksMaxima():
		bounds = b.enclose(o.Method)
	case o.Samples != nil:
		bounds = b.encloseSampledMaxima(o.Method)
	case o.Aggregation == fuzzy.Max:
		bounds = d.encloseHighestTerms(low, high)
	default:
		bounds = d.encloseMaxima(low, high, s)
	}
	if !bounds.found {
		return math.NaN(), math.NaN()
	}
	margin := 1e-12*d.width + 4*grain(o.Low, o.High)
	if o.Samples != nil {
		return bounds.least - margin, bounds.most + margin
	}
	if !e.straight {
		margin += 1e-6 * d.width
	}
	if e.slivers && !o.Method.SeeksMaxima() { // whose areas are no better than the rounding of degrees near 1
		if height := d.liftedHeight(low, 1); height > 0 {
			share := min(1, 16*(0x1p-52+grain(o.Low, o.High)*d.unit)/height)
			if !e.straight && height < 1e-6 { // a far weaker sliver on a smooth peak can be as wide
				share = math.Sqrt(share)
			}
			margin += d.width * share
		}
	}
	return d.inRange(bounds.least - margin), d.inRange(bounds.most + margin)
}

// An encloser holds what Enclose needs.
type encloser struct {
	reducer   *TypeReducer
	straight  bool
	slivers   bool // whether a weak rule can leave just a sliver at a peak
	scratches sync.Pool

	surveyed          fuzzy.Output // with each shape as its term reads it
	smallest, largest *Defuzzifier // between which the mean of the first maxima lies
	mean              *Defuzzifier // which finds all the maxima of a drastic sum
}

func newEncloser(d *Defuzzifier) *encloser {
	e := &encloser{reducer: Between(d, d), straight: d.isStraight()}
	e.slivers = slices.ContainsFunc(d.terms(), func(t term) bool { return t.shrinks && len(t.creases) > 0 && !t.hasCore })
	e.scratches.New = func() any { return new(Scratch) }
	switch o := &d.output; {
	case o.Method == fuzzy.MeanOfFirstMaxima:
		e.smallest, e.largest = d.withMethod(fuzzy.SmallestOfMaxima), d.withMethod(fuzzy.LargestOfMaxima)
	case o.Method.SeeksMaxima():
		e.surveyed = d.surveyedOutput()
		if o.Aggregation == fuzzy.DrasticSum {
			e.mean = d.withMethod(fuzzy.MeanOfMaxima)
		}
	}
	return e
}

func (d *Defuzzifier) withMethod(m fuzzy.Method) *Defuzzifier {
	o := d.output
	o.Method = m
	return New(o)
}

// A hull is the smallest interval that holds some others.
type hull struct {
	least, most float64
	found       bool
}

// add widens the hull to the interval between a and b, unless one is NaN.
func (h *hull) add(a, b float64) {
	switch {
	case math.IsNaN(a + b):
	case h.found:
		h.least, h.most = min(h.least, a, b), max(h.most, a, b)
	default:
		*h = hull{min(a, b), max(a, b), true}
	}
}

// enclose bounds the centroid or the bisector of every set in the band.
func (b *band) enclose(m fuzzy.Method) (bounds hull) {
	if lower, _ := b.aggregates(); b.trace() {
		if m == fuzzy.Centroid || !(lower.total.Area > 0) {
			bounds.add(b.centroids())
		} else {
			bounds.add(b.bisectors())
		}
		if lower.total.Area > 0 {
			return bounds
		}
	}
	// Some set in the band has no area, and counts by its points.
	if m == fuzzy.Centroid {
		bounds.add(b.pointCentroids())
		return bounds
	}
	points, lower, upper := b.grades()
	var before, after [2]float64 // the lower and upper grades on either side of a point
	for i := range upper {
		after[0], after[1] = after[0]+lower[i], after[1]+upper[i]
	}
	slack := 1e-12 * after[1]
	for i, grade := range upper {
		after[0], after[1] = after[0]-lower[i], after[1]-grade
		if grade > 0 && before[1]+grade >= after[0]-slack && after[1]+grade >= before[0]-slack {
			bounds.add(points.xs[i], points.xs[i])
		}
		before[0], before[1] = before[0]+lower[i], before[1]+grade
	}
	return bounds
}

// bisectors bounds the bisector of every set in a traced band: it cannot be where
// even the upper area on one side is less than the lower area on the other.
func (b *band) bisectors() (least, most float64) {
	lower, upper := b.aggregates()
	lo, hi, share := upper.whole.lo, upper.whole.hi, 1-10*upper.precision
	area := func(a *aggregate, lo, hi float64) float64 { return a.momentsBetween(lo, hi).Area }
	least, _ = bracket(lo, hi, func(x float64) bool { return area(upper, lo, x) >= share*area(lower, x, hi) })
	_, most = bracket(least, hi, func(x float64) bool { return share*area(lower, lo, x) > area(upper, x, hi) })
	return least, most
}

// bracket narrows lo..hi to less than 1e-7 of itself, around where beyond starts to hold.
func bracket(lo, hi float64, beyond func(x float64) bool) (before, after float64) {
	for range 24 {
		if middle := calculus.Middle(lo, hi); beyond(middle) {
			hi = middle
		} else {
			lo = middle
		}
	}
	return lo, hi
}

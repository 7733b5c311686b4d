package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Maxima are bounded by two sets of intervals: an inner one of positions that are
// maxima at all the strengths, and an outer one of those that may be at some.

// betweenMaxima bounds the output's method on any set of maxima that holds inner
// and lies within outer. Both are in ascending order, and inner may be empty.
func (d *Defuzzifier) betweenMaxima(inner, outer [][2]float64) (least, most float64) {
	switch method := d.output.Method; {
	case len(inner) == 0:
	case method == fuzzy.SmallestMagnitudeOfMaxima || method == fuzzy.LargestMagnitudeOfMaxima:
		return rivalsInMagnitude(method, method.OfMaxima(inner), outer)
	case method != fuzzy.MeanOfMaxima || slices.Equal(inner, outer):
		return method.OfMaxima(inner), method.OfMaxima(outer)
	case d.intervalMoments(inner)(d.output.Low, d.output.High).Area > fuzzy.Tie:
		return d.switchPoints(d.intervalMoments(inner), d.intervalMoments(outer), 1)
	}
	return outer[0][0], outer[len(outer)-1][1]
}

// rivalsInMagnitude bounds a sure maximum and the positions in outer that a method
// which goes by magnitude may prefer to it.
func rivalsInMagnitude(method fuzzy.Method, sure float64, outer [][2]float64) (least, most float64) {
	bounds, size := hull{sure, sure, true}, math.Abs(sure)
	preferred := [][2]float64{{-size * (1 + fuzzy.Tie), size * (1 + fuzzy.Tie)}}
	if method == fuzzy.LargestMagnitudeOfMaxima {
		preferred = [][2]float64{{math.Inf(-1), -size * (1 - fuzzy.Tie)}, {size * (1 - fuzzy.Tie), math.Inf(1)}}
	}
	for _, in := range calculus.IntersectIntervals(outer, preferred) {
		bounds.add(in[0], in[1])
	}
	return bounds.least, bounds.most
}

// intervalMoments returns the function that gives the moments of the part of some
// disjoint intervals between two positions.
func (x *axis) intervalMoments(intervals [][2]float64) func(lo, hi float64) calculus.Moments {
	return func(lo, hi float64) (total calculus.Moments) {
		for _, in := range intervals {
			total = total.Plus(x.line(calculus.Clamp(in[0], lo, hi), 1, calculus.Clamp(in[1], lo, hi), 1))
		}
		return total
	}
}

// encloseMaxima serves any aggregation. A maximum can be only where the upper
// aggregate reaches the height of the lower. It is sure to be where every
// conclusion is as high as it gets among those places.
func (d *Defuzzifier) encloseMaxima(low, high []float64, s *Scratch) (bounds hull) {
	e := d.encloser()
	o := &e.surveyed
	_, height := fuzzy.Extremes(o.Set(low), o.Low, o.High)
	slivers := false
	for slot, w := range high {
		shows := w > height*fuzzy.Tie || w > 0 && o.Aggregation == fuzzy.DrasticSum
		slivers = slivers || d.terms()[d.termOf[slot]].shrinks && shows && w < 1e-6
	}
	outer := fuzzy.Cut(o.Set(high), height*(1-3*fuzzy.Tie), o.Low, o.High)
	if height < plainFloor || slivers || len(outer) == 0 { // the pieces of the set have lost their digits, or a peak
		for slot, w := range high {
			if t := &d.terms()[d.termOf[slot]]; t.liftedHeight(w, liftFor(0)) > 0 {
				bounds.add(t.extent())
			}
		}
		return bounds
	}
	if e.mean != nil && !math.IsNaN(e.mean.byIntegration(high, s)) { // the set has lost the tails that underflow
		outer = calculus.MergeIntervals(append(outer, s.maxima...))
	}
	inner := outer
	for i, slot := range o.Slots {
		if high[i] == 0 || len(inner) == 0 {
			continue
		}
		shape, highest := o.Shapes[slot.Shape], 0.0
		for _, in := range outer {
			_, most := fuzzy.Extremes(shape, in[0], in[1])
			highest = max(highest, most)
		}
		var top [][2]float64
		for _, in := range outer {
			top = append(top, fuzzy.Cut(shape, enough(slot.Implication, high[i], highest), in[0], in[1])...)
		}
		inner = calculus.IntersectIntervals(inner, top)
	}
	if height == 1 && (o.Aggregation == fuzzy.BoundedSum || o.Aggregation.Norm().Jumps != nil) { // which saturate, and not by rounding
		inner = calculus.MergeIntervals(append(fuzzy.Cut(o.Set(low), 1, o.Low, o.High), inner...))
	}
	bounds.add(d.betweenMaxima(inner, outer))
	return bounds
}

// enough returns a degree that gives as much as highest does, under an
// implication and every strength up to w.
func enough(implication fuzzy.TNorm, w, highest float64) float64 {
	if implication == fuzzy.Min {
		return min(w, highest)
	}
	return highest
}

// encloseSampledMaxima is encloseMaxima on samples.
func (b *band) encloseSampledMaxima(method fuzzy.Method) (bounds hull) {
	points, lower, upper := b.grades()
	if len(upper) == 0 {
		return bounds
	}
	d, xs := b.Upper, points.xs
	level := max(slices.Max(lower)*(1-2*fuzzy.Tie), math.SmallestNonzeroFloat64)
	outer := make([]float64, len(xs))
	var possible [][2]float64
	for i, grade := range upper {
		if grade >= level {
			outer[i], possible = 1, append(possible, [2]float64{xs[i], xs[i]})
		}
	}
	inner, aggregation, lift := slices.Clone(outer), d.output.Aggregation, points.lift(d, b.high)
	for slot, w := range b.high {
		row, implication, highest := &points.rows[d.termOf[slot]], d.output.Slots[slot].Implication, 0.0
		for j, degree := range row.degrees {
			highest = max(highest, degree*outer[row.first+j])
		}
		if best := implication.Apply(w, highest); w == 0 || lift == 1 && (best == 0 || aggregation == fuzzy.Max && best < level) {
			continue
		}
		for j := range inner {
			if row.at(j) < enough(implication, w, highest) && (lower[j] < 1 || aggregation == fuzzy.Sum) {
				inner[j] = 0
			}
		}
	}
	switch sure := fuzzy.DefuzzifyPoints(method, xs, inner); {
	case method == fuzzy.MeanOfMaxima || math.IsNaN(sure):
		bounds.add(fuzzy.KarnikMendel(xs, xs, inner, outer))
	default:
		bounds.add(d.betweenMaxima([][2]float64{{sure, sure}}, possible))
	}
	return bounds
}

// encloseHighestTerms serves Max, by the terms that can be highest. The maxima of
// each lie between those at its greatest strength and those at its least.
func (d *Defuzzifier) encloseHighestTerms(low, high []float64) (bounds hull) {
	lift := liftFor(d.height(high))
	level := d.liftedHeight(low, lift) * (1 - 2*fuzzy.Tie)
	var anywhere hull
	candidates, scattered := 0, false
	for slot, term := range d.termOf {
		t := &d.terms()[term]
		if best := t.liftedHeight(high[slot], lift); best <= 0 || best < level {
			continue
		}
		weakest := calculus.Clamp(level/lift, max(low[slot], math.SmallestNonzeroFloat64), high[slot])
		inner, outer := t.maximaBetween(weakest, high[slot])
		candidates, scattered = candidates+1, scattered || !t.isUnimodal()
		anywhere.add(outer[0][0], outer[len(outer)-1][1])
		bounds.add(d.betweenMaxima(inner, outer))
	}
	// The mean of a union of intervals lies between their middles, but that of
	// scattered sets need not lie between their means.
	if d.output.Method == fuzzy.MeanOfMaxima && candidates > 1 && scattered {
		return anywhere
	}
	return bounds
}

// maximaBetween returns the inner and outer maxima of the term, over the strengths from weakest to strongest.
func (t *term) maximaBetween(weakest, strongest float64) (inner, outer [][2]float64) {
	at := func(w float64) [][2]float64 { return t.appendMaxima(nil, w, new([]fuzzy.Piece)) }
	showing := max(weakest, 1-t.height+calculus.Roundoff) // the weakest that an implication with zero divisors keeps
	switch t.implication {
	case fuzzy.Min, fuzzy.Hamacher:
		inner, outer = at(strongest), at(weakest)
	case fuzzy.Lukasiewicz: // under which fewer peaks tie as the rule weakens
		inner, outer = at(showing), t.maxima
	case fuzzy.Drastic: // which keeps only the core, unless the rule is full
		outer = at(strongest)
		if inner = outer; t.height == 1 {
			inner = at(weakest)
		}
	case fuzzy.Nilpotent: // its plateau is widest at ½
		inner, outer = calculus.IntersectIntervals(at(showing), at(strongest)), at(calculus.Clamp(0.5, weakest, strongest))
	default:
		if t.scales && !slices.ContainsFunc(t.creases, fuzzy.Crease.IsDiagonal) { // it rises wherever it is above 0
			inner, outer = t.maxima, t.maxima
		}
	}
	if len(inner) == 0 || len(outer) == 0 {
		lo, hi := t.extent()
		return t.maxima, [][2]float64{{lo, hi}}
	}
	return inner, outer
}

// extent returns the first and last positions at which the term is above 0, isolated points included.
func (t *term) extent() (lo, hi float64) {
	var ends hull
	for _, p := range t.pieces {
		if !p.IsEmpty() {
			ends.add(p.Lo, p.Hi)
		}
	}
	return ends.least, ends.most
}

// isUnimodal reports whether the term never rises after it has fallen.
func (t *term) isUnimodal() bool {
	fallen, last := false, 0.0
	for _, p := range t.pieces {
		for _, degree := range [2]float64{p.Left, p.Right} {
			if fallen && degree > last {
				return false
			}
			fallen, last = fallen || degree < last, degree
		}
	}
	return true
}

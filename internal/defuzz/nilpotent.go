package defuzz

import (
	"math"
	"slices"
	"sync"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// NilpotentMax is 1 where two conclusions add up to that, and Max elsewhere. So the tables of Max serve it,
// once they know the saturated intervals. Those depend on only the two strongest rules about each term.
// If there are any, they are the maxima.

// leaders holds the greatest and the second greatest strength of each term. Under Max there are no seconds.
type leaders struct{ firsts, seconds []float64 }

// A saturatingTable is one for areas under Max that serves NilpotentMax too.
type saturatingTable interface {
	centroidOf(w leaders, s *Scratch) (x float64, served bool)
	slabOf(w leaders, s *Scratch) slab
}

// nilpotentSolver serves NilpotentMax.
func (d *Defuzzifier) nilpotentSolver() Solver {
	o := d.output
	o.Aggregation, o.Slots = fuzzy.Max, make([]fuzzy.Slot, len(d.terms()))
	for slot, term := range d.termOf {
		o.Slots[term] = d.output.Slots[slot]
	}
	underMax := New(o)
	table, maxima := sync.OnceValue(underMax.chooseSaturating), sync.OnceValue(underMax.chooseSaturatedMaxima)
	return func(strengths []float64, s *Scratch) float64 {
		w, first, second := d.leadersOf(strengths, s)
		switch {
		case math.IsNaN(first):
			return first
		case first+second < 1:
			return underMax.Value(w.firsts, s.second())
		case o.Method.SeeksMaxima():
			if t := maxima(); t == nil || !t.find(w, s) {
				break
			} else if len(s.intervals) == 0 {
				return underMax.Value(w.firsts, s.second())
			}
			return o.Method.OfMaxima(s.intervals)
		case table() == nil:
		case o.Method == fuzzy.Bisector:
			return d.bisectorIn(table().slabOf(w, s), strengths, s)
		default:
			if x, served := table().centroidOf(w, s); served {
				return x
			}
		}
		return d.byIntegration(strengths, s)
	}
}

// leadersOf also returns the two greatest strengths of all. The first is NaN if any strength is.
func (d *Defuzzifier) leadersOf(strengths []float64, s *Scratch) (w leaders, first, second float64) {
	terms := len(d.terms())
	s.merged = resized(s.merged, 2*terms)
	clear(s.merged)
	firsts, seconds := s.merged[:terms], s.merged[terms:]
	for slot, w := range strengths {
		term := d.termOf[slot]
		firsts[term], seconds[term] = max(firsts[term], w), maxDegree(seconds[term], minDegree(firsts[term], w))
		first, second = max(first, w), maxDegree(second, minDegree(first, w))
	}
	return leaders{firsts, seconds}, first, second
}

// chooseSaturating returns nil if no table serves the output. For a bisector of many terms, none pays.
func (d *Defuzzifier) chooseSaturating() saturatingTable {
	if !d.hasTables() || d.output.Method == fuzzy.Bisector && len(d.terms()) > mostCurves {
		return nil
	} else if e := d.curveEnvelope(); e != nil {
		return e
	} else if l := d.levels(); l != nil {
		return newSaturatedLevels(l)
	} else if d.hasNilpotentLevels() {
		return newNilpotentLevels(d, newRegionTable(d))
	}
	return nil
}

// saturatedMaxima finds the maxima of an aggregate that saturates.
type saturatedMaxima struct {
	axis
	findSaturated func(w leaders, s *Scratch) (served bool) // sets s.intervals, in order
	tops          [][][2]float64                            // where each term is above topDegree
}

// Above topDegree a peak may tie with 1, and a tail that is too faint for the tables may saturate beside it.
const topDegree = 1 - 1e-6

// chooseSaturatedMaxima returns nil if no table serves the output. Terms that jump can saturate at a point, which none sees.
func (d *Defuzzifier) chooseSaturatedMaxima() *saturatedMaxima {
	if !d.hasTables() || !d.isTabularMax() || slices.ContainsFunc(d.terms(), func(t term) bool { return !t.continuous }) {
		return nil
	}
	t := &saturatedMaxima{axis: d.axis}
	if e := d.curveEnvelope(); e != nil {
		t.findSaturated = e.findSaturated
	} else if d.impliesOnly(fuzzy.Min, fuzzy.Nilpotent) {
		t.findSaturated = newRegionTable(d).findSaturated
	} else {
		return nil
	}
	for _, term := range d.terms() {
		t.tops = append(t.tops, fuzzy.Cut(term.shape, topDegree, d.output.Low, d.output.High))
	}
	return t
}

// find sets s.intervals, and reports whether it is sure that the aggregate ties with 1 in those alone.
func (t *saturatedMaxima) find(w leaders, s *Scratch) (served bool) {
	if !t.findSaturated(w, s) {
		return false
	}
	for term, first := range w.firsts {
		for i := 0; first >= topDegree && i < len(t.tops[term]); i++ {
			if top := t.tops[term][i]; !covers(s.intervals, top[0], top[1]) {
				return false
			}
		}
	}
	const sliver = 1e-6 // rounding may have made a shorter one
	return !slices.ContainsFunc(s.intervals, func(in [2]float64) bool { return (in[1]-in[0])*t.unit < sliver })
}

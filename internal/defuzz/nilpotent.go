package defuzz

import (
	"math"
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
func (d *Defuzzifier) leadersOf(strengths []float64, s *Scratch) (_ leaders, first, second float64) {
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
		return newNilpotentLevels(d, fuzzy.NilpotentMax)
	}
	return nil
}

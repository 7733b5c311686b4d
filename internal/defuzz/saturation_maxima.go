package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// saturatedMaxima finds maxima under NilpotentMax, as the intervals in which two conclusions add up to 1.
//
// A table finds those for each pair of terms. It does not see faint tails, which can saturate only beside a conclusion
// that is nearly 1 by itself. So its intervals are trusted if they cover the top of every such conclusion.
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
		t.findSaturated = newRegionTable(d, d.tabulate(1, 1)).findSaturated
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

package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A regionTable finds where two conclusions add up to 1, under Min or Nilpotent implication.
//
// Two clipped terms add up to 1 where four sums do: of their strengths, of each strength and the other
// term, and of the two terms. The last holds in fixed regions, and the others cut those at a level. Under
// Nilpotent each term must pass 1 with its own strength too.
type regionTable struct {
	*Defuzzifier
	regions [][]region // for each term, with itself and with those after it
}

// A region is a stretch on which two terms are monotone, and add up to 1 or more. It may be a point.
type region struct {
	other int
	parts [2]spanPart // of the term and of the other
}

const nearlyHalf = 0.5 - calculus.Roundoff

func newRegionTable(d *Defuzzifier, cells []cell) *regionTable {
	t := &regionTable{d, make([][]region, len(d.terms()))}
	for _, c := range cells {
		for i := range c.arcs {
			for j := i; j < len(c.arcs); j++ {
				if c.arcs[i].Top()+c.arcs[j].Top() >= 2*nearlyHalf {
					t.addRegions(&c.arcs[i], &c.arcs[j])
				}
			}
		}
	}
	return t
}

// addRegions adds those of two arcs of a cell, of which p has the earlier term or is q.
func (t *regionTable) addRegions(p, q *arc) {
	first, second := &t.terms()[p.term], &t.terms()[q.term]
	excess := func(x float64) float64 { return p.At(first.shape, x) + q.At(second.shape, x) - 1 }
	s := sampled{nodes: ruleWith(mostNodes).nodes, lo: p.Lo, hi: p.Hi}
	for i := range s.nodes {
		s.values = append(s.values, excess(s.position(i)))
	}
	edges := s.appendCrossings([]float64{p.Lo, p.Lo, p.Hi, p.Hi}, excess, calculus.Roundoff) // the sum may just touch 1 at an end
	slices.Sort(edges)
	for i, hi := range edges[1:] {
		lo, regions := edges[i], t.regions[p.term]
		if inside := (line{lo, hi}); excess(inside.at(0.25))+excess(inside.at(0.5))+excess(inside.at(0.75)) < -3*calculus.Roundoff {
			continue
		}
		a, b := &first.spans[p.span], &second.spans[q.span]
		for k := len(regions) - 1; k >= max(len(regions)-2*mostCurves, 0); k-- { // one that it continues is among the latest
			if parts := &regions[k].parts; parts[0].of == a && parts[1].of == b && parts[0].Hi == lo {
				lo = parts[0].Lo
				regions = slices.Delete(regions, k, k+1)
			}
		}
		t.regions[p.term] = append(regions, region{q.term, [2]spanPart{{a.Within(first.shape, lo, hi), a}, {b.Within(second.shape, lo, hi), b}}})
	}
}

// findSaturated keeps a point where two conclusions come within rounding of saturating.
func (t *regionTable) findSaturated(w leaders, s *Scratch) (served bool) {
	terms, intervals := t.terms(), s.intervals[:0]
	for i, u := range w.firsts {
		for k := 0; u > 0 && k < len(t.regions[i]); k++ {
			r := &t.regions[i][k]
			v := w.firsts[r.other]
			if r.other == i {
				v = w.seconds[i]
			}
			p, q := &r.parts[0], &r.parts[1]
			if v == 0 || u+v < 1 || p.Top()+v < 1 || q.Top()+u < 1 {
				continue
			}
			withP, withQ := terms[i].partnerIn(p, u, v), terms[r.other].partnerIn(q, v, u)
			if withP == 0 || withQ == 0 {
				continue
			}
			lo, hi := p.reaching(&terms[i], withP, p.Lo, p.Hi)
			if lo, hi = q.reaching(&terms[r.other], withQ, lo, hi); (lo-hi)*t.unit < fuzzy.Tie {
				intervals = append(intervals, [2]float64{min(lo, hi), hi})
			}
		}
	}
	s.intervals = calculus.MergeIntervals(intervals)
	return true
}

// partnerIn returns the least strength with which a part of the term must add up to 1, given its own
// and that of the other conclusion. It is 0 if the rule cuts the whole part away.
func (t *term) partnerIn(p *spanPart, own, other float64) float64 {
	if !t.shrinks {
		return other
	}
	return minDegree(own, other) * float64(bit(t.implication.Apply(own, p.Top()) > 0))
}

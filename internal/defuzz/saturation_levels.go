package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// saturatedLevels finds centroids under Min implication and NilpotentMax, as those under Max
// plus what saturation adds.
//
// Two clipped terms add up to 1 where four sums do: of their strengths, of each strength and the other
// term, and of the two terms. The last holds in fixed regions, and the others cut those at a level. What the
// aggregate under Max lacks of 1 there comes from a [layerTable]. Only terms and strengths
// of a half or more count for that, since one of two conclusions that add up to 1 is so high.
type saturatedLevels struct {
	*levels
	regions [][]region // for each term, with itself and with those after it
	upper   *layerTable
}

// A region is a stretch on which two terms are monotone, and add up to 1 or more.
type region struct {
	other int
	parts [2]spanPart // of the term and of the other
}

const nearlyHalf = 0.5 - calculus.Roundoff

// newSaturatedLevels takes the tables of the output under Max.
func newSaturatedLevels(l *levels) *saturatedLevels {
	cells := l.tabulate(1, 1)
	t := &saturatedLevels{levels: l, regions: make([][]region, len(l.terms())), upper: newLayerTable(l.Defuzzifier, cells, nearlyHalf)}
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
func (t *saturatedLevels) addRegions(p, q *arc) {
	first, second := &t.terms()[p.term], &t.terms()[q.term]
	excess := func(x float64) float64 { return p.At(first.shape, x) + q.At(second.shape, x) - 1 }
	s := sampled{nodes: ruleWith(mostNodes).nodes, lo: p.Lo, hi: p.Hi}
	for i := range s.nodes {
		s.values = append(s.values, excess(s.position(i)))
	}
	edges := s.appendCrossings([]float64{p.Lo, p.Hi}, excess, calculus.Roundoff)
	slices.Sort(edges)
	for i, hi := range edges[1:] {
		lo, regions := edges[i], t.regions[p.term]
		if inside := (line{lo, hi}); lo == hi || excess(inside.at(0.25))+excess(inside.at(0.5))+excess(inside.at(0.75)) < -3*calculus.Roundoff {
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

// nilpotentCentroid takes the greatest and the second greatest strength of each term.
func (t *saturatedLevels) nilpotentCentroid(firsts, seconds []float64, s *Scratch) (x float64, served bool) {
	total := t.underMax(firsts)
	s.intervals = t.saturated(s.intervals[:0], firsts, seconds)
	s.grades = s.grades[:0]
	for _, w := range firsts {
		s.grades = append(s.grades, w*float64(bit(w >= nearlyHalf)))
	}
	for _, in := range s.intervals {
		total = total.Plus(t.upper.box(in[0], in[1])).Minus(t.upper.between(in[0], in[1], s.grades))
	}
	x = t.origin + total.Centre()
	return x, t.serves(total.Area, t.least, x) && !slices.ContainsFunc(firsts, math.IsNaN)
}

// saturated appends the intervals on which the aggregate is saturated, in order.
func (t *saturatedLevels) saturated(intervals [][2]float64, firsts, seconds []float64) [][2]float64 {
	terms := t.terms()
	for i, w := range firsts {
		for k := 0; w > 0 && k < len(t.regions[i]); k++ {
			r := &t.regions[i][k]
			v := firsts[r.other]
			if r.other == i {
				v = seconds[i]
			}
			p, q := &r.parts[0], &r.parts[1]
			if v == 0 || w+v < 1 || p.Top()+v < 1 || q.Top()+w < 1 {
				continue
			}
			lo, hi := p.reaching(&terms[i], v, p.Lo, p.Hi)
			if lo, hi = q.reaching(&terms[r.other], w, lo, hi); lo < hi {
				intervals = append(intervals, [2]float64{lo, hi})
			}
		}
	}
	return calculus.MergeIntervals(intervals)
}

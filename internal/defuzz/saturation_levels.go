package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// saturatedLevels finds centroids under Min implication and NilpotentMax, as those under Max
// plus what saturation adds.
//
// Two clipped terms add up to 1 where four sums do: of their strengths, of each strength and the other
// term, and of the two terms. The last holds in fixed regions, and the others cut those at a level. What the
// aggregate under Max lacks of 1 there comes from level curves, as in [levels]. Only terms and strengths
// of a half or more count for that, since one of two conclusions that add up to 1 is so high.
type saturatedLevels struct {
	*levels
	regions [][]region     // for each term, with itself and with those after it
	layers  [][]upperLayer // for each term
}

// A region is a stretch on which two terms are monotone, and add up to 1 or more.
type region struct {
	other int
	parts [2]spanPart // of the term and of the other
}

type spanPart struct {
	fuzzy.Piece
	of *span
}

// An upperLayer is a layer that reaches the degree of a half.
type upperLayer struct {
	spanPart
	above []int32
	curve *levelCurve // of its whole span
}

const nearlyHalf = 0.5 - calculus.Roundoff

// newSaturatedLevels takes the tables of the output under Max.
func newSaturatedLevels(l *levels) *saturatedLevels {
	terms := l.terms()
	t := &saturatedLevels{levels: l, regions: make([][]region, len(terms)), layers: make([][]upperLayer, len(terms))}
	cells := l.tabulate(1, 1)
	for _, c := range cells {
		for i := range c.arcs {
			for j := i; j < len(c.arcs); j++ {
				if c.arcs[i].Top()+c.arcs[j].Top() >= 2*nearlyHalf {
					t.addRegions(&c.arcs[i], &c.arcs[j])
				}
			}
		}
	}
	for i, layers := range l.layersOf(cells) {
		curves := make([]*levelCurve, len(terms[i].spans))
		for _, part := range layers {
			s := &terms[i].spans[part.span]
			if piece := s.Within(terms[i].shape, part.lo, part.hi); piece.Top() >= nearlyHalf {
				if curves[part.span] == nil {
					curves[part.span] = new(newLevelCurve([][]levelSegment{l.levelSegments(i, s.Piece)}))
				}
				t.layers[i] = append(t.layers[i], upperLayer{spanPart{piece, s}, part.above, curves[part.span]})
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
	for _, in := range s.intervals {
		total = total.Plus(t.box(in[0], in[1]))
	}
	for i, w := range firsts {
		for j := 0; w >= nearlyHalf && j < len(t.layers[i]); j++ {
			total = total.Minus(t.shownIn(s.intervals, i, &t.layers[i][j], firsts))
		}
	}
	x = t.origin + total.Centre()
	return x, t.serves(total.Area, t.least, x) && !slices.ContainsFunc(firsts, math.IsNaN)
}

func (t *saturatedLevels) box(lo, hi float64) calculus.Moments {
	return calculus.Box(lo-t.origin, hi-t.origin)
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

// reaching returns what lies of lo..hi where the part adds up to 1 with a strength, as its top does.
func (p *spanPart) reaching(t *term, w, lo, hi float64) (from, to float64) {
	if p.Bottom()+w >= 1 {
		return lo, hi
	}
	x := t.reach(p.of, min(1-w, p.Top()), 1e-11*min(w, 1-w))
	if p.Left < p.Right {
		return max(lo, x), hi
	}
	return lo, min(hi, x)
}

// shownIn returns the moments, within some intervals, by which a layer of a term shows above the strong conclusions that cover it.
func (t *saturatedLevels) shownIn(intervals [][2]float64, term int, l *upperLayer, strengths []float64) (total calculus.Moments) {
	w, covered := strengths[term], 0.0
	for _, other := range l.above {
		covered = maxDegree(covered, strengths[other])
	}
	if covered < nearlyHalf {
		covered = 0
	} else if covered >= min(w, l.Top()) {
		return total
	}
	for _, in := range intervals {
		if lo, hi := max(in[0], l.Lo), min(in[1], l.Hi); lo < hi {
			part := l.Within(t.terms()[term].shape, lo, hi)
			total = total.Plus(t.clippedAt(w, &part, l)).Minus(t.clippedAt(covered, &part, l))
		}
	}
	return total
}

// clippedAt returns the moments of a part of a layer, clipped at a level.
func (t *saturatedLevels) clippedAt(level float64, p *fuzzy.Piece, l *upperLayer) calculus.Moments {
	whole, bottom := t.box(p.Lo, p.Hi), p.Bottom()
	if level = min(level, p.Top()); level <= bottom {
		return whole.Times(level)
	}
	// Between two levels, the span's curve gains a strip that runs on to the span's top.
	beyond := t.box(p.Hi, l.of.Hi)
	if p.Left > p.Right {
		beyond = t.box(l.of.Lo, p.Lo)
	}
	strip := l.curve.at(level).Minus(l.curve.at(bottom))
	return whole.Times(bottom).Plus(strip).Minus(beyond.Times(level - bottom))
}

package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// dissect adds the parts between the creases of a panel without sampling again, and reports
// whether it could.
//
// Each contender is smooth across the whole panel, so the polynomial through its samples stands for
// it, and the integral of that between two creases is a weighted sum of the samples. No contenders
// change places between two creases, so the one with the greatest integral is the highest throughout.
func (a *aggregate) dissect(s *stretch, p *panel, edges []float64) (done bool) {
	contenders, roughness := a.columns.contenders, 0.0
	for _, c := range contenders {
		roughness = max(roughness, p.rule.roughness(c.y))
	}
	if len(contenders) == 0 || !a.interpolates(&p.part, roughness) {
		return false
	} else if a.maxima {
		return a.keepSaturated(s, p, edges)
	}
	n, parts, total := len(p.rule.nodes), len(a.parts), a.total
	weights, u := a.columns.degrees[:n], -1.0
	right, upToRight := p.rule.cutAt(u, nil)
	for i, hi := range edges[1:] {
		lo, from, left, upToLeft := edges[i], u, right, upToRight
		u = p.place(hi)
		right, upToRight = p.rule.cutAt(u, a.columns.xs[i%2*2*n:])
		kernel.Sub(weights, upToRight, upToLeft)
		top, first, second := contenders[0].y, 0.0, 0.0
		for _, c := range contenders {
			area := kernel.Dot(weights, c.y)
			if second = max(second, min(first, area)); area > first {
				top, first = c.y, area
			}
		}
		excess := (first+second)/(u-from) - 1
		if p.isSaturated(lo, hi) {
			excess = 1
		}
		if a.jumps && math.Abs(excess) < 1e-4 { // too close for a polynomial to tell
			a.parts, a.total = a.parts[:parts], total
			return false
		}
		if a.aggregation != fuzzy.Max && excess >= 0 {
			a.addLine(lo, 1, hi, 1)
			continue
		}
		kernel.Mul(weights, weights, p.rule.nodes)
		piece := p.part
		piece.Lo, piece.Hi, piece.Left, piece.Right = lo, hi, max(kernel.Dot(left, top), 0), max(kernel.Dot(right, top), 0)
		piece.moments, piece.first, piece.roughness = a.momentsOn(p.Lo, p.Hi, first/2, kernel.Dot(weights, top)/2), len(a.values), roughness
		a.values = append(a.values, top...)
		a.addPart(&piece)
	}
	return true
}

// keepSaturated is dissect for maxima. Once the aggregate has reached 1, it needs only the parts where it does.
func (a *aggregate) keepSaturated(s *stretch, p *panel, edges []float64) (done bool) {
	if a.aggregation == fuzzy.Max || a.reached < 1 && p.saturated == 0 {
		return false
	}
	// A curve can round to 1 without a crease, so the middle of a part does not speak for the panel's own ends.
	isBelowOne := func(end, inner float64) bool {
		return (end == p.Lo || end == p.Hi) && s.at(a.aggregation, end+(inner-end)*1e-7) < 1
	}
	parts, total := len(a.parts), a.total
	for i, hi := range edges[1:] {
		lo, degree, isSure := edges[i], 1.0, p.isSaturated(edges[i], hi)
		if !isSure {
			degree = s.at(a.aggregation, calculus.Middle(lo, hi))
		}
		if isSure || degree >= 1 && !isBelowOne(lo, hi) && !isBelowOne(hi, lo) {
			a.addLine(lo, 1, hi, 1)
		} else if degree > 1-1e-6 { // which may tie
			a.parts, a.total = a.parts[:parts], total
			return false
		}
	}
	a.reached = 1
	return true
}

// isSaturated reports whether the aggregate is known to be 1 between two neighbouring creases of a panel.
func (p *panel) isSaturated(lo, hi float64) bool {
	if p.saturated == 0 {
		return false
	}
	after, _ := slices.BinarySearch(p.rule.nodes, p.place(lo))
	end, _ := slices.BinarySearch(p.rule.nodes, p.place(hi))
	return p.saturated&between(max(after-1, 0), end) != 0
}

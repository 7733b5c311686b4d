package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
)

// mostCreases is as many as are sought in one panel. Any others show once it is divided.
const mostCreases = 8

// A contender is the samples in one panel of a conclusion under Max: that of the k-th
// group, or the base, which stands for one more. Under BoundedSum the whole sum is the only one.
type contender struct {
	k int
	y samples
}

// in returns the row's samples in a panel, or nil if it is 0 there.
func (r *row) in(p *panel) samples {
	if p.first < r.first || r.first+len(r.values) <= p.first {
		return nil
	}
	return r.values[p.first-r.first:][:len(p.rule.nodes)]
}

// isRunnerUp reports whether the k-th group is the weaker of two conclusions about one term, as NilpotentMax
// keeps them. It never shows, and it adds up to 1 with a third only where the next group does too.
func (s *stretch) isRunnerUp(k int) bool {
	return 0 <= k && k+1 < len(s.groups) && s.groups[k].term == s.groups[k+1].term
}

// contenders returns the conclusions that may show in a panel, the highest first.
func (a *aggregate) contenders(p *panel, s *stretch, rows []row) []contender {
	c, n := &a.columns, len(p.rule.nodes)
	found := c.contenders[:0]
	for k := range rows {
		if y := rows[k].in(p); y != nil && !s.isRunnerUp(k) {
			found = append(found, contender{k, y})
		}
	}
	if s.base > 0 {
		kernel.Affine(c.implied[:n], p.rule.nodes, 0, s.base)
		found = append(found, contender{len(s.groups), c.implied[:n]})
	}
	for place := range min(len(found)-1, 2) { // the highest two hide most of the others
		for i := place + 1; i < len(found); i++ {
			if found[i].y.height() > found[place].y.height() {
				found[place], found[i] = found[i], found[place]
			}
		}
	}
	c.contenders = found
	return found
}

// conclusionAt evaluates what the k-th contender samples.
func (s *stretch) conclusionAt(k int, x float64) float64 {
	if k == len(s.groups) {
		return s.base
	}
	g := &s.groups[k]
	return g.implied(g.strongest(), g.shape.At(x))
}

// findOvertaking is judgeCreases for Max and NilpotentMax. It compares each conclusion with
// those before it that show. All are monotone in a panel, so their ends settle most pairs.
func (a *aggregate) findOvertaking(p *panel, s *stretch, rows []row) (saturated bool) {
	all, start := a.contenders(p, s, rows), len(a.edges)
	shown, both := all[:min(len(all), 1)], a.columns.degrees[:len(p.rule.nodes)]
	onlySumsMatter := a.maxima && a.jumps && a.reached >= 1
	saturateTogether := func(c, d contender) bool {
		if !a.jumps || p.ceiling < 1 || !(d.y.top() > 0 && c.y.top()+d.y.top() >= 1-calculus.Roundoff) {
			return false
		}
		kernel.Add(both, c.y, d.y)
		return a.saturates(p, both, func(x float64) float64 { return s.conclusionAt(c.k, x) + s.conclusionAt(d.k, x) })
	}
	runnersUp := a.columns.runnersUp[:0] // those that bring a crease
	for _, c := range all {
		if before := p.crossings; s.isRunnerUp(c.k-1) && rows[c.k-1].in(p) != nil {
			weaker := contender{c.k - 1, rows[c.k-1].in(p)}
			if saturateTogether(c, weaker) {
				return true
			} else if p.crossings > before {
				runnersUp = append(runnersUp, weaker)
			}
		}
	}
	for _, other := range all[len(shown):] {
		most, before := other.y.top(), p.crossings
		tolerance := max(a.creaseTolerance(false)*minDegree(most, a.scale), calculus.Roundoff*most+a.noise)
		crosses := func(c contender) bool {
			if onlySumsMatter {
				return true // so that neither is taken to hide the other
			}
			kernel.Sub(both, c.y, other.y)
			return a.addCreases(p, both, func(x float64) float64 { return s.conclusionAt(c.k, x) - s.conclusionAt(other.k, x) }, tolerance)
		}
		hidden := false
		for _, c := range shown {
			if saturateTogether(c, other) {
				return true
			}
			hidden = hidden || most <= c.y.bottom() ||
				other.y.first() <= c.y.first()+tolerance && other.y.last() <= c.y.last()+tolerance && other.y.middle() <= c.y.middle()+tolerance && !crosses(c)
		}
		for i := 0; i < len(shown) && !hidden; i++ {
			crosses(shown[i])
		}
		if !hidden || p.crossings > before {
			shown = append(shown, other)
		}
		if len(a.edges)-start > mostCreases {
			shown, runnersUp = shown[:0], runnersUp[:0]
			break
		}
	}
	a.columns.contenders, a.columns.runnersUp = append(shown, runnersUp...), runnersUp
	return false
}

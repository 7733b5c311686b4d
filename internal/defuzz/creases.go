package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// mostCreases is as many as are sought in one panel. Any others show once it is divided.
const mostCreases = 8

// judgeCreases appends to a.edges the places in a panel where the aggregation changes
// formula, and leaves in a.columns.contenders the curves that meet there, if it has found all. It makes the
// panel level if that is saturated throughout.
//
// Roughness alone would not do. The aggregate can leave one formula and return to
// it between two nodes, and halving closes in on a bend only slowly.
func (a *aggregate) judgeCreases(p *panel, s *stretch, rows []row) verdict {
	start, saturated := len(a.edges), false
	switch a.aggregation {
	case fuzzy.Max, fuzzy.NilpotentMax:
		saturated = a.findOvertaking(p, s, rows)
	case fuzzy.BoundedSum:
		y := a.samplesOf(&p.part)
		saturated = p.ceiling >= 1 && a.saturates(p, y, func(x float64) float64 { return s.at(fuzzy.Sum, x) })
		a.columns.contenders = append(a.columns.contenders[:0], contender{y: y})
	default:
		return a.judgeUnknownCrease(p, s)
	}
	if saturated || p.saturated != 0 && len(a.edges) == start {
		a.makeLevel(&p.part, 1)
	} else if len(a.edges) > start {
		return splitAtCreases
	}
	return accept
}

// judgeUnknownCrease serves any other s-norm with a crease, which is taken to saturate there. A
// panel is halved for as long as it may hold that place, until nothing that matters fits between its nodes.
func (a *aggregate) judgeUnknownCrease(p *panel, s *stretch) verdict {
	defer a.release(len(a.groups))
	narrowed := a.narrow(s, p.Lo, p.Hi)
	if floor, ceiling := narrowed.bounds(a.aggregation); floor < 1 && ceiling >= 1 {
		least, most := a.samplesOf(&p.part).extremes()
		if p.Width()*a.unit > 0x1p-12 || a.maxima && least < 1 && most >= 1 {
			return halve
		}
	}
	return accept
}

// saturates reports whether a sum is at least 1 throughout a panel, and appends to
// a.edges the places where it crosses 1. y has its samples, and sum evaluates it.
func (a *aggregate) saturates(p *panel, y samples, sum func(x float64) float64) bool {
	least, most := y.extremes()
	if 2*most-least < 1-calculus.Roundoff { // too far below for a hump between the nodes
		return false
	}
	var above gaps // the nodes that are above 1 by more than the sum can sag between them
	for i, sure := len(y)-1, 1+1e-6+(most-least)/8; i >= 0 && most > sure; i-- {
		above = above<<1 | gaps(bit(y[i] > sure))
	}
	if p.saturated |= above & (above >> 1); p.saturated == between(0, len(y)-1) {
		return true
	}
	tolerance := a.creaseTolerance(a.jumps)
	if 2*least-most <= 1 {
		excess := a.columns.xs[:len(y)]
		kernel.Affine(excess, y, 1, -1)
		if a.addCreases(p, excess, func(x float64) float64 { return sum(x) - 1 }, tolerance) {
			return false
		}
	}
	onlyReaches := most <= 1+tolerance && least < 1-tolerance
	return !onlyReaches && y[len(y)/4]+y.middle()+y[len(y)-1-len(y)/4] >= 3*(1-calculus.Roundoff)
}

// addCreases appends to a.edges the places in a panel where a function changes sign. y has
// its samples, and f evaluates it, unless the polynomial through those is good enough.
func (a *aggregate) addCreases(p *panel, y samples, f func(x float64) float64, tolerance float64) (found bool) {
	s, roughness := sampled{nodes: p.rule.nodes, values: y, lo: p.Lo, hi: p.Hi, skipped: p.saturated}, -1.0
	a.edges = s.appendCrossings(a.edges, func(x float64) float64 {
		if roughness < 0 { // most panels never get here
			roughness = p.rule.roughness(y)
		}
		if 64*roughness < tolerance {
			return p.interpolate(y, x)
		}
		return f(x)
	}, tolerance)
	p.crossings += s.count
	return s.count > 0
}

// A contender is the samples in one panel of a conclusion under Max: that of the k-th
// group, or the base, which stands for one more.
type contender struct {
	k int
	y samples
}

// contenders returns the conclusions that are not 0 in a panel, the highest first.
func (a *aggregate) contenders(p *panel, s *stretch, rows []row) []contender {
	c, n := &a.columns, len(p.rule.nodes)
	found := c.contenders[:0]
	for k := range rows {
		if r := &rows[k]; r.first <= p.first && p.first < r.first+len(r.values) {
			found = append(found, contender{k, r.values[p.first-r.first:][:n]})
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
	for _, other := range all[len(shown):] {
		most, before := other.y.top(), p.crossings
		tolerance := max(a.creaseTolerance(false)*minDegree(most, a.scale), calculus.Roundoff*most+a.noise)
		crosses := func(c contender) bool {
			if a.maxima && a.jumps && a.reached >= 1 && most < 1-fuzzy.Tie && c.y.top() < 1-fuzzy.Tie { // neither can be a maximum by itself
				return true
			}
			kernel.Sub(both, c.y, other.y)
			return a.addCreases(p, both, func(x float64) float64 { return s.conclusionAt(c.k, x) - s.conclusionAt(other.k, x) }, tolerance)
		}
		hidden := false
		for _, c := range shown {
			if a.jumps && p.ceiling >= 1 && most > 0 && most+c.y.top() >= 1-calculus.Roundoff {
				kernel.Add(both, c.y, other.y)
				if a.saturates(p, both, func(x float64) float64 { return s.conclusionAt(c.k, x) + s.conclusionAt(other.k, x) }) {
					return true
				}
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
			shown = shown[:0]
			break
		}
	}
	a.columns.contenders = shown
	return false
}

// dissect adds the parts between the creases of a panel without sampling again, from the
// polynomials through its contenders. It reports whether those are precise enough.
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
	parts, total := len(a.parts), a.total
	for i, hi := range edges[1:] {
		lo, degree := edges[i], 1.0
		if !p.isSaturated(lo, hi) {
			degree = s.at(a.aggregation, calculus.Middle(lo, hi))
		}
		if degree >= 1 {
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

package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// judgeCreases appends to a.edges the places in a panel where the aggregation changes formula. If it
// has found them all, it leaves the curves that meet there in a.columns.contenders. It makes the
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
		if a.complemented {
			return a.judgeSaturation(p, s)
		}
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
	if floor, ceiling := a.bounds(&narrowed); floor < 1 && ceiling >= 1 {
		least, most := a.samplesOf(&p.part).extremes()
		if p.Width()*a.unit > 0x1p-12 || a.maxima && least < 1 && most >= 1 {
			return halve
		}
	}
	return accept
}

// saturates reports whether a sum is at least 1 throughout a panel, and appends to
// a.edges the places where it crosses 1. y has its samples, and sum evaluates it. It adds to
// p.saturated, where no other crease can show.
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
	// The samples are not cut off at 1, so a sum that stays within the tolerance above it errs by that much throughout.
	tolerance := min(a.creaseTolerance(a.jumps), max(2*a.precision, calculus.Roundoff))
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
// its samples, and f evaluates it, unless the polynomial through those is good enough. It
// also reports a change of sign that it has skipped.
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

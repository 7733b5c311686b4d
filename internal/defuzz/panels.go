package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A panel is the interval between two breakpoints, while it is being judged.
type panel struct {
	part
	ceiling   float64 // of the aggregate, or 1 if none is known
	saturated gaps    // between its nodes, in which the aggregate is surely 1
	crossings int     // grows with each that addCreases sees
	decay     float64 // the most that each Legendre coefficient is of the one before, or 1
	shown     float64 // decay to the power of the last but one coefficient
}

// A verdict says what to do with a panel.
type verdict uint8

const (
	accept verdict = iota
	splitAtCreases
	halve
	gradeLeft // into panels that shrink towards that end, where it is rough
	gradeRight
)

// addPanels adds the parts between some edges, within a stretch whose conclusions are
// smooth from each edge to the next. Each panel gets at least so many nodes.
func (a *aggregate) addPanels(s *stretch, edges []float64, nodes, depth int) {
	start, rows, rowValues, end := len(a.panels), len(a.rows), len(a.rowValues), len(a.edges)
	a.panels = slices.Grow(a.panels, len(edges)-1)[:start+len(edges)-1]
	panels := a.panels[start:]
	for i := range panels {
		p := &panels[i]
		p.Lo, p.Hi, p.Linear, p.rule, p.ceiling, p.saturated, p.decay = edges[i], edges[i+1], false, endsAndBounds, 1, 0, 1
	}
	if depth == 0 && !a.screened && (a.maySettle(s, (edges[len(panels)]-edges[0])/float64(len(panels))) || a.maxima && len(panels) > 8) {
		a.settlePanels(s, panels)
	}
	a.chooseRules(s, panels, nodes)
	conclusions := a.sample(s, panels)
	for i := range panels {
		p, verdict := &panels[i], accept
		if a.edges = append(a.edges[:end], p.Lo); p.rule != nil {
			verdict = a.judge(p, s, conclusions, depth)
		}
		if verdict == accept || depth == deepest || a.budget <= 0 || p.Width() < 64*grain(p.Lo, p.Hi) {
			if verdict != accept && a.aggregation == fuzzy.BoundedSum { // it cannot be divided where it passes 1
				a.samplesOf(&p.part).capAt(1)
				a.integrate(&p.part)
			}
			a.addPart(&p.part)
			continue
		}
		if depth == 0 {
			a.outer = p.Piece
		}
		a.refine(s, p, verdict, end, depth+1)
	}
	a.panels, a.rows, a.rowValues, a.edges = a.panels[:start], a.rows[:rows], a.rowValues[:rowValues], a.edges[:end]
}

// settlePanels turns into level parts the panels that their bounds settle.
func (a *aggregate) settlePanels(s *stretch, panels []panel) {
	start := len(a.values)
	a.sample(s, panels)
	for i := 0; a.maxima && i < len(panels); i++ {
		y := a.samplesOf(&panels[i].part)
		a.reached = maxDegree(a.reached, y.top())
	}
	for i := range panels {
		p := &panels[i]
		y := a.samplesOf(&p.part)
		if level, settled := a.levelFor(y[1], y[2], p.Width(), 1000); settled { // those bounds are from just inside
			a.makeLevel(&p.part, level)
		}
		p.ceiling = y[2]
	}
	a.values = a.values[:start]
}

// chooseRules gives each panel that is not settled as many nodes as it is likely to need.
// That is a guess, which costs only time if it is wrong.
func (a *aggregate) chooseRules(s *stretch, panels []panel, least int) {
	if a.rational && !a.maxima {
		a.chooseRulesByPoles(s, panels, least)
		return
	}
	density := 0.0 // nodes for the width of the range
	for i := range s.groups {
		if g := &s.groups[i]; g.linear {
			density = maxDegree(density, 6.5*g.steepness)
		} else { // the implication bends the term further
			density = maxDegree(density, 8.5*g.steepness)
		}
	}
	if density = min(density, 1e9) * a.unit; a.maxima { // for which a rough outline will do
		density *= 0.65
	} else if a.straight {
		least = max(least, 16)
	}
	for i := range panels {
		if p := &panels[i]; p.rule != nil {
			p.rule = ruleWith(max(least, int(6+density*p.Width())))
		}
	}
}

// refine divides a panel as a verdict says, and adds the parts in it. From start on,
// a.edges has its left end and any creases.
func (a *aggregate) refine(from *stretch, p *panel, v verdict, start, depth int) {
	lo, hi, width := p.Lo, p.Hi, p.Width()
	step, nodes := width/5, len(p.rule.nodes)
	switch v {
	case splitAtCreases:
		slices.Sort(a.edges[start:])
		a.edges, nodes = append(a.edges[:start+len(slices.Compact(a.edges[start:]))], hi), 0
		if a.dissect(from, p, a.edges[start:]) {
			return
		}
	case gradeLeft:
		a.edges, nodes = append(a.edges, lo+step/5, lo+step, lo+width/2, hi), min(nodes, 16)
	case gradeRight:
		a.edges, nodes = append(a.edges, hi-width/2, hi-step, hi-step/5, hi), min(nodes, 16)
	default:
		a.edges = append(a.edges, lo+width/2, hi)
	}
	if a.budget--; depth > 2 {
		nodes = max(nodes, 16)
	}
	groups := len(a.groups)
	s := a.narrowIfItPays(from, lo, hi)
	a.addPanels(&s, a.edges[start:], nodes, depth)
	a.release(groups)
}

// judge integrates a panel that has been sampled, and gives its verdict.
func (a *aggregate) judge(p *panel, s *stretch, conclusions []row, depth int) verdict {
	tail := a.integrate(&p.part)
	if a.creased || a.complemented && a.mayAddUpToOne() {
		if v := a.judgeCreases(p, s, conclusions); v != accept || p.Linear {
			return v
		}
	}
	width, allowed := p.Width()*a.unit, a.allowance(&p.part)
	if !(p.roughness*width > allowed) || p.decay < 1 && p.errorByPoles(a.height)*width <= allowed {
		return accept
	}
	switch least, most := a.samplesOf(&p.part).extremes(); {
	case p.roughness <= a.rounding(least, most, p.Lo, p.Hi):
		return accept
	case tail.side() < 0 && (depth == 0 || p.Lo-a.outer.Lo < p.Width()/4):
		return gradeLeft
	case tail.side() > 0 && (depth == 0 || a.outer.Hi-p.Hi < p.Width()/4):
		return gradeRight
	}
	return halve
}

// allowance returns the error that a part's area may have.
func (a *aggregate) allowance(p *part) float64 {
	if a.maxima { // for which the parts need only show where to look
		return 1e-4 * a.scale
	}
	// Many narrow panels must not each take the whole allowance. Their errors have
	// either sign, and so partly cancel.
	width := p.Width() * a.unit
	return a.precision * (minDegree(0.3+70*width, 3)*a.scale + width*minDegree(p.Left, p.Right))
}

// interpolates reports whether samples of some roughness on a part's frame can stand for the
// function between them. Quadrature over the whole frame gains digits that a part of it does not.
func (a *aggregate) interpolates(p *part, roughness float64) bool {
	return p.rule.jacobian == nil && roughness*(p.frame[1]-p.frame[0])*a.unit <= a.allowance(p)
}

// rounding returns the roughness that rounding alone gives to samples between
// least and most, through their degrees and through their positions.
func (a *aggregate) rounding(least, most, lo, hi float64) float64 {
	noise := a.noise
	if a.saturatesSmoothly() { // which damps it near 1
		noise *= min(1, 2*(1-least))
	}
	return 1e-15*most + noise + (most-least)*grain(lo, hi)/(hi-lo)/8
}

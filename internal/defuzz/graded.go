package defuzz

import "math"

// A gradedRule serves a panel that has poles on the real line, beyond one end by at least a
// share of its width. In the logarithm of the distance, they all lie π away from the panel.
type gradedRule struct {
	share, half float64     // half is that of the panel's width in the logarithm
	decay       float64     // that those poles allow
	short, long [2]*lobatto // for poles on the left, and on the right
}

var gradedRules = [...]gradedRule{newGradedRule(2e-2, 16), newGradedRule(1e-3, 20), newGradedRule(leastShare, 24)}

const leastShare = 4e-5

func newGradedRule(share float64, nodes int) gradedRule {
	bothSides := func(r *lobatto) [2]*lobatto { return [2]*lobatto{r.graded(-1, share), r.graded(1, share)} }
	half := math.Log1p(1/share) / 2
	return gradedRule{share, half, math.Exp(-math.Asinh(math.Pi / half)), bothSides(ruleWith(nodes)), bothSides(ruleWith(nodes + 8))}
}

// nearestPole returns a distance within which poles have too small a residue to
// matter to a graded rule, given the length in which a span's degree changes by 1.
func (a *aggregate) nearestPole(g *group, run float64) float64 {
	return math.Sqrt(1000*a.precision*a.scale*(run*a.unit)/g.gain) * a.width
}

// gradeFeet adds breakpoints that close in on the feet of a group, as far as its panels
// need them to be clear of poles or to suit a graded rule.
func (a *aggregate) gradeFeet(s *stretch, g *group) {
	for i := range g.spans {
		p := &g.spans[i]
		if p.IsFlat() {
			continue
		}
		near, run := a.poles(g, p), p.Width()/math.Abs(p.Rise())
		foot, inwards := p.Lo, run
		if p.Left > p.Right {
			foot, inwards = p.Hi, -run
		}
		around, reach := near.around+p.Bottom(), math.Abs(p.Rise())
		isSteep := near.below < reach/16
		if isSteep || near.above < reach/16 {
			reach *= 0.4
			a.addEdge(s, foot+inwards*reach)
		}
		if isSteep {
			around /= 32
		}
		for reach > 16*around {
			reach /= 6
			a.addEdge(s, foot+inwards*reach)
		}
		for least := max(near.below, a.nearestPole(g, run)/run); isSteep && reach*leastShare > least; {
			reach *= leastShare
			a.addEdge(s, foot+inwards*reach)
		}
	}
}

// chooseGradedRule reports whether a graded rule suits a panel, and gives it that.
func (p *panel) chooseGradedRule(c *clearance) bool {
	width := p.Width()
	if 16*min(c.left, c.right) > width {
		return false
	}
	near, beyond := max(min(c.left, c.right), min(c.matters, width)), min(max(c.left, c.right), c.around-width)
	for i := range gradedRules {
		if r := &gradedRules[i]; r.share*width <= 2*near && beyond > width/2 {
			t := 2 * beyond / (2*width + beyond) // a little less than log(1 + beyond/width)
			rules, decay := &r.short, decayFor(t/(2*r.half))
			if decay > r.decay {
				rules = &r.long
			}
			if p.setRule(rules[0], max(decay, r.decay)); c.right < c.left {
				p.rule = rules[1]
			}
			return true
		}
	}
	return false
}

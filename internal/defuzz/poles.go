package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// These operators make ratios of polynomials from straight terms, which are held to a
// precision that roughness alone would show only at a great cost.
//
// The Legendre coefficients of such a ratio fall geometrically, at a rate that the
// distance to its nearest pole fixes. A rule of n nodes shows coefficient n-1, and errs by
// about coefficient 2n-2. So that distance says how many nodes a panel needs, and how small
// a share of its roughness the error then is. The poles lie just beyond the ends of slopes.
var (
	rationalImplications = []fuzzy.TNorm{fuzzy.Min, fuzzy.Product, fuzzy.Einstein, fuzzy.Hamacher, fuzzy.Lukasiewicz, fuzzy.Nilpotent, fuzzy.Drastic}
	rationalAggregations = []fuzzy.SNorm{fuzzy.Max, fuzzy.Sum, fuzzy.ProbabilisticSum, fuzzy.EinsteinSum, fuzzy.HamacherSum}
)

// poles says how far from a span, in degrees, the nearest poles can lie.
type poles struct {
	below, above float64 // its low end and its high end, on the real line
	around       float64 // the degree 0, in any direction
}

const farAway = 16

func (a *aggregate) poles(g *group, s *span) poles {
	p := poles{farAway, farAway, farAway}
	switch {
	case g.implication == fuzzy.Hamacher && len(g.strengths) > 0: // at the degree -w/(1-w)
		p.below = g.strengths[0].value + s.Bottom()
	case g.implication == fuzzy.Einstein: // at (2-w)/(1-w)
		p.above = 1
	}
	// A smooth sum of k equal degrees turns from rising to saturated within 1/k.
	switch a.unclipped {
	case fuzzy.ProbabilisticSum:
		p.around = 4 / a.gradient
	case fuzzy.EinsteinSum:
		p.around, p.above = 1/a.gradient, 0.5
	case fuzzy.HamacherSum:
		p.below, p.above = minDegree(p.below, 1/a.gradient+s.Bottom()), 1-g.implied(g.strongest(), s.Top())
	}
	return p
}

// isPolynomial reports whether a group brings no poles, and leaves a degree that every rule integrates exactly.
func (a *aggregate) isPolynomial(g *group) bool {
	return g.linear && (a.unclipped == fuzzy.Sum || a.unclipped == fuzzy.Max || a.unclipped == fuzzy.ProbabilisticSum && a.count <= fewestNodes-3)
}

// A clearance is the distances from the ends of a panel to the nearest poles.
type clearance struct {
	left, right float64 // on the real line
	around      float64 // from the nearer end, in any direction
	matters     float64 // see nearestPole
}

// chooseRulesByPoles is chooseRules for a rational aggregate. It sets the panels' decay.
func (a *aggregate) chooseRulesByPoles(s *stretch, panels []panel, least int) {
	a.clearances = resized(a.clearances, len(panels))
	for i, far := 0, farAway*a.width; i < len(panels); i++ {
		a.clearances[i] = clearance{far, far, far, far}
	}
	for k := range s.groups {
		g, i := &s.groups[k], 0
		for j := 0; j < len(g.spans) && !a.isPolynomial(g); j++ {
			p := &g.spans[j]
			if p.IsFlat() || p.Hi <= panels[0].Lo || p.Lo >= panels[len(panels)-1].Hi {
				continue
			}
			near, run := a.poles(g, p), p.Width()/math.Abs(p.Rise())
			before, after, around, matters := near.below*run, near.above*run, (near.around+p.Bottom())*run, math.Inf(1)
			if min(near.below, near.above) < 1 {
				matters = a.nearestPole(g, run)
			}
			if p.Left > p.Right {
				before, after = after, before
			}
			for i < len(panels) && panels[i].Lo < p.Lo {
				i++
			}
			for ; i < len(panels) && panels[i].Hi <= p.Hi; i++ {
				c, fromLo, toHi := &a.clearances[i], panels[i].Lo-p.Lo, p.Hi-panels[i].Hi
				c.left, c.right, c.matters = minDegree(c.left, fromLo+before), minDegree(c.right, toHi+after), minDegree(c.matters, matters)
				if p.Left > p.Right {
					fromLo = toHi
				}
				c.around = minDegree(c.around, fromLo+around)
			}
		}
	}
	for i := range panels {
		if p := &panels[i]; p.rule != nil && !p.chooseGradedRule(&a.clearances[i]) {
			c := &a.clearances[i]
			p.chooseRuleByPole(min(c.left, c.right, c.around), least)
		}
	}
}

// A poleRule is a rule that is precise enough if the nearest pole lies beyond a panel by a share of its width.
type poleRule struct {
	*lobatto
	share, decay, shown float64
}

// poleRules has the shortest first.
var poleRules = func() (all []poleRule) {
	add := func(r *lobatto, decay float64) {
		all = append(all, poleRule{r, (decay+1/decay)/4 - 0.5, decay, calculus.Power(decay, len(r.nodes)-2)})
	}
	add(rules[0], 0.04) // most panels are narrow, and any roughness in those is suspect
	for _, r := range rules {
		const miss = 3e-13 // coefficient 2n-2, as a share of the first
		add(r, math.Pow(miss, 1/float64(2*len(r.nodes)-2)))
	}
	return all
}()

// chooseRuleByPole gives a panel at least so many nodes, and as many as a pole at some distance needs.
func (p *panel) chooseRuleByPole(distance float64, least int) {
	for i := range poleRules {
		if r := &poleRules[i]; distance >= r.share*p.Width() && len(r.nodes) >= least {
			p.rule, p.decay, p.shown = r.lobatto, r.decay, r.shown
			return
		}
	}
	if decay := decayFor(distance / p.Width()); decay > 0.85 { // no rule would do, so it is to be divided
		p.setRule(ruleWith(least), decay)
	} else {
		p.setRule(ruleWith(mostNodes), decay)
	}
}

func (p *panel) setRule(r *lobatto, decay float64) {
	p.rule, p.decay, p.shown = r, decay, calculus.Power(decay, len(r.nodes)-2)
}

// decayFor returns the rate for a pole that lies beyond a panel by a share of its
// width. It is that of the Bernstein ellipse through the pole.
func decayFor(share float64) float64 {
	t := 1 + 2*share
	return t - math.Sqrt(t*t-1)
}

// errorByPoles returns a bound on the error in a panel's mean, given the height of the
// conclusions. There is none if it is rougher than its poles explain, as when rounding
// has taken a weak conclusion to 0 at one end.
func (p *panel) errorByPoles(height float64) float64 {
	const safety = 2
	if p.roughness > 100*height*p.shown {
		return math.Inf(1)
	}
	return 16 * safety * p.roughness * p.shown * p.decay * p.decay
}

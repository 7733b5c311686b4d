package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Where the complement of a smooth sum is below calculus.Roundoff, the conclusions add up to 1 and make a plateau. Each
// is capped for that test, or the top of one full curve would pass it alone. The plateau's edges are found
// as creases are, so they do not depend on where the panels happen to end.

// nearlyFull is the most that one conclusion counts towards such a plateau.
const nearlyFull = 0.99

// mayAddUpToOne is false under other sums, and for a total strength that is too little when each conclusion is capped.
func (a *aggregate) mayAddUpToOne() bool { return a.gamma > 0 && a.totalStrength > 6 }

// mayBeInBase reports whether a level conclusion can join a stretch's base, which is never capped.
func (a *aggregate) mayBeInBase(degree float64) bool {
	return !a.complemented || degree <= nearlyFull || degree == 1
}

// floorDegree returns the degree of a term to take for a floor of the aggregate, which must also hold when that is capped.
func (a *aggregate) floorDegree(least float64) float64 {
	if a.complemented && a.height > nearlyFull {
		return minDegree(least, nearlyFull)
	}
	return least
}

// splitAtCap returns the conclusions of a group that stay within the cap, and those that may pass it.
func (g *group) splitAtCap() (within, passing group) {
	within, passing = *g, *g
	end := len(g.strengths)
	for end > 0 && g.implied(g.strengths[end-1].value, g.most) > nearlyFull {
		end--
	}
	within.strengths, within.copies, passing.strengths, passing.uncut = g.strengths[:end], 0, g.strengths[end:], nil
	return within, passing
}

// sampleWithCaps joins the groups into the samples from start on, and fills in a.cappedComplements too.
// Those share all but the few conclusions that may pass the cap, which therefore come last.
func (a *aggregate) sampleWithCaps(s *stretch, panels []panel, start int) {
	for i := range s.groups {
		within, _ := s.groups[i].splitAtCap()
		a.sampleInto(a.values, &within, panels, start)
	}
	a.cappedComplements = append(a.cappedComplements[:start], a.values[start:]...)
	for i := range s.groups {
		_, passing := s.groups[i].splitAtCap()
		a.sampleInto(a.values, &passing, panels, start)
		a.capped = true
		a.sampleInto(a.cappedComplements, &passing, panels, start)
		a.capped = false
	}
}

// capSamples caps some conclusions, if they are meant for a.cappedComplements.
func (a *aggregate) capSamples(implied []float64) {
	if a.capped {
		samples(implied).capAt(nearlyFull)
	}
}

// judgeSaturation is judgeCreases for the edges of a plateau of complements.
func (a *aggregate) judgeSaturation(p *panel, s *stretch) verdict {
	tolerance := 1e-5 // of the logarithm
	if a.straight {
		tolerance = 1e-11
	}
	complements, start := a.complementsOf(&p.part), len(a.edges)
	if a.needsCaps {
		complements = a.cappedComplements[p.first:p.end()]
	}
	if least, most := complements.extremes(); most <= calculus.Roundoff*(1+2*tolerance) {
		a.makeLevel(&p.part, 1)
		return accept
	} else if least >= 4*calculus.Roundoff { // which leaves room for a dip between the nodes
		return accept
	}
	var room [mostNodes]float64
	excess := samples(room[:len(complements)])
	kernel.Affine(excess, complements, 1/calculus.Roundoff, 0x1p-1000)
	kernel.Log(excess, excess)
	a.addCreases(p, excess, func(x float64) float64 { return math.Log(a.cappedComplementAt(s, x)/calculus.Roundoff + 0x1p-1000) }, tolerance)
	if len(a.edges) > start {
		return splitAtCreases
	} else if excess.middle() < 0 {
		a.makeLevel(&p.part, 1)
	}
	return accept
}

// cappedComplementAt evaluates the complement of a stretch's aggregate, with each conclusion capped.
func (a *aggregate) cappedComplementAt(s *stretch, x float64) float64 {
	sum := s.baseOdds
	for i := range s.groups {
		g := &s.groups[i]
		degree := g.shape.At(x)
		if g.uncut != nil {
			sum = sum.plus(g.uncut.oddsAt(degree), a.gamma)
		}
		if g.copies > 0 {
			sum = sum.withCopies(minDegree(degree, nearlyFull), g.copies, a.gamma)
		}
		for _, w := range g.strengths {
			sum = sum.withCopies(minDegree(g.implied(w.value, degree), nearlyFull), w.count, a.gamma)
		}
	}
	if complement := sum.complement(); complement > 0 {
		return complement
	}
	return 0 // the odds overflow far inside a plateau
}

// dropBesidePlateau removes the parts that cannot change the result, if there is a plateau at 1. An outermost
// maximum cannot lie behind that, and a mean counts nothing but plateaus.
func (a *aggregate) dropBesidePlateau() {
	first := slices.IndexFunc(a.parts, func(p part) bool { return p.Linear && p.Left == 1 && p.Width()*a.unit > 2*fuzzy.Tie })
	if a.parts = upToPlateau(a.output.Method, a.parts, first); first >= 0 && a.output.Method == fuzzy.MeanOfMaxima {
		a.parts = slices.DeleteFunc(a.parts, func(p part) bool {
			if p.Linear {
				return false
			}
			least, most := a.complementsOf(&p).extremes()
			const leastTilt = 1e-5 // over the range, of the complement; a part with less may yet be a plateau
			return most-least > leastTilt*p.Width()*a.unit*most+2*a.complementRounding(nearlyFull)*most
		})
	}
}

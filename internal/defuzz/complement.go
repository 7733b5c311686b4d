package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Many strong rules bring a smooth sum so near to 1 that its degrees keep few digits of a slope. A search
// for maxima then samples the complement. By De Morgan's law that is the dual t-norm of the conclusions'
// complements, which keeps its digits however small it is.
//
// Where the complement is below calculus.Roundoff, the conclusions add up to 1 and make a plateau. Each
// is capped for that test, or the top of one full curve would pass it alone. The plateau's edges are found
// as creases are, so they do not depend on where the panels happen to end.

// nearlyFull is the most that one conclusion counts towards such a plateau.
const nearlyFull = 0.99

// needsComplement reports whether a search for maxima should sample the complement, given the degree that it has reached.
func (a *aggregate) needsComplement() bool {
	return a.mayAddUpToOne() && a.reached > 0.999 || a.gamma > 0 && a.height > nearlyFull && a.totalStrength > 2*nearlyFull
}

// mayAddUpToOne is false under other sums, and for a total strength that is too little when each conclusion is capped.
func (a *aggregate) mayAddUpToOne() bool { return a.gamma > 0 && a.totalStrength > 6 }

// mayBeInBase reports whether a level conclusion can join a stretch's base, which is never capped.
func (a *aggregate) mayBeInBase(degree float64) bool {
	return !a.complemented || degree <= nearlyFull || degree == 1
}

// sampledBase returns a stretch's base as the trace samples it.
func (a *aggregate) sampledBase(s *stretch) float64 {
	if a.complemented {
		return s.baseOdds.complement()
	}
	return s.base
}

// floorDegree returns the degree of a term to take for a floor of the aggregate, which must also hold when that is capped.
func (a *aggregate) floorDegree(least float64) float64 {
	if a.complemented && a.height > nearlyFull {
		return minDegree(least, nearlyFull)
	}
	return least
}

// sampledJoin returns what joins the samples of the trace, given what joins degrees.
func (a *aggregate) sampledJoin(join degree.Binary) degree.Binary {
	if a.complemented {
		return a.joinComplements
	}
	return join
}

// joinSamples is joinColumns into the samples of the trace, with their join. It overwrites degrees if those are complements.
func (a *aggregate) joinSamples(join degree.Binary, sum, degrees []float64, count int) {
	if a.complemented {
		kernel.Affine(degrees, degrees, -1, 1)
	}
	joinColumns(join, sum, degrees, count)
}

// capSamples caps the conclusions of a strength, if the trace is capped.
func (a *aggregate) capSamples(implied []float64, w float64) {
	for i := 0; a.capped && w > nearlyFull && i < len(implied); i++ {
		implied[i] = minDegree(implied[i], nearlyFull)
	}
}

// keepComplements moves the samples from start on to a.complements, and leaves their degrees in their place.
func (a *aggregate) keepComplements(start int) {
	a.complements = append(a.complements[:start], a.values[start:]...)
	kernel.Affine(a.values[start:], a.values[start:], -1, 1)
}

func (a *aggregate) complementsOf(p *part) samples { return a.complements[p.first:p.end()] }

// complementRounding returns the share of a complement that rounding may have changed, given the highest
// conclusion. It loses digits to each one, and most to one that is near 1 itself.
func (a *aggregate) complementRounding(highest float64) float64 {
	return (1e-15 + 1e-16*float64(a.count)) / (1 - min(highest, belowOne))
}

// climbsToPole reports whether a part rises all the way to a full peak at one end. The logarithm of its complement has
// a pole there, which no polynomial follows. Its secants show the same, if they grow steadily towards the pole.
func (a *aggregate) climbsToPole(p *part) bool {
	var room [mostNodes]float64
	logs, nodes := samples(room[:len(p.rule.nodes)]), p.rule.nodes
	if copy(logs, a.complementsOf(p)); logs.first() < logs.last() {
		slices.Reverse(logs)
	}
	// A complement that is lost in rounding throughout may hide another curve that is nearly 1.
	if logs = logs[:len(logs)-1]; !(room[len(logs)] < 1e-8*logs.last() && logs.first() > 0x1p-52) {
		return false
	}
	kernel.Log(logs, logs)
	before := (logs[0] - logs[1]) / (nodes[1] - nodes[0])
	for i, most := 2, 1.5; i < len(logs); i, most = i+1, 4 { // the first may not have grown from 0
		secant := (logs[i-1] - logs[i]) / (nodes[i] - nodes[i-1])
		if !(0 < before && 0.75*before < secant && secant < most*before) {
			return false
		}
		before = secant
	}
	return true
}

// rescaleByComplements takes a part's rescaled samples from its complements, and keeps them in room. Their logarithm is much
// the smoother, since it is about a sum over the rules, except where one conclusion comes near 1.
func (a *aggregate) rescaleByComplements(s *stretch, p *slopedPart, room samples) {
	complements := a.complementsOf(p.part)
	least, most := complements.extremes()
	p.rescaled, p.swing, p.roughness = room, most-least, p.rule.roughness(complements)
	highest := a.height
	if highest > nearlyFull {
		highest = s.highestAt(p.position(p.rule.nodes[slices.Index(complements, most)]))
	}
	noise := a.complementRounding(highest) * most
	if most > 2*least && least > 0x1p-1000 {
		kernel.Affine(room, complements, 1/most, 0)
		kernel.Log(room, room)
		kernel.Affine(room, room, -most, 0)
		if swing, roughness := most*math.Log(most/least), p.rule.roughness(room); roughness/swing < p.roughness/p.swing {
			p.swing, p.roughness, p.levelNoise = swing, roughness, noise
			return
		}
	}
	kernel.Affine(room, complements, -1, most)
	p.levelNoise = min(p.levelNoise, noise)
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

// markStep adds an empty piece before a slope that starts with a step the other way. That makes a
// peak, but so near to 1 the degrees on both sides tie, and the slope would seem to go on.
func (a *aggregate) markStep(p *fuzzy.Piece, rises bool) {
	if n := len(a.pieces); n > 0 && a.pieces[n-1].Hi == p.Lo {
		if step := p.Left - a.pieces[n-1].Right; step < 0 == rises && math.Abs(step) > 0x1p-51+1e-6*(1-p.Left) {
			a.addLevel(p.Lo, p.Lo, 0)
		}
	}
}

// judgeSaturation is judgeCreases for the edges of a plateau of complements.
func (a *aggregate) judgeSaturation(p *panel, s *stretch) verdict {
	tolerance := 1e-5 // of the logarithm
	if a.straight {
		tolerance = 1e-11
	}
	complements, start := a.complementsOf(&p.part), len(a.edges)
	least, most := complements.extremes()
	if least < 4*calculus.Roundoff && a.height > nearlyFull && !(most == 0 && s.hasCoreOn(&p.Piece)) && s.needsCapOn(&p.Piece) {
		complements = a.cappedComplements(s, p)
		least, most = complements.extremes()
	}
	if most <= calculus.Roundoff*(1+2*tolerance) {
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

// cappedComplements samples the complement of the capped aggregate at a panel's nodes. The next sampling overwrites them.
func (a *aggregate) cappedComplements(s *stretch, p *panel) samples {
	start, panels := len(a.values), [1]panel{*p}
	a.capped = true
	a.sample(s, panels[:])
	a.capped, a.values = false, a.values[:start]
	return a.complementsOf(&panels[0].part)
}

// cappedComplementAt is the same at one position.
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

// needsCapOn reports whether a conclusion passes the cap in a panel.
func (s *stretch) needsCapOn(p *fuzzy.Piece) bool {
	for i := range s.groups {
		if g := &s.groups[i]; g.implied(g.strongest(), g.most) > nearlyFull && g.implied(g.strongest(), g.topOn(p)) > nearlyFull {
			return true
		}
	}
	return false
}

// hasCoreOn reports whether a full rule's term is 1 throughout a panel.
func (s *stretch) hasCoreOn(p *fuzzy.Piece) bool {
	for i := range s.groups {
		if g := &s.groups[i]; g.strongest() == 1 {
			if core := g.spanAt(calculus.Middle(p.Lo, p.Hi)); core != nil && core.Bottom() >= 1 && core.Lo <= p.Lo && p.Hi <= core.Hi {
				return true
			}
		}
	}
	return false
}

// highestAt returns the degree at x of the highest conclusion that varies in the stretch.
func (s *stretch) highestAt(x float64) (highest float64) {
	for i := range s.groups {
		g := &s.groups[i]
		highest = maxDegree(highest, g.implied(g.strongest(), g.shape.At(x)))
	}
	return highest
}

package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Many strong rules bring a smooth sum so near to 1 that its degrees keep few digits of a slope. A search
// for maxima then samples the complement. By De Morgan's law that is the dual t-norm of the conclusions'
// complements, which keeps its digits however small it is.

// needsComplement reports whether a search for maxima should sample the complement, given the degree that it has reached.
func (a *aggregate) needsComplement() bool {
	return a.mayAddUpToOne() && a.reached > 0.999 || a.gamma > 0 && a.height > nearlyFull && a.totalStrength > 2*nearlyFull
}

// sampledBase returns a stretch's base as the trace samples it.
func (a *aggregate) sampledBase(s *stretch) float64 {
	if a.complemented {
		return s.baseOdds.complement()
	}
	return s.base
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
		a.capSamples(degrees)
		kernel.Affine(degrees, degrees, -1, 1)
	}
	joinColumns(join, sum, degrees, count)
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

// markStep adds an empty piece before a slope that starts with a step the other way. That makes a
// peak, but so near to 1 the degrees on both sides tie, and the slope would seem to go on.
func (a *aggregate) markStep(p *fuzzy.Piece, rises bool) {
	if n := len(a.pieces); n > 0 && a.pieces[n-1].Hi == p.Lo {
		if step := p.Left - a.pieces[n-1].Right; step < 0 == rises && math.Abs(step) > 0x1p-51+1e-6*(1-p.Left) {
			a.addLevel(p.Lo, p.Lo, 0)
		}
	}
}

// highestAt returns the degree at x of the highest conclusion that varies in the stretch.
func (s *stretch) highestAt(x float64) (highest float64) {
	for i := range s.groups {
		g := &s.groups[i]
		highest = maxDegree(highest, g.implied(g.strongest(), g.shape.At(x)))
	}
	return highest
}

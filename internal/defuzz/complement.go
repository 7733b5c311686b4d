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
// Where the complement is below calculus.Roundoff, the conclusions add up to 1 and make a plateau.
// Its edges are found as creases are, so they do not depend on where the panels happen to end.

// nearlyFull is a degree above which one conclusion makes a peak of the aggregate, and not the edge of a plateau.
const nearlyFull = 0.99

// needsComplement reports whether a search for maxima should sample the complement, given the degree that it has reached.
// A total strength of 5 is too little to add up to 1 without a conclusion that is nearly full.
func (a *aggregate) needsComplement() bool {
	return a.joinComplements != nil && a.reached > 0.999 && a.totalStrength > 5
}

// asSampled returns a degree as the trace samples it.
func (a *aggregate) asSampled(degree float64) float64 {
	if a.complemented {
		return 1 - degree
	}
	return degree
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
	first := slices.IndexFunc(a.parts, func(p part) bool {
		if !p.Linear || p.Left < 1 || p.Width()*a.unit <= 2*fuzzy.Tie {
			return false
		}
		rises, falls := a.trend(&p.Piece)
		return !rises && !falls
	})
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
		if step := p.Left - a.pieces[n-1].Right; step < 0 == rises && math.Abs(step) > calculus.Roundoff+1e-6*(1-p.Left) {
			a.addLevel(p.Lo, p.Lo, 0)
		}
	}
}

// judgeSaturation is judgeCreases for the edges of a plateau of complements.
func (a *aggregate) judgeSaturation(p *panel, s *stretch) verdict {
	const tolerance = 1e-5 // of the logarithm
	complements, start := a.complementsOf(&p.part), len(a.edges)
	if least, most := complements.extremes(); most <= calculus.Roundoff*(1+2*tolerance) {
		a.makeLevel(&p.part, 1)
		return accept
	} else if least >= calculus.Roundoff*(1-2*tolerance) {
		return accept
	}
	var room [mostNodes]float64
	excess := room[:len(complements)]
	kernel.Affine(excess, complements, 1/calculus.Roundoff, 0x1p-1000)
	kernel.Log(excess, excess)
	for i := range len(excess) - 1 { // the search for an edge passes over the gaps that lead up to a peak
		if inner := i + int(bit(excess[i+1] < 0)); excess[i] < 0 != (excess[i+1] < 0) && s.highestAt(p.position(p.rule.nodes[inner])) > nearlyFull {
			p.saturated |= between(max(i-1, 0), min(i+2, len(excess)-1))
		}
	}
	a.addCreases(p, excess, func(x float64) float64 { return math.Log(a.complementAt(s, x)/calculus.Roundoff + 0x1p-1000) }, tolerance)
	if len(a.edges) > start {
		return splitAtCreases
	}
	return accept
}

// complementAt evaluates the complement of a stretch's aggregate.
func (a *aggregate) complementAt(s *stretch, x float64) float64 {
	start, panels := len(a.values), [1]panel{{part: part{Piece: fuzzy.Piece{Lo: x, Hi: x}, rule: onePoint}}}
	a.sample(s, panels[:])
	a.values = a.values[:start]
	return a.complements[start]
}

// onePoint is the rule for a panel that has no width.
var onePoint = &lobatto{nodes: []float64{0}}

// highestAt returns the degree at x of the highest conclusion that varies in the stretch.
func (s *stretch) highestAt(x float64) (highest float64) {
	for i := range s.groups {
		g := &s.groups[i]
		highest = maxDegree(highest, g.implied(g.strongest(), g.shape.At(x)))
	}
	return highest
}

package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A slopedPart is a curved part with the slopes of its interpolating polynomial at the nodes.
type slopedPart struct {
	*part
	y, slopes  samples
	rescaled   samples // rise and fall with y, and at least as steeply
	swing      float64 // from the least of those to the greatest
	roughness  float64 // of those too
	noise      float64 // the roughness that rounding alone gives them
	levelNoise float64 // the part of that which is not from the positions
	doubt      float64 // the sign of a lesser slope means nothing
}

// differentiate fills in a sloped part, whose samples lie between two degrees. It uses the top of a.slopes.
func (a *aggregate) differentiate(s *stretch, p *slopedPart, least, most float64) {
	n, start := len(p.y), len(a.slopes)
	a.slopes = slices.Grow(a.slopes, 2*n)[:start+2*n]
	p.slopes, p.rescaled, p.swing, p.roughness, p.levelNoise = a.slopes[start:][:n], p.y, most-least, p.part.roughness, a.rounding(most, most, p.Lo, p.Hi)
	if a.complemented {
		a.rescaleByComplements(s, p, a.slopes[start+n:])
	}
	p.noise = p.levelNoise + p.swing*grain(p.Lo, p.Hi)/p.Width()/8
	p.doubt = 16 * (p.roughness + p.noise) * float64(n*n)
	p.rule.differentiate(p.slopes, p.rescaled)
}

func (p *slopedPart) endsHigher() bool { return p.rescaled.last() > p.rescaled.first() }

// sign returns that of the aggregate's slope at a node, or 0 if it is in doubt.
func (p *slopedPart) sign(node int) int {
	return int(bit(p.slopes[node] > p.doubt)) - int(bit(p.slopes[node] < -p.doubt))
}

// addTurns adds the pieces of a curved part, cut where it turns.
//
// A turn is a zero of the derivative of the polynomial through the samples. Most parts
// are sampled too coarsely to place one well. But their polynomial still shows at which
// nodes the aggregate surely rises or falls, and only the gaps between such runs are
// sampled anew. A gap is about a tenth of its part, so one step is usually enough.
func (a *aggregate) addTurns(s *stretch, whole *part, depth int) {
	y := a.samplesOf(whole)
	least, most := y.extremes()
	if a.reached = max(a.reached, most); !a.mayBeHighest(most + (most-least)/8 + 16*whole.roughness) {
		return
	}
	if a.complemented && a.height > nearlyOne && a.climbsToPole(whole) {
		complements := a.complementsOf(whole)
		a.addSlope(&whole.Piece, complements.last() < complements.first())
		return
	}
	// Near 1 an s-norm leaves the samples too few digits, and only the trend can decide.
	nearsOne := most > nearlyOne && a.aggregation != fuzzy.Sum && (!a.complemented || a.height > nearlyOne)
	tilt := float64(100+a.count)*fuzzy.Tie*most + a.rounding(least, most, whole.Lo, whole.Hi) // that conclusions too low to count can give
	sags, bulges := least < whole.Bottom()-tilt, most > whole.Top()+tilt
	if (depth == 0 || nearsOne && least > nearlyOne) && !sags && !bulges && a.addByTrend(s, &whole.Piece, depth == 0) {
		return
	}
	p := slopedPart{part: whole, y: y}
	defer func(length int) { a.slopes = a.slopes[:length] }(len(a.slopes))
	a.differentiate(s, &p, least, most)
	isPartlyNearOne := nearsOne && !a.complemented && least <= nearlyOne && !a.straight && !a.saturatesAt(most) && depth < 10
	canCloseIn := p.Width()*a.unit > a.precision/100 && a.budget > 0
	switch {
	case p.swing <= 2*p.noise || depth == 0 && !a.complemented && p.swing <= calculus.Roundoff*most: // the slopes cancel
		if !a.carriesOn(&p.Piece) {
			a.addLevel(p.Lo, p.Hi, most)
		}
	case canCloseIn && (isPartlyNearOne || a.isTooRough(&p)):
		a.closeIn(s, &p, depth)
	case p.roughness > p.swing/1e4 && p.roughness > p.levelNoise: // a step, over which the polynomial would overshoot
		a.addSlope(&p.Piece, p.endsHigher())
	default:
		a.cutAtTurns(&p)
	}
}

// isTooRough reports whether narrower samples would place a part's turns better, and
// need to. A flat top is found only from samples that are smooth to the last digits. Beside
// a slope, the rounding of positions spoils those, and closing in leaves the slope behind.
func (a *aggregate) isTooRough(p *slopedPart) bool {
	if p.roughness*p.Width()*a.unit <= a.precision/1000*sharpness(p.slopes) {
		return false
	}
	isBent := math.Abs(p.rescaled.middle()-(p.rescaled.first()+p.rescaled.last())/2) > p.swing/8 && p.Width() > 1e3*grain(p.Lo, p.Hi)
	return p.roughness > p.noise || isBent && p.noise > 2*p.levelNoise
}

// saturatesAt reports whether a degree is where a sum meets its limit of 1, which no one conclusion is near.
func (a *aggregate) saturatesAt(degree float64) bool {
	return a.creased && degree > 1-fuzzy.Tie && a.height < 1-fuzzy.Tie
}

// mayTurnIn returns the gaps of a part in which the aggregate may turn. A turn can also hide just inside
// an end that is beside a cusp, unless the aggregate climbs to 1 there.
func (a *aggregate) mayTurnIn(p *slopedPart) (turns gaps) {
	last := len(p.y) - 1
	for i := last - 1; i >= 0; i-- {
		turns = turns<<1 | gaps(bit(p.sign(i)*p.sign(i+1) <= 0))
	}
	judgeEnd := func(end, inner, outwards int) {
		gap := between(min(end, inner), max(end, inner))
		if p.y[end] >= 1-calculus.Roundoff && p.y[inner] < nearlyOne && p.sign(inner) == outwards && a.aggregation != fuzzy.Sum && a.height >= 1 {
			turns &^= gap
		} else if !a.saturatesAt(p.y[end]) && a.mayHaveCuspNear(p.position(float64(outwards)), p.Width()) {
			turns |= gap
		}
	}
	judgeEnd(0, 1, -1)
	judgeEnd(last, last-1, 1)
	return turns
}

// mayHaveCuspNear reports whether a span ends within a distance of x. Where a rule only clips a term, both formulas go on smoothly.
func (a *aggregate) mayHaveCuspNear(x, distance float64) bool {
	for i := range a.whole.groups {
		spans := a.whole.groups[i].spans
		for j := range spans {
			if math.Abs(spans[j].Lo-x) <= distance || math.Abs(spans[j].Hi-x) <= distance {
				return true
			}
		}
	}
	return false
}

// closeIn adds as slopes the runs of nodes that surely rise or fall, and samples the others anew.
func (a *aggregate) closeIn(from *stretch, p *slopedPart, depth int) {
	nodes, last, turns := p.rule.nodes, len(p.y)-1, a.mayTurnIn(p)
	mayTurnAfter := func(i int) bool { return turns.hasAll(between(i, i+1)) }
	for i, j := 0, 0; i < last; i = j {
		top, steepest := p.y[i], math.Abs(p.slopes[i])
		for j < last && mayTurnAfter(j) == mayTurnAfter(i) {
			j++
			top, steepest = maxDegree(top, p.y[j]), maxDegree(steepest, math.Abs(p.slopes[j]))
		}
		run := fuzzy.Piece{Lo: p.position(nodes[i]), Hi: p.position(nodes[j]), Left: p.y[i], Right: p.y[j]}
		switch length := nodes[j] - nodes[i]; {
		case !mayTurnAfter(i):
			a.addSlope(&run, p.sign(max(i, 1)) > 0)
		case !a.mayBeHighest(top + (steepest+p.doubt)*min(length/2, 0.25) + 64*p.roughness):
		case (depth > 0 || length > 1) && p.roughness > p.swing/1e4 && !a.mayBeHighest(from.ceilingOn(a.aggregation, &run)):
		case length > 1:
			// Roughness at one end of straight terms is a pole there, which halving would near too slowly.
			cut := calculus.Middle(run.Lo, run.Hi)
			if a.straight && depth > 0 {
				_, _, tail := p.rule.sums(p.rescaled)
				cut += 0.4 * float64(tail.side()) * run.Width()
			}
			a.resample(from, run.Lo, cut, depth)
			a.resample(from, cut, run.Hi, depth)
		default:
			a.resample(from, run.Lo, run.Hi, depth)
		}
	}
}

func (a *aggregate) resample(from *stretch, lo, hi float64, depth int) {
	if !(lo < hi) {
		return
	}
	a.budget--
	groups, values, rule := len(a.groups), len(a.values), ruleWith(12)
	if a.straight || depth > 1 {
		rule = ruleWith(16)
	}
	s := a.narrowIfItPays(from, lo, hi)
	p := a.samplePart(&s, lo, hi, rule)
	a.addTurns(&s, &p, depth+1)
	a.release(groups)
	a.values = a.values[:values]
}

// cutAtTurns adds the pieces of a part whose polynomial is as good as the aggregate.
func (a *aggregate) cutAtTurns(p *slopedPart) {
	rest, nodes, slopes, last := p.Piece, p.rule.nodes, p.slopes, -1
	slopeAt := func(u float64) float64 { return p.rule.interpolate(slopes, u) }
	for i, here := range slopes {
		if math.Abs(here) <= 100*p.noise {
			continue
		}
		if last >= 0 && calculus.OppositeSigns(slopes[last], here) {
			// A turn this near an end is that end, or it would stand apart from a plateau there.
			if u := calculus.Root(slopeAt, nodes[last], slopes[last], nodes[i], here, p.noise/10); math.Abs(u) < 1-1e-8 {
				x, degree := p.position(u), p.rule.interpolate(p.y, u)
				a.addSlope(&fuzzy.Piece{Lo: rest.Lo, Hi: x, Left: rest.Left, Right: degree}, here < 0)
				rest.Lo, rest.Left = x, degree
			} else if u > 0 {
				break
			}
		}
		last = i
	}
	a.addSlope(&rest, last >= 0 && slopes[last] > 0 || last < 0 && p.endsHigher())
}

// sharpness returns how firmly some slopes fix the places where they are 0: the least
// size of two neighbours together.
func sharpness(slopes samples) float64 {
	least := math.Inf(1)
	for i, slope := range slopes[1:] {
		least = min(least, math.Abs(slope)+math.Abs(slopes[i]))
	}
	return least
}

package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// breakpoints returns the ends of a stretch and the places between them where a
// conclusion changes formula, in ascending order.
func (a *aggregate) breakpoints(s *stretch) []float64 {
	a.edges = append(a.edges[:0], s.lo, s.hi)
	for i := range s.groups {
		g := &s.groups[i]
		for j := range g.spans {
			p := &g.spans[j]
			// A corner that every rule clips away is no breakpoint.
			if j+1 < len(g.spans) && (a.linear || g.implication != fuzzy.Min || min(p.Right, g.spans[j+1].Left) <= g.strongest()) {
				a.addEdge(s, p.Hi)
			}
			for k := 0; k < len(g.creases) && !p.IsFlat(); k++ {
				a.addCrossings(s, g, p, g.creases[k])
			}
		}
		a.addEdge(s, g.lo)
		a.addEdge(s, g.hi)
		if a.rational && !a.linear && !a.maxima && a.divisor == nil && len(g.creases) == 0 && !g.shrinks && !a.isPolynomial(g) {
			a.gradeFeet(s, g)
		}
	}
	a.sorter.sort(a.edges)
	a.edges = slices.Compact(a.edges)
	return a.edges
}

func (a *aggregate) addEdge(s *stretch, x float64) {
	if s.lo < x && x < s.hi {
		a.edges = append(a.edges, x)
	}
}

// addCrossings adds the places where a span crosses a crease of the implication, from
// the strongest rule down. It stops where all the weaker ones together bend the aggregate
// so little, or so near the end of the span, that one panel can take them.
func (a *aggregate) addCrossings(s *stretch, g *group, p *span, crease fuzzy.Crease) {
	end := p.Lo // at which the weakest rules crowd
	if crease.IsDiagonal() == (p.Left > p.Right) {
		end = p.Hi
	}
	tolerance, room := a.creaseTolerance(false), (s.hi-s.lo)*a.unit
	if g.jumps || a.jumps { // the samples beside it must fall on the right side
		tolerance = calculus.Roundoff
	}
	rules := 0 // that have yet to be passed
	for _, w := range g.strengths {
		rules += w.count
	}
	for i, w := range slices.Backward(g.strengths) {
		level := crease.Partner(w.value)
		isCutAway := g.shrinks && crease.IsDiagonal() && g.implication.Apply(w.value, level) == 0
		if isCutAway || a.isNegligible(g, g.gain*w.value*float64(rules), room) {
			return
		}
		if rules -= w.count; g.least <= level && level <= g.most && calculus.OppositeSigns(p.Left-level, p.Right-level) {
			x := g.reach(p, level, tolerance*minDegree(minDegree(level, w.value), a.height/g.gain))
			a.addEdge(s, x)
			room = math.Abs(x-end) * a.unit
			if g.shrinks && !crease.IsDiagonal() && i+1 == len(g.strengths) && g.copies == 0 {
				g.startOrEndAt(p, x)
			}
		}
	}
}

// startOrEndAt takes note that a span's conclusions are all 0 on its lower side of x.
func (g *group) startOrEndAt(p *span, x float64) {
	if p == &g.spans[0] && p.Left < p.Right {
		g.lo = x
	} else if p == &g.spans[len(g.spans)-1] && p.Left > p.Right {
		g.hi = x
	}
}

// isNegligible reports whether conclusions of so great a total degree need no
// breakpoints, if they change only within a share of the range.
func (a *aggregate) isNegligible(g *group, degree, width float64) bool {
	switch {
	case a.jumps:
		return false
	case a.maxima:
		return degree < fuzzy.Tie/100*a.height
	case a.linear: // which nothing checks afterwards
		return degree*width < a.precision*a.scale/10
	case g.jumps: // whose steps can hide among the nodes
		return degree*width < 4*a.precision*a.scale
	}
	return degree*width < 50*a.precision*a.scale
}

// creaseTolerance returns how near to a crease a breakpoint must be, as a share of the
// degrees. A bend that is slightly misplaced hardly changes an area. A jump does, and so
// does the edge of a plateau that is itself the answer.
func (a *aggregate) creaseTolerance(jumps bool) float64 {
	switch {
	case !jumps && !a.maxima:
		return max(300*a.precision, calculus.Roundoff)
	case a.straight:
		return calculus.Roundoff
	case a.maxima: // a sum may cross 1 at a very shallow angle
		return 1e-13
	}
	return max(min(a.precision/1000, 1e-11), calculus.Roundoff)
}

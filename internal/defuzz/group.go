package defuzz

import (
	"math"
	"slices"
	"sort"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A group is the conclusions about one term, within a stretch.
type group struct {
	*term
	spans       []span       // those that reach into the stretch
	lo, hi      float64      // every conclusion is 0 outside these
	least, most float64      // of the term's degrees there
	strengths   []strength   // ascending
	copies      int          // how many more conclusions are the term itself, being too strong to change it
	uncut       *interpolant // stands for yet more, unless it is nil
	gain        float64      // multiplies every conclusion
	floor       float64      // stands for a conclusion that has underflowed, where any degree above 0 counts
}

// A strength stands for so many equal ones.
type strength struct {
	value float64
	count int
}

func (g *group) implied(w, degree float64) float64 {
	switch {
	case degree == 0:
		return 0
	case g.implication == fuzzy.Min: // which is so common that the call would show
		degree = minDegree(w, degree)
	default:
		degree = g.implication.Apply(w, degree)
	}
	if degree *= g.gain; degree < g.floor && g.keepsTails(w) {
		return g.floor
	}
	return degree
}

func (g *group) strongest() float64 {
	if g.copies > 0 {
		return 1
	}
	return g.strengths[len(g.strengths)-1].value
}

// join returns the aggregate of sum and the group's conclusions from one degree.
func (g *group) join(n fuzzy.SNorm, sum, degree float64) float64 {
	sum = joinRepeated(n, sum, g.gain*degree, g.copies)
	if g.uncut != nil {
		sum = n.Apply(sum, g.uncut.oddsAt(degree).pro)
	}
	for i := len(g.strengths) - 1; i >= 0 && (sum < 1 || n == fuzzy.Sum); i-- {
		implied := g.implied(g.strengths[i].value, degree)
		if implied == 0 { // and so are the weaker ones
			break
		}
		sum = joinRepeated(n, sum, implied, g.strengths[i].count)
	}
	return sum
}

// joinRepeated returns the aggregate of sum and count equal degrees. An s-norm is
// associative, so it goes by doubling, as a power does by squaring.
func joinRepeated(n fuzzy.SNorm, sum, degree float64, count int) float64 {
	for ; count > 0 && degree > 0; count /= 2 {
		if count%2 == 1 {
			sum = n.Apply(sum, degree)
		}
		if count > 1 {
			degree = n.Apply(degree, degree)
		}
	}
	return sum
}

// clip restricts the group's spans and degrees to lo..hi.
func (g *group) clip(lo, hi float64) {
	for len(g.spans) > 0 && g.spans[0].Hi <= lo {
		g.spans = g.spans[1:]
	}
	for len(g.spans) > 0 && g.spans[len(g.spans)-1].Lo >= hi {
		g.spans = g.spans[:len(g.spans)-1]
	}
	g.least, g.most = 0, 0
	if len(g.spans) > 0 && g.spans[0].Lo <= lo && hi <= g.spans[len(g.spans)-1].Hi {
		g.least = 1
	}
	for i := range g.spans {
		s := &g.spans[i]
		left, right := s.Left, s.Right
		if lo > s.Lo {
			left = s.At(g.shape, lo)
		}
		if hi < s.Hi {
			right = s.At(g.shape, hi)
		}
		if s.Left != s.Right { // a slope may round to 1, but is not level there
			g.least, g.most = minDegree(g.least, belowOne), maxDegree(g.most, g.floor)
		}
		g.least, g.most = minDegree(g.least, minDegree(left, right)), maxDegree(g.most, maxDegree(left, right))
	}
}

// countCopies counts, in place of keeping them, the strengths that leave the term as it is.
func (g *group) countCopies() {
	isCopy := func(i int) bool {
		w := g.strengths[i].value
		return g.implication.Apply(w, g.most) == g.most &&
			!slices.ContainsFunc(g.creases, func(c fuzzy.Crease) bool { return g.crosses(c.Partner(w)) })
	}
	if len(g.creases) == 0 || !isCopy(len(g.strengths)-1) {
		return
	}
	first := sort.Search(len(g.strengths)-1, isCopy)
	for _, w := range g.strengths[first:] {
		g.copies += w.count
	}
	g.strengths = g.strengths[:first]
}

// trim leaves out the ends of the term that an implication with zero divisors takes to 0.
func (g *group) trim(strongest float64) {
	isCut := func(s *span) bool { return g.implication.Apply(strongest, s.Top()) == 0 }
	if g.needsCore(strongest) {
		isCut = func(s *span) bool { return s.Bottom() < 1 }
	}
	for len(g.spans) > 1 && isCut(&g.spans[0]) {
		g.spans = g.spans[1:]
	}
	for len(g.spans) > 1 && isCut(&g.spans[len(g.spans)-1]) {
		g.spans = g.spans[:len(g.spans)-1]
	}
}

// faintness returns the total strength up to which one rule can stand for several on a straight term, given the
// error that its area may have. Their conclusions are proportional to their strengths, except at degrees
// within those strengths of 0 or 1. So that error goes as the square of their total.
func (t *term) faintness(tolerance float64) float64 {
	const tails = 20 // for those of a Hamacher conclusion, which add the logarithm of a strength
	return math.Sqrt(tolerance * t.margin / (tails * float64(len(t.spans))))
}

// mergeFaint puts one rule in place of the faintest rules of a group.
func (a *aggregate) mergeFaint(g *group) {
	if len(g.strengths) < 3 || g.gain != 1 || a.height < 0x1p-100 {
		return
	}
	total, count, most := 0.0, 0, g.faintness(a.precision*a.scale)
	for _, w := range g.strengths[:len(g.strengths)-1] {
		more := total + w.value*float64(w.count)
		if more > most {
			break
		}
		total, count = more, count+1
	}
	if count > 1 {
		start := len(a.merged)
		a.merged = append(a.merged, g.strengths[count-1:]...)
		g.strengths = a.merged[start:]
		g.strengths[0] = strength{total, 1}
		for i := 1; i < len(g.strengths) && g.strengths[i].value < total; i++ { // they must stay in order
			g.strengths[i-1], g.strengths[i] = g.strengths[i], g.strengths[i-1]
		}
	}
}

// crosses reports whether the term passes through a degree within the stretch.
func (g *group) crosses(degree float64) bool { return g.least < degree && degree < g.most }

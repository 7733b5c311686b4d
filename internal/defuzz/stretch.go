package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A stretch is the conclusions on a part of the range.
type stretch struct {
	lo, hi   float64
	base     float64 // the aggregate of those that are level here
	baseOdds odds    // the same with the digits of its complement, if the trace is complemented
	groups   []group // the others
	headroom float64 // the aggregate is known to stay so far below 1
}

// at evaluates the aggregate of the stretch under n.
func (s *stretch) at(n fuzzy.SNorm, x float64) float64 {
	sum := s.base
	for i := range s.groups {
		sum = s.groups[i].join(n, sum, s.groups[i].shape.At(x))
	}
	return sum
}

// bounds returns degrees between which the aggregate stays. They hold because
// norms are monotone.
func (a *aggregate) bounds(s *stretch) (floor, ceiling float64) {
	floor, ceiling = s.base, s.base
	for i := range s.groups {
		g := &s.groups[i]
		floor, ceiling = g.join(a.aggregation, floor, a.floorDegree(g.least)), g.join(a.aggregation, ceiling, g.most)
	}
	return floor, ceiling
}

// ceilingOn returns a degree that the aggregate does not pass on a part of a panel, where each term is monotone.
func (s *stretch) ceilingOn(n fuzzy.SNorm, p *fuzzy.Piece) float64 {
	ceiling := s.base
	for i := range s.groups {
		g := &s.groups[i]
		ceiling = g.join(n, ceiling, g.topOn(p))
	}
	return ceiling
}

// narrow returns the part of a stretch from lo to hi. Its groups stay valid until
// release takes them back.
func (a *aggregate) narrow(from *stretch, lo, hi float64) stretch {
	s, start := stretch{lo: lo, hi: hi, base: from.base, baseOdds: from.baseOdds, headroom: from.headroom}, len(a.groups)
	slack := a.precision * a.scale / float64(a.count) // a conclusion that varies by less is as good as level
	if a.jumps {
		slack = 0
	} else if a.maxima {
		slack = 1e-16 * a.height / float64(a.count)
	}
	for i := range from.groups {
		a.groups = append(a.groups, from.groups[i])
		g := &a.groups[len(a.groups)-1]
		if g.clip(lo, hi); g.most == 0 || g.hi <= lo || hi <= g.lo {
			a.release(len(a.groups) - 1)
			continue
		}
		// The weakest conclusions are the first to be level, and the strongest to be copies.
		for ; len(g.strengths) > 0; g.strengths = g.strengths[1:] {
			w := g.strengths[0]
			low := g.implied(w.value, g.least)
			if g.implied(w.value, g.most)-low > slack || a.maxima && len(g.strengths) == 1 && a.onlyRoundsToLevel(g) || !a.mayBeInBase(low) {
				break
			}
			a.addToBase(&s, low, w.count)
		}
		if len(g.strengths) > 1 {
			g.countCopies()
			a.mergeUncut(g, &s)
		}
		if len(g.strengths) == 0 && g.copies == 0 {
			if g.uncut != nil { // which is level if the strongest is
				level := g.uncut.oddsAt(g.least)
				s.base, s.baseOdds = a.aggregation.Apply(s.base, level.pro), s.baseOdds.plus(level, a.gamma)
			}
			a.release(len(a.groups) - 1)
		}
	}
	switch s.groups = a.groups[start:]; {
	case s.base >= 1 && a.aggregation != fuzzy.Sum:
		s.groups, s.baseOdds = nil, odds{1, 0}
	case a.unclipped == fuzzy.Max && len(s.groups) > 0:
		s.dropHidden(a.aggregation)
	}
	return s
}

// onlyRoundsToLevel reports whether a group's strongest conclusion, which seems level, has corners or a slope that maxima need.
func (a *aggregate) onlyRoundsToLevel(g *group) bool {
	if len(g.spans) > 1 && len(g.creases) == 0 {
		return true
	}
	w := g.strongest()
	return g.implied(w, g.most) > calculus.Roundoff*a.reached/2 && !(len(g.spans) == 1 && g.spans[0].IsFlat()) && !g.isLevelAround(w, g.least)
}

// addToBase joins so many level conclusions of one degree to a stretch.
func (a *aggregate) addToBase(s *stretch, degree float64, count int) {
	if s.base = joinRepeated(a.aggregation, s.base, degree, count); a.complemented && s.base < 1 {
		s.baseOdds = s.baseOdds.withCopies(degree, count, a.gamma)
	}
}

// narrowIfItPays is narrow for a stretch that has many conclusions. Any other serves as it is.
func (a *aggregate) narrowIfItPays(from *stretch, lo, hi float64) stretch {
	const few = 12
	if len(from.groups) > few || from.clipped() > few {
		return a.narrow(from, lo, hi)
	}
	return *from
}

// release takes back the groups of the stretches made since a.groups had a length.
func (a *aggregate) release(length int) { a.groups = a.groups[:length] }

// dropHidden removes the conclusions that lie wholly under another, under Max or
// NilpotentMax. It keeps those that may saturate the second.
func (s *stretch) dropHidden(n fuzzy.SNorm) {
	floor, top := s.base, s.base
	for i := range s.groups {
		g := &s.groups[i]
		floor, top = maxDegree(floor, g.implied(g.strongest(), g.least)), maxDegree(top, g.implied(g.strongest(), g.most))
	}
	if n != fuzzy.Max {
		floor = min(floor, 1-top)
	}
	shown := s.groups[:0]
	for i := range s.groups {
		if g := &s.groups[i]; g.implied(g.strongest(), g.most) >= floor {
			shown = append(shown, *g)
		}
	}
	s.groups = shown
}

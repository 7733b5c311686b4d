package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// trend reports whether any conclusion that shows in a part rises there, and
// whether any falls. One that is too low to break a tie does not count.
func (a *aggregate) trend(around *stretch, p *fuzzy.Piece) (rises, falls bool) {
	full := p.Bottom() >= 1-calculus.Roundoff && a.aggregation != fuzzy.Sum
	addsUp := full && a.gamma == 0 // under the other sums, complements have shown where conclusions add up to 1
	if addsUp && (a.straight || a.height < 1-fuzzy.Tie) || a.complemented && p.Linear {
		return false, false
	}
	x, degree := calculus.Middle(p.Lo, p.Hi), p.Top()
	if full && a.aggregation == fuzzy.DrasticSum && a.conclusionsAt(x) > 1 { // however faint they are
		return false, false
	}
	shown := 0
	fading := p.Bottom() >= degree*(1-fuzzy.Tie) // whether the part ties throughout, and every slope ends too low to count
	var topRises, topFalls bool                  // of the curves that are nearly 1
	var faintRises, faintFalls bool              // of the conclusions that are too low to count
	var peaks bool                               // whether a curve reaches its top
	var level, curved, leading float64           // the highest conclusion of each sort, and of all
	if full || a.unclipped == fuzzy.Max {        // or else the level conclusions do not matter
		around = &a.whole
	}
	for i := range around.groups {
		g := &around.groups[i]
		s, w := g.spanAt(x), g.strongest()
		if s == nil || g.gain*w <= calculus.Roundoff*degree {
			continue
		}
		here, low, high := s.At(g.shape, x), p.Lo, p.Hi
		if s.Left > s.Right {
			low, high = high, low
		}
		implied := g.implied(w, here)
		if implied <= fuzzy.Tie*degree && g.implied(w, s.At(g.shape, high)) <= fuzzy.Tie*degree {
			if implied > calculus.Roundoff*degree && a.unclipped != fuzzy.Max && !g.isLevelAround(w, here) {
				faintRises, faintFalls = faintRises || s.Rise() > 0, faintFalls || s.Rise() < 0
			}
			continue
		}
		if full && (a.jumps || a.creased) {
			if shown += len(g.strengths) + g.strengths[0].count - 1; shown > 1 {
				return false, false
			}
		}
		if a.unclipped == fuzzy.Max {
			if implied < leading {
				continue
			}
			leading, rises, falls = implied, false, false
		}
		if s.IsFlat() || g.isLevelAround(w, min(here, belowOne)) {
			level = max(level, implied)
			continue
		}
		// Near 1 a steep slope ties too, so a fading one must be faint as well.
		fading = fading && implied <= 100*fuzzy.Tie*degree && g.implied(w, s.At(g.shape, low)) <= fuzzy.Tie*degree
		if rises, falls = rises || s.Rise() > 0, falls || s.Rise() < 0; !s.Linear {
			curved, peaks = max(curved, implied), peaks || high == s.Lo || high == s.Hi
			if implied > nearlyOne {
				topRises, topFalls = topRises || s.Rise() > 0, topFalls || s.Rise() < 0
			}
		}
		if rises && falls && !full && a.height <= nearlyOne { // nothing below can overrule that
			return true, true
		}
	}
	// The degree 1 is a plateau, unless all that brings it there is a curve that rounds to 1.
	if full && level >= 1 || addsUp && curved < 1-fuzzy.Tie {
		return false, false
	}
	if fading && rises != falls {
		return false, false
	}
	// Beside a curve that is nearly 1, an s-norm leaves the others too few digits to count.
	if topRises != topFalls && a.aggregation != fuzzy.Sum {
		return topRises, topFalls
	}
	// The top of a curve can be so flat that the faintest slope moves it.
	if peaks {
		return rises || faintRises, falls || faintFalls
	}
	return rises, falls
}

// conclusionsAt returns how many conclusions are above 0 at a position.
func (a *aggregate) conclusionsAt(x float64) (count int) {
	for i := range a.whole.groups {
		g := &a.whole.groups[i]
		if s := g.spanAt(x); s != nil && !s.IsEmpty() {
			degree := max(s.At(g.shape, x), math.SmallestNonzeroFloat64) // it may have underflowed
			for _, w := range g.strengths {
				count += w.count * int(bit(g.implied(w.value, degree) > 0))
			}
		}
	}
	return count
}

// nearlyOne is a degree above which a sum has too few digits left to show a slope.
const nearlyOne = 1 - 1e-11

// isLevelAround reports whether the conclusion of a strength is the same for all
// degrees near one. That can only be so between creases, or below a jump at 1.
func (t *term) isLevelAround(w, degree float64) bool {
	below, above := 0.0, 1.0
	for _, crease := range t.creases {
		if partner := crease.Partner(w); partner <= degree {
			below = max(below, partner)
		} else {
			above = min(above, partner)
		}
	}
	third := (above - below) / 3
	return (len(t.creases) > 0 || t.shrinks) && t.implication.Apply(w, below+third) == t.implication.Apply(w, above-third)
}

package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// nilpotentLevels finds the centroid of curved terms under Nilpotent implication and Max.
//
// A conclusion is as under Min where the term and the strength add up to more than 1, and is 0 elsewhere.
// So the ends of those stretches cut the range into parts, in each of which some terms are clipped
// and the others are absent. A rule of a half or less is level wherever it shows.
type nilpotentLevels struct{ *layerTable }

// A support is a stretch on which the conclusion about a term is above 0.
type support struct {
	term   int
	lo, hi float64
}

func (t nilpotentLevels) centroid(strengths []float64, s *Scratch) float64 {
	const faintest, mostSupports = 1e-4, 32
	supports, height := t.supportsOf(s.supports[:0], strengths)
	if s.supports = supports; !(height >= faintest) || len(supports) > mostSupports {
		return t.byIntegration(strengths, s)
	}
	edges := s.implied[:0]
	for _, in := range supports {
		edges = append(edges, in.lo, in.hi)
	}
	s.aggregate.sorter.sort(edges)
	s.implied, s.grades, edges = edges, resized(s.grades, len(strengths)), slices.Compact(edges)
	var total calculus.Moments
	for i := 1; i < len(edges); i++ {
		lo, hi, strongest := edges[i-1], edges[i], 0.0
		clear(s.grades)
		for _, in := range supports {
			if in.lo <= lo && hi <= in.hi {
				s.grades[in.term], strongest = strengths[in.term], maxDegree(strongest, strengths[in.term])
			}
		}
		if strongest <= 0.5 {
			total = total.Plus(t.box(lo, hi).Times(strongest))
		} else {
			total = total.Plus(t.between(lo, hi, s.grades))
		}
	}
	return t.tabulated(total, t.leastArea(curveFloor), strengths, s)
}

// supportsOf appends those of the conclusions, and returns the greatest strength that has any, or NaN if a strength is.
func (t nilpotentLevels) supportsOf(supports []support, strengths []float64) (_ []support, height float64) {
	terms := t.terms()
	for i, w := range strengths {
		height += 0 * w
		for j := 0; w > 0 && j < len(terms[i].spans); j++ {
			s := &terms[i].spans[j]
			if fuzzy.Nilpotent.Apply(w, s.Top()) == 0 {
				continue
			}
			part := spanPart{s.Piece, s}
			lo, hi := part.reaching(&terms[i], w, s.Lo, s.Hi)
			if last := len(supports) - 1; last >= 0 && supports[last].term == i && supports[last].hi == lo {
				supports[last].hi = hi
			} else {
				supports = append(supports, support{i, lo, hi})
			}
			height = max(height, w)
		}
	}
	return supports, height
}

package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// nilpotentLevels finds the areas of curved terms under Nilpotent implication, and Max or NilpotentMax.
//
// A conclusion is as under Min where the term and the strength add up to more than 1, and is 0 elsewhere.
// So the ends of those stretches cut the range into parts, in each of which some terms are clipped
// and the others are absent. A rule of a half or less is level wherever it shows.
type nilpotentLevels struct {
	*layerTable
	regions *regionTable // nil under Max
}

func (d *Defuzzifier) hasNilpotentLevels() bool {
	return d.isTabularMax() && d.impliesOnly(fuzzy.Nilpotent) && !d.isStraight()
}

func newNilpotentLevels(d *Defuzzifier, aggregation fuzzy.SNorm) *nilpotentLevels {
	cells := d.tabulate(1, 1)
	t := &nilpotentLevels{layerTable: newLayerTable(d, cells, 0)}
	if aggregation == fuzzy.NilpotentMax {
		t.regions = newRegionTable(d, cells)
	}
	return t
}

// A support is a stretch on which the conclusion about a term is above 0.
type support struct {
	term   int
	lo, hi float64
}

func (t *nilpotentLevels) centroid(strengths []float64, s *Scratch) float64 {
	return t.tabulated(t.integrate(leaders{firsts: strengths}, s), t.leastArea(curveFloor), strengths, s)
}

func (t *nilpotentLevels) centroidOf(w leaders, s *Scratch) (x float64, served bool) {
	total := t.integrate(w, s)
	x = t.origin + total.Centre()
	return x, t.serves(total.Area, t.leastArea(curveFloor), x)
}

func (t *nilpotentLevels) slabOf(w leaders, s *Scratch) slab {
	if !(t.integrate(w, s).Area > 0) {
		return slab{}
	}
	return t.slabAmong(func(i int) (lo, hi float64) { return s.implied[i], s.implied[i+1] }, s.areas)
}

// integrate returns the moments about the origin, which are 0 if the table does not serve the strengths. It leaves
// the edges of the parts in s.implied, and their areas on the axis in s.areas.
func (t *nilpotentLevels) integrate(w leaders, s *Scratch) (total calculus.Moments) {
	const faintest, mostSupports = 1e-4, 32
	supports, height := t.supportsOf(s.supports[:0], w.firsts)
	if s.supports = supports; !(height >= faintest) || len(supports) > mostSupports {
		return total
	}
	if s.intervals = s.intervals[:0]; t.regions != nil {
		t.regions.findSaturated(w, s)
	}
	edges, saturated := s.implied[:0], s.intervals
	for _, in := range supports {
		edges = append(edges, in.lo, in.hi)
	}
	for _, in := range saturated {
		edges = append(edges, in[0], in[1])
	}
	s.aggregate.sorter.sort(edges)
	edges = slices.Compact(edges)
	s.implied, s.grades, s.areas = edges, resized(s.grades, len(w.firsts)), s.areas[:0]
	for i := 1; i < len(edges); i++ {
		lo, hi := edges[i-1], edges[i]
		for len(saturated) > 0 && saturated[0][1] <= lo {
			saturated = saturated[1:]
		}
		m := t.box(lo, hi)
		if len(saturated) == 0 || hi <= saturated[0][0] {
			m = t.underMax(lo, hi, w.firsts, s)
		}
		total, s.areas = total.Plus(m), append(s.areas, m.Area*t.unit)
	}
	return total
}

// underMax returns the moments of the highest conclusion on a part that holds no end of s.supports.
func (t *nilpotentLevels) underMax(lo, hi float64, strengths []float64, s *Scratch) calculus.Moments {
	strongest := 0.0
	clear(s.grades)
	for _, in := range s.supports {
		if in.lo <= lo && hi <= in.hi {
			s.grades[in.term], strongest = strengths[in.term], maxDegree(strongest, strengths[in.term])
		}
	}
	if strongest <= 0.5 {
		return t.box(lo, hi).Times(strongest)
	}
	return t.between(lo, hi, s.grades)
}

// supportsOf appends those of the conclusions, and returns the greatest strength that has any, or NaN if a strength is.
func (t *nilpotentLevels) supportsOf(supports []support, strengths []float64) (_ []support, height float64) {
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

package defuzz

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// levels finds centroids under Min implication with a few table look-ups.
//
// The moments of a clipped term depend on its strength alone, through its level
// curve. Under Sum they add. Under Max some of a term is hidden: where the terms in
// a set S lie above it, they hide it up to the greatest strength in S. What they
// hide is a clipped function too, so each such set has a level curve to subtract.
type levels struct {
	*Defuzzifier
	clipped []clippedTerm
	least   float64 // area that the tables serve
	curved  bool
}

type clippedTerm struct {
	whole           levelCurve
	covers          []cover // the greatest first
	scales          bool    // whether its implication is Product, and moments all that it needs
	moments         calculus.Moments
	height, breadth float64
}

// A cover is the part of a term that lies under exactly the terms in above.
type cover struct {
	above []int32
	curve levelCurve
	rest  float64 // the most that it and the later covers can hide, as a mean degree
}

// A table of clipped curves follows their tails down to curveFloor. Any table is
// good down to plainFloor, below which products lose digits.
const curveFloor, plainFloor = 0x1p-44, 0x1p-900

func newLevels(d *Defuzzifier) *levels {
	terms := d.terms()
	l := &levels{Defuzzifier: d, clipped: make([]clippedTerm, len(terms)), least: d.leastArea(plainFloor), curved: !d.isStraight()}
	for i, t := range terms {
		c := &l.clipped[i]
		if *c = (clippedTerm{scales: t.implication == fuzzy.Product, moments: d.moments()[i], height: t.bulk}); c.scales {
			continue
		}
		var parts [][]levelSegment
		for _, s := range t.spans {
			if !s.IsEmpty() {
				parts, c.breadth = append(parts, d.levelSegments(i, s.Piece)), c.moments.Area/t.bulk
			}
		}
		if c.whole = newLevelCurve(parts); !t.straight {
			l.least = d.leastArea(curveFloor)
		}
	}
	return l
}

// chooseLevels returns the tables for the output, or nil if they do not serve its operators.
func (d *Defuzzifier) chooseLevels() *levels {
	switch o := &d.output; {
	case o.Aggregation == fuzzy.Sum && d.impliesOnly(fuzzy.Min, fuzzy.Product):
		return newLevels(d)
	case d.isTabularMax() && d.impliesOnly(fuzzy.Min):
		return newCoveredLevels(d)
	}
	return nil
}

func (l *levels) centroid(strengths []float64, s *Scratch) float64 {
	return l.tabulated(l.total(strengths), l.least, strengths, s)
}

// total returns the moments of the aggregate.
func (l *levels) total(strengths []float64) calculus.Moments {
	if l.output.Aggregation == fuzzy.Max {
		return l.underMax(strengths)
	}
	return l.underSum(strengths)
}

func (l *levels) underSum(strengths []float64) (total calculus.Moments) {
	for slot, w := range strengths {
		if w <= 0 {
			continue
		}
		if t := &l.clipped[l.termOf[slot]]; t.scales {
			total.Area, total.First = total.Area+float64(w*t.moments.Area), total.First+float64(w*t.moments.First)
		} else {
			s := t.whole.segment(w)
			total.Area, total.First = total.Area+s.area(w), total.First+s.first(w)
		}
	}
	return total
}

func (l *levels) underMax(strengths []float64) (total calculus.Moments) {
	strengths = strengths[:len(l.clipped)]
	faint := 0.0 // strengths and covers up to this cannot show
	if l.curved {
		for i, w := range strengths {
			faint = maxDegree(faint, minDegree(w, l.clipped[i].height)*l.clipped[i].breadth)
		}
		faint *= 1e-7 * l.unit / float64(len(strengths))
	}
	for i, w := range strengths {
		if w <= faint {
			continue
		}
		t := &l.clipped[i]
		s := t.whole.segment(w)
		total.Area, total.First = total.Area+s.area(w), total.First+s.first(w)
		for j := range t.covers {
			c := &t.covers[j]
			if c.rest < faint {
				break
			}
			level := 0.0
			for _, other := range c.above {
				level = maxDegree(level, strengths[other])
			}
			level = minDegree(level, w)
			s := c.curve.segment(level)
			total.Area, total.First = total.Area-s.area(level), total.First-s.first(level)
		}
	}
	return total
}

// newCoveredLevels prepares underMax.
func newCoveredLevels(d *Defuzzifier) *levels {
	terms := d.terms()
	layers := d.layersOf(d.tabulate(curveFloor, curveFloor))

	type coverKey struct {
		term  int
		above string
	}
	l := newLevels(d)
	index := map[coverKey]int{}
	parts := make([][][][]levelSegment, len(terms)) // for each cover of each term
	for i, t := range terms {
		for _, part := range layers[i] {
			owner, above := i, part.above
			if len(above) == 0 {
				continue
			}
			if len(above) == 1 && int(above[0]) < i {
				// Whichever of a pair is on top, the level is the lesser strength.
				owner, above = int(above[0]), []int32{int32(i)}
			}
			var name []byte
			for _, other := range above {
				name = binary.AppendUvarint(name, uint64(other))
			}
			key := coverKey{owner, string(name)}
			if _, ok := index[key]; !ok {
				index[key] = len(parts[owner])
				parts[owner] = append(parts[owner], nil)
				l.clipped[owner].covers = append(l.clipped[owner].covers, cover{above: above})
			}
			segments := d.levelSegments(i, t.spans[part.span].Within(t.shape, part.lo, part.hi))
			parts[owner][index[key]] = append(parts[owner][index[key]], segments)
		}
	}
	for i := range parts {
		covers := l.clipped[i].covers
		for j, segments := range parts[i] {
			covers[j].curve = newLevelCurve(segments)
			covers[j].rest = covers[j].curve.segment(1).area(1) * d.unit
		}
		slices.SortStableFunc(covers, func(a, b cover) int { return cmp.Compare(b.rest, a.rest) })
		for j := len(covers) - 2; j >= 0; j-- {
			covers[j].rest += covers[j+1].rest
		}
	}
	return l
}

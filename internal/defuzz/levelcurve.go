package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A levelCurve gives the moments under min(level, f), for a fixed f, as a piecewise
// cubic in the level. That is exact when f is straight.
type levelCurve struct {
	segments []levelSegment
	index    []int32 // for each bucket of levels from first on, the earliest segment in it
	first    int
}

// A levelSegment is a cubic in level-from that holds for levels up to until.
type levelSegment struct {
	until, from float64
	c           [4]calculus.Moments
}

// bucket numbers levels by their leading bits, sixteen to each power of two.
func bucket(level float64) int { return int(math.Float64bits(level) >> 48) }

func newLevelCurve(parts [][]levelSegment) levelCurve {
	l := levelCurve{segments: sumSegments(parts)}
	if n := len(l.segments); n > 4 {
		l.first = bucket(l.segments[0].until)
		i := 0
		for b := l.first; b <= bucket(l.segments[n-1].from); b++ {
			for bucket(l.segments[i].until) < b {
				i++
			}
			l.index = append(l.index, int32(i))
		}
	}
	return l
}

// segment returns the segment that holds a level.
func (l *levelCurve) segment(level float64) *levelSegment {
	i := 0
	if l.index != nil {
		i = int(l.index[min(max(bucket(level)-l.first, 0), len(l.index)-1)])
	}
	for level > l.segments[i].until {
		i++
	}
	return &l.segments[i]
}

func (l *levelCurve) at(level float64) calculus.Moments {
	s := l.segment(level)
	return calculus.Moments{Area: s.area(level), First: s.first(level)}
}

// area and first are apart so that each can be inlined. They round as column does,
// since the conversions forbid fused multiplication.
func (s *levelSegment) area(level float64) float64 {
	t, c := level-s.from, &s.c
	return c[0].Area + float64(t*(c[1].Area+float64(t*(c[2].Area+float64(t*c[3].Area)))))
}

func (s *levelSegment) first(level float64) float64 {
	t, c := level-s.from, &s.c
	return c[0].First + float64(t*(c[1].First+float64(t*(c[2].First+float64(t*c[3].First)))))
}

// column evaluates the curve at many levels. Each segment takes a pass over them all.
func (l *levelCurve) column(dst momentColumns, levels []float64) {
	least := -1.0
	for i := 0; i < len(l.segments) && least < 1; i++ {
		s := &l.segments[i]
		kernel.CubicAbove(dst.area, levels, least, s.from, s.c[0].Area, s.c[1].Area, s.c[2].Area, s.c[3].Area)
		kernel.CubicAbove(dst.first, levels, least, s.from, s.c[0].First, s.c[1].First, s.c[2].First, s.c[3].First)
		least = s.until
	}
}

// about returns the coefficients of the same cubic about another level.
func (s *levelSegment) about(level float64) [4]calculus.Moments {
	t, c := level-s.from, s.c
	for k := range 3 {
		for i := 2; i >= k; i-- {
			c[i] = c[i].Plus(c[i+1].Times(t))
		}
	}
	return c
}

// sumSegments adds piecewise cubics, each of which runs from 0 to infinity.
func sumSegments(parts [][]levelSegment) []levelSegment {
	switch len(parts) {
	case 0:
		return []levelSegment{{until: math.Inf(1)}}
	case 1:
		return parts[0]
	}
	as, bs := sumSegments(parts[:len(parts)/2]), sumSegments(parts[len(parts)/2:])
	sum := make([]levelSegment, 0, len(as)+len(bs))
	for from := 0.0; len(as) > 0 && len(bs) > 0; {
		next := levelSegment{from: from, until: min(as[0].until, bs[0].until), c: as[0].about(from)}
		for i, c := range bs[0].about(from) {
			next.c[i] = next.c[i].Plus(c)
		}
		sum = append(sum, next)
		if from = next.until; as[0].until == from {
			as = as[1:]
		}
		if bs[0].until == from {
			bs = bs[1:]
		}
	}
	return sum
}

// hermite returns the cubic with the given values and slopes at two levels.
func hermite(from, until float64, start, startSlope, end, endSlope calculus.Moments) levelSegment {
	inverse := 1 / (until - from)
	chord := end.Minus(start).Times(inverse)
	early, late := chord.Minus(startSlope), endSlope.Minus(chord)
	return levelSegment{from: from, until: until, c: [4]calculus.Moments{
		start, startSlope, early.Times(2).Minus(late).Times(inverse), late.Minus(early).Times(inverse * inverse),
	}}
}

const (
	levelTolerance = 2e-7    // of the fit to a curved piece, relative to the whole clipped term
	lowestLevel    = 0x1p-70 // below it a curved piece is not followed
)

// A levelFitter follows a monotone piece from its foot to its top, and fits cubics
// to its level curve by Hermite interpolation. It halves an interval until the
// cubic agrees with the value and the slope in its middle.
type levelFitter struct {
	term     *term
	allowed  float64 // error in an area, for each unit of level
	origin   float64
	linear   bool
	top      float64          // the position of the higher end
	below    calculus.Moments // under the part already followed
	budget   int              // divisions left; a noisy formula would never be fitted
	segments []levelSegment
}

type graphPoint struct{ x, level float64 }

// levelSegments returns the level curve of one piece of a term.
func (d *Defuzzifier) levelSegments(term int, p fuzzy.Piece) []levelSegment {
	t := &d.terms()[term]
	foot, top := graphPoint{p.Lo, p.Left}, graphPoint{p.Hi, p.Right}
	if p.Left > p.Right {
		foot, top = top, foot
	}
	c := levelFitter{term: t, allowed: levelTolerance * d.moments()[term].Area / t.bulk, origin: d.origin, linear: p.Linear, top: top.x, budget: 5000}
	if foot.level > 0 {
		c.segments = append(c.segments, levelSegment{until: foot.level, c: [4]calculus.Moments{1: c.box(foot.x, top.x)}})
	}
	c.follow(foot, top, c.under(foot, top))
	return append(c.segments, levelSegment{from: top.level, until: math.Inf(1), c: [4]calculus.Moments{c.below}})
}

func (c *levelFitter) box(a, b float64) calculus.Moments {
	return calculus.Box(min(a, b)-c.origin, max(a, b)-c.origin)
}

func (c *levelFitter) under(a, b graphPoint) calculus.Moments {
	if a.x > b.x {
		a, b = b, a
	}
	if c.linear || a.level == b.level {
		return calculus.Line(a.x-c.origin, b.x-a.x, a.level, b.level)
	}
	return calculus.Gauss(c.term.shape.At, c.origin, a.x, b.x)
}

// size measures an error in some moments as an area.
func (c *levelFitter) size(m calculus.Moments) float64 {
	lo, hi := c.term.support()
	centre := calculus.Middle(lo, hi) - c.origin
	return math.Abs(m.Area) + math.Abs(m.First-centre*m.Area)/(hi-lo)
}

// follow adds the segments from a up to b, given the moments between them.
func (c *levelFitter) follow(a, b graphPoint, between calculus.Moments) {
	if !(b.level-a.level > 0x1p-400) { // anything less would overflow the cubic
		c.below = c.below.Plus(between)
		return
	}
	// At a level that the piece has at x, the clipped term is the part below x and
	// a box from x to the top. The box is also the slope.
	boxA, boxB := c.box(a.x, c.top), c.box(b.x, c.top)
	start, end := c.below.Plus(boxA.Times(a.level)), c.below.Plus(between).Plus(boxB.Times(b.level))
	segment := hermite(a.level, b.level, start, boxA, end, boxB)

	x := calculus.Middle(a.x, b.x)
	if !c.linear && c.budget > 0 && b.level > lowestLevel && math.Abs(b.x-a.x) > c.allowed && x != a.x && x != b.x {
		m := graphPoint{x, calculus.Clamp(c.term.shape.At(x), a.level, b.level)}
		first, second, box := c.under(a, m), c.under(m, b), c.box(x, c.top)
		fit := segment.about(m.level)
		miss := c.size(fit[0].Minus(c.below.Plus(first).Plus(box.Times(m.level)))) +
			c.size(fit[1].Minus(box))*(b.level-a.level)/4 +
			c.size(first.Plus(second).Minus(between))*8
		if miss > c.allowed*max(a.level, lowestLevel) {
			c.budget--
			c.follow(a, m, first)
			c.follow(m, b, second)
			return
		}
	}
	c.below = c.below.Plus(between)
	c.segments = append(c.segments, segment)
}

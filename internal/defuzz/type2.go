package defuzz

import (
	"math"
	"sync"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A TypeReducer finds the centroid of an interval type-2 output. Unless its
// shapes move, it is safe for concurrent use.
type TypeReducer struct {
	Lower, Upper *Defuzzifier
	lowerPoints  func() *pointTable // at the positions of the upper one's points
}

// NewTypeReducer prepares to reduce the set between two outputs, which have the
// same range and samples. Their methods are ignored.
func NewTypeReducer(lower, upper fuzzy.Output) *TypeReducer {
	lower.Method, upper.Method = fuzzy.Centroid, fuzzy.Centroid
	return Between(New(lower), New(upper))
}

// Between is NewTypeReducer for the defuzzifiers of two centroids. Either both move or neither does.
func Between(lower, upper *Defuzzifier) *TypeReducer {
	r := &TypeReducer{Lower: lower, Upper: upper}
	r.lowerPoints = sync.OnceValue(func() *pointTable { return new(pointTable).fillAt(lower, nil, upper.points().xs) })
	return r
}

// ReduceOnce reduces the set between two outputs a single time.
func ReduceOnce(lower, upper fuzzy.Output, lowerStrengths, upperStrengths []float64) (left, right float64) {
	lower.Method, upper.Method = fuzzy.Centroid, fuzzy.Centroid
	return Between(newSurveyed(lower, lowerStrengths), newSurveyed(upper, upperStrengths)).Centroid(lowerStrengths, upperStrengths, &Scratch{})
}

// Centroid returns the least and greatest centroid of any set between the lower
// and the upper aggregate, or NaN twice if the upper is empty.
func (r *TypeReducer) Centroid(lowerStrengths, upperStrengths []float64, s *Scratch) (left, right float64) {
	b := band{r, lowerStrengths, upperStrengths, s.second(), s}
	if !b.trace() {
		return b.pointCentroids()
	}
	return b.centroids()
}

// A band is the region between two aggregates.
type band struct {
	*TypeReducer
	low, high                  []float64 // the strengths
	lowerScratch, upperScratch *Scratch
}

func (b *band) aggregates() (lower, upper *aggregate) {
	return &b.lowerScratch.aggregate, &b.upperScratch.aggregate
}

// trace finds the parts of both aggregates, and reports whether the upper has an area.
func (b *band) trace() bool {
	if b.Upper.output.Samples != nil {
		return false
	}
	lower, upper := b.aggregates()
	if lift := liftFor(b.Upper.height(b.high)); !lower.load(b.Lower, b.low, lift) || !upper.load(b.Upper, b.high, lift) {
		return false
	}
	// Under a faint lower set the tails of the upper decide, so it is held to the lower's area.
	if lower.trace(math.Inf(1)); lower.total.Area > 0 {
		upper.trace(lower.total.Area)
	} else {
		upper.trace(math.Inf(1))
	}
	return upper.total.Area > 0
}

// grades returns both aggregates at the upper one's points.
func (b *band) grades() (points *pointTable, lower, upper []float64) {
	points = b.Upper.pointsFor(b.high, b.upperScratch)
	lowerPoints, lift := &b.lowerScratch.points, points.lift(b.Upper, b.high)
	if b.Lower.moving {
		lowerPoints.fillAt(b.Lower, b.low, points.xs)
	} else {
		lowerPoints = b.lowerPoints()
	}
	lower, upper = b.Lower.grades(lowerPoints, b.low, lift, b.lowerScratch), b.Upper.grades(points, b.high, lift, b.upperScratch)
	if lower == nil || upper == nil {
		return points, nil, nil
	}
	return points, lower, upper
}

func (b *band) pointCentroids() (left, right float64) {
	points, lower, upper := b.grades()
	xs := points.xs[:len(upper)]
	return fuzzy.KarnikMendel(xs, xs, lower, upper)
}

// centroids returns the extreme centroids of a traced band.
func (b *band) centroids() (left, right float64) {
	lower, upper := b.aggregates()
	if !(lower.total.Area > 0) {
		return upper.support()
	}
	height := min(upper.height*float64(upper.count), 1)
	if upper.aggregation == fuzzy.Sum || upper.jumps {
		height = float64(upper.count)
	}
	return b.Upper.switchPoints(lower.momentsBetween, upper.momentsBetween, height)
}

// switchPoints returns the least and the greatest centroid of any set between two
// others, given their moments on the axis and a bound on the height of the upper.
//
// The least belongs to the set that follows the upper up to that very centroid, and
// the lower beyond it. Karnik and Mendel's iteration takes the centroid for one
// switch point as the next. On continuous sets that is Newton's method on a convex
// function, so it closes in from one side. Over a faint lower set it can stall at the
// foot of a conclusion, nearer than a float resolves, so it strides on from there to see
// whether a fainter one lies beyond.
func (d *Defuzzifier) switchPoints(lower, upper func(lo, hi float64) calculus.Moments, height float64) (left, right float64) {
	lo, hi := d.output.Low, d.output.High
	shortest := 1e-13 + grain(lo, hi)*d.unit
	iterate := func(x, direction float64, before, after func(lo, hi float64) calculus.Moments) float64 {
		found := x
		for range 5000 { // a faint lower set under long tails takes many short steps
			m := before(lo, x).Plus(after(x, hi))
			next := d.centroid(m)
			step := direction * (next - x) * d.unit
			if direction*(next-found) > 0 {
				found = next
			}
			// The next step would be less than step²·height/area.
			if !(step > -shortest) || step*step*height < 1e-13*m.Area && 100*shortest*height < m.Area {
				break
			}
			if x = next; step < shortest {
				x += direction * 4 * shortest * d.width
			}
			if x <= lo || x >= hi {
				break
			}
		}
		return d.inRange(found)
	}
	start := d.centroid(upper(lo, hi))
	return iterate(start, -1, upper, lower), iterate(start, 1, lower, upper)
}

// support returns the first and last positions at which a loaded aggregate that
// has an area is above 0. The parts cannot say, since they leave out what is faint.
func (a *aggregate) support() (first, last float64) {
	first, last = math.Inf(1), math.Inf(-1)
	for i := range a.whole.groups {
		g, least := &a.whole.groups[i], 0.0 // the conclusion is above 0 from this degree up
		if w := g.strongest(); g.shrinks && w < 1 {
			least = calculus.Bisect(0, 1, func(degree float64) bool { return g.implication.Apply(w, degree) > 0 })
		}
		for j := range g.spans {
			s := &g.spans[j]
			if s.IsEmpty() || s.Top() < least || least == 1 && !s.IsFlat() {
				continue
			}
			from, to := s.Lo, s.Hi
			if s.Left < least {
				from = g.reach(s, least, 0)
			} else if s.Right < least {
				to = g.reach(s, least, 0)
			}
			first, last = min(first, from), max(last, to)
		}
	}
	return first, last
}

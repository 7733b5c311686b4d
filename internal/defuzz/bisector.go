package defuzz

import (
	"math"
	"sort"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
)

// bisector returns the position that halves the area of a traced aggregate.
//
// An error in the area moves it by that error over the degree where it lies. So
// one that lies in a valley is found again, more precisely.
func (a *aggregate) bisector() float64 {
	const finest = 1e-15
	x, degree := a.halve()
	for !a.straight && a.precision > max(5e-7*degree/a.total.Area, finest) {
		a.traceTo(max(1e-7*degree/a.total.Area, finest), a.total.Area)
		x, degree = a.halve()
	}
	if a.straight || degree > 1e-6*a.total.Area {
		return x
	}
	// If the halves balance but for rounding all across the valley's floor, as between
	// two equal Gaussians far apart, the bisector is its lowest point.
	const blur = 1e-13
	at := func(x float64) float64 { return a.whole.at(a.aggregation, x) }
	lo, _ := a.quantile(0.5 - blur)
	hi, _ := a.quantile(0.5 + blur)
	lowest := calculus.Peak(func(x float64) float64 { return -at(x) }, lo, hi)
	switch depth := at(lowest); {
	case depth == 0:
		return calculus.Middle(
			calculus.Bisect(lo, lowest, func(x float64) bool { return at(x) == 0 }),
			calculus.Bisect(lowest, hi, func(x float64) bool { return at(x) > 0 }))
	case 2*depth < min(at(lo), at(hi)):
		return lowest
	}
	return x
}

// halve returns the position that halves the parts, and the degree there. In a gap
// it is the gap's middle.
func (a *aggregate) halve() (x, degree float64) {
	first, last, rest := calculus.Halve(len(a.parts), a.total.Area, func(i int) float64 { return a.parts[i].moments.Area })
	if before, after := &a.parts[first], &a.parts[last]; first != last {
		return calculus.Middle(before.Hi, after.Lo), min(before.Right, after.Left)
	}
	return a.advance(&a.parts[first], rest)
}

// quantile returns the position up to which the aggregate holds a share of its
// area, and the degree there.
func (a *aggregate) quantile(share float64) (x, degree float64) {
	i, area := 0, share*a.total.Area
	for ; i < len(a.parts)-1 && a.parts[i].moments.Area < area; i++ {
		area -= a.parts[i].moments.Area
	}
	return a.advance(&a.parts[i], area)
}

// advance returns the position up to which a part holds an area, and its degree there. A
// sampled part is solved on its polynomial, and sampled again only if that is not precise enough.
func (a *aggregate) advance(p *part, area float64) (x, degree float64) {
	x = p.Lo + p.Width()*calculus.LineShare(p.Left, p.Right, area/p.moments.Area)
	if p.Linear {
		return x, p.At(nil, x)
	}
	known := point{p.Lo, p.Left}
	if p.rule != nil {
		n, half := len(p.rule.nodes), (p.frame[1]-p.frame[0])*a.unit/2
		y, weighted, integrals := a.samplesOf(p), a.samplesOf(p), p.rule.integrals()
		before := 0.0
		if p.rule.jacobian != nil {
			weighted = a.columns.xs[:n]
			kernel.Mul(weighted, y, p.rule.jacobian)
		} else if p.Lo > p.frame[0] {
			_, weights := p.rule.cutAt(p.place(p.Lo), a.columns.xs)
			before = half * kernel.Dot(weights, y)
		}
		upTo := func(node int) float64 { return half*kernel.Dot(integrals[node], weighted) - before }
		i := sort.Search(n-2, func(i int) bool { return upTo(i+1) >= area })
		share := calculus.LineShare(y[i], y[i+1], calculus.Clamp((area-upTo(i))/(upTo(i+1)-upTo(i)), 0, 1))
		x = p.position(line{p.rule.nodes[i], p.rule.nodes[i+1]}.at(share))
		if share < 0.5 { // the nearer node may be x itself
			i++
		}
		if known = (point{p.position(p.rule.nodes[i]), y[i]}); p.rule.jacobian == nil {
			x, degree = a.solveArea(p, area, x, known, func(x float64) (held, degree float64) {
				basis, weights := p.rule.cutAt(p.place(x), a.columns.xs)
				return half*kernel.Dot(weights, y) - before, kernel.Dot(basis, y)
			})
		}
		if a.interpolates(p, p.roughness) {
			return x, degree
		}
	}
	return a.solveArea(p, area, x, known, func(x float64) (held, degree float64) {
		passed := a.within(p, p.Lo, x)
		return passed.moments.Area, passed.Right
	})
}

// A point is a position and the aggregate's degree there.
type point struct{ x, degree float64 }

// solveArea returns the position up to which a part holds an area, starting from x, and the degree
// there. It is Newton's method with a correction for the slope from the point before, so that a step's
// error goes as the cube of its length. The steps are kept inside a bracket.
func (a *aggregate) solveArea(p *part, area, x float64, last point, upTo func(x float64) (held, degree float64)) (float64, float64) {
	lo, hi := p.Lo, p.Hi
	for range deepest {
		if !(lo < x && x < hi) {
			x = calculus.Middle(lo, hi)
		}
		held, degree := upTo(x)
		if held < area {
			lo = x
		} else {
			hi = x
		}
		gap, step := x-last.x, (area-held)/degree*a.width
		bend := (degree - last.degree) / degree * (step / gap)
		if math.Abs(bend) < 0.4 {
			step *= 2 / (1 + math.Sqrt(1+2*bend))
		}
		// The degrees may change over a far shorter length than the part's, as beside a pole.
		reach := maxDegree(math.Abs(bend), 2*math.Abs(step)/min(x-p.Lo, p.Hi-x))
		isNear := reach < 0.01 && (math.Abs(step)+math.Abs(gap))*reach*reach <= a.precision*p.Width()
		if last, x = (point{x, degree}), x+step; isNear || math.Abs(step) <= grain(lo, hi) {
			return calculus.Clamp(x, p.Lo, p.Hi), degree
		}
	}
	return calculus.Middle(lo, hi), last.degree
}

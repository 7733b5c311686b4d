package reference

import (
	"math"
	"slices"
)

// A degree comes with its complement, so that both keep their digits when small.
type degree struct {
	value, rest wide
	varies      bool // whether it is on a slope, however slight
}

func level(x float64) degree { return degree{widen(x), widen(1 - x), false} }

func (d degree) not() degree { return degree{d.rest, d.value, d.varies} }

func (d degree) and(e degree) degree {
	product := d.value.times(e.value)
	return degree{product, d.rest.plus(d.value.times(e.rest)), (d.varies || e.varies) && !product.isZero()}
}

// rising is the line from 0 at a to 1 at b, level beyond them. It falls if b < a.
func rising(a, b, x float64) degree {
	t, rest := (x-a)/(b-a), (b-x)/(b-a)
	if t <= 0 || rest <= 0 {
		return level(min(max(t, 0), 1))
	}
	return degree{widen(t), widen(rest), true}
}

// decay is e^-z.
func decay(z float64) degree { return degree{exp(-z), widen(-math.Expm1(-z)), z > 0} }

// fromOdds is the degree that has the given odds against it.
func fromOdds(odds wide) degree {
	return degree{one.over(one.plus(odds)), odds.over(one.plus(odds)), !odds.isZero()}
}

func sigmoid(centre, slope, x float64) degree { return fromOdds(exp(-slope * (x - centre))) }

func hedge(name string, d degree) degree {
	switch name {
	case "not":
		return d.not()
	case "very":
		return d.and(d)
	case "somewhat":
		return degree{d.value.sqrt(), d.rest.over(one.plus(d.value.sqrt())), d.varies}
	}
	if d.rest.less(d.value) {
		return hedge(name, d.not()).not()
	}
	value := d.value.times(d.value).by(2)
	if name == "seldom" {
		value = d.value.by(0.5).sqrt()
	}
	return degree{value, one.minus(value), d.varies}
}

// shape evaluates a kind of shape, as the manual defines it.
func shape(kind string, p []float64, x float64) degree {
	square := func(z float64) float64 { return z * z }
	switch kind {
	case "triangle":
		return rising(p[0], p[1], x).and(rising(p[2], p[1], x))
	case "trapezoid":
		return rising(p[0], p[1], x).and(rising(p[3], p[2], x))
	case "rectangle":
		if x < p[0] || p[1] < x {
			return level(0)
		}
		return level(1)
	case "ramp":
		return rising(p[0], p[1], x)
	case "points":
		for len(p) > 4 && x > p[2] {
			p = p[2:]
		}
		t := rising(p[0], p[2], x)
		return degree{t.rest.by(p[1]).plus(t.value.by(p[3])), t.rest.by(1 - p[1]).plus(t.value.by(1 - p[3])), t.varies && p[1] != p[3]}
	case "gaussian":
		return decay(square((x-p[0])/p[1]) / 2)
	case "gaussian2":
		return decay((square(min(x-p[0], 0)/p[1]) + square(max(x-p[2], 0)/p[3])) / 2)
	case "spike":
		return decay(10 * math.Abs(x-p[0]) / p[1])
	case "bell":
		if x == p[0] {
			return level(1)
		}
		return fromOdds(exp(2 * p[2] * math.Log(math.Abs(x-p[0])/p[1])))
	case "concave":
		return fromOdds(widen((p[1] - x) / (p[1] - p[0])))
	case "sigmoid":
		return sigmoid(p[0], p[1], x)
	case "sigmoid_product":
		return sigmoid(p[0], p[1], x).and(sigmoid(p[2], p[3], x))
	case "sigmoid_difference":
		a, b := sigmoid(p[0], p[1], x), sigmoid(p[2], p[3], x)
		gap := p[1]*(x-p[0]) - p[3]*(x-p[2])
		if x == sigmoidsCross(p) {
			return degree{widen(0), one, true}
		} else if gap < 0 {
			a, b = b, a
		}
		return degree{a.value.times(b.rest).by(-math.Expm1(-math.Abs(gap))), a.rest.plus(b.value), true}
	case "s_shape":
		return hedge("extremely", rising(p[0], p[1], x))
	case "z_shape":
		return hedge("extremely", rising(p[1], p[0], x))
	case "pi_shape":
		return shape("s_shape", p[:2], x).and(shape("z_shape", p[2:], x))
	case "cosine":
		t := rising(p[1]/2, 0, math.Abs(x-p[0]))
		return degree{widen(square(math.Sin(math.Pi / 2 * t.value.float()))), widen(square(math.Sin(math.Pi / 2 * t.rest.float()))), t.varies}
	}
	panic("no formula for " + kind)
}

// roles has a letter for each parameter of each kind: x for a position, w for a
// width, s for a slope, and n for a pure number.
var roles = map[string]string{
	"triangle": "xxx", "trapezoid": "xxxx", "rectangle": "xx", "ramp": "xx", "points": "xnxnxnxn",
	"gaussian": "xw", "gaussian2": "xwxw", "spike": "xw", "bell": "xwn", "concave": "xx", "cosine": "xw",
	"sigmoid": "xs", "sigmoid_product": "xsxs", "sigmoid_difference": "xsxs", "s_shape": "xx", "z_shape": "xx", "pi_shape": "xxxx",
}

// from returns the term with its positions measured from an origin.
func (t Term) from(origin float64) Term {
	t.Params = slices.Clone(t.Params)
	for i, role := range roles[t.Kind] {
		if role == 'x' {
			t.Params[i] -= origin
		}
	}
	return t
}

// corners returns the places where the term's shape may not be smooth.
func (t Term) corners() (xs []float64) {
	p := t.Params
	for i, role := range roles[t.Kind] {
		if role == 'x' {
			xs = append(xs, p[i])
		}
	}
	switch t.Kind {
	case "cosine":
		xs = append(xs, p[0]-p[1]/2, p[0]+p[1]/2)
	case "s_shape", "z_shape", "pi_shape":
		xs = append(xs, (p[0]+p[1])/2, (p[len(p)-2]+p[len(p)-1])/2)
	case "sigmoid_difference":
		xs = append(xs, sigmoidsCross(p))
	}
	return xs
}

// sigmoidsCross returns the float that stands for the place where two sigmoids are equal.
func sigmoidsCross(p []float64) float64 { return (p[1]*p[0] - p[3]*p[2]) / (p[1] - p[3]) }

// A branches value records which way each comparison of an evaluation went. The
// aggregate is smooth between two corners for as long as it stays the same.
type branches uint64

func (b *branches) take(way bool) bool {
	if *b *= 0x9e3779b97f4a7c15; way {
		*b++
	}
	return way
}

func (t Term) at(x float64, taken *branches) degree {
	d := shape(t.Kind, t.Params, x).and(level(t.Height))
	for _, name := range t.Hedges {
		taken.take((name == "extremely" || name == "seldom") && d.rest.less(d.value))
		d = hedge(name, d)
	}
	return d
}

// A grade is the degree of a conclusion, or of several.
type grade struct {
	value  wide
	varies bool
}

// imply applies a t-norm to a strength and a degree.
func imply(name string, strength float64, d degree, taken *branches) grade {
	w := widen(strength)
	least := grade{d.value, d.varies}
	switch name {
	case "product":
		return grade{w.times(d.value), d.varies}
	case "einstein":
		return grade{w.times(d.value).over(one.plus(d.rest.by(1 - strength))), d.varies}
	case "hamacher":
		return grade{w.times(d.value).over(w.plus(d.value.by(1 - strength))), d.varies}
	case "lukasiewicz":
		if strength < 1 {
			return grade{w.minus(d.rest), taken.take(d.rest.less(w)) && d.varies}
		}
	case "drastic":
		if strength < 1 && (d.varies || !d.rest.isZero()) {
			return grade{}
		}
	case "nilpotent":
		if strength < 1 && !taken.take(d.rest.less(w)) {
			return grade{}
		}
	}
	if strength < 1 && taken.take(w.less(d.value)) {
		return grade{w, false}
	}
	return least
}

// join applies an s-norm, or the sum.
func join(name string, a, b grade, taken *branches) grade {
	if taken.take((name == "max" || name == "nilpotent_max") && a.value.less(b.value)); a.value.less(b.value) {
		a, b = b, a
	}
	if b.value.isZero() || name == "max" {
		return a
	}
	sum, product, full := a.value.plus(b.value), a.value.times(b.value), grade{one, false}
	varies := a.varies || b.varies && a.value.by(Tie).less(b.value)
	switch {
	case name == "sum":
		return grade{sum, varies}
	case a == full, name == "drastic_sum":
		return full
	case name == "probabilistic_sum":
		return grade{sum.minus(product), varies}
	case name == "einstein_sum":
		return grade{sum.over(one.plus(product)), varies}
	case name == "hamacher_sum":
		// (a + b - 2ab) / (1 - ab), with nothing left to cancel.
		restA, restB := one.minus(a.value), one.minus(b.value)
		if restA.isZero() {
			return grade{one, varies}
		}
		return grade{a.value.times(restB).plus(b.value.times(restA)).over(restA.plus(a.value.times(restB))), varies}
	case taken.take(!b.value.less(one.minus(a.value))):
		return full
	case name == "bounded_sum":
		return grade{sum, varies}
	case name == "nilpotent_max":
		return a
	}
	panic("no formula for " + name)
}

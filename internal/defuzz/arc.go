package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// An arc is one term in one cell of a table.
type arc struct {
	fuzzy.Piece
	term  int
	span  int // which of the term's spans it is a part of
	whole calculus.Moments
	fit   *fit // nil if Linear
}

// fitNodes are where a fit agrees with its arc.
var fitNodes = [8]float64(ruleWith(8).nodes)

// A fit is the polynomial that stands in for a curved arc.
type fit struct {
	values        [8]float64 // at fitNodes
	coefficients  [8]float64 // of 1, u, ... u⁷
	centre, scale float64    // map the cell to u in -1..1
}

// newFit interpolates a piece of a shape.
func newFit(p fuzzy.Piece, shape fuzzy.Shape) *fit {
	f := &fit{centre: calculus.Middle(p.Lo, p.Hi), scale: 2 / p.Width()}
	for i, u := range fitNodes {
		f.values[i] = calculus.Clamp(p.At(shape, calculus.Interpolate(-1, p.Lo, 1, p.Hi, u)), p.Bottom(), p.Top())
	}
	c := f.values
	for order := 1; order < len(c); order++ { // divided differences
		for i := len(c) - 1; i >= order; i-- {
			c[i] = (c[i] - c[i-1]) / (fitNodes[i] - fitNodes[i-order])
		}
	}
	for k := len(c) - 2; k >= 0; k-- { // from Newton's form to powers
		for i := k; i < len(c)-1; i++ {
			c[i] -= fitNodes[k] * c[i+1]
		}
	}
	f.coefficients = c
	return f
}

func (f *fit) at(x float64) float64 {
	c, u := &f.coefficients, (x-f.centre)*f.scale
	v := u * u
	return c[0] + c[1]*u + v*(c[2]+c[3]*u) + v*v*(c[4]+c[5]*u+v*(c[6]+c[7]*u))
}

func (a *arc) at(x float64) float64 {
	if a.fit != nil {
		return a.fit.at(x)
	}
	return calculus.Interpolate(a.Lo, a.Left, a.Hi, a.Right, x)
}

// sample returns the arc's degrees at the fitNodes of lo..hi, a part of its cell.
// It uses buffer unless they are already known.
func (a *arc) sample(lo, hi float64, buffer *[8]float64) *[8]float64 {
	if a.fit != nil && lo == a.Lo && hi == a.Hi {
		return &a.fit.values
	}
	half := (hi - lo) / 2
	for i, u := range &fitNodes {
		buffer[i] = a.at(lo + half*(1+u))
	}
	return buffer
}

// moments returns those about origin under the arc from lo to hi.
func (a *arc) moments(lo, hi, origin float64) calculus.Moments {
	f := a.fit
	if f == nil {
		return calculus.Line(lo-origin, hi-lo, a.at(lo), a.at(hi))
	}
	// Four-point Gauss-Legendre quadrature is exact for the area of the fit.
	const near, far, nearWeight, farWeight = 0.3399810435848563, 0.8611363115940526, 0.6521451548625461, 0.3478548451374538
	half := (hi - lo) / 2
	m := lo + half
	y0, y1, y2, y3 := f.at(m-far*half), f.at(m-near*half), f.at(m+near*half), f.at(m+far*half)
	area := half * (nearWeight*(y1+y2) + farWeight*(y0+y3))
	// For the first moment it falls short on the highest power, by a known amount.
	const shortfall = 128.0 / 11025
	step := half * f.scale
	cube := step * step * step
	odd := near*nearWeight*(y2-y1) + far*farWeight*(y3-y0) + shortfall*f.coefficients[7]*cube*cube*step
	return calculus.Moments{Area: area, First: (m-origin)*area + half*half*odd}
}

// meeting looks for a place inside lo..hi where a crosses b.
func meeting(a, b *arc, lo, hi, tolerance float64) (x float64, found bool) {
	var gap, buffer [8]float64
	first, second := a.sample(lo, hi, &gap), b.sample(lo, hi, &buffer)
	for i := range gap {
		gap[i] = first[i] - second[i]
	}
	s := sampled{nodes: fitNodes[:], values: gap[:], lo: lo, hi: hi}
	crossings := s.appendCrossings(buffer[:0], func(x float64) float64 { return a.at(x) - b.at(x) }, tolerance)
	return buffer[0], len(crossings) > 0
}

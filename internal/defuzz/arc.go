package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// An arc is one term in one cell of a table.
type arc struct {
	fuzzy.Piece
	term  int
	span  int              // which of the term's spans it is a part of
	whole calculus.Moments // on the axis; only a curveEnvelope sets it
	fit   *fit             // nil if Linear, except in a curveEnvelope
}

// A fit agrees with its arc at the nodes of this rule.
var (
	fitRule  = ruleWith(8)
	fitNodes = [8]float64(fitRule.nodes)
)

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
	f.coefficients = f.values
	fitRule.toPowers(f.coefficients[:])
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

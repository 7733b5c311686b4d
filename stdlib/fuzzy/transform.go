package fuzzy

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// Scaled is a shape multiplied by a height.
type Scaled struct {
	Shape  Shape
	Height float64
}

// Scale returns s multiplied by height.
func Scale(s Shape, height float64) Shape {
	if height == 1 {
		return s
	}
	return Scaled{s, height}
}

// At implements [Shape].
func (s Scaled) At(x float64) float64 { return s.Height * s.Shape.At(x) }

func (s Scaled) position(degree, inside float64) float64 {
	return Locate(s.Shape, degree/s.Height, inside)
}

// Pieces implements [Shape].
func (s Scaled) Pieces(lo, hi float64) []Piece { return s.appendPieces(nil, lo, hi) }

func (s Scaled) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	start := len(pieces)
	pieces = AppendPieces(pieces, s.Shape, lo, hi)
	for i := range pieces[start:] {
		p := &pieces[start+i]
		p.Left, p.Right = s.Height*p.Left, s.Height*p.Right
		p.Linear = p.Linear || p.IsFlat()
	}
	return pieces
}

type constant float64

// Constant returns the shape that has one degree everywhere.
func Constant(degree float64) Shape { return constant(degree) }

func (c constant) At(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return float64(c)
}

func (c constant) Pieces(lo, hi float64) []Piece { return appendSmooth(nil, c.At, lo, hi) }

type hedged struct {
	hedge Hedge
	shape Shape
}

// Hedged returns s with the hedge applied to its degrees.
func Hedged(h Hedge, s Shape) Shape { return hedged{h, s} }

func (h hedged) At(x float64) float64 {
	degree := h.shape.At(x)
	if degree < faintest && h.hedge.Apply(faintest) > faintest { // a root brings back a tail that has underflowed
		return math.Exp(h.logDegree(x))
	}
	if degree > 0.999 && h.hedge == Seldom { // whose root would magnify the rounding near 1
		return 1 - h.shortfall(x)
	}
	return h.hedge.Apply(degree)
}

func (h hedged) Pieces(lo, hi float64) []Piece { return h.appendPieces(nil, lo, hi) }

func (h hedged) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	start := len(pieces)
	pieces = AppendPieces(pieces, h.shape, lo, hi)
	mapPieces(pieces[start:], h.shape, h.hedge.Apply, h.At, false)
	return pieces
}

type complement struct{ shape Shape }

// Complement returns 1 - s.
func Complement(s Shape) Shape {
	if c, ok := s.(complement); ok {
		return c.shape
	}
	return complement{s}
}

func (c complement) At(x float64) float64 { return shortfall(c.shape, x) }

func (c complement) Pieces(lo, hi float64) []Piece { return c.appendPieces(nil, lo, hi) }

func (c complement) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	start := len(pieces)
	pieces = AppendPieces(pieces, c.shape, lo, hi)
	mapPieces(pieces[start:], c.shape, func(degree float64) float64 { return 1 - degree }, c.At, true)
	return pieces
}

// mapPieces applies a monotone, continuous f to the degrees of the pieces of s. at is the shape
// that results. It knows more digits of a small degree, and of a curve near 1, except beside a jump.
func mapPieces(pieces []Piece, s Shape, f, at func(float64) float64, keepsLines bool) {
	end := func(x, before float64, curved bool) float64 {
		degree := f(before)
		if degree < 1e-3 {
			if better := at(x); math.Abs(better-degree) < 1e-12 {
				return better
			}
		} else if degree > 0.999 && curved && s.At(x) == before {
			return at(x)
		}
		return degree
	}
	for i := range pieces {
		p := &pieces[i]
		sloped := p.Linear && !p.IsFlat()
		curved := !p.Linear || p.Bottom() == 1 && roundsToOne(s, calculus.Middle(p.Lo, p.Hi))
		p.Left, p.Right = end(p.Lo, p.Left, curved), end(p.Hi, p.Right, curved)
		p.Linear = sloped && keepsLines || p.IsFlat()
	}
}

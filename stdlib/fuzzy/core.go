package fuzzy

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// Operand returns s as the t-norm reads it. [Drastic] concludes nothing from a degree below 1,
// so for it a degree that only rounds to 1, as on the far side of a sigmoid, is just less.
func (t TNorm) Operand(s Shape) Shape {
	if t == Drastic {
		return unrounded{s}
	}
	return s
}

// An unrounded shape is 1 only on its core.
type unrounded struct{ shape Shape }

func (u unrounded) At(x float64) float64 { return u.lower(x, u.shape.At(x)) }

func (u unrounded) lower(x, degree float64) float64 {
	if degree == 1 && roundsToOne(u.shape, x) {
		return math.Nextafter(1, 0)
	}
	return degree
}

func (u unrounded) Pieces(lo, hi float64) []Piece { return u.appendPieces(nil, lo, hi) }

func (u unrounded) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	start := len(pieces)
	pieces = AppendPieces(pieces, u.shape, lo, hi)
	for i := range pieces[start:] {
		p := &pieces[start+i]
		if left, right := u.lower(p.Lo, p.Left), u.lower(p.Hi, p.Right); left < p.Left || right < p.Right {
			p.Left, p.Right, p.Linear = left, right, p.IsPoint()
		}
	}
	return pieces
}

// roundsToOne reports whether the degree of s at x is within rounding of 1 without being 1.
func roundsToOne(s Shape, x float64) bool {
	return shortfall(s, x) < calculus.Roundoff && !inCore(s, x)
}

// inCore reports whether the degree at x is exactly 1. Shapes whose shortfall can underflow answer for themselves.
func inCore(s Shape, x float64) bool {
	if s, ok := s.(interface{ inCore(x float64) bool }); ok {
		return s.inCore(x)
	}
	return shortfall(s, x) == 0
}

func (Sigmoid) inCore(float64) bool           { return false }
func (SigmoidDifference) inCore(float64) bool { return false }
func (SigmoidProduct) inCore(float64) bool    { return false }
func (b Bell) inCore(x float64) bool          { return x == b.Centre && b.Slope > 0 }
func (h hedged) inCore(x float64) bool        { return inCore(h.shape, x) }
func (c complement) inCore(x float64) bool    { return math.IsInf(logDegree(c.shape, x), -1) }

// Two degrees below 1 reach it only under an s-norm that saturates, and then only if both are above 0.
func (c combination) inCore(x float64) bool {
	n, isUnion := c.op.(SNorm)
	if !isUnion {
		return inCore(c.a, x) && inCore(c.b, x)
	}
	dual, hasDual := n.Dual()
	saturates := !hasDual || dual.HasZeroDivisors()
	return inCore(c.a, x) || inCore(c.b, x) || saturates && min(c.a.At(x), c.b.At(x)) > 0 && c.At(x) >= 1
}

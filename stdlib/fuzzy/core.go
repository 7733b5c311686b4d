package fuzzy

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// RoundsToOne reports whether the degree of s at x is within rounding of 1 without being 1,
// as on the far side of a sigmoid. [Drastic] concludes nothing from such a degree.
func RoundsToOne(s Shape, x float64) bool {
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

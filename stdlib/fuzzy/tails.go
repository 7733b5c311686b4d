package fuzzy

import "math"

// A weak rule clips a term far down its tail, so small degrees need all their digits.
// Two things lose them: `not`, where the shape has rounded to 1, and a hedge that
// takes a root, where it has underflowed. The shapes for which that shows have
// formulas here. Any other shape gets the plain arithmetic.

// shortfall returns 1 - s.At(x), with the digits that the subtraction would lose.
func shortfall(s Shape, x float64) float64 {
	if s, ok := s.(interface{ shortfall(x float64) float64 }); ok {
		return s.shortfall(x)
	}
	return 1 - s.At(x)
}

func (g Gaussian) shortfall(x float64) float64  { return -math.Expm1(g.logDegree(x)) }
func (g Gaussian2) shortfall(x float64) float64 { return -math.Expm1(g.logDegree(x)) }
func (b Bell) shortfall(x float64) float64      { return Bell{b.Centre, b.Width, -b.Slope}.At(x) }
func (s Sigmoid) shortfall(x float64) float64   { return Sigmoid{s.Centre, -s.Slope}.At(x) }

func (s SigmoidProduct) shortfall(x float64) float64 { return -math.Expm1(s.logDegree(x)) }

func (s SigmoidDifference) shortfall(x float64) float64 {
	a, b := s.Slope1*(x-s.Centre1), s.Slope2*(x-s.Centre2)
	if rest := logistic(-max(a, b)) + logistic(min(a, b)); rest < 0.999 {
		return rest
	}
	return 1 - s.At(x) // which is exactly 1 at the crossing, where the sum may round below it
}

func (s Scaled) shortfall(x float64) float64     { return 1 - s.Height + s.Height*shortfall(s.Shape, x) }
func (c complement) shortfall(x float64) float64 { return c.shape.At(x) }

func (h hedged) shortfall(x float64) float64 {
	switch rest := shortfall(h.shape, x); {
	case rest > 0.25:
	case h.hedge == Very:
		return rest * (2 - rest)
	case h.hedge == Somewhat:
		return rest / (1 + math.Sqrt(1-rest))
	case h.hedge == Extremely || h.hedge == Seldom: // each is its own mirror image
		return h.hedge.Apply(rest)
	}
	return 1 - h.At(x)
}

func (c combination) shortfall(x float64) float64 {
	if c.op.Norm().Jumps == nil {
		switch op := c.op.(type) {
		case TNorm:
			return op.Dual().Apply(shortfall(c.a, x), shortfall(c.b, x))
		case SNorm:
			if dual, ok := op.Dual(); ok {
				return dual.Apply(shortfall(c.a, x), shortfall(c.b, x))
			}
		}
	}
	return 1 - c.At(x)
}

// faintest is a degree that is still far from underflow.
const faintest = 0x1p-900

// logDegree returns the logarithm of s.At(x), even where that underflows.
func logDegree(s Shape, x float64) float64 {
	if s, ok := s.(interface{ logDegree(x float64) float64 }); ok {
		return s.logDegree(x)
	}
	return math.Log(s.At(x)*0x1p100) - 100*math.Ln2 // Log misreads subnormal numbers on amd64
}

func (g Gaussian) logDegree(x float64) float64 {
	z := (x - g.Centre) / g.Deviation
	return -0.5 * z * z
}

func (g Gaussian2) logDegree(x float64) float64 {
	left, right := g.halves()
	return left.logDegree(min(x, g.Centre1)) + right.logDegree(max(x, g.Centre2))
}

func (s Spike) logDegree(x float64) float64 { return -math.Abs(10 * (x - s.Centre) / s.Width) }

func (s Sigmoid) logDegree(x float64) float64 {
	z := s.Slope * (x - s.Centre)
	return min(z, 0) - math.Log1p(math.Exp(-math.Abs(z)))
}

func (s SigmoidProduct) logDegree(x float64) float64 {
	return Sigmoid{s.Centre1, s.Slope1}.logDegree(x) + Sigmoid{s.Centre2, s.Slope2}.logDegree(x)
}

// The difference is the greater sigmoid, times the complement of the lesser, times 1 - exp(-gap).
func (s SigmoidDifference) logDegree(x float64) float64 {
	if x == s.crossing() {
		return math.Inf(-1)
	}
	a, b, unit := s.Slope1*(x-s.Centre1), s.Slope2*(x-s.Centre2), Sigmoid{Slope: 1}
	return unit.logDegree(max(a, b)) + unit.logDegree(-min(a, b)) + math.Log(-math.Expm1(-math.Abs(a-b)))
}

func (s Scaled) logDegree(x float64) float64 { return math.Log(s.Height) + logDegree(s.Shape, x) }

// Near 0 a hedge is a power, whose logarithm is a line. Two of its points give it.
func (h hedged) logDegree(x float64) float64 {
	const far, near = -300.0, -200.0
	inner := logDegree(h.shape, x)
	logHedged := func(log float64) float64 { return math.Log(h.hedge.Apply(math.Exp(log))) }
	if inner > far {
		return logHedged(inner)
	}
	return logHedged(far) + (inner-far)*(logHedged(near)-logHedged(far))/(near-far)
}

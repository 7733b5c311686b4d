// Package calculus is the numerical analysis of one variable that fuzzy sets and
// their defuzzifiers share: roots, maxima, areas and moments.
package calculus

import "math"

// Roundoff is the relative difference that rounding alone can explain.
const Roundoff = 1e-14

// Clamp returns the number in lo..hi that is nearest to x.
func Clamp(x, lo, hi float64) float64 { return min(max(x, lo), hi) }

// Middle returns the number halfway from lo to hi.
func Middle(lo, hi float64) float64 { return lo + (hi-lo)/2 }

// OppositeSigns reports whether one number is below 0 and the other above.
func OppositeSigns(a, b float64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

// Interpolate evaluates the line through two points. It works from the nearer
// one, so that small values beside a zero keep their relative precision.
func Interpolate(x0, y0, x1, y1, x float64) float64 {
	if math.Abs(x-x0) <= math.Abs(x-x1) {
		return y0 + (y1-y0)*((x-x0)/(x1-x0))
	}
	return y1 + (y0-y1)*((x-x1)/(x0-x1))
}

// Bisect returns the first number in lo..hi at which beyond, which is false
// and then true, holds; hi if there is none. It halves the count of numbers
// between the ends, so 64 steps settle a range of any width.
func Bisect(lo, hi float64, beyond func(x float64) bool) float64 {
	if beyond(lo) {
		return lo
	}
	a, b := rank(lo), rank(hi)
	for a < b && b-a > 1 {
		if m := a + (b-a)/2; beyond(unrank(m)) {
			b = m
		} else {
			a = m
		}
	}
	return unrank(b)
}

const signBit = 1 << 63

// rank numbers the floating-point values in ascending order.
func rank(x float64) uint64 {
	if x < 0 {
		return signBit - math.Float64bits(-x)
	}
	return signBit + math.Float64bits(math.Abs(x))
}

func unrank(r uint64) float64 {
	if r < signBit {
		return -math.Float64frombits(signBit - r)
	}
	return math.Float64frombits(r - signBit)
}

// Root returns a position between a and b where f, which has the values fa and
// fb of opposite signs there, is within tolerance of 0. It uses false position
// as modified by Anderson and Björck, and halving when that is slow.
func Root(f func(float64) float64, a, fa, b, fb, tolerance float64) float64 {
	for step := range 200 {
		x := b - (b-a)*(fb/(fb-fa))
		if step >= 6 && step%2 == 0 || !(min(a, b) < x && x < max(a, b)) {
			if x = Middle(a, b); x == a || x == b {
				break
			}
		}
		fx := f(x)
		switch {
		case !(math.Abs(fx) > tolerance):
			return x
		case (fx < 0) != (fb < 0):
			a, fa = b, fb
		case fx/fb < 1:
			fa *= 1 - fx/fb
		default:
			fa /= 2
		}
		b, fb = x, fx
	}
	return b
}

// Peak returns where f, which rises and then falls on lo..hi, is greatest. It
// is a golden-section search.
func Peak(f func(float64) float64, lo, hi float64) float64 {
	const golden = 1 / math.Phi
	a, b := hi-golden*(hi-lo), lo+golden*(hi-lo)
	fa, fb := f(a), f(b)
	for i := 0; i < 150 && lo < a && a < b && b < hi; i++ {
		switch {
		case fa > fb:
			hi, b, fb = b, a, fa
			a = hi - golden*(hi-lo)
			fa = f(a)
		case fa < fb:
			lo, a, fa = a, b, fb
			b = lo + golden*(hi-lo)
			fb = f(b)
		case f(Middle(a, b)) == fa: // the top is flat to the last digit
			return Middle(a, b)
		default:
			lo, hi = a, b
			a, b = hi-golden*(hi-lo), lo+golden*(hi-lo)
			fa, fb = f(a), f(b)
		}
	}
	return Middle(a, b)
}

// Power returns x to a power that is not negative, by squaring. It is several times as quick as [math.Pow].
func Power(x float64, n int) float64 {
	product := 1.0
	for ; n > 0; n, x = n/2, x*x {
		if n%2 == 1 {
			product *= x
		}
	}
	return product
}

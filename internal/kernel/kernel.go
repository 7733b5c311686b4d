// Package kernel is arithmetic on columns of float64, with vector instructions
// where the processor has them: AVX2 with FMA, or AVX-512. Elsewhere, and under
// the build tag purego, it is plain Go.
//
// A kernel writes every element of dst, which may have any length. The other
// columns must be at least as long, and may be dst itself but not overlap it
// otherwise. An element's result does not depend on where it stands. [Exp] and
// [Log] may differ in the last place from one processor to another; the other
// kernels round exactly as the Go expression in their description does, without
// fused multiplication.
package kernel

import "math/bits"

//go:generate go -C generate run . -pkg kernel -out ../vector_amd64.s -stubs ../vector_amd64.go

// fit cuts a column to the length of another. One that is too short is a bug in
// the caller, and panics here so that no assembly reads past its end.
func fit(column, to []float64) []float64 { return column[:len(to):len(column)] }

// Add sets dst to x + y.
func Add(dst, x, y []float64) {
	if vectorized {
		addVector(dst, fit(x, dst), fit(y, dst))
	} else {
		addPlain(dst, x, y)
	}
}

// Sub sets dst to x - y.
func Sub(dst, x, y []float64) {
	if vectorized {
		subVector(dst, fit(x, dst), fit(y, dst))
	} else {
		subPlain(dst, x, y)
	}
}

// Mul sets dst to x * y.
func Mul(dst, x, y []float64) {
	if vectorized {
		mulVector(dst, fit(x, dst), fit(y, dst))
	} else {
		mulPlain(dst, x, y)
	}
}

// Div sets dst to x / y.
func Div(dst, x, y []float64) {
	if vectorized {
		divVector(dst, fit(x, dst), fit(y, dst))
	} else {
		divPlain(dst, x, y)
	}
}

// Min sets dst to min(x, y), which is NaN if either is.
func Min(dst, x, y []float64) {
	if vectorized {
		minVector(dst, fit(x, dst), fit(y, dst))
	} else {
		minPlain(dst, x, y)
	}
}

// Max sets dst to max(x, y), which is NaN if either is.
func Max(dst, x, y []float64) {
	if vectorized {
		maxVector(dst, fit(x, dst), fit(y, dst))
	} else {
		maxPlain(dst, x, y)
	}
}

// MulAdd adds x * y to dst.
func MulAdd(dst, x, y []float64) {
	if vectorized {
		mulAddVector(dst, fit(x, dst), fit(y, dst))
	} else {
		mulAddPlain(dst, x, y)
	}
}

// AddScaled adds a * x to dst.
func AddScaled(dst, x []float64, a float64) {
	if vectorized {
		addScaledVector(dst, fit(x, dst), a)
	} else {
		addScaledPlain(dst, x, a)
	}
}

// AddInverse adds a/(x + b) to dst.
func AddInverse(dst, x []float64, a, b float64) {
	if vectorized {
		addInverseVector(dst, fit(x, dst), a, b)
	} else {
		addInversePlain(dst, x, a, b)
	}
}

// Affine sets dst to a*x + b.
func Affine(dst, x []float64, a, b float64) {
	if vectorized {
		affineVector(dst, fit(x, dst), a, b)
	} else {
		affinePlain(dst, x, a, b)
	}
}

// Combine sets dst to the sum of scales[j] * columns[j], added in order, or to
// NaN where that is not finite. There must be a scale for each column.
func Combine(dst []float64, columns [][]float64, scales []float64) {
	scales = scales[:len(columns):len(scales)]
	for _, column := range columns {
		_ = fit(column, dst)
	}
	if vectorized {
		combineVector(dst, columns, scales)
	} else {
		combinePlain(dst, columns, scales)
	}
}

// CubicAbove sets dst to c0 + t*(c1 + t*(c2 + t*c3)) for t = x - origin, except where x is at most least.
// One call for each piece, in ascending order, evaluates a piecewise cubic.
func CubicAbove(dst, x []float64, least, origin, c0, c1, c2, c3 float64) {
	if vectorized {
		cubicAboveVector(dst, fit(x, dst), least, origin, c0, c1, c2, c3)
	} else {
		cubicAbovePlain(dst, x, least, origin, c0, c1, c2, c3)
	}
}

// Abs sets dst to the magnitude of x.
func Abs(dst, x []float64) {
	if vectorized {
		absVector(dst, fit(x, dst))
	} else {
		absPlain(dst, x)
	}
}

// Finite sets dst to x + (x - x), which is x with NaN in place of an infinity.
func Finite(dst, x []float64) {
	if vectorized {
		finiteVector(dst, fit(x, dst))
	} else {
		finitePlain(dst, x)
	}
}

// Choose sets dst to x where test is above 0, to NaN where it is NaN, and to y elsewhere.
func Choose(dst, test, x, y []float64) {
	if vectorized {
		chooseVector(dst, fit(test, dst), fit(x, dst), fit(y, dst))
	} else {
		choosePlain(dst, test, x, y)
	}
}

// AndNot clears in dst the bits that are set in x.
func AndNot(dst, x []uint64) {
	if x = x[:len(dst):len(x)]; vectorized {
		andNotVector(dst, x)
	} else {
		andNotPlain(dst, x)
	}
}

// Exp sets dst to e^x, to about one unit in the last place, from 0 through the
// subnormal numbers to +Inf. It pays on a column as short as three.
func Exp(dst, x []float64) {
	if vectorized {
		expVector(dst, fit(x, dst))
	} else {
		expPlain(dst, x)
	}
}

// Log sets dst to the natural logarithm of x, to about one unit in the last
// place. It is -Inf at 0 and NaN below.
func Log(dst, x []float64) {
	if vectorized {
		logVector(dst, fit(x, dst))
	} else {
		logPlain(dst, x)
	}
}

// Dot returns the sum of x * y, added in an order that depends only on the
// processor and the length of x.
func Dot(x, y []float64) float64 {
	if vectorized {
		return dotVector(x, fit(y, x))
	}
	return dotPlain(x, y)
}

// Within reports whether all of x lies in lo..hi. NaN does not.
func Within(x []float64, lo, hi float64) bool { return CountWithin(x, lo, hi) == len(x) }

// CountWithin returns how many elements of x lie in lo..hi.
func CountWithin(x []float64, lo, hi float64) int {
	if vectorized {
		return int(countWithinVector(x, lo, hi))
	}
	return int(countWithinPlain(x, lo, hi))
}

// SumSupersets reads each index of v as a set of bits. With sign 1 it replaces
// each element by the sum over the supersets of its index (the zeta transform),
// and with sign -1 it undoes that (the Möbius transform). The length of v must
// be a power of two.
func SumSupersets(v []float64, sign float64) {
	const widestVector = 8
	if vectorized && len(v) >= widestVector && bits.OnesCount(uint(len(v))) == 1 {
		sumSupersetsVector(v, sign)
	} else {
		sumSupersetsPlain(v, sign)
	}
}

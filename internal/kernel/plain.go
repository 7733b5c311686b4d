package kernel

import "math"

// Each vector kernel has its twin here. A conversion to float64 stops the
// compiler from fusing a multiplication with the addition that follows.

func addPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] = x[i] + y[i]
	}
}

func subPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] = x[i] - y[i]
	}
}

func mulPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] = x[i] * y[i]
	}
}

func divPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] = x[i] / y[i]
	}
}

func minPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] = min(x[i], y[i])
	}
}

func maxPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] = max(x[i], y[i])
	}
}

func mulAddPlain(dst, x, y []float64) {
	x, y = fit(x, dst), fit(y, dst)
	for i := range dst {
		dst[i] += float64(x[i] * y[i])
	}
}

func addScaledPlain(dst, x []float64, a float64) {
	for i, value := range fit(x, dst) {
		dst[i] += float64(a * value)
	}
}

func addInversePlain(dst, x []float64, a, b float64) {
	for i, value := range fit(x, dst) {
		dst[i] += a / (value + b)
	}
}

func affinePlain(dst, x []float64, a, b float64) {
	for i, value := range fit(x, dst) {
		dst[i] = float64(a*value) + b
	}
}

func combinePlain(dst []float64, columns [][]float64, scales []float64) {
	for i := range dst {
		sum := 0.0
		for j, column := range columns {
			sum += float64(scales[j] * column[i])
		}
		dst[i] = sum
	}
	finitePlain(dst, dst)
}

func cubicAbovePlain(dst, x []float64, least, origin, c0, c1, c2, c3 float64) {
	for i, value := range fit(x, dst) {
		if t := value - origin; !(value <= least) {
			dst[i] = c0 + float64(t*(c1+float64(t*(c2+float64(t*c3)))))
		}
	}
}

func absPlain(dst, x []float64) {
	for i, value := range fit(x, dst) {
		dst[i] = math.Abs(value)
	}
}

func finitePlain(dst, x []float64) {
	for i, value := range fit(x, dst) {
		dst[i] = value + (value - x[i])
	}
}

func choosePlain(dst, test, x, y []float64) {
	for i, value := range fit(test, dst) {
		switch {
		case value > 0:
			dst[i] = x[i]
		case value <= 0:
			dst[i] = y[i]
		default:
			dst[i] = value
		}
	}
}

func andNotPlain(dst, x []uint64) {
	for i, word := range x {
		dst[i] &^= word
	}
}

func expPlain(dst, x []float64) {
	for i, value := range fit(x, dst) {
		if value > 709 {
			// On amd64, math.Exp overflows a little before e^x does.
			const near, rest = 709.75, 1024*math.Ln2 - 709.75
			dst[i] = math.Ldexp(math.Exp(value-near-rest), 1024)
		} else {
			dst[i] = math.Exp(value)
		}
	}
}

func logPlain(dst, x []float64) {
	for i, value := range fit(x, dst) {
		if value < 0x1p-1022 {
			// On amd64, math.Log misreads subnormal numbers.
			dst[i] = math.Log(value*0x1p54) - 54*math.Ln2
		} else {
			dst[i] = math.Log(value)
		}
	}
}

// dotPlain keeps four sums, so that only one addition in four waits for the one before.
func dotPlain(x, y []float64) float64 {
	var a, b, c, d float64
	for y = fit(y, x); len(x) >= 4; x, y = x[4:], y[4:] {
		a, b, c, d = a+x[0]*y[0], b+x[1]*y[1], c+x[2]*y[2], d+x[3]*y[3]
	}
	for i := range x {
		a += x[i] * y[i]
	}
	return a + b + (c + d)
}

// countWithinPlain counts in a float64, as its vector twin does.
func countWithinPlain(x []float64, lo, hi float64) float64 {
	count := 0
	for _, value := range x {
		if lo <= value && value <= hi {
			count++
		}
	}
	return float64(count)
}

func sumSupersetsPlain(v []float64, sign float64) {
	for bit := 1; bit < len(v); bit *= 2 {
		for with := bit; with < len(v); with = (with + 1) | bit {
			v[with^bit] += sign * v[with]
		}
	}
}

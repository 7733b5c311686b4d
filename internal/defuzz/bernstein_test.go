package defuzz

import (
	"math"
	"testing"
)

// The polynomial t⁷ - t/2 has the mean -1/8, and the mean of (2t-1) times it is 1/72.
func TestBernsteinFormOfAKnownPolynomial(t *testing.T) {
	f := func(x float64) float64 { return math.Pow(x, 7) - x/2 }
	near := func(what string, got, want float64) {
		if math.Abs(got-want) > 1e-13 {
			t.Errorf("%s: got %v, want %v", what, got, want)
		}
	}
	var y [8]float64
	for i, u := range fitNodes {
		y[i] = f((u + 1) / 2)
	}
	var b, left bernstein
	b.interpolate(&y)
	mean, skew := b.integrate()
	near("mean", mean, -1.0/8)
	near("skew", skew, 1.0/72)
	b.split(0.3, &left)
	for _, share := range []float64{0, 0.2, 0.7, 1} {
		near("left part", left.at(share), f(0.3*share))
		near("right part", b.at(share), f(0.3+0.7*share))
	}
	if _, _, changes := b.signs(); changes != 1 {
		t.Errorf("%d changes of sign beyond 0.3, where there is one root", changes)
	}
	if _, _, slope := b.extremes(); slope != 0 {
		t.Errorf("a slope of at least %v beyond 0.3, where the polynomial turns", slope)
	}
}

package fuzzy

import (
	"math"
	"testing"
)

func TestRoundsToOne(t *testing.T) {
	for _, test := range []struct {
		shape Shape
		x     float64
		want  bool
	}{
		{Gaussian{5, 1}, 5, false},
		{Gaussian{5, 1}, 6, false},
		{Gaussian{5, 1}, 5 + 1e-12, true},
		{Bell{5, 2, 900}, 5, false},
		{Bell{5, 2, 900}, 6, true},
		{Sigmoid{0, 1}, 50, true},
		{Hedged(Extremely, Sigmoid{0, 1}), 5000, true},
		{Complement(Gaussian{0, 1}), 5000, true},
		{Complement(Triangle{0, 1, 2}), 5000, false},
		{Complement(SigmoidDifference{0, 1, 2, 1}), 5000, true},
		{Complement(SigmoidDifference{0, 1, 2, -1}), 1, false},
	} {
		if got := RoundsToOne(test.shape, test.x); got != test.want {
			t.Errorf("%#v at %v: got %v", test.shape, test.x, got)
		}
	}
}

// The pieces of a hedge that takes a root end where the shape does, though the sigmoid itself has rounded to 1.
func TestHedgedPiecesKeepTheirDigitsNearOne(t *testing.T) {
	for _, lo := range []float64{0, 9.5} {
		got, want := 1-Hedged(Seldom, Sigmoid{0, 4}).Pieces(lo, 10)[0].Right, math.Sqrt(math.Exp(-40)/2)
		if math.Abs(got-want) > 1e-15 {
			t.Errorf("from %v: the end is %v short of 1, want %v", lo, got, want)
		}
	}
}

// Far out, the difference of two sigmoids of slope 1 is exp(2 - x) - exp(-x), which underflows before its root does.
func TestARootRestoresTheTailOfASigmoidDifference(t *testing.T) {
	got, want := Hedged(Somewhat, SigmoidDifference{0, 1, 2, 1}).At(1000), math.Exp(-500)*math.Sqrt(math.Expm1(2))
	if math.Abs(got/want-1) > 1e-10 {
		t.Errorf("got %v, want %v", got, want)
	}
}

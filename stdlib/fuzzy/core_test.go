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
		{Intersect(Min, Sigmoid{0, 1}, Constant(1)), 5000, true},
		{Intersect(Product, Gaussian{5, 1}, Constant(1)), 5, false},
		{Union(Max, Sigmoid{0, 1}, Constant(0.5)), 5000, true},
		{Union(Max, Sigmoid{0, 1}, Constant(1)), 5000, false},
		{Union(ProbabilisticSum, Sigmoid{0, 1}, Sigmoid{0, 1}), 5000, true},
		{Union(BoundedSum, Sigmoid{0, 1}, Constant(0.5)), 5000, false},
		{Union(NilpotentMax, Sigmoid{0, 1}, Constant(0)), 5000, true},
	} {
		if got := roundsToOne(test.shape, test.x); got != test.want {
			t.Errorf("%#v at %v: got %v", test.shape, test.x, got)
		}
	}
}

// Under Drastic a degree of ½ keeps only the core of the other set, which has no area in any of these.
// So what is left is the Gaussian, whose centroid is 5.
func TestDrasticKeepsNothingOfADegreeThatRoundsToOne(t *testing.T) {
	for _, s := range []Shape{Sigmoid{1, 20}, Bell{8, 1, 5}, Complement(Gaussian{2, 0.05}), Intersect(Min, Sigmoid{1, 900}, Rectangle{6, 9})} {
		o := Output{Shapes: []Shape{s, Gaussian{5, 1}}, Slots: []Slot{{0, Drastic}, {1, Min}}, Aggregation: Max}
		for _, set := range []Shape{Union(Max, Intersect(Drastic, s, Constant(0.5)), Gaussian{5, 1}), o.Set([]float64{0.5, 1})} {
			if got := Defuzzify(Centroid, set, 0, 10); math.Abs(got-5) > 1e-9 {
				t.Errorf("%#v: the centroid is %v, want 5", set, got)
			}
			if got, want := set.At(8.01), math.Exp(-3.01*3.01/2); math.Abs(got-want) > 1e-15 {
				t.Errorf("%#v: the degree of 8.01 is %v, want %v", set, got, want)
			}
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

package defuzz

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fzl-lang/fzl/internal/defuzz/reference"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Two sigmoids are equal at one place, so the complement of their difference is 1 only there.
// That is all that drastic implication keeps, and all that a float sees of the others' faint rules.
func TestTheCrossingOfTwoSigmoidsIsAFullPeak(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		centre1, slope1, centre2, slope2 := 10+5*random.Float64(), 0.1+random.Float64(), 10+5*random.Float64(), -0.1-random.Float64()
		term := fuzzy.Complement(shape("sigmoid_difference", centre1, slope1, centre2, slope2))
		want := (slope1*centre1 - slope2*centre2) / (slope1 - slope2)
		for implication, w := range map[fuzzy.TNorm]float64{fuzzy.Drastic: 0.5, fuzzy.Nilpotent: 1e-60, fuzzy.Lukasiewicz: 1e-60} {
			for _, aggregation := range []fuzzy.SNorm{fuzzy.Max, fuzzy.Sum} {
				for _, method := range []fuzzy.Method{fuzzy.Centroid, fuzzy.SmallestOfMaxima} {
					d := New(outputOf([]fuzzy.Shape{term}, implication, aggregation, method))
					got := d.Value([]float64{w}, &Scratch{})
					if least, most := d.Enclose([]float64{w / 2}, []float64{w}); !near(got, want, 1e-9) || !(least <= got && got <= most) {
						t.Fatalf("%v of %v under %v and %v: got %v in %v..%v, want %v", method, term, implication, aggregation, got, least, most, want)
					}
				}
			}
		}
	}
}

// Each term is 1 at a single place, or nowhere, and comes very near to 1 elsewhere. The weaker rule's triangle peaks at 1.
func TestDrasticImplicationKeepsOnlyTheCore(t *testing.T) {
	for _, test := range []struct {
		term reference.Term
		want float64
	}{
		{reference.Term{Kind: "points", Params: []float64{2, 1 - 1e-10, 3, 0, 7, 1, 8, 0}, Height: 1}, 7},
		{reference.Term{Kind: "points", Params: []float64{2, 0, 7, 1, 8, 0, 9, 1 - 1e-10}, Height: 1}, 7},
		{reference.Term{Kind: "sigmoid", Params: []float64{1.4, 4.8}, Height: 1, Hedges: []string{"seldom"}}, 1},
		{reference.Term{Kind: "sigmoid", Params: []float64{1.4, 500}, Height: 1, Hedges: []string{"very"}}, 1},
		{reference.Term{Kind: "sigmoid_product", Params: []float64{2, 900, 8, -900}, Height: 1}, 1},
		{reference.Term{Kind: "gaussian", Params: []float64{3, 0.01}, Height: 1, Hedges: []string{"not"}}, 1},
		{reference.Term{Kind: "sigmoid_difference", Params: []float64{2, 900, 4, 900}, Height: 1, Hedges: []string{"not"}}, 1},
		{reference.Term{Kind: "bell", Params: []float64{3, 4, 900}, Height: 1}, 3},
	} {
		for _, aggregation := range []string{"max", "nilpotent_max", "sum", "probabilistic_sum"} {
			for _, method := range []string{"som", "mom", "lom"} {
				o, strengths := outputFor(t, reference.Model{
					High: 10, Aggregation: aggregation, Method: method,
					Terms: []reference.Term{test.term, {Kind: "triangle", Params: []float64{0, 1, 2}, Height: 1}},
					Rules: []reference.Rule{{Implication: "drastic", Strength: 0.5}, {Term: 1, Implication: "drastic", Strength: 0.2}},
				})
				d := New(o)
				got := d.Value(strengths, &Scratch{})
				if least, most := d.Enclose([]float64{0.4, 0.1}, strengths); got != test.want || !(least <= got && got <= most) {
					t.Errorf("%s of %v under %s: got %v in %v..%v, want %v", method, test.term, aggregation, got, least, most, test.want)
				}
			}
		}
	}
}

// The complement of a bell is about 1e-16 short of 1 at the end of the range, so a far fainter rule concludes nothing.
// A float may round that degree either way, but the value and its bounds must round it alike.
func TestAFaintRuleHasBoundsWheneverItHasAValue(t *testing.T) {
	for width := 0.2; width < 0.3; width += 0.0005 {
		term := fuzzy.Complement(shape("bell", 0, width, 3.9))
		d := New(outputOf([]fuzzy.Shape{term}, fuzzy.Lukasiewicz, fuzzy.Sum, fuzzy.LargestOfMaxima))
		got := d.Value([]float64{1e-50}, &Scratch{})
		if least, most := d.Enclose([]float64{0}, []float64{1e-50}); !math.IsNaN(got) && !(least <= got && got <= most) {
			t.Errorf("width %v: %v is outside %v..%v", width, got, least, most)
		}
	}
}

package defuzz

import (
	"math"
	"testing"

	"github.com/fzl-lang/fzl/internal/defuzz/reference"
)

// Hamacher's sum adds odds, so n rules of strength w give a rectangle the odds n·w/(1-w).
func TestHamacherSumOfManyStrongRules(t *testing.T) {
	for _, test := range []struct {
		implication string
		rules       int
		strength    float64
	}{{"nilpotent", 350, 0.9}, {"min", 39, 1 - 5e-9}, {"lukasiewicz", 39, 1 - 5e-9}} {
		m := reference.Model{
			High: 10, Aggregation: "hamacher_sum", Method: "centroid",
			Terms: []reference.Term{{Kind: "rectangle", Params: []float64{0, 2}, Height: 1}, {Kind: "rectangle", Params: []float64{8, 10}, Height: 1}},
			Rules: []reference.Rule{{Term: 1, Implication: test.implication, Strength: 0.5}},
		}
		for range test.rules {
			m.Rules = append(m.Rules, reference.Rule{Implication: test.implication, Strength: test.strength})
		}
		height := 1 / (1 + (1-test.strength)/(float64(test.rules)*test.strength))
		o, strengths := outputFor(t, m)
		if got, want := New(o).Value(strengths, &Scratch{}), (height+9*0.5)/(height+0.5); !(math.Abs(got-want) < 1e-11) {
			t.Errorf("%v: got %v, want %v", test, got, want)
		}
	}
}

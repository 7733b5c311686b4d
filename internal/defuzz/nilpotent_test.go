package defuzz

import (
	"fmt"
	"testing"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

func TestNilpotentMaxAgreesWithTheReference(t *testing.T) {
	implications := []string{"min", "nilpotent", "product", "hamacher", "lukasiewicz"}
	methods := []string{"centroid", "bisector", "mom", "som", "lom", "first_mom"}
	for seed := range seeds(120) {
		m, _ := withOperators(seed, 4+seed%7, implications[seed/2%5], "nilpotent_max", methods[seed/10%6])
		for i := range m.Rules {
			m.Rules[i].Strength = min(0.21+0.023*float64((seed+7*i*i)%41), 1)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// In each case two rules saturate from 7.5 to 8.5. The aggregate is also 1 at 2, and nowhere near it.
func TestAPointOfDegreeOneIsAMaximumUnderNilpotentMax(t *testing.T) {
	plateau := shape("triangle", 7, 8, 9)
	for name, test := range map[string]struct {
		first, second fuzzy.Shape
		strengths     []float64
	}{
		"a full peak":         {shape("triangle", 1, 2, 3), shape("triangle", 4, 5, 6), []float64{1, 0.1}},
		"two peaks of a half": {fuzzy.Scale(shape("triangle", 1, 2, 3), 0.5), fuzzy.Scale(shape("triangle", 0, 2, 4), 0.5), []float64{0.75, 0.75}},
		"two jumps that meet": {shape("rectangle", 1, 2), shape("rectangle", 2, 3), []float64{0.75, 0.75}},
	} {
		o := outputOf([]fuzzy.Shape{plateau, plateau, test.first, test.second}, fuzzy.Min, fuzzy.NilpotentMax, fuzzy.SmallestOfMaxima)
		if got := New(o).Value(append([]float64{0.75, 0.75}, test.strengths...), &Scratch{}); !near(got, 2, 1e-12) {
			t.Errorf("%s: got %v, want 2", name, got)
		}
	}
}

func TestNilpotentMaxDoesNotAllocate(t *testing.T) {
	for _, implication := range []fuzzy.TNorm{fuzzy.Min, fuzzy.Nilpotent, fuzzy.Einstein} {
		for _, method := range []fuzzy.Method{fuzzy.Centroid, fuzzy.Bisector, fuzzy.MeanOfMaxima} {
			shapes := []fuzzy.Shape{shape("gaussian", 10, 4), shape("gaussian", 15, 4), shape("gaussian", 20, 4)}
			d, s, strengths := New(outputOf(shapes, implication, fuzzy.NilpotentMax, method)), &Scratch{}, []float64{0.9, 0.7, 0.2}
			if n := testing.AllocsPerRun(3, func() { d.Value(strengths, s) }); n != 0 {
				t.Errorf("%v under %v: %v allocations", method, implication, n)
			}
		}
	}
}

package defuzz

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fzl-lang/fzl/internal/defuzz/reference"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Each output has the same value at all the strengths, which its name explains.
func TestEncloseMaximaByHand(t *testing.T) {
	dip := fuzzy.Complement(shape("gaussian", 4, 1))
	for _, test := range []struct {
		name   string
		output fuzzy.Output
		want   float64
	}{
		{"a tail that underflows overlaps all of a triangle", outputOf([]fuzzy.Shape{shape("gaussian", 1, 0.5), shape("triangle", 20, 24, 25)}, fuzzy.Product, fuzzy.DrasticSum, fuzzy.LargestOfMaxima), 25},
		{"a curve that rounds to 1 rises to the end", outputOf([]fuzzy.Shape{dip, shape("rectangle", 20, 30)}, fuzzy.Product, fuzzy.Sum, fuzzy.SmallestOfMaxima), 30},
		{"drastic keeps only the true 1 of a peak", outputOf([]fuzzy.Shape{dip, shape("triangle", 1, 2, 3)}, fuzzy.Drastic, fuzzy.Sum, fuzzy.LargestOfMaxima), 2},
	} {
		d, low, high := New(test.output), []float64{0.5, 0.1}, []float64{0.501, 0.101}
		if got := d.Value(low, &Scratch{}); got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
		if least, most := d.Enclose(low, high); !(least <= test.want && test.want <= most) {
			t.Errorf("%s: got %v..%v, which does not hold %v", test.name, least, most, test.want)
		}
	}
}

// A weak rule leaves only the plateau, though the peak at 2 ties with it in the term itself.
func TestEncloseDropsAPeakThatAWeakRuleLoses(t *testing.T) {
	term := shape("points", 1, 0, 2, 1-1e-10, 3, 0, 10, 1, 12, 1, 13, 0)
	o := outputOf([]fuzzy.Shape{term}, fuzzy.Nilpotent, fuzzy.Max, fuzzy.SmallestOfMaxima)
	if least, most := New(o).Enclose([]float64{1e-12}, []float64{2e-12}); !near(least, 10, 1e-9) || !near(most, 10, 1e-9) {
		t.Errorf("got %v..%v, want 10", least, most)
	}
}

// The ends of the dip are 2e-10 apart in degree. That is a tie of a strong conclusion, and none of a weak one.
func TestEncloseHoldsPeaksThatTieOnlyUnderAStrongRule(t *testing.T) {
	term := shape("points", 0, 1-2e-10, 15, 0, 30, 1)
	d := New(outputOf([]fuzzy.Shape{term}, fuzzy.Lukasiewicz, fuzzy.Max, fuzzy.SmallestOfMaxima))
	if weak, strong := d.Value([]float64{0.001}, &Scratch{}), d.Value([]float64{0.9}, &Scratch{}); weak != 30 || strong != 0 {
		t.Errorf("got %v and %v, want 30 and 0", weak, strong)
	}
	if least, most := d.Enclose([]float64{0.001}, []float64{0.9}); least != 0 || most != 30 {
		t.Errorf("got %v..%v, want 0..30", least, most)
	}
}

// Both tails are above 0 throughout, so the sum is 1 up to the end of the range.
func TestEncloseCountsTailsUnderADrasticSum(t *testing.T) {
	o := outputOf([]fuzzy.Shape{shape("gaussian", 1, 0.05), shape("gaussian", 2, 0.05)}, fuzzy.Min, fuzzy.DrasticSum, fuzzy.LargestOfMaxima)
	if least, most := New(o).Enclose([]float64{0.2, 0.1}, []float64{0.7, 0.4}); !near(least, o.High, 1e-4) || most != o.High {
		t.Errorf("got %v..%v, want %v", least, most, o.High)
	}
}

func TestEncloseHoldsEveryValue(t *testing.T) {
	rare := []int{9413, 5505918, 5509153} // slivers and tails that add up to 1 under drastic_sum
	for _, seed := range slices.AppendSeq(rare, seeds(400)) {
		m, random := reference.Random(seed, 7), rand.New(rand.NewPCG(uint64(seed), 1))
		o, high := outputFor(t, m)
		if seed%5 == 0 {
			o.Samples = midpoints(o.Low, o.High, 40)
		}
		low, strengths, spread := make([]float64, len(high)), make([]float64, len(high)), []float64{2, 0.3, 0.01}[seed%3]
		for i, w := range high {
			low[i] = w * max(1-spread*random.Float64(), 0)
		}
		d, s := New(o), &Scratch{}
		least, most := d.Enclose(low, high)
		for range 12 {
			for i := range strengths {
				strengths[i] = []float64{low[i], high[i], low[i] + (high[i]-low[i])*random.Float64()}[random.IntN(3)]
			}
			if value := d.Value(strengths, s); !math.IsNaN(value) && !(least <= value && value <= most) {
				t.Errorf("seed %d: %v is outside %v..%v for %v from %v", seed, value, least, most, m, low)
				break
			}
		}
	}
}

func TestEncloseTightens(t *testing.T) {
	for _, family := range benchmarkFamilies[:5] {
		for _, method := range []fuzzy.Method{fuzzy.Centroid, fuzzy.Bisector, fuzzy.MeanOfMaxima, fuzzy.SmallestOfMaxima, fuzzy.LargestOfMaxima, fuzzy.SmallestMagnitudeOfMaxima, fuzzy.LargestMagnitudeOfMaxima} {
			for _, aggregation := range []fuzzy.SNorm{fuzzy.Max, fuzzy.Sum, fuzzy.ProbabilisticSum} {
				for _, samples := range [][]float64{nil, midpoints(0, 30, 100)} {
					o := outputOf(family.shapes, fuzzy.Min, aggregation, method)
					o.Samples = samples
					low, high := make([]float64, len(o.Slots)), make([]float64, len(o.Slots))
					copy(low, []float64{0.2, 0.7137, 0.05})
					copy(high, []float64{0.200001, 0.713701, 0.050001})
					if least, most := New(o).Enclose(low, high); !(most-least < 0.01) {
						t.Errorf("%s, %v under %v on %d samples: %v..%v", family.name, method, aggregation, len(samples), least, most)
					}
				}
			}
		}
	}
}

package defuzz

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/defuzz/reference"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// repeatedRules returns an output under ProbabilisticSum that has so many rules for each shape.
func repeatedRules(shapes []fuzzy.Shape, each int, implication fuzzy.TNorm, method fuzzy.Method) fuzzy.Output {
	o := fuzzy.Output{High: 10, Shapes: shapes, Aggregation: fuzzy.ProbabilisticSum, Method: method}
	for i := range each * len(shapes) {
		o.Slots = append(o.Slots, fuzzy.Slot{Shape: i / each, Implication: implication})
	}
	return o
}

// evenStrengths returns so many, from least up to most.
func evenStrengths(count int, least, most float64) (strengths []float64) {
	for i := range count {
		strengths = append(strengths, least+(most-least)*float64(i)/float64(count-1))
	}
	return strengths
}

// logComplement is that of the probabilistic sum of some conclusions from one degree.
func logComplement(implication fuzzy.TNorm, strengths []float64, degree float64) (sum float64) {
	for _, w := range strengths {
		sum += math.Log1p(-implication.Apply(w, degree))
	}
	return sum
}

func TestASumThatRoundsToOneIsLevelFromThatPlace(t *testing.T) {
	triangle := []fuzzy.Shape{shape("triangle", 1, 3, 9)}
	for _, implication := range []fuzzy.TNorm{fuzzy.Min, fuzzy.Product, fuzzy.Lukasiewicz, fuzzy.Einstein, fuzzy.Hamacher} {
		for _, count := range []int{70, 200, 900} {
			strengths := evenStrengths(count, 0.05, 0.9)
			degree := calculus.Bisect(0, 1, func(degree float64) bool { return logComplement(implication, strengths, degree) < math.Log(1e-14) })
			first, last := 1+2*degree, 9-6*degree
			for method, want := range map[fuzzy.Method]float64{fuzzy.SmallestOfMaxima: first, fuzzy.LargestOfMaxima: last, fuzzy.MeanOfMaxima: (first + last) / 2} {
				d, s := New(repeatedRules(triangle, count, implication, method)), &Scratch{}
				if got := d.Value(strengths, s); math.Abs(got-want) > 1e-10 {
					t.Errorf("%v of %d rules under %v: got %v, want %v", method, count, implication, got, want)
				}
				if n := testing.AllocsPerRun(3, func() { d.Value(strengths, s) }); n != 0 {
					t.Errorf("%v of %d rules under %v: %v allocations", method, count, implication, n)
				}
			}
		}
	}
}

// The sum comes within about 1e-13 of 1, where its slopes are level but for rounding. Their logarithms are not.
func TestPeaksNearOneAreFoundBetweenTheirSlopes(t *testing.T) {
	const step = 1e-3
	shapes := []fuzzy.Shape{shape("gaussian", 4, 2), shape("gaussian", 6.5, 1.7)}
	for implication, count := range map[fuzzy.TNorm]int{fuzzy.Min: 19, fuzzy.Product: 24, fuzzy.Hamacher: 22} {
		strengths := evenStrengths(count, 0.01, 0.97)
		depth := func(x float64) float64 {
			return -logComplement(implication, strengths, shapes[0].At(x)) - logComplement(implication, strengths, shapes[1].At(x))
		}
		var peaks []float64
		for x := step; x < 10; x += step {
			if here := depth(x); here > -math.Log(1e-9) && here > depth(x-step) && here > depth(x+step) {
				peaks = append(peaks, calculus.Peak(depth, x-step, x+step))
			}
		}
		for method, want := range map[fuzzy.Method]float64{fuzzy.SmallestOfMaxima: peaks[0], fuzzy.LargestOfMaxima: peaks[len(peaks)-1]} {
			got := New(repeatedRules(shapes, count, implication, method)).Value(append(strengths, strengths...), &Scratch{})
			if math.Abs(got-want) > 1e-5 {
				t.Errorf("%v under %v: got %v, want %v, which is %.2g below 1", method, implication, got, want, math.Exp(-depth(want)))
			}
		}
	}
}

// The ramp's rules rise throughout. Those of the rectangle end at 9, where the sum drops a little and still ties with 1.
func TestAStepNearOneMakesAPeak(t *testing.T) {
	o := repeatedRules([]fuzzy.Shape{shape("ramp", -90, 10), shape("rectangle", 2, 9)}, 10, fuzzy.Product, fuzzy.SmallestOfMaxima)
	strengths := append(evenStrengths(10, 0.91, 0.91), evenStrengths(10, 0.2, 0.2)...)
	if got := New(o).Value(strengths, &Scratch{}); got != 9 {
		t.Errorf("got %v, want 9", got)
	}
}

// Faint rules cut the slopes beside the first peak into slivers, which are level but for rounding.
func TestSliversBesideFullPeaksAreNoMaxima(t *testing.T) {
	withFaint := func(least, most float64) []float64 {
		return append(evenStrengths(40, 1, 1), evenStrengths(10, least, most)...)
	}
	strengths := slices.Concat(withFaint(1e-9, 1.001e-9), withFaint(0, 0), withFaint(0, 0))
	shapes := []fuzzy.Shape{shape("triangle", -2, 1, 4), shape("triangle", 0.5, 3, 9), shape("triangle", 4, 8, 12)}
	o := repeatedRules(shapes, 50, fuzzy.Lukasiewicz, fuzzy.MeanOfMaxima)
	o.Aggregation = fuzzy.HamacherSum
	if got := New(o).Value(strengths, &Scratch{}); math.Abs(got-4) > 1e-9 {
		t.Errorf("got %v, want the mean of the peaks, 4", got)
	}
}

// Seven conclusions of 0.99 are the fewest that add up to 1, however many weaker rules cut the slopes into panels.
func TestFullRulesMakeAPlateauOnlyIfTheirCapsAddUpToOne(t *testing.T) {
	bell := shape("bell", 4, 2, 3)
	for _, implication := range []fuzzy.TNorm{fuzzy.Min, fuzzy.Product, fuzzy.Lukasiewicz, fuzzy.Nilpotent} {
		for _, full := range []int{2, 6, 8, 40} {
			strengths := append(evenStrengths(full, 1, 1), evenStrengths(30, 1e-4, 1e-2)...)
			want := 4.0
			if full > 7 {
				want = calculus.Bisect(0, 4, func(x float64) bool { return logComplement(implication, strengths, bell.At(x)) < math.Log(1e-14) })
			}
			got := New(repeatedRules([]fuzzy.Shape{bell}, len(strengths), implication, fuzzy.SmallestOfMaxima)).Value(strengths, &Scratch{})
			if math.Abs(got-want) > 1e-5 {
				t.Errorf("%d full rules under %v: got %v, want %v", full, implication, got, want)
			}
		}
	}
}

// The sum of two such conclusions rounds to 1 on much of the bell's top, but it rises all the way to the centre.
func TestTwoFullRulesPeakAtTheCentreOfABell(t *testing.T) {
	for _, aggregation := range []fuzzy.SNorm{fuzzy.ProbabilisticSum, fuzzy.EinsteinSum, fuzzy.HamacherSum} {
		for _, method := range []fuzzy.Method{fuzzy.SmallestOfMaxima, fuzzy.LargestOfMaxima} {
			for _, slope := range []float64{1.5, 2.3, 3, 5} {
				o := repeatedRules([]fuzzy.Shape{shape("bell", 4, 2, slope), shape("gaussian", 7, 1.5)}, 2, fuzzy.Product, method)
				o.Aggregation = aggregation
				if got := New(o).Value([]float64{1, 1, 0.6, 0.3}, &Scratch{}); math.Abs(got-4) > 1e-5 {
					t.Errorf("%v under %v, with the slope %v: got %v, want 4", method, aggregation, slope, got)
				}
			}
		}
	}
}

// The first term falls to 0 where the second has the sum within 1e-11 of 1. Only beyond that is it level.
func TestASlopeThatEndsNearOneIsNoPlateau(t *testing.T) {
	o := repeatedRules([]fuzzy.Shape{shape("triangle", 0, 1, 8), shape("trapezoid", 2, 5, 11, 12)}, 11, fuzzy.Min, fuzzy.MeanOfMaxima)
	strengths := append(evenStrengths(11, 0, 0), evenStrengths(11, 0.9, 0.9)...)
	strengths[0] = 0.9
	if got := New(o).Value(strengths, &Scratch{}); math.Abs(got-9) > 1e-11 {
		t.Errorf("got %v, want 9", got)
	}
}

// A part of a panel can lie wholly on a full rule's core, and then no conclusion varies in it.
func TestCoresAmongManyRulesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(24) {
		m := reference.Model{High: 10, Aggregation: "einstein_sum", Method: "mom", Terms: []reference.Term{
			{Kind: "trapezoid", Params: []float64{1.5, 8.6, 10.2, 10.4}, Height: 1},
			{Kind: "triangle", Params: []float64{4, 8.5, 9.1}, Height: 1}, {Kind: "rectangle", Params: []float64{6.4, 9.3}, Height: 1},
		}}
		for i := range 30 + 3*seed {
			m.Rules = append(m.Rules, reference.Rule{Term: i % 3, Implication: "min", Strength: min(math.Pow(float64((seed+i*i)%29)/24, 6), 1)})
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

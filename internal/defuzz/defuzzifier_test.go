package defuzz

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/fzl-lang/fzl/internal/defuzz/reference"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

func shape(kind string, params ...float64) fuzzy.Shape {
	s, err := fuzzy.New(kind, params...)
	if err != nil {
		panic(err)
	}
	return s
}

func near(got, want, tolerance float64) bool {
	return got == want || math.Abs(got-want) <= tolerance || math.IsNaN(got) && math.IsNaN(want)
}

func midpoints(lo, hi float64, n int) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = lo + (hi-lo)*(float64(i)+0.5)/float64(n)
	}
	return xs
}

func TestValueByHand(t *testing.T) {
	apart := []fuzzy.Shape{shape("triangle", 0, 2, 4), shape("triangle", 10, 12, 14)}
	tests := []struct {
		name      string
		output    fuzzy.Output
		strengths []float64
		want      float64
	}{
		{"areas 1.5 and 2", outputOf(apart, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{0.5, 1}, (1.5*2 + 2*12) / 3.5},
		{"weak rules count", outputOf(apart, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{1e-200, 3e-200}, 9.5},
		{"nothing fires", outputOf(apart, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{0, 0}, math.NaN()},
		{"bisector in a gap", outputOf(apart, fuzzy.Min, fuzzy.Max, fuzzy.Bisector), []float64{0.3, 0.3}, 7},
		{"bisector in a valley", outputOf([]fuzzy.Shape{shape("gaussian", 7, 0.5), shape("gaussian", 20, 0.5)}, fuzzy.Min, fuzzy.Max, fuzzy.Bisector), []float64{0.3, 0.3}, 13.5},
		{"bisector between curves", outputOf([]fuzzy.Shape{shape("cosine", 7, 3), shape("cosine", 20, 6)}, fuzzy.Product, fuzzy.Max, fuzzy.Bisector), []float64{0.6, 0.3}, 12.75},
		{"every plateau", outputOf([]fuzzy.Shape{shape("rectangle", 0, 1), shape("rectangle", 4, 7)}, fuzzy.Min, fuzzy.Max, fuzzy.MeanOfMaxima), []float64{0.2, 0.2}, (0.5 + 3*5.5) / 4},
		{"the first plateau", outputOf([]fuzzy.Shape{shape("rectangle", 0, 1), shape("rectangle", 4, 7)}, fuzzy.Min, fuzzy.Max, fuzzy.MeanOfFirstMaxima), []float64{0.2, 0.2}, 0.5},
		{"the first point", outputOf([]fuzzy.Shape{shape("singleton", 1), shape("singleton", 4)}, fuzzy.Min, fuzzy.Max, fuzzy.MeanOfFirstMaxima), []float64{0.2, 0.2}, 1},
		{"weak plateau", outputOf(apart, fuzzy.Min, fuzzy.Max, fuzzy.SmallestOfMaxima), []float64{1e-13, 2e-13}, 10},
		{"a tie clips a peak", outputOf(apart, fuzzy.Min, fuzzy.Max, fuzzy.MeanOfMaxima), []float64{1, 1 - 1e-15}, 7},
		{"cut at the range", outputOf([]fuzzy.Shape{shape("triangle", -3, 0, 3)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{1}, 1},
		{"singletons", outputOf([]fuzzy.Shape{shape("singleton", 2), shape("singleton", 6)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{0.1, 0.3}, 5},
		{"singletons at one place", outputOf([]fuzzy.Shape{shape("singleton", 2), shape("triangle", 6, 6, 6), shape("singleton", 6)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{0.3, 0.3, 0.2}, 4},
		{"area outweighs a singleton", outputOf([]fuzzy.Shape{shape("singleton", 20), apart[0]}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{1, 0.1}, 2},
		{"a singleton alone", outputOf([]fuzzy.Shape{shape("singleton", 20), apart[0]}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{1, 0}, 20},
		{"edges that touch", outputOf([]fuzzy.Shape{shape("rectangle", 0, 3), shape("rectangle", 3, 9)}, fuzzy.Min, fuzzy.Sum, fuzzy.MeanOfMaxima), []float64{0.5, 0.5}, 3},
		{"drastic leaves peaks", outputOf([]fuzzy.Shape{shape("gaussian", 4, 1), shape("gaussian", 20, 2)}, fuzzy.Drastic, fuzzy.Max, fuzzy.Centroid), []float64{0.6, 0.2}, 8},
		{"a singleton at the end", outputOf([]fuzzy.Shape{shape("singleton", 30)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid), []float64{0.7}, 30},
		{"a sum that only reaches 1", outputOf([]fuzzy.Shape{fuzzy.Complement(shape("gaussian", 28, 0.2))}, fuzzy.Product, fuzzy.BoundedSum, fuzzy.Centroid),
			[]float64{1}, (450 - 28*0.2*math.Sqrt(2*math.Pi)) / (30 - 0.2*math.Sqrt(2*math.Pi))},
		{"a formula", outputOf([]fuzzy.Shape{fuzzy.Formula(func(x float64) float64 { return x * x / 900 }, 0, 30)}, fuzzy.Product, fuzzy.Max, fuzzy.Centroid), []float64{0.5}, 22.5},
	}
	for _, test := range tests {
		o := test.output
		got, once := New(o).Value(test.strengths, &Scratch{}), Once(o, test.strengths)
		if !near(got, test.want, 1e-5) || !near(once, test.want, 1e-5) || got > o.High {
			t.Errorf("%s: got %v, and %v without tables; want %v", test.name, got, once, test.want)
		}
	}
}

// A slope is no part of a maximum, though it be flat to the last digit, and a tail
// that cannot break a tie does not tilt a plateau.
func TestMaximaAreTheSameUnderEveryAggregation(t *testing.T) {
	tests := []struct {
		name      string
		shapes    []fuzzy.Shape
		strengths []float64
		som, lom  float64
	}{
		{"the top of a bell", []fuzzy.Shape{shape("bell", 5, 2, 5)}, []float64{0.8}, 5, 5},
		{"the far side of a dip", []fuzzy.Shape{fuzzy.Complement(shape("gaussian", 20, 0.48))}, []float64{0.8}, 0, 30},
		{"a dip near the end", []fuzzy.Shape{fuzzy.Complement(shape("gaussian", 28, 0.48))}, []float64{1}, 0, 0},
		{"a steep sigmoid", []fuzzy.Shape{shape("sigmoid", 5, 20)}, []float64{1}, 30, 30},
		{"a plateau by a tail", []fuzzy.Shape{shape("trapezoid", 1, 2, 6, 7), shape("gaussian", 25, 2)}, []float64{0.5, 0.25}, 2, 6},
		{"two peaks that tie", []fuzzy.Shape{shape("cosine", 5, 4), shape("cosine", 20, 6)}, []float64{0.5, 0.5 + 1e-11}, 5, 20},
	}
	for _, test := range tests {
		for _, aggregation := range append(slices.Clone(fuzzy.SNorms), fuzzy.Sum) {
			if aggregation == fuzzy.DrasticSum && len(test.shapes) > 1 {
				continue // the faintest overlap is 1
			}
			for _, w := range []float64{1, 1e-40, 1e-300} {
				strengths := slices.Clone(test.strengths)
				for i := range strengths {
					strengths[i] *= w
				}
				som := Once(outputOf(test.shapes, fuzzy.Product, aggregation, fuzzy.SmallestOfMaxima), strengths)
				lom := Once(outputOf(test.shapes, fuzzy.Product, aggregation, fuzzy.LargestOfMaxima), strengths)
				if som != test.som || lom != test.lom {
					t.Errorf("%s under %v at %v: got %v and %v, want %v and %v", test.name, aggregation, w, som, lom, test.som, test.lom)
				}
			}
		}
	}
}

// A conclusion of 1 makes any s-norm 1, and these sums are below 1 everywhere else.
func TestFullPeakIsTheMaximumBesideAnySlope(t *testing.T) {
	shapes := []fuzzy.Shape{shape("bell", 6.752, 3.717, 2.464), shape("pi_shape", 6.432, 10.069, 11.281, 13.706)}
	for _, aggregation := range []fuzzy.SNorm{fuzzy.ProbabilisticSum, fuzzy.EinsteinSum, fuzzy.HamacherSum} {
		for _, method := range []fuzzy.Method{fuzzy.SmallestOfMaxima, fuzzy.LargestOfMaxima} {
			if got := Once(outputOf(shapes, fuzzy.Hamacher, aggregation, method), []float64{1, 0.517}); !near(got, 6.752, 1e-6) {
				t.Errorf("%v under %v: got %v, want 6.752", method, aggregation, got)
			}
		}
	}
}

func TestDipBetweenFullPeaksIsNoPlateau(t *testing.T) {
	for _, aggregation := range []fuzzy.SNorm{fuzzy.ProbabilisticSum, fuzzy.EinsteinSum, fuzzy.HamacherSum} {
		for second := 4.1; second < 6; second += 0.1 {
			o := outputOf([]fuzzy.Shape{shape("gaussian", 4, 2.6), shape("gaussian", second, 0.5)}, fuzzy.Product, aggregation, fuzzy.MeanOfFirstMaxima)
			if got := New(o).Value([]float64{1, 1}, &Scratch{}); !near(got, 4, 1e-5) {
				t.Errorf("%v, with the second peak at %v: got %v, want 4", aggregation, second, got)
			}
		}
	}
}

// A sum that only just passes 1 does so between two nodes. Its top is found here by brute force.
func TestNarrowSaturationIsFound(t *testing.T) {
	gaussian := func(x, centre, width float64) float64 {
		return math.Exp(-(x - centre) * (x - centre) / (2 * width * width))
	}
	for second := 11.0; second < 14; second += 0.25 {
		want, top := 0.0, 0.0
		for x := 10.0; x < second; x += 1e-4 {
			if sum := gaussian(x, 10, 2) + 0.9*gaussian(x, second, 2.4); sum > top {
				want, top = x, sum
			}
		}
		o := outputOf([]fuzzy.Shape{shape("gaussian", 10, 2), shape("gaussian", second, 2.4)}, fuzzy.Product, fuzzy.NilpotentMax, fuzzy.MeanOfMaxima)
		w := (1 + 1e-7) / top
		if got := Once(o, []float64{w, 0.9 * w}); !near(got, want, 1e-4) {
			t.Errorf("with the second peak at %v: got %v, want %v", second, got, want)
		}
	}
}

func TestSorterAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s sorter
	for n := range 400 {
		got := make([]float64, n)
		for i := range got { // in clusters within clusters, with ties
			got[i] = math.Ldexp(float64(random.IntN(9)-4)+math.Ldexp(random.Float64(), -random.IntN(80)), random.IntN(1+n%3)*900-1000)
		}
		want := slices.Sorted(slices.Values(got))
		if s.sort(got); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestFadingTailLeavesAPlateau(t *testing.T) {
	o := outputOf([]fuzzy.Shape{shape("rectangle", 10, 30), shape("gaussian", 4.5, 1)}, fuzzy.Min, fuzzy.ProbabilisticSum, fuzzy.LargestOfMaxima)
	if got := Once(o, []float64{0.9999, 0.5}); got != 30 { // the tail adds 3e-11 at 10
		t.Errorf("got %v, want 30", got)
	}
}

// Under nilpotent implication a weak rule adds a narrow box on top of the others.
func TestTheNarrowestBoxIsTheMaximum(t *testing.T) {
	o := outputOf([]fuzzy.Shape{shape("gaussian", 14.3, 2)}, fuzzy.Nilpotent, fuzzy.Sum, fuzzy.LargestOfMaxima)
	o.Slots = slices.Repeat(o.Slots, 3)
	for w := 1e-8; w < 1e-3; w *= 1.1 {
		want := 14.3 + 2*math.Sqrt(-2*math.Log1p(-w))
		if got := Once(o, []float64{0.3, 3 * w, w}); !near(got, want, 1e-8) {
			t.Errorf("strength %v: got %v, want %v", w, got, want)
		}
	}
}

func TestValueOnSamples(t *testing.T) {
	for seed := range seeds(300) {
		m := reference.Random(seed, 7)
		o, strengths := outputFor(t, m)
		shrinks := slices.ContainsFunc(o.Slots, func(s fuzzy.Slot) bool { return s.Implication.HasZeroDivisors() })
		if !m.IsStraight() && (shrinks || o.Aggregation == fuzzy.DrasticSum) {
			continue // to a tool that samples, a curve that has rounded to 1 or to 0 is just that
		}
		o.Samples = midpoints(o.Low, o.High, 12)
		slices.Reverse(o.Samples)
		want := fuzzy.DefuzzifyPoints(o.Method, o.Samples, m.Grades(o.Samples))
		got, once := New(o).Value(strengths, &Scratch{}), Once(o, strengths)
		if !near(got, want, m.Tolerance()) || !near(once, want, m.Tolerance()) {
			t.Errorf("seed %d: got %v, and %v without tables; want %v for %v", seed, got, once, want, m)
		}
	}
}

func TestWildFormulasEnd(t *testing.T) {
	for name, f := range map[string]func(float64) float64{
		"undefined in part": func(x float64) float64 { return math.Sqrt(x-5) / 3 },
		"noisy foot":        func(x float64) float64 { return 1 - 1/(1+math.Exp(-8*(x-2))) },
		"saw":               func(x float64) float64 { return math.Mod(x*30, 1) },
		"fast wave":         func(x float64) float64 { return 0.5 + 0.5*math.Sin(1/(x-5.00001)) },
	} {
		o := outputOf([]fuzzy.Shape{fuzzy.Formula(f, 0, 10), shape("triangle", 1, 2, 3)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid)
		o.High = 10
		if got := New(o).Value([]float64{0, 1}, &Scratch{}); !near(got, 2, 1e-5) {
			t.Errorf("%s: got %v for the other term, want 2", name, got)
		}
		if got := Once(o, []float64{1e-14, 0}); got < 0 || got > 10 || math.IsNaN(got) != (name == "undefined in part") {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestValueSpreadsNaN(t *testing.T) {
	for seed := range 200 {
		o, strengths := outputFor(t, reference.Random(seed, 7))
		strengths[seed%len(strengths)] = math.Copysign(math.NaN(), float64(seed%2)-0.5)
		if got := New(o).Value(strengths, &Scratch{}); !math.IsNaN(got) {
			t.Errorf("seed %d: got %v", seed, got)
		}
	}
}

func TestValueDoesNotAllocate(t *testing.T) {
	for seed := range 200 {
		o, strengths := outputFor(t, reference.Random(seed, 7))
		d, r, s := New(o), NewTypeReducer(o, o), &Scratch{}
		// The count is of the whole process, so one run can catch the runtime's own allocations.
		if n := testing.AllocsPerRun(3, func() { d.Value(strengths, s) }); n != 0 {
			t.Errorf("seed %d: %v allocations", seed, n)
		}
		if n := testing.AllocsPerRun(3, func() { r.Centroid(strengths, strengths, s) }); n != 0 {
			t.Errorf("seed %d: %v allocations in type reduction", seed, n)
		}
	}
}

func TestDefuzzifierIsShared(t *testing.T) {
	for seed := range 20 {
		o, strengths := outputFor(t, reference.Random(seed, 7))
		d, want := New(o), New(o).Value(strengths, &Scratch{})
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if got := d.Value(strengths, &Scratch{}); !near(got, want, 0) {
					t.Errorf("seed %d: got %v, want %v", seed, got, want)
				}
			})
		}
		group.Wait()
	}
}

func TestTypeReducerByHand(t *testing.T) {
	// With degrees between ¼ and 1 on 0..3, the left centroid c solves
	// c²/2 = ¼·(3-c)²/2, so c = 1.
	box := outputOf([]fuzzy.Shape{shape("rectangle", 0, 3)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid)
	left, right := NewTypeReducer(box, box).Centroid([]float64{0.25}, []float64{1}, &Scratch{})
	if !near(left, 1, 1e-12) || !near(right, 2, 1e-12) {
		t.Errorf("box: got %v..%v, want 1..2", left, right)
	}
	points := outputOf([]fuzzy.Shape{shape("singleton", 0), shape("singleton", 6)}, fuzzy.Min, fuzzy.Max, fuzzy.Centroid)
	left, right = NewTypeReducer(points, points).Centroid([]float64{0.5, 0.5}, []float64{1, 1}, &Scratch{})
	if !near(left, 2, 1e-12) || !near(right, 4, 1e-12) {
		t.Errorf("singletons: got %v..%v, want 2..4", left, right)
	}
}

// The lower set is far fainter than either upper conclusion, so a sliver at the outer foot of either can outweigh it.
func TestTypeReducerPassesTheFootOfAStrongRule(t *testing.T) {
	for _, shapes := range [][]fuzzy.Shape{
		{shape("triangle", 0, 1, 2), shape("triangle", 7, 8, 9)},
		{shape("rectangle", 0, 2), shape("rectangle", 7, 9)},
		{shape("cosine", 1, 2), shape("cosine", 8, 2)},
	} {
		for _, implication := range []fuzzy.TNorm{fuzzy.Min, fuzzy.Product} {
			o := outputOf(shapes, implication, fuzzy.Max, fuzzy.Centroid)
			for _, upper := range [][]float64{{1, 1e-50}, {1e-50, 1}, {0.5, 1e-20}} {
				left, right := NewTypeReducer(o, o).Centroid([]float64{1e-120, 1e-120}, upper, &Scratch{})
				if !near(left, 0, 1e-6) || !near(right, 9, 1e-6) {
					t.Errorf("%v under %v at %v: got %v..%v, want 0..9", shapes, implication, upper, left, right)
				}
			}
		}
	}
}

func TestEnvelopesDoNotAllocate(t *testing.T) {
	for seed := range 32 {
		implication := []string{"hamacher", "einstein", "lukasiewicz", "product"}[seed/2%4]
		m, _ := withOperators(seed, 9, implication, []string{"max", "nilpotent_max"}[seed/8%2], []string{"centroid", "bisector"}[seed/16])
		o, strengths := outputFor(t, m)
		for i := range strengths {
			strengths[i] = 0.1 + 0.09*float64((seed+3*i)%10)
		}
		d, s := New(o), &Scratch{}
		if n := testing.AllocsPerRun(3, func() { d.Value(strengths, s) }); n != 0 {
			t.Errorf("seed %d: %v allocations", seed, n)
		}
	}
}

// The first term is 0 at 0.523, and within 1e-9 of 1 from 2.38 on. The second adds up to 1 with it from 4.7 on.
func TestTheFootOfACurveThatRoundsToOneIsNoMaximum(t *testing.T) {
	shapes := []fuzzy.Shape{fuzzy.Complement(shape("gaussian", 0.523, 0.289)), shape("gaussian", 7.486, 0.191)}
	for _, sum := range []fuzzy.SNorm{fuzzy.NilpotentMax, fuzzy.BoundedSum} {
		o := outputOf(shapes, fuzzy.Min, sum, fuzzy.SmallestOfMaxima)
		o.Low, o.High = 0, 10
		if got := Once(o, []float64{1, 1}); got < 2.38 || got > 7.486 {
			t.Errorf("%v: got %v, where the aggregate is not 1", sum, got)
		}
	}
}

// The dip's conclusion jumps to w where its degree is 1 - w, so the sum is 1 except within a radius of the centre.
// A slightly weaker rule jumps just beside it, and so far from 0 the sliver between them is too narrow to divide.
func TestABoundedSumIsCutOffInASliver(t *testing.T) {
	const low, centre, width = 1e6, 0.2, 0.027
	o := outputOf([]fuzzy.Shape{fuzzy.Complement(shape("bell", low+centre, width, 1)), shape("rectangle", low, low+1)}, fuzzy.Nilpotent, fuzzy.BoundedSum, fuzzy.MeanOfMaxima)
	o.Low, o.High, o.Slots = low, low+1, append(o.Slots, o.Slots[0])
	d := New(o)
	for w := 0.15; w < 0.45; w += 0.0001 {
		radius := width * math.Sqrt((1-w)/w)
		if got, want := d.Value([]float64{w, 0.9, w - 1e-7}, &Scratch{})-low, (0.5-2*radius*centre)/(1-2*radius); math.Abs(got-want) > 1e-6 {
			t.Fatalf("at strength %v: got %v, want %v", w, got, want)
		}
	}
}

// Two rules clip a falling side at nearly equal strengths, under a gentler rising side. The sum rises until the stronger
// rule's clip ends, at 4 - 2w, and falls from there, though the two ends of the clips tie.
func TestASliverOfASlopeIsNoPlateau(t *testing.T) {
	for _, method := range []fuzzy.Method{fuzzy.SmallestOfMaxima, fuzzy.MeanOfMaxima, fuzzy.LargestOfMaxima} {
		o := outputOf([]fuzzy.Shape{shape("triangle", 0, 2, 4), shape("triangle", 0, 10, 20)}, fuzzy.Min, fuzzy.Sum, method)
		o.Low, o.High, o.Slots = 0, 10, append(o.Slots, o.Slots[0])
		const w = 0.75
		for _, gap := range []float64{1e-9, 1e-10, 1e-11} {
			if got := New(o).Value([]float64{w, 1, w - gap}, &Scratch{}); math.Abs(got-(4-2*w)) > 1e-12 {
				t.Errorf("%v, %v apart: got %v, want %v", method, gap, got, 4-2*w)
			}
		}
	}
}

// The sides of two full rules cancel from 2 to 4. The foot of a faint third rule is steep, but does not divide that plateau.
func TestTheFootOfAFaintRuleLeavesAPlateauWhole(t *testing.T) {
	shapes := []fuzzy.Shape{shape("triangle", 0, 2, 4), shape("triangle", 2, 4, 6), shape("triangle", 2.5, 3, 7)}
	o := outputOf(shapes, fuzzy.Min, fuzzy.Sum, fuzzy.MeanOfFirstMaxima)
	o.Low, o.High = 0, 10
	for _, faint := range []float64{1e-10, 1e-12, 1e-14} {
		if got := New(o).Value([]float64{1, 1, faint}, &Scratch{}); math.Abs(got-3) > 1e-12 {
			t.Errorf("beside %v: got %v, want 3", faint, got)
		}
	}
}

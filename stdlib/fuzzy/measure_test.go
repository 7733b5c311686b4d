package fuzzy

import (
	"math"
	"slices"
	"testing"
)

func TestSupMin(t *testing.T) {
	tests := []struct {
		a, b Shape
		want float64
	}{
		{Triangle{0, 2, 4}, Triangle{3, 5, 7}, 0.25},
		{Rectangle{0, 3}, Rectangle{3, 5}, 1},
		{Rectangle{0, 3}, Complement(Rectangle{0, 3}), 0},
		{Singleton{3}, Gaussian{4, 1}, math.Exp(-0.5)},
		{Gaussian{2, 1}, Gaussian{8, 2}, math.Exp(-2)},
	}
	for _, test := range tests {
		for _, extent := range []float64{10, 1e15} {
			if got := SupMin(test.a, test.b, -extent, extent); !near(got, test.want, 1e-14) {
				t.Errorf("SupMin(%v, %v) within %v = %v, want %v", test.a, test.b, extent, got, test.want)
			}
		}
	}
}

func TestCut(t *testing.T) {
	s := Union(Max, Triangle{0, 2, 4}, Union(Max, Singleton{5}, Rectangle{6, 20}))
	if got, want := Cut(s, 0.5, 0, 10), [][2]float64{{1, 3}, {5, 5}, {6, 10}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	reach := math.Sqrt(-2 * math.Log(1e-18))
	if got := Cut(Gaussian{3, 1}, 1e-18, -1e15, 1e15); !near(got[0][0], 3-reach, 1e-12) || !near(got[0][1], 3+reach, 1e-12) {
		t.Errorf("got %v, want 3 ± %v", got, reach)
	}
	if got := Cut(Triangle{1, 2, 3}, 1e-18, -1e15, 1e15); !slices.Equal(got, [][2]float64{{1, 3}}) {
		t.Errorf("got %v, want 1..3", got)
	}
}

// The degree at a jump belongs to one side, and must not stand for the other.
func TestCutOfACurveThatStartsAtAJump(t *testing.T) {
	bell, reach := Gaussian{5, 1}, math.Sqrt(2*math.Ln2)
	for _, test := range []struct {
		shape Shape
		want  [][2]float64
	}{
		{Intersect(Product, Complement(Rectangle{0, 5.5}), bell), [][2]float64{{5.5, 5 + reach}}},
		{Union(Max, Rectangle{1, 2}, bell), [][2]float64{{1, 2}, {5 - reach, 5 + reach}}},
	} {
		got := Cut(test.shape, 0.5, 0, 10)
		if !slices.EqualFunc(got, test.want, func(a, b [2]float64) bool { return near(a[0], b[0], 1e-12) && near(a[1], b[1], 1e-12) }) {
			t.Errorf("got %v, want %v", got, test.want)
		}
	}
}

func TestInverse(t *testing.T) {
	for _, s := range []Shape{
		Ramp{8, 2}, Sigmoid{5, -0.1}, SShape{2, 8}, ZShape{2, 8}, Concave{6, 8}, Concave{8, 6}, Scale(Ramp{1, 4}, 0.95),
		Triangle{2, 10, 10}, Gaussian{0, 2}, Hedged(Very, Ramp{9, 1}), Formula(func(x float64) float64 { return x * x / 100 }, 0, 10),
	} {
		inverse, err := ExtendedInverse(s, 0, 10)
		if err != nil {
			t.Errorf("%T%v: %v", s, s, err)
			continue
		}
		for _, degree := range []float64{0.01, 0.3, 0.9} {
			if got := s.At(inverse(degree)); !near(got, degree, 1e-12) {
				t.Errorf("%T%v has %v at the inverse of %v", s, s, got, degree)
			}
			if within, _ := Inverse(s, 0, 10); within(degree) != min(max(inverse(degree), 0), 10) {
				t.Errorf("%T%v has the degree %v at %v, not at the nearest point of 0..10", s, s, degree, within(degree))
			}
		}
	}
	for _, s := range []Shape{Triangle{1, 2, 3}, Constant(0.5), Singleton{4}} {
		if _, err := Inverse(s, 0, 10); err == nil {
			t.Errorf("%T%v was inverted", s, s)
		}
	}
}

func TestFuzziness(t *testing.T) {
	if got := Fuzziness([]float64{0, 0.5, 1, 0.5}); !near(got, 0.5, 1e-15) {
		t.Errorf("got %v, want 0.5", got)
	}
	// Binary entropy integrates to 1/(2 ln 2) over 0..1.
	if got, want := FuzzinessOf(Triangle{0, 1, 5}, 0, 10), 0.25/math.Ln2; !near(got, want, 1e-10) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOutline(t *testing.T) {
	want := [][2]float64{{0, 0}, {2, 0}, {2, 1}, {4, 1}, {6, 0}, {10, 0}}
	if got := Outline(Trapezoid{2, 2, 4, 6}, 0, 10); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, k := range Kinds {
		s, _ := k.New(k.Example...)
		for _, extent := range []float64{10, 1e15} {
			var line Points
			for _, vertex := range Outline(s, -extent, extent) {
				line.X, line.Y = append(line.X, vertex[0]), append(line.Y, vertex[1])
			}
			for _, x := range midpoints(0, 10, 500) {
				if !near(line.At(x), s.At(x), 1.1e-3) || len(line.X) > 300 {
					t.Fatalf("%s within %v: %d vertices give %v at %v, want %v", k.Name, extent, len(line.X), line.At(x), x, s.At(x))
				}
			}
		}
	}
}

func TestDefuzzifyPoints(t *testing.T) {
	xs, grades := []float64{9, 1, 2, 5}, []float64{0.5, 0.5, 0.25, 0.25}
	for i, want := range []float64{4.5, 3.5, 5, 1, 9, 1} {
		if got := DefuzzifyPoints(Methods[i], xs, grades); !near(got, want, 1e-15) {
			t.Errorf("%v = %v, want %v", Methods[i], got, want)
		}
		if got := DefuzzifyPoints(Methods[i], xs, make([]float64, 4)); !math.IsNaN(got) {
			t.Errorf("%v of the empty set = %v", Methods[i], got)
		}
	}
}

func TestDefuzzifyOnAWideRange(t *testing.T) {
	for _, method := range Methods {
		for _, s := range []Shape{Gaussian{3, 2}, Triangle{1, 3, 5}, Bell{3, 1, 2}, Intersect(Product, Gaussian{1, 1}, Gaussian{5, 1})} {
			if got := Defuzzify(method, s, -1e15, 1e15); !near(got, 3, 1e-6) {
				t.Errorf("%v of %T%v = %v, want 3", method, s, s, got)
			}
		}
	}
}

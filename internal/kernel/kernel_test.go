package kernel

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
)

// path is one implementation of the kernels. Choosing it affects the whole package.
type path struct {
	name   string
	choose func()
}

func eachPath(t *testing.T, test func(t *testing.T)) {
	for _, p := range paths {
		p.choose()
		t.Run(p.name, test)
	}
}

var (
	inf, nan = math.Inf(1), math.NaN()
	specials = []float64{0, math.Copysign(0, -1), 1, -1, 2, inf, -inf, nan, 5e-324, 1e-310, math.MaxFloat64, 709.7, -745}
)

// mappings lists the kernels that write a column, with the distance in units in
// the last place that is allowed between a kernel and its twin.
var mappings = []struct {
	name string
	ulps float64
	run  func(dst, x, y []float64)
}{
	{"Add", 0, Add}, {"Sub", 0, Sub}, {"Mul", 0, Mul}, {"Div", 0, Div}, {"Min", 0, Min}, {"Max", 0, Max}, {"MulAdd", 0, MulAdd},
	{"AddInverse", 0, func(dst, x, _ []float64) { AddInverse(dst, x, 3, 0.3) }},
	{"AddScaled", 0, func(dst, x, _ []float64) { AddScaled(dst, x, 0.3) }},
	{"Affine", 0, func(dst, x, _ []float64) { Affine(dst, x, -1.7, 0.1) }},
	{"Combine", 0, func(dst, x, y []float64) { Combine(dst, [][]float64{x, y, x}, []float64{0.3, -2, 1e3}) }},
	{"CubicAbove", 0, func(dst, x, _ []float64) { CubicAbove(dst, x, 1, 0.7, 0.3, -2, 1.1, 5) }},
	{"Abs", 0, func(dst, x, _ []float64) { Abs(dst, x) }},
	{"Finite", 0, func(dst, x, _ []float64) { Finite(dst, x) }},
	{"Choose", 0, func(dst, x, y []float64) { Choose(dst, x, y, dst) }},
	{"Exp", 2, func(dst, x, _ []float64) { Exp(dst, x) }},
	{"Log", 2, func(dst, x, _ []float64) { Log(dst, x) }},
}

func randomColumn(r *rand.Rand, n int, specialShare float64) []float64 {
	column := make([]float64, n)
	for i := range column {
		column[i] = 4 * r.NormFloat64()
		if r.Float64() < specialShare {
			column[i] = specials[r.IntN(len(specials))]
		}
	}
	return column
}

// ulpsApart counts the float64 values from a to b. Two NaNs are no distance apart.
func ulpsApart(a, b float64) float64 {
	switch {
	case math.IsNaN(a) && math.IsNaN(b):
		return 0
	case math.IsNaN(a) || math.IsNaN(b) || math.Signbit(a) != math.Signbit(b):
		return inf
	}
	return math.Abs(float64(int64(math.Float64bits(a)) - int64(math.Float64bits(b))))
}

func TestMappingsMatchTheirTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	const margin = 9 // elements on each side of dst, which must not change
	for _, m := range mappings {
		for trial := range 400 {
			n, inPlace := trial%70, trial%3 == 0
			x, y, before := randomColumn(r, n, 0.3), randomColumn(r, n, 0.3), randomColumn(r, n+2*margin, 0.1)
			var want []float64
			for _, p := range paths {
				p.choose()
				got := slices.Clone(before)
				if dst := got[margin : margin+n]; inPlace {
					m.run(dst, dst, y)
				} else {
					m.run(dst, x, y)
				}
				if want == nil {
					want = got
				}
				for i := range got {
					outside := i < margin || i >= margin+n
					if ulpsApart(got[i], want[i]) > m.ulps || outside && ulpsApart(got[i], before[i]) > 0 {
						t.Fatalf("%s on %s, element %d of %d: got %v, want %v", m.name, p.name, i-margin, n, got[i], want[i])
					}
				}
			}
		}
	}
}

func TestDotOfWholeNumbers(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		var x, y []float64
		for n := 0.0; n < 100; n++ {
			if got, want := Dot(x, y), n*(n+1)*(n+2)/3; got != want { // the sum of k(k+1)
				t.Errorf("%v elements: got %v, want %v", n, got, want)
			}
			x, y = append(x, n+1), append(y, n+2)
		}
	})
}

func TestShortColumnPanics(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		for _, m := range mappings {
			func() {
				defer func() {
					if recover() == nil {
						t.Errorf("%s read past the end of a column", m.name)
					}
				}()
				m.run(make([]float64, 9), make([]float64, 8, 16), make([]float64, 9))
			}()
		}
	})
}

// exactExp sums the series of e^(x/2^16) in 200 bits, and squares it 16 times.
func exactExp(x float64) *big.Float {
	const halvings = 16
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }
	sum, term, r := number(1), number(1), number(math.Ldexp(x, -halvings))
	for n := 1; n < 20; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, r), number(float64(n))))
	}
	for range halvings {
		sum.Mul(sum, sum)
	}
	return sum
}

func TestExpAndLogAreAccurate(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	x := []float64{0, 1e-300, -1e-17, 709.78, 709.79, 710, 5000, -708.4, -745.13, -745.14, -746, -5000}
	for range 1500 {
		x = append(x, r.NormFloat64(), 1460*r.Float64()-748, -708-38*r.Float64(), 709+r.Float64())
	}
	var wantExp, positive, wantLog []float64
	for _, value := range x {
		exact := exactExp(value)
		rounded, _ := exact.Float64()
		wantExp = append(wantExp, rounded)
		if rounded > 0x1p-1050 && rounded < inf && math.Abs(value) > 1e-3 {
			// ln(rounded) is value + ln(1 + excess), and the excess is tiny.
			ratio := exact.Quo(big.NewFloat(rounded), exact)
			excess, _ := ratio.Sub(ratio, big.NewFloat(1)).Float64()
			positive, wantLog = append(positive, rounded), append(wantLog, value+math.Log1p(excess))
		}
	}
	positive = append(positive, 1, 5e-324, 0, -1, inf, nan)
	wantLog = append(wantLog, 0, -1074*math.Ln2, -inf, nan, inf, nan)

	eachPath(t, func(t *testing.T) {
		check := func(name string, kernel func(dst, x []float64), x, want []float64) {
			allowed := 1.0
			if !vectorized {
				allowed = 2 // package math promises no more
			}
			got := make([]float64, len(x))
			kernel(got, x)
			for i := range got {
				if ulpsApart(got[i], want[i]) > allowed {
					t.Errorf("%s(%v) = %v, want %v", name, x[i], got[i], want[i])
					return
				}
			}
		}
		check("Exp", Exp, x, wantExp)
		check("Log", Log, positive, wantLog)
	})
}

func TestSummations(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(3, 3))
		for n := range 150 {
			x := randomColumn(r, n+8, 0)[:n]
			if !Within(x, -100, 100) {
				t.Errorf("%v is not within -100..100", x)
			}
			for i := range x {
				spoiled := slices.Clone(x)
				if spoiled[i] = []float64{nan, 101, -inf}[i%3]; Within(spoiled, -100, 100) {
					t.Errorf("Within missed %v at %d of %d", spoiled[i], i, n)
				}
			}
			x = randomColumn(r, n, 0.5)
			if got, want := CountWithin(x, -1, 2), int(countWithinPlain(x, -1, 2)); got != want {
				t.Errorf("CountWithin(%v) = %d, want %d", x, got, want)
			}
		}
	})
}

func TestAndNot(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(6, 6))
		for n := range 40 {
			var got, x, want []uint64
			for i := range n {
				got, x = append(got, r.Uint64()), append(x, r.Uint64())
				want = append(want, got[i]&^x[i])
			}
			if AndNot(got, x); !slices.Equal(got, want) {
				t.Errorf("got %x, want %x", got, want)
			}
		}
	})
}

func TestSumSupersets(t *testing.T) {
	eachPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(4, 4))
		for n := range 10 {
			v, want := make([]float64, 1<<n), make([]float64, 1<<n)
			for superset := range v {
				v[superset] = float64(r.IntN(1000))
				for set := range want {
					if set&superset == set {
						want[set] += v[superset]
					}
				}
			}
			got := slices.Clone(v)
			if SumSupersets(got, 1); !slices.Equal(got, want) {
				t.Fatalf("sums of %v = %v, want %v", v, got, want)
			}
			if SumSupersets(got, -1); !slices.Equal(got, v) {
				t.Fatalf("undone = %v, want %v", got, v)
			}
		}
	})
}

func BenchmarkKernels(b *testing.B) {
	r := rand.New(rand.NewPCG(5, 5))
	dst, x, y := make([]float64, 256), randomColumn(r, 256, 0), randomColumn(r, 256, 0)
	measure := func(name string, n int, run func()) {
		for _, p := range paths {
			b.Run(fmt.Sprintf("%s/%d/%s", name, n, p.name), func(b *testing.B) {
				p.choose()
				for b.Loop() {
					run()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/element")
			})
		}
	}
	for _, m := range mappings {
		measure(m.name, len(dst), func() { m.run(dst, x, y) })
	}
	measure("Within", len(x), func() { Within(x, -100, 100) })
	for _, n := range []int{3, 7, 256} {
		measure("ShortExp", n, func() { Exp(dst[:n], x) })
	}
	zeros := make([]float64, 1024)
	measure("SumSupersets", len(zeros), func() { SumSupersets(zeros, 1) })
}

// The generator would hand out these registers if it ran short, and only AVX-512 has them.
func TestNarrowCodeKeepsToTheRegistersOfAVX2(t *testing.T) {
	for _, name := range []string{"vector_amd64.s", "degree/vector_amd64.s"} {
		assembly, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if register := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).Find(assembly); register != nil {
			t.Errorf("%s uses %s", name, register)
		}
	}
}

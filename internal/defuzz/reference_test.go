package defuzz

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/fzl-lang/fzl/internal/defuzz/reference"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

var (
	effort    = flag.Int("effort", 1, "multiplies the number of random cases")
	firstSeed = flag.Int("seed", 0, "of the first random case")
)

// seeds yields those of so many random cases, or more with -effort.
func seeds(count int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < max(count**effort, 1) && yield(*firstSeed+i); i++ {
		}
	}
}

func named[T fmt.Stringer](all []T, name string) T {
	return all[slices.IndexFunc(all, func(x T) bool { return x.String() == name })]
}

// outputFor translates a model of the reference.
func outputFor(t testing.TB, m reference.Model) (o fuzzy.Output, strengths []float64) {
	o = fuzzy.Output{Low: m.Low, High: m.High, Method: named(fuzzy.Methods, m.Method)}
	o.Aggregation = named(append(slices.Clone(fuzzy.SNorms), fuzzy.Sum), m.Aggregation)
	for _, term := range m.Terms {
		shape, err := fuzzy.New(term.Kind, term.Params...)
		if err != nil {
			t.Fatal(err)
		}
		shape = fuzzy.Scale(shape, term.Height)
		for _, hedge := range term.Hedges {
			if hedge == "not" {
				shape = fuzzy.Complement(shape)
			} else {
				shape = fuzzy.Hedged(named(fuzzy.Hedges, hedge), shape)
			}
		}
		o.Shapes = append(o.Shapes, shape)
	}
	for _, r := range m.Rules {
		slot := fuzzy.Slot{Shape: r.Term, Implication: named(fuzzy.TNorms, r.Implication)}
		if i := slices.Index(o.Slots, slot); i >= 0 && o.Aggregation == fuzzy.Max { // as a compiled model has it
			strengths[i] = max(strengths[i], r.Strength)
		} else {
			o.Slots, strengths = append(o.Slots, slot), append(strengths, r.Strength)
		}
	}
	return o, strengths
}

// miss returns how far x is from an answer, as a share of the range.
func miss(m reference.Model, want reference.Answer, x float64) float64 {
	return max(want.Least-x, x-want.Most) / (m.High - m.Low)
}

// checkModel holds both ways to the reference, and reports whether that left them no choice.
func checkModel(t *testing.T, name string, m reference.Model) (sharp bool) {
	want, ok := m.Answer()
	if !ok {
		return false
	}
	o, strengths := outputFor(t, m)
	for way, got := range map[string]float64{"tables": New(o).Value(strengths, &Scratch{}), "no tables": Once(o, strengths)} {
		if !m.Accepts(want, got) {
			t.Errorf("%s, with %s: off by %.2g of the range: got %v, want %v for %v", name, way, miss(m, want, got), got, want, m)
			break
		}
	}
	return want.Most-want.Least <= m.Tolerance()
}

func TestValueAgreesWithTheReference(t *testing.T) {
	all, sharp := 0, 0
	for seed := range seeds(200) {
		if all++; checkModel(t, fmt.Sprint("seed ", seed), reference.Random(seed, 7)) {
			sharp++
		}
	}
	if sharp < all*2/3 {
		t.Errorf("the reference pinned down only %d answers of %d", sharp, all)
	}
}

func TestTypicalModelsAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(60) {
		checkModel(t, fmt.Sprint("seed ", seed), reference.Typical(seed, 4+seed%3*10))
	}
}

// These seeds once showed a fault that only one case in some thousands meets.
func TestRareCasesAgreeWithTheReference(t *testing.T) {
	for _, seed := range []int{518, 2098, 2304, 2397, 3968, 4514, 6181, 6633, 20637, 22178} {
		checkModel(t, fmt.Sprint("seed ", seed), reference.Random(seed, 7))
	}
	for seed, rules := range map[int]int{2638: 120, 4365: 7, 9914: 3, 16700: 60, 25399: 20, 47298: 4, 65286: 7, 147902: 4, 156945: 60, 243892: 60, 442713: 60, 843589: 60, 853914: 60, 1125405: 7, 1184766: 3} {
		checkModel(t, fmt.Sprint("seed ", seed), reference.Random(seed, rules))
	}
	for seed, rules := range map[int]int{3025: 14, 13708: 24, 18277: 4, 612790: 5, 26797: 60} {
		checkModel(t, fmt.Sprint("typical seed ", seed), reference.Typical(seed, rules))
	}
}

func TestValueOfManyRulesAgreesWithTheReference(t *testing.T) {
	for seed := range seeds(8) {
		checkModel(t, fmt.Sprint("seed ", seed), reference.Random(seed, 120))
	}
}

func TestTypeReducerAgreesWithTheReference(t *testing.T) {
	for seed := range seeds(30) {
		m := reference.Random(seed, 5)
		wantLeft, wantRight, ok := m.Reduce(m.Lower(seed))
		if !ok {
			continue
		}
		upper, high := outputFor(t, m)
		lower, low := outputFor(t, m.Lower(seed))
		left, right := NewTypeReducer(lower, upper).Centroid(low, high, &Scratch{})
		onceLeft, onceRight := ReduceOnce(lower, upper, low, high)
		if !m.Accepts(wantLeft, left) || !m.Accepts(wantRight, right) || !m.Accepts(wantLeft, onceLeft) || !m.Accepts(wantRight, onceRight) {
			t.Errorf("seed %d: off by %.2g of the range: got %v..%v, want %v..%v for %v over %v", seed,
				math.Max(miss(m, wantLeft, left), miss(m, wantRight, right)), left, right, wantLeft.Least, wantRight.Least, m, low)
		}
	}
}

// The first two seeds have a cell that ends far down the tails.
func TestScaledCurvesUnderMaxAgreeWithTheReference(t *testing.T) {
	for _, seed := range slices.AppendSeq([]int{482, 724}, seeds(20)) {
		m := reference.Typical(seed, 7)
		m.Method, m.Aggregation = "centroid", "max"
		for i := range m.Rules {
			m.Rules[i].Implication = "product"
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

func TestTabulatedBisectorAgreesWithTheReference(t *testing.T) {
	for seed := range seeds(40) {
		m := reference.Random(seed, 7)
		m.Method, m.Aggregation = "bisector", []string{"max", "sum"}[seed%2]
		for i := range m.Rules {
			m.Rules[i].Implication, m.Rules[i].Strength = []string{"min", "product"}[seed/2%2], math.Pow(m.Rules[i].Strength, 0.02)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// Panels that are clear of poles are taken on trust, so those operators get cases of their own.
func TestRationalAggregatesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(50) {
		m := reference.Random(seed, 12)
		m.Method, m.Aggregation = []string{"centroid", "bisector"}[seed%2], rationalAggregations[seed%5].String()
		for i := range m.Rules {
			m.Rules[i].Implication = []string{"hamacher", "hamacher", "einstein", "min"}[seed/10%4]
			m.Rules[i].Strength = math.Pow(m.Rules[i].Strength, []float64{0.2, 0.02, 0.002}[(seed+i)%3])
		}
		if m.IsStraight() {
			checkModel(t, fmt.Sprint("seed ", seed), m)
		}
	}
}

func TestExtremeMaximaOfSaturatedAggregatesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(6) {
		m := reference.Random(seed, 40)
		m.Method, m.Aggregation = []string{"som", "lom"}[seed%2], []string{"bounded_sum", "nilpotent_max", "probabilistic_sum"}[seed%3]
		for i := range m.Rules {
			m.Rules[i].Implication, m.Rules[i].Strength = "min", 0.1+0.02*float64((seed+7*i)%31)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// The sum jumps to 1, so it must not be taken for a smooth one that comes near 1.
func TestMaximaOfStrongRulesUnderDrasticSumAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(30) {
		m, _ := withOperators(seed, 12, []string{"min", "product"}[seed/2%2], "drastic_sum", []string{"mom", "som", "lom"}[seed%3])
		for i := range m.Rules {
			m.Rules[i].Strength = 0.5 + 0.04*float64((seed+5*i)%12)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// Full and round strengths make sums that just touch 1, and maxima that tie.
func TestRoundStrengthsAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(40) {
		m := reference.Random(seed, 3)
		m.Method = []string{"centroid", "bisector", "centroid", "lom", "som"}[seed%5]
		for i := range m.Rules {
			m.Rules[i].Strength = []float64{1, 1, 0.5, 0.25}[(seed+i)%4]
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// Strong rules under a smooth sum make humps between the terms' own peaks.
func TestHumpsAgreeWithTheReference(t *testing.T) {
	wavy := reference.Model{High: 10, Aggregation: "einstein_sum", Method: "mom", Terms: []reference.Term{
		{Kind: "sigmoid", Params: []float64{-0.045, -0.315}, Height: 1}, {Kind: "triangle", Params: []float64{-0.012, 3.274, 6.561}, Height: 0.795},
		{Kind: "cosine", Params: []float64{6.687, 7.84}, Height: 1}, {Kind: "gaussian", Params: []float64{9.87, 3.213}, Height: 1},
	}}
	for i, w := range []float64{0.745, 0.6153, 0.5418, 0.2715} {
		wavy.Rules = append(wavy.Rules, reference.Rule{Term: i, Implication: "product", Strength: w})
	}
	if !checkModel(t, "a trough and a hump in one part", wavy) {
		t.Error("the reference left its maximum open")
	}
	for seed := range seeds(40) {
		m := reference.Random(seed, 5)
		m.Method, m.Aggregation = "mom", []string{"sum", "probabilistic_sum", "einstein_sum", "hamacher_sum"}[seed%4]
		for i := range m.Rules {
			m.Rules[i] = reference.Rule{Term: i % len(m.Terms), Implication: "product", Strength: 0.3 + 0.013*float64((seed+11*i)%37)}
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

func TestColumnsAgreeWithTheReference(t *testing.T) {
	served := 0
	for seed := range seeds(80) {
		m := reference.Random(seed, 7)
		m.Method, m.Aggregation = "centroid", []string{"max", "sum"}[seed%2]
		for i := range m.Rules {
			m.Rules[i].Implication = []string{"min", "product"}[(i*seed+seed/2)%2]
		}
		if !m.IsStraight() {
			continue
		}
		o, strengths := outputFor(t, m)
		var columns [][]float64
		for _, w := range strengths {
			columns = append(columns, []float64{0, w, math.NaN()})
		}
		got := make([]float64, 3)
		New(o).ByColumns(got, columns, &Scratch{})
		if want, ok := m.Answer(); ok && !math.IsNaN(got[1]) {
			if served++; !m.Accepts(want, got[1]) || !math.IsNaN(got[0]) || !math.IsNaN(got[2]) {
				t.Errorf("seed %d: got %v, want %v between two NaNs for %v", seed, got, want, m)
			}
		}
	}
	if served < 10 {
		t.Errorf("only %d cases went by columns", served)
	}
}

// withOperators returns a random model under other operators, and whether its terms are straight.
func withOperators(seed, rules int, implication, aggregation, method string) (reference.Model, bool) {
	m := reference.Random(seed, rules)
	if seed%2 == 1 {
		m = reference.Typical(seed, rules)
	}
	m.Aggregation, m.Method = aggregation, method
	for i := range m.Rules {
		m.Rules[i].Implication = implication
	}
	return m, m.IsStraight()
}

// The nodes of the table of odds are fixed, so they must serve poles at every distance.
func TestHamacherPairAgreesWithTheReference(t *testing.T) {
	for seed := range seeds(40) {
		m, _ := withOperators(seed, 3+seed%3*10, "hamacher", "hamacher_sum", "centroid")
		for i := range m.Rules {
			if w := &m.Rules[i].Strength; seed%5 == 0 {
				*w = 1 - *w/1000
			} else {
				*w *= math.Pow(10, -float64(seed%13))
			}
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
		m.Method = "bisector"
		checkModel(t, fmt.Sprint("the bisector of seed ", seed), m)
	}
	checkModel(t, "two strong rules on a cusp", reference.Model{
		Low: 0, High: 10, Aggregation: "hamacher_sum", Method: "centroid",
		Terms: []reference.Term{{Kind: "spike", Params: []float64{1.16, 11.83}, Height: 1}},
		Rules: []reference.Rule{{Implication: "hamacher", Strength: 0.965}, {Implication: "hamacher", Strength: 1}},
	})
}

// Each count of the sweep changes on rising and on falling lines, and beside full rules, equal rules and faint ones.
func TestLinesUnderSumsAgreeWithTheReference(t *testing.T) {
	sums := []string{"sum", "bounded_sum", "drastic_sum", "probabilistic_sum", "einstein_sum", "hamacher_sum"}
	for seed := range seeds(480) {
		m, straight := withOperators(seed, 4+seed%17, []string{"min", "lukasiewicz", "nilpotent", "product"}[seed/2%4], sums[seed/8%6], "centroid")
		for i := 0; i < len(m.Rules); i += 2 {
			m.Rules[i].Strength = []float64{1, 0.6, 0.6, 1e-9, 0.999, 0.3}[(seed/48+i)%6]
		}
		if seed%5 == 0 {
			m.Method = "bisector"
		}
		if straight {
			checkModel(t, fmt.Sprint("seed ", seed), m)
		}
	}
}

// Each case is tried on straight terms and on curves.
func TestHundredsOfShrunkenTermsAgreeWithTheReference(t *testing.T) {
	seed := 1
	for _, test := range [][3]string{
		{"lukasiewicz", "sum", "centroid"}, {"nilpotent", "sum", "centroid"}, {"lukasiewicz", "sum", "mom"}, {"nilpotent", "sum", "som"},
		{"lukasiewicz", "hamacher_sum", "centroid"}, {"lukasiewicz", "hamacher_sum", "bisector"}, {"nilpotent", "hamacher_sum", "centroid"},
	} {
		for wantsStraight, checked := true, 0; checked < 2; seed += 2 {
			if m, straight := withOperators(seed, 240, test[0], test[1], test[2]); straight == wantsStraight {
				for i := range m.Rules { // so that a few terms have many rules each
					m.Rules[i].Term, m.Rules[i].Strength = i%3%len(m.Terms), 0.02+0.004*float64(7*i%240)
				}
				checkModel(t, fmt.Sprint("seed ", seed), m)
				wantsStraight, checked = false, checked+1
			}
		}
	}
}

// Each rule adds a narrow box at a peak, which the nodes of a wider panel would miss.
func TestFaintNilpotentRulesAgreeWithTheReference(t *testing.T) {
	m := reference.Model{High: 10, Aggregation: "sum", Method: "centroid"}
	for _, params := range [][]float64{{-0.0445, 2.7135, 1.9882}, {4.8183, 2.7628, 2.0729}, {9.6792, 2.869, 2.3257}} {
		m.Terms = append(m.Terms, reference.Term{Kind: "bell", Params: params, Height: 1})
	}
	for term, strengths := range [][]float64{{1.8e-10, 1.0456e-6, 6.507e-5, 2.959e-4}, {1.218e-4}, {2.347e-7, 2.824e-5, 6.127e-3}} {
		for _, w := range strengths {
			m.Rules = append(m.Rules, reference.Rule{Term: term, Implication: "nilpotent", Strength: w})
		}
	}
	checkModel(t, "boxes", m)
}

func TestABoundedSumIsCutOffWhereItBarelyPassesOne(t *testing.T) {
	checkModel(t, "a faint rule on a full one", reference.Model{
		Low: -1, High: 1, Aggregation: "bounded_sum", Method: "centroid",
		Terms: []reference.Term{{Kind: "sigmoid", Params: []float64{-0.4845, 9.22}, Height: 1}},
		Rules: []reference.Rule{{Implication: "min", Strength: 1}, {Implication: "min", Strength: 4.8e-5}},
	})
}

// checkEvenStrengths checks the centroids of so many models, whose strengths go in even steps from the weakest up to 1.
func checkEvenStrengths(t *testing.T, models int, implication, aggregation string, weakest, step float64) {
	for seed := range seeds(models) {
		m, _ := withOperators(seed, 3+seed%11, implication, aggregation, "centroid")
		for i := range m.Rules {
			m.Rules[i].Strength = min(weakest+step*float64((seed+17*i)%37), 1)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// Clipped terms saturate in pairs and by themselves, also where one of them is nearly 1 and the other in its tail.
func TestClippedTermsUnderNilpotentMaxAgreeWithTheReference(t *testing.T) {
	checkEvenStrengths(t, 60, "min", "nilpotent_max", 0.2, 0.0237)
	checkModel(t, "a foot under a flat top", reference.Model{
		Low: -1, High: 1, Aggregation: "nilpotent_max", Method: "centroid",
		Terms: []reference.Term{{Kind: "z_shape", Params: []float64{-0.4, 0.1}, Height: 1}, {Kind: "sigmoid", Params: []float64{-0.96, 37}, Height: 1}},
		Rules: []reference.Rule{{Term: 0, Implication: "min", Strength: 0.58}, {Term: 1, Implication: "min", Strength: 0.75}},
	})
}

func TestNilpotentConclusionsUnderMaxAgreeWithTheReference(t *testing.T) {
	checkEvenStrengths(t, 40, "nilpotent", "max", 0.01, 0.029)
}

// Sums of curves pass 1 in many places, which hide each other's creases.
func TestSaturatingCurvesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(48) {
		m := reference.Typical(seed, 14)
		m.Aggregation, m.Method = []string{"nilpotent_max", "bounded_sum"}[seed%2], []string{"centroid", "mom", "bisector", "som"}[seed/2%4]
		for i := range m.Rules {
			m.Rules[i].Implication = []string{"einstein", "hamacher", "product"}[seed%3]
			m.Rules[i].Strength = min(0.2+0.023*float64((seed+17*i)%37), 1)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

func TestHyperbolasAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(120) {
		implication, method := []string{"hamacher", "einstein"}[seed/2%2], []string{"centroid", "centroid", "bisector"}[seed%3]
		aggregation := []string{"max", "nilpotent_max", "sum", "bounded_sum"}[seed/4%4]
		if m, straight := withOperators(seed, 3+seed%7*3, implication, aggregation, method); straight {
			checkModel(t, fmt.Sprint("seed ", seed), m)
		}
	}
}

// Under nilpotent_max two rules about one term can add up to 1 by themselves, near its peak.
func TestTwoRulesAboutOneTermAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(40) {
		implication, method := []string{"product", "hamacher", "min", "einstein", "lukasiewicz"}[seed/2%5], []string{"centroid", "bisector", "centroid", "mom"}[seed/10%4]
		m, _ := withOperators(seed, 8, implication, "nilpotent_max", method)
		for i := range m.Rules {
			m.Rules[i].Term, m.Rules[i].Strength = (seed+i/2)%len(m.Terms), 0.25+0.013*float64((seed+19*i)%47)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// Every third model keeps its random strengths, most of which are too weak for some of the tables.
func TestEnvelopesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(96) {
		implication, method := []string{"hamacher", "einstein", "lukasiewicz", "product"}[seed/2%4], []string{"centroid", "centroid", "centroid", "bisector"}[seed/8%4]
		m, _ := withOperators(seed, 3+seed%7, implication, "max", method)
		for i := range m.Rules {
			if w := &m.Rules[i].Strength; seed%3 > 0 {
				*w = math.Pow(0.02+0.0223*float64((seed+13*i*i)%44), float64(1+seed%3/2*4))
			}
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// A rule too weak to change 1 keeps a term's plateau, and of a curve only a sliver that has far less area.
func TestFaintLukasiewiczRulesKeepPlateaus(t *testing.T) {
	o, strengths := outputFor(t, reference.Model{
		High: 10, Aggregation: "max", Method: "centroid",
		Terms: []reference.Term{{Kind: "rectangle", Params: []float64{1, 3}, Height: 1}, {Kind: "gaussian", Params: []float64{7, 1}, Height: 1}},
		Rules: []reference.Rule{{Term: 0, Implication: "lukasiewicz", Strength: 2e-17}, {Term: 1, Implication: "lukasiewicz", Strength: 2e-16}},
	})
	if got := New(o).Value(strengths, &Scratch{}); math.Abs(got-2) > 1e-5 {
		t.Errorf("got %v, want the plateau's middle, 2", got)
	}
}

// The two conclusions all but meet at the low end of the range, and cross only further in.
func TestNearlyParallelTailsAgreeWithTheReference(t *testing.T) {
	checkModel(t, "tails", reference.Model{
		High: 10, Aggregation: "max", Method: "centroid",
		Terms: []reference.Term{
			{Kind: "sigmoid_product", Params: []float64{1.6644053, 1.7149931, 5.1629616, -2.2866575}, Height: 1},
			{Kind: "sigmoid_product", Params: []float64{4.6461012, 1.5261668, 8.5775195, -2.0348890}, Height: 1},
		},
		Rules: []reference.Rule{{Term: 0, Implication: "product", Strength: 0.00270074}, {Term: 1, Implication: "product", Strength: 0.1766541}},
	})
}

// Full rules add up to 1 with the faintest of tails, and others with a second rule about their own term.
func TestSaturatedEnvelopesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(48) {
		m, _ := withOperators(seed, 4+seed%9, []string{"hamacher", "einstein", "lukasiewicz", "product"}[seed/2%4], "nilpotent_max", "centroid")
		for i := range m.Rules {
			m.Rules[i].Strength = min(0.01+0.031*float64((seed+7*i*i)%41), 1)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

// The fixed nodes must serve faint rules, whose poles are near, and as many strong ones as the table takes.
func TestSmoothSumsOfStraightTermsAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(144) {
		implication, aggregation := []string{"product", "einstein", "hamacher"}[seed/2%3], []string{"probabilistic_sum", "einstein_sum", "hamacher_sum"}[seed/6%3]
		m, straight := withOperators(seed, 3+seed%5*4, implication, aggregation, []string{"centroid", "centroid", "bisector"}[seed/18%3])
		for i := range m.Rules {
			m.Rules[i].Strength = math.Pow(min(0.02+0.025*float64((seed+13*i*i)%44), 1), float64(1+seed%7))
		}
		if straight {
			checkModel(t, fmt.Sprint("seed ", seed), m)
		}
	}
}

// A full rule's peak is a maximum, so the search for the first or the last one stops there.
func TestOutermostMaximaOfFullRulesAgreeWithTheReference(t *testing.T) {
	for seed := range seeds(24) {
		aggregation := []string{"probabilistic_sum", "einstein_sum", "hamacher_sum", "bounded_sum", "nilpotent_max", "drastic_sum"}[seed/4%6]
		m, _ := withOperators(seed, 3+seed%6, []string{"min", "product", "hamacher"}[seed%3], aggregation, []string{"som", "lom"}[seed/2%2])
		for i := range m.Rules {
			m.Rules[i].Strength = min(0.1+0.03*float64((seed+11*i)%43), 1)
		}
		checkModel(t, fmt.Sprint("seed ", seed), m)
	}
}

func TestCurveEnvelopesAtTheirLimitsAgreeWithTheReference(t *testing.T) {
	pi := func(params ...float64) reference.Term {
		return reference.Term{Kind: "pi_shape", Params: params, Height: 1}
	}
	checkModel(t, "faint rules rise steeply from several feet", reference.Model{
		High: 10, Aggregation: "max", Method: "centroid",
		Terms: []reference.Term{pi(-5.493261, -0.854173, 1.465372, 6.104461), pi(0.198151, 4.419003, 6.529429, 10.75028), pi(5.768004, 9.37302, 11.175528, 14.780543)},
		Rules: []reference.Rule{
			{Term: 0, Implication: "hamacher", Strength: 0.000465818}, {Term: 1, Implication: "hamacher", Strength: 0.000947387}, {Term: 2, Implication: "hamacher", Strength: 1},
		},
	})
	for _, width := range []float64{1e-120, 1e200} { // a first moment in the unit of the range would leave the floats
		checkModel(t, fmt.Sprint("a low term on a range of ", width), reference.Model{
			High: width, Aggregation: "max", Method: "centroid",
			Terms: []reference.Term{{Kind: "gaussian", Params: []float64{0.2 * width, 0.1 * width}, Height: 1e-100}},
			Rules: []reference.Rule{{Term: 0, Implication: "product", Strength: 0.75}},
		})
	}
}

// The second and third terms add up to 1.00003 just past a node, beside an inflection of their sum.
func TestFaintHumpAboveOneAgreesWithTheReference(t *testing.T) {
	m := reference.Model{High: 10, Aggregation: "nilpotent_max", Method: "centroid"}
	for i, term := range [][3]float64{{2.7203623, 1.3432552, 1}, {4.7670471, 1.3404677, 0.9139471}, {7.4471991, 1.1331875, 0.983158}} {
		m.Terms = append(m.Terms, reference.Term{Kind: "gaussian", Params: term[:2], Height: 1})
		m.Rules = append(m.Rules, reference.Rule{Term: i, Implication: "einstein", Strength: term[2]})
	}
	checkModel(t, "hump", m)
}

// A full rule concludes its whole term under any implication, and so its tails saturate a drastic sum.
func TestTailsOfFullRulesSaturateADrasticSum(t *testing.T) {
	for _, implication := range []string{"lukasiewicz", "nilpotent", "drastic"} {
		for method, want := range map[string]float64{"som": 0, "lom": 10, "mom": 5, "centroid": 5, "bisector": 5} {
			m := reference.Model{
				High: 10, Aggregation: "drastic_sum", Method: method,
				Terms: []reference.Term{{Kind: "gaussian", Params: []float64{3, 0.05}, Height: 1}, {Kind: "gaussian", Params: []float64{4, 0.1}, Height: 1}},
				Rules: []reference.Rule{{Term: 0, Strength: 1}, {Term: 0, Strength: 0.4}, {Term: 1, Strength: 1}},
			}
			for i := range m.Rules {
				m.Rules[i].Implication = implication
			}
			if o, strengths := outputFor(t, m); math.Abs(New(o).Value(strengths, &Scratch{})-want) > 1e-9 {
				t.Errorf("%s under %s: got %v, want %v", method, implication, New(o).Value(strengths, &Scratch{}), want)
			}
			m.Rules[2].Strength = 0.7
			checkModel(t, "with one full rule", m)
		}
	}
}

// The faint rules lift the sum past 1 just before the cusp at which the full one reaches its core.
func TestASumThatPassesOneAtACuspKeepsItsPlateaus(t *testing.T) {
	for _, faint := range []float64{1e-7, 4e-7, 1e-6, 3e-6} {
		m := reference.Model{High: 10, Aggregation: "bounded_sum", Method: "lom", Terms: []reference.Term{
			{Kind: "sigmoid_difference", Params: []float64{2.54, 4.37, 7.79, 29.8}, Height: 1},
			{Kind: "trapezoid", Params: []float64{2.687, 5.113, 6.939, 7.762}, Height: 1, Hedges: []string{"somewhat", "not"}},
			{Kind: "rectangle", Params: []float64{4.346, 10.9}, Height: 1, Hedges: []string{"not"}},
		}}
		for i, w := range []float64{faint, 1, 1, faint, faint} {
			m.Rules = append(m.Rules, reference.Rule{Term: i % 3, Implication: "product", Strength: w})
		}
		checkModel(t, fmt.Sprint("faint rules of ", faint), m)
	}
}

// The ends of the term tie. A weak rule keeps only what is near 1, and so they differ by more than a tie of that.
func TestShrunkenPeaksTieByTheirConclusions(t *testing.T) {
	for _, method := range []string{"som", "mom"} {
		o, strengths := outputFor(t, reference.Model{
			High: 10, Aggregation: "max", Method: method,
			Terms: []reference.Term{{Kind: "gaussian", Params: []float64{4.9, 0.73}, Height: 1, Hedges: []string{"not"}}},
			Rules: []reference.Rule{{Implication: "lukasiewicz", Strength: 0.001}},
		})
		if got := New(o).Value(strengths, &Scratch{}); got != 10 {
			t.Errorf("%s: got %v, want the end that is further from the dip, 10", method, got)
		}
	}
}

// A lone point is the only place where two conclusions meet, and so the only one of degree 1.
func TestPointOnAFaintTailSaturatesADrasticSum(t *testing.T) {
	bell, _ := fuzzy.New("gaussian", 1, 0.05)
	for _, implication := range []fuzzy.TNorm{fuzzy.Min, fuzzy.Product, fuzzy.Einstein, fuzzy.Lukasiewicz, fuzzy.Drastic} {
		for _, x := range []float64{1.5, 2.8, 9, 10} {
			for _, scale := range []float64{1, 1e-100} {
				spot, _ := fuzzy.New("singleton", x)
				o := fuzzy.Output{
					High: 10, Aggregation: fuzzy.DrasticSum, Method: fuzzy.MeanOfMaxima, Shapes: []fuzzy.Shape{bell, spot},
					Slots: []fuzzy.Slot{{Shape: 0, Implication: implication}, {Shape: 1, Implication: implication}},
				}
				strengths, want := []float64{0.8 * scale, 0.2 * scale}, x
				if implication.HasZeroDivisors() { // which leaves a weak rule no tail
					want = 1
				}
				for _, got := range []float64{New(o).Value(strengths, &Scratch{}), Once(o, strengths)} {
					if math.Abs(got-want) > 1e-6 {
						t.Errorf("%v with strengths %v and a point at %v: got %v, want %v", implication, strengths, x, got, want)
					}
				}
			}
		}
	}
}

// Both terms are above 0 throughout, so the aggregate is 1 throughout, however faint the second rule is.
func TestFaintRuleBesideAFullOneSaturatesADrasticSum(t *testing.T) {
	for _, implication := range []string{"min", "product", "hamacher"} {
		for method, want := range map[string]float64{"som": 0, "lom": 10, "mom": 5, "first_mom": 5} {
			for _, faint := range []float64{1e-12, 1e-23, 1e-200} {
				o, strengths := outputFor(t, reference.Model{
					High: 10, Aggregation: "drastic_sum", Method: method,
					Terms: []reference.Term{{Kind: "sigmoid", Params: []float64{9, -6}, Height: 1}, {Kind: "gaussian", Params: []float64{1, 0.8}, Height: 1}},
					Rules: []reference.Rule{{Term: 0, Implication: implication, Strength: 1}, {Term: 1, Implication: implication, Strength: faint}},
				})
				for _, got := range []float64{New(o).Value(strengths, &Scratch{}), Once(o, strengths)} {
					if math.Abs(got-want) > 1e-9 {
						t.Errorf("%s under %s, beside a strength of %v: got %v, want %v", method, implication, faint, got, want)
					}
				}
			}
		}
	}
}

package interp

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

func compileForC(t *testing.T, source string, options ...Option) *Program {
	t.Helper()
	p, err := Compile("case.fzl", []byte(source), options...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// TestCOfEachOperator gives each implication, aggregation and method strengths from 1 down to very weak ones.
func TestCOfEachOperator(t *testing.T) {
	t.Parallel()
	b := newCBatch(t)
	aggregations := append([]fuzzy.SNorm{fuzzy.Sum}, fuzzy.SNorms...)
	for i := range int(cCount(16, 224)) {
		m := &randomModel{Rand: rand.New(rand.NewPCG(uint64(i), 7))}
		implication, aggregation, method := fuzzy.TNorms[i%7], aggregations[i%8], fuzzy.Methods[(i/8+i/56+i*3)%8]
		if i%3 == 0 {
			method = fuzzy.Centroid
		}
		drawn := strings.Join(m.terms(4), ", ")
		for range cCount(1, 2) {
			float, terms := len(b.cases)%2 == 1, drawn
			// A union of curves can be so nearly level that a float cannot place its top, nor a double that of
			// a bell. Under nilpotent_max its plateaus can be too narrow to find.
			isHard := float || strings.Contains(drawn, "bell") || aggregation == fuzzy.NilpotentMax
			if i/4%2 == 0 || method.SeeksMaxima() && aggregation != fuzzy.Max && isHard {
				terms = "t0 = ramp(4.1, 0.3), t1 = triangle(1, 3.7, 6.9), t2 = points(3.3, 0, 5, 0.9, 6, 0.4, 7.7, 0), t3 = trapezoid(6.1, 8, 9.2, 9.2)"
			}
			source := fmt.Sprintf(`input a, b, c, d in 0..1
				output z in 0..10 { %s, aggregation: %v, defuzzify: %v }
				rules { implication: %v
					if a then z is t0
					if b then z is t1
					if c then z is t2
					if d then z is t3
				}`, terms, aggregation, method, implication)
			scales := []float64{1, 1, 1, 1e-3, 1e-9, 1e-30, 1e-100, 1e-300}
			if implication.HasZeroDivisors() { // a weak rule then leaves slivers, which no type of number resolves
				scales = scales[:1]
			} else if implication == fuzzy.Hamacher && aggregation != fuzzy.Max && method.SeeksMaxima() { // or slopes that none tells from a plateau
				scales = scales[:1]
			} else if float {
				scales = scales[:6]
			}
			var rows [][]float64
			for range 30 {
				scale := oneOf(m, scales...)
				strength := func() float64 { return scale * oneOf(m, 0, 1, 0.5, m.Float64(), m.Float64(), m.Float64()) }
				rows = append(rows, []float64{strength(), strength(), strength(), strength()})
			}
			b.addAs(fmt.Sprint(i, ": ", implication, " ", aggregation, " ", method), compileForC(t, source), rows, float)
		}
	}
	b.check()
}

// grid has rules for every combination of five terms of x and of y.
func grid(conclusion func(i, k int) string) (rules string) {
	for i := range 25 {
		rules += fmt.Sprintf("if x is t%d and y is t%d then %s\n", i/5, i%5, conclusion(i/5, i%5))
	}
	return rules
}

// TestCOfWeakRules goes so far down the tails of the inputs that the strengths underflow a float, and then a double.
func TestCOfWeakRules(t *testing.T) {
	t.Parallel()
	const inputs = `input x, y in 0..100 { t0 = gaussian(0, 2), t1 = gaussian(1, 2), t2 = gaussian2(2, 1, 2.5, 2), t3 = sigmoid(3, -8), t4 = spike(2, 1.5) }
		`
	const rules = "if x is t0 then z is a\nif very (x is t1) or y is t2 then z is b with 0.5\nif x is t3 and y is t4 then z is a\n"
	b := newCBatch(t)
	for name, source := range map[string]string{
		"straight":     "output z in 0..100 { a = triangle(0, 10, 40), b = trapezoid(30, 50, 60, 90) }\n" + rules,
		"tails":        "output z in 0..100 { a = gaussian(10, 1), b = somewhat gaussian(70, 0.5) }\n" + rules,
		"complement":   "output z in 0..100 { a = not sigmoid(10, 8), b = cosine(70, 30) }\n" + rules,
		"scaled":       "output z in 0..100 { a = ramp(60, 10), b = ramp(30, 80) }\nrules { and: product, or: probabilistic_sum, implication: product\n" + rules + "}",
		"maxima":       "output z in 0..100 { a = gaussian(10, 1), b = triangle(50, 60, 90), defuzzify: lom }\n" + rules,
		"labels":       "output z in {a, b}\nrules { and: einstein\n" + rules + "}",
		"tsukamoto":    "output z in 0..100 { a = ramp(10, 90), b = very ramp(80, 20), defuzzify: tsukamoto }\n" + rules,
		"proportional": "output z in 0..100 { a = ramp(60, 10), b = ramp(30, 80) }\nrules { activation: proportional\n" + rules + "}",
		"highest":      "output z in 0..100 { a = ramp(60, 10), b = ramp(30, 80), default: 5 }\nrules { activation: highest(1)\n" + rules + "}",
		"sugeno":       "output z\nrules { and: product\n" + grid(func(i, k int) string { return fmt.Sprintf("z = %d * x - y / %d + 3", i, k+1) }) + "}",
	} {
		var rows [][]float64
		for i := range 60 {
			rows = append(rows, []float64{1.63 * float64(i), math.Mod(7.31*float64(i), 1.7*float64(i)+1)})
		}
		if b.addAs(name, compileForC(t, inputs+source), rows, true); *thoroughC || name == "tails" {
			b.addAs(name, compileForC(t, inputs+source), rows, false)
		}
	}
	b.check()
}

func TestCOfRuleTablesAndSets(t *testing.T) {
	t.Parallel()
	const inputs = "input x, y in 0..10 { partition(t0, t1, t2, t3, t4) }\n"
	const three = "if x is t1 then z is a\nif y is t2 or y is t3 then z is b\nif x is t3 and y is t0 then z is c\n"
	labelled := grid(func(i, k int) string { return fmt.Sprintf("z is %c with 0.%d", "abc"[(i+k*k)%3], 5+i) })
	sets := WithFS(fstest.MapFS{"sets.fzl": {Data: []byte(inputs + `output z in 0..10 { partition(a, b, c), defuzzify: none }` + "\n" + three)}})
	b := newCBatch(t)
	b.isStrict = true
	cases := map[string]string{
		"constants":     "output z\n" + grid(func(i, k int) string { return fmt.Sprint("z = ", i*i-k) }),
		"formulas":      "output z { defuzzify: weighted_sum }\n" + grid(func(i, k int) string { return []string{"z = sqrt(x - 2)", "z = x * y"}[(i+k)%2] }),
		"labels":        "output z in {a, b, c} { aggregation: probabilistic_sum }\n" + labelled,
		"evidence":      "frame f = {a, b, c}\noutput z in f\nrules { discount: exponential\n" + labelled + "}\nif x > 9 then z is not a with 0.3",
		"sum":           "output z in 0..10 { partition(a, b, c), aggregation: sum }\n" + labelled + "otherwise z is b",
		"envelope":      "output z in 0..10 { a = ramp(9, 1), b = triangle(0, 4, 10), c = trapezoid(2, 2, 6, 12) }\nrules { implication: product\n" + labelled + "}",
		"overlaps":      "output z in -5..10 { a = ramp(9, 1), b = triangle(0, 4, 10, height: 0.7), c = points(2, 0.1, 2, 0.8, 6, 0.3, 12, 1) }\n" + three,
		"singletons":    "output z in 0..10 { a = singleton(1), b = singleton(4), c = triangle(5, 6, 8), defuzzify: bisector }\n" + three,
		"listed points": "output z in 0..10 { a = 2..5, b = {3: 0.5, 7: 1}, c = not triangle(4, 6, 9) }\nlet u in 0..10 = x { odd = {3: 0.5, 7: 1} }\noutput w = u is odd\n" + three,
		"tsukamoto":     "output z in 0..10 { a = ramp(1, 9), b = z_shape(2, 8), c = very ramp(0, 7), defuzzify: tsukamoto }\n" + labelled,
		"open ends":     "input p in 2<..<7\noutput z = p + x",
		"scaled sum":    "output z in 0..10 { a = ramp(4, 1), b = gaussian(5, 1), c = triangle(6, 8, 9), aggregation: sum }\nrules { implication: product\n" + three + "}",
		"drastic":       "output z in 0..10 { a = bell(3, 2, 3), b = pi_shape(4, 5, 6, 8), c = cosine(8, 3) }\nrules { implication: drastic\n" + three + "}",
		"a gap":         "output z in 0..10 { a = triangle(0, 1, 2), b = triangle(6, 7, 8), defuzzify: bisector }\nif x > 2 then z is a\nif y > 2 then z is b",
		"moving":        "output z in -3..14 { a = triangle(x - 1, x, x + 2), b = gaussian(y, 0.1 + x / 5), c = points(0, x / 10, y, 1, 11, 0), defuzzify: mom }\n" + three,
		"a formula":     "output z in 0..10 { a = min(1, max(0, 2 - abs(z - x))), b = degree(z < y) * 0.5, c = exp(-(z - y)^2), defuzzify: som }\n" + three,
		"bad shapes":    "output z = x is trapezoid(1, y, 5, 9) or y is gaussian(3, x - 1)",
		"imported sets": `import "sets.fzl" as sets
			let s = sets.infer(x = x, y = y).z
			output middle = centroid(s) + bisector(s)
			output top = height(s)
			output overlap = s is triangle(2, 5, 8)`,
		"inputs": "input n in {1, 2, 4} { outside: clamp }\ninput k in {0.1, 0.3} { big = {0.3: 1} }\ninput given in 0..5 { default: 2 }\noutput z = n * given + (k is big) - (x < y) / (y < 5)",
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		p := compileForC(t, inputs+cases[name], sets)
		b.add(name, p, randomRows(p, 60))
	}
	leaning := compileForC(t, "input x in 0..4\noutput z = x is points(1, 0, 1.0000000000000002, 1, 2.9999999999999996, 1, 3, 0)")
	b.addAs("edges that lean by a last digit", leaning, [][]float64{{1}, {2}, {3}}, true)
	b.check()
	b.checkOnAVR()
}

// TestCOfManyStrongRules brings smooth sums so near to 1 that only their odds show a slope.
func TestCOfManyStrongRules(t *testing.T) {
	t.Parallel()
	b := newCBatch(t)
	for i := range 9 {
		terms := []string{"a = triangle(-1, 2, 6), b = triangle(1, 5.5, 9), c = trapezoid(4, 8, 8.5, 12)", "a = gaussian(1, 2), b = gaussian(5.5, 1.7), c = gaussian(9, 2.2)"}[i%2]
		aggregation, method := []string{"probabilistic_sum", "einstein_sum", "hamacher_sum"}[i%3], []string{"som", "lom", "mom"}[i/3]
		source := fmt.Sprintf("input x, y in 0..1\noutput z in 0..10 { %s, aggregation: %s, defuzzify: %s }\nrules { implication: %s\n", terms, aggregation, method, []string{"min", "product"}[i/2%2])
		for k := range 36 {
			source += fmt.Sprintf("if %c then z is %c with %v\n", "xy"[k%2], 'a'+k%3, 1-0.007*float64(k*k%23))
		}
		var rows [][]float64
		for k := range 12 {
			rows = append(rows, []float64{1 - 0.031*float64(k), 1 - 0.017*float64(k*k%7)})
		}
		p := compileForC(t, source+"}")
		if b.addAs(fmt.Sprint(aggregation, " ", method), p, rows, false); i%2 == 0 { // the curves have dips too shallow for a float
			b.addAs(fmt.Sprint(aggregation, " ", method), p, rows, true)
		}
	}
	b.check()
}

// TestCOfTailsUnderDrasticSum has terms that underflow within the range, and yet saturate all of it.
func TestCOfTailsUnderDrasticSum(t *testing.T) {
	t.Parallel()
	b := newCBatch(t)
	for _, implication := range []string{"min", "product", "lukasiewicz"} {
		b.add(implication, compileForC(t, `input x, y in 0..1
			output z in 0..10 { a = gaussian(3, 0.05), b = gaussian(4, 0.1), c = triangle(7, 8, 9), aggregation: drastic_sum }
			rules { implication: `+implication+`
				if x then z is a
				if y then z is b
				if not x then z is c
			}`), [][]float64{{1, 1}, {1, 0}, {0, 1}, {0.3, 0}, {0.6, 0.8}, {1, 0.5}})
		for _, second := range []string{"singleton(9)", "gaussian(1, 0.8)"} {
			b.add(implication+" "+second, compileForC(t, `input x, y in 0..1
				output z in 0..10 { a = sigmoid(2, -200), b = `+second+`, aggregation: drastic_sum, defuzzify: lom }
				rules { implication: `+implication+`
					if x then z is a
					if y then z is b
				}`), [][]float64{{1, 1e-12}, {1, 1e-23}, {0.8, 0.2}})
		}
	}
	b.check()
}

// TestCOfNearlyFullDegrees crosses the tops of curves, which a float rounds to 1 although the answer hangs on them.
func TestCOfNearlyFullDegrees(t *testing.T) {
	t.Parallel()
	const inputs = `input x, y in 0..10 { t0 = bell(2, 8, 3), t1 = sigmoid(1, 3), t2 = gaussian(0, 1.3), t3 = triangle(0, 4, 12), t4 = trapezoid(0, 1, 2, 11) }
		`
	const sets = "output z in 0..10 { a = trapezoid(0, 1, 2, 5), b = trapezoid(4, 7, 8, 10), default: 0 }\n"
	const rules = "if x is t0 and y is t3 then z is a\nif somewhat (x is t1) and x is not t2 then z is b\nif x is t1 or y is t0 then z is b with 0.2\n"
	b := newCBatch(t)
	for name, source := range map[string]string{
		"and":         sets + "rules { and: drastic\n" + rules + "}",
		"implication": sets + "rules { or: probabilistic_sum, implication: drastic\n" + rules + "}",
		"labels":      "output z in {a, b}\nrules { and: drastic\n" + rules + "}",
		"not":         "output z\nif x is not t1 then z = 1\nif not (x is t0) and y is t3 then z = 2 with 0.0001",
		"highest":     "output z\nrules { activation: highest(1)\nif x is t1 then z = 1\nif y is t1 then z = 2\n}",
		"threshold":   sets + "rules { implication: drastic, activation: threshold(0.5)\n" + rules + "}",
		"no core":     "output z in 0..10 { a = bell(-0.05, 5, 2), default: 3 }\nrules { implication: drastic\nif y is t3 then z is a\n}",
		"sampled":     "output z in 0..10 { a = bell(5.1, 4, 3), default: 3, samples: midpoints(20) }\nrules { implication: drastic\nif y is t3 then z is a\n}",
		"ranked":      sets + "rules { and: drastic, activation: highest(1)\n" + rules + "}",
		"full sum":    sets + "rules { and: drastic, or: probabilistic_sum\nif (y is t3 or x is t4) and y is t0 then z is a\n}",
		"table":       "output z { default: -1 }\nrules { and: drastic\n" + grid(func(i, k int) string { return fmt.Sprint("z = ", 5*i+k) }) + "}",
	} {
		var rows [][]float64
		for i := range 60 {
			rows = append(rows, []float64{0.163 * float64(i), math.Mod(0.731*float64(i), 10)})
		}
		b.addAs(name, compileForC(t, inputs+source), rows, true)
	}
	b.check()
}

// TestCOfFaintLowerSets has lower strengths so far below the upper ones that a weak rule's foot is an end of the interval.
func TestCOfFaintLowerSets(t *testing.T) {
	t.Parallel()
	b := newCBatch(t)
	for _, terms := range []string{"a = triangle(0, 1, 2), b = triangle(7, 8, 9)", "a = rectangle(1, 2), b = trapezoid(6, 7, 8, 9)"} {
		p := compileForC(t, `input x in 0..10 { near = type2(gaussian(0, 0.2), gaussian(0, 1)), far = type2(gaussian(10, 0.4), gaussian(10, 0.7)) }
			output z in 0..10 { `+terms+` }
			if x is near then z is a
			if x is far then z is b`)
		rows := [][]float64{{0.5}, {2.5}, {3}, {3.5}, {4}, {5}, {6}, {9}}
		b.addAs(terms, p, rows, false)
		b.addAs(terms, p, rows, true)
	}
	b.check()
}

// TestCOfAPeakBetweenCentres has a term that is 1 only where two sigmoids cross.
func TestCOfAPeakBetweenCentres(t *testing.T) {
	t.Parallel()
	b := newCBatch(t)
	for i := range 8 {
		source := fmt.Sprintf(`input x in 0..1
			output z in 0..10 { a = not sigmoid_difference(%v, 0.56, 2.54, %v), defuzzify: %s }
			rules { implication: drastic
				if x then z is a
			}`, 3.38+0.37*float64(i), -0.53-0.11*float64(i), []string{"centroid", "som"}[i%2])
		for _, float := range []bool{false, true} {
			b.addAs(fmt.Sprint("crossing ", i), compileForC(t, source), [][]float64{{0.1}, {0.5}, {1}}, float)
		}
	}
	b.check()
}

// TestCOfCurvesThatRoundToOne has terms without a core, from which drastic implication concludes nothing.
func TestCOfCurvesThatRoundToOne(t *testing.T) {
	t.Parallel()
	b := newCBatch(t)
	for _, term := range []string{"sigmoid(1, 5)", "sigmoid(1, 500)", "sigmoid(-20, 5)", "not gaussian(2, 0.5)", "not gaussian(2, 0.05)", "very sigmoid_product(2, 30, 8, -30)"} {
		for _, method := range []string{"centroid", "lom"} {
			p := compileForC(t, `input x in 0..1
				output z in 0..10 { a = `+term+`, b = triangle(0, 1, 2), defuzzify: `+method+` }
				rules { implication: drastic
					if x then z is a
					if x then z is b with 0.5
				}`)
			b.addAs(term+" "+method, p, [][]float64{{0.1}, {0.5}}, false)
			b.addAs(term+" "+method, p, [][]float64{{0.1}, {0.5}}, true)
		}
	}
	b.check()
}

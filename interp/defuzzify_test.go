package interp_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fzl-lang/fzl/internal/defuzz/reference"
	"github.com/fzl-lang/fzl/interp"
)

// The ways to write one model of the reference, each of which takes its own path.
const (
	fixedTerms  = "fixed terms"
	movingTerms = "moving terms"   // their first numbers add an input, which is 0
	constants   = "constant rules" // the checker folds the output by applying its operations
)

// sourceOf writes a model whose inputs are `shift` and then the strength of each rule.
func sourceOf(m reference.Model, way string) string {
	var text strings.Builder
	text.WriteString("input shift in 0..1\n")
	for i := range m.Rules {
		fmt.Fprintf(&text, "input w%d in 0..1\n", i)
	}
	fmt.Fprintf(&text, "output y in %v..%v {\naggregation: %s\ndefuzzify: %s\n", m.Low, m.High, m.Aggregation, m.Method)
	for i, t := range m.Terms {
		numbers := strings.Fields(strings.Trim(fmt.Sprint(t.Params), "[]"))
		if way == movingTerms {
			numbers[0] += " + shift"
		}
		term := fmt.Sprintf("%s(%s, height: %v)", t.Kind, strings.Join(numbers, ", "), t.Height)
		for _, hedge := range t.Hedges {
			term = fmt.Sprintf("%s (%s)", hedge, term)
		}
		fmt.Fprintf(&text, "t%d = %s\n", i, term)
	}
	text.WriteString("}\n")
	for i, r := range m.Rules {
		rule := fmt.Sprintf("if w%d then y is t%d", i, r.Term)
		if way == constants {
			rule = fmt.Sprintf("if true then y is t%d with %v", r.Term, r.Strength)
		}
		fmt.Fprintf(&text, "rules r%d { implication: %s\n%s\n}\n", i, r.Implication, rule)
	}
	return text.String()
}

// everyAnswer returns the first output for one row, from Eval, EvalBatch and Infer.
// It is NaN only together with a reason.
func everyAnswer(t *testing.T, p *interp.Program, row []float64) []float64 {
	t.Helper()
	const rows = 16 // enough to go by columns
	inputs, columns := interp.Inputs{}, [][]float64{}
	for i, v := range p.Inputs() {
		inputs[v.Name], columns = row[i], append(columns, slices.Repeat(row[i:i+1], rows))
	}
	out, batch := make([]float64, len(p.Outputs())), [][]float64{}
	for range out {
		batch = append(batch, make([]float64, rows))
	}
	evalErr, batchErr := p.NewEvaluator().Eval(row, out), p.EvalBatch(t.Context(), columns, batch)
	result, err := p.Infer(inputs)
	if err != nil {
		t.Fatal(err)
	}
	inferred, inferErr := result.Number(p.Outputs()[0].Name)
	if inferErr != nil {
		inferred = math.NaN()
	}
	answers := []float64{out[0], batch[0][rows-1], inferred}
	for i, err := range []error{evalErr, batchErr, inferErr} {
		if math.IsNaN(answers[i]) != errors.Is(err, interp.ErrUndefined) {
			t.Errorf("answer %d is %v, with the error %v", i, answers[i], err)
		}
	}
	return answers
}

func TestEveryPathAgreesWithTheReference(t *testing.T) {
	for seed := 1000; seed < 1048; seed++ {
		m := reference.Random(seed, 6)
		want, known := m.Answer()
		row, box := []float64{0}, interp.Ranges{"shift": 0}
		for i, r := range m.Rules {
			row, box[fmt.Sprint("w", i)] = append(row, r.Strength), interp.Between(r.Strength*0.999, r.Strength)
		}
		var all []float64
		for _, way := range []string{fixedTerms, movingTerms, constants} {
			source := sourceOf(m, way)
			p := compile(t, source)
			answers := everyAnswer(t, p, row)
			if all = append(all, answers...); known && slices.ContainsFunc(answers, func(x float64) bool { return !m.Accepts(want, x) }) {
				t.Errorf("seed %d, %s: got %v, want %v for\n%s", seed, way, answers, want, source)
			}
			if way != fixedTerms || !known || seed%4 != 0 {
				continue
			}
			bounds, err := p.Bounds(t.Context(), box, 0.1)
			if err != nil {
				t.Fatal(err)
			}
			if within, _ := bounds[0].Value.(interp.Interval); !within.Contains(answers[0]) {
				t.Errorf("seed %d: %v is outside the bounds %v for\n%s", seed, answers[0], bounds[0].Value, source)
			}
		}
		if slices.ContainsFunc(all, func(x float64) bool { return math.IsNaN(x) != math.IsNaN(all[0]) }) {
			t.Errorf("seed %d: only some of %v are undefined", seed, all)
		}
	}
}

// Each answer follows from symmetry, or from where the term is level.
func TestWeakRulesByHand(t *testing.T) {
	for _, test := range []struct {
		output string
		want   float64
	}{
		{"in 0..100 { t = cosine(30, 40) }", 30},
		{"in 0..100 { t = cosine(30, 40), defuzzify: bisector }", 30},
		{"in 0..100 { t = cosine(30, 40), defuzzify: som }", 10},
		{"in -1..1 { t = s_shape(-0.8, 0.8) }", 0.1},
		{"in -1..1 { t = z_shape(-0.8, 0.8) }", -0.1},
		{"in -1..1 { t = pi_shape(-0.8, 0, 0.1, 0.2), aggregation: probabilistic_sum }", -0.3},
		{"in 0..100 { t = gaussian(40, 1) }", 40},
		{"in 0..100 { t = exp(-(y - 40)^2) }", 40},
		{"in 0..100 { t = max(0, 1 - abs(y - 30) / 20)^2 }", 30},
	} {
		p := compile(t, "input x in 0..100 { low = gaussian(0, 2) }\noutput y "+test.output+"\nif x is low then y is t")
		for _, x := range []float64{20, 28.72, 32, 50, 70, 76.5} { // strengths from 1e-22 to 1e-318
			for _, got := range everyAnswer(t, p, []float64{x}) {
				if y := p.Outputs()[0]; !(math.Abs(got-test.want) < 1e-6*(y.Max-y.Min)) {
					t.Errorf("y %s at %v: got %v, want %v", test.output, x, got, test.want)
				}
			}
		}
	}
}

// Under product and sum a centroid is the mean of the terms' centres, weighted by
// strength and area. These terms are symmetric, equal in area, and inside the range.
func TestMovingTermsFollowTheirInputsWithoutAllocating(t *testing.T) {
	for _, pattern := range []string{
		"triangle(C - 2, C, C + 2)", "gaussian(C, 0.5, height: 0.9)", "very cosine(C, 3)", "points(C - 1, 0, C, 1, C + 1, 0)",
		"not (not pi_shape(C - 2, C - 1, C + 1, C + 2))", "exp(-(y - C)^2 * 3)", "max(0, 1 - abs(y - C))", "abs(y - C) < 1",
		"exp(-((y - C) / 0.01)^2)", "max(0, 1 - abs(y - C) / 0.03)", "exp(-3 * abs(y - C)^1.5)",
		"max(0, 1 - abs(y - C) / 1e-5)", "exp(-abs(y - C) / 1e-3)", "max(0, 0.5 - abs(y - C), 1 - abs(abs(y - C) - 2) / 1e-3)",
		"type2(triangle(C - 1, C, C + 1), triangle(C - 1, C, C + 1))",
		"triangle(C - 2, C, C + 2) or gaussian(C, 0.5)", "sigmoid(C - 1, 9) and sigmoid(C + 1, -9)",
	} {
		term := func(centre string) string { return strings.ReplaceAll(pattern, "C", centre) }
		p := compile(t, fmt.Sprintf(`input a in 0..1
			output y in 0..20 { low = %s, high = %s, aggregation: sum }
			rules { implication: product
				if not a then y is low
				if a then y is high
			}`, term("(4 + a)"), term("(16 - 3 * a)")))
		evaluator, in, out := p.NewEvaluator(), []float64{0}, make([]float64, len(p.Outputs()))
		for i := range 11 {
			a := float64(i) / 10
			for _, got := range everyAnswer(t, p, []float64{a}) {
				if want := (1-a)*(4+a) + a*(16-3*a); !(math.Abs(got-want) < 2e-5) {
					t.Errorf("%s at %v: got %v, want %v", pattern, a, got, want)
				}
			}
			in[0] = a
			if n := testing.AllocsPerRun(5, func() { _ = evaluator.Eval(in, out) }); n != 0 {
				t.Errorf("%s at %v: %v allocations", pattern, a, n)
			}
		}
	}
}

// randomKinks returns a formula in y and a that is made of lines by abs, min and max, and its function.
func randomKinks(random *rand.Rand, depth int) (string, func(y, a float64) float64) {
	if depth == 0 {
		centre, slope := float64(random.IntN(100))/10, float64(random.IntN(41)-20)/10
		return fmt.Sprintf("((y - %v - a) * %v)", centre, slope), func(y, a float64) float64 { return (y - centre - a) * slope }
	}
	p, f := randomKinks(random, depth-1)
	q, g := randomKinks(random, random.IntN(depth))
	switch random.IntN(4) {
	case 0:
		return "(1 - abs" + p + ")", func(y, a float64) float64 { return 1 - math.Abs(f(y, a)) }
	case 1:
		return "(min(" + p + ", " + q + "))", func(y, a float64) float64 { return min(f(y, a), g(y, a)) }
	case 2:
		return "(max(" + p + ", " + q + "))", func(y, a float64) float64 { return max(f(y, a), g(y, a)) }
	}
	return "(" + p + " + " + q + " / 2)", func(y, a float64) float64 { return f(y, a) + g(y, a)/2 }
}

func TestMovingFormulasWithKinksAgreeWithAFineSum(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 60 {
		inner, f := randomKinks(random, 1+i%3)
		text, degree := "min(1, max(0.01, "+inner+"))", func(x float64) float64 { return min(1, max(0.01, x)) }
		if i%2 == 1 {
			text, degree = "1 / (1 + abs"+inner+")", func(x float64) float64 { return 1 / (1 + math.Abs(x)) }
		}
		a, area, moment := random.Float64(), 0.0, 0.0
		const samples = 100_000
		for k := range samples {
			y := 10 * (float64(k) + 0.5) / samples
			clipped := min(degree(f(y, a)), 0.7)
			area, moment = area+clipped, moment+y*clipped
		}
		p := compile(t, "input a in 0..1\noutput y in 0..10 { t = "+text+" }\nif 0.7 then y is t")
		for _, got := range everyAnswer(t, p, []float64{a}) {
			if !(math.Abs(got-moment/area) < 1e-5) {
				t.Errorf("%s at %v: got %v, want %v", text, a, got, moment/area)
			}
		}
	}
}

func TestMovingTermsThatGoWrong(t *testing.T) {
	for term, want := range map[string]string{
		"triangle(2, 20 * a, 8)":    "the corners of triangle are out of order",
		"exp(-(y - 5)^2) * 4 * a":   "a degree must lie in 0..1, and this formula reaches 2",
		"sqrt(y - 4 * a) / 10":      "this formula has no finite value at 0",
		"gaussian(sqrt(-a - 1), 1)": "sqrt(-1.5)",
	} {
		p := compile(t, "input a in 0..1\noutput y in 0..10 { t = "+term+" }\nif a then y is t")
		out := []float64{0}
		if err := p.NewEvaluator().Eval([]float64{0.5}, out); err == nil || !math.IsNaN(out[0]) {
			t.Errorf("%s: Eval gave %v and %v", term, out[0], err)
		}
		result, err := p.Infer(interp.Inputs{"a": 0.5})
		if err == nil {
			err = result.Err()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got the error %v, want %q", term, err, want)
		}
	}
}

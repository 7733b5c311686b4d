package interp_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fzl-lang/fzl/interp"
)

// transcript is all that a session says to some text.
func transcript(t *testing.T, session *interp.Session, text string) string {
	reply, err := session.Enter(t.Context(), text)
	var said strings.Builder
	for _, answer := range reply.Answers {
		fmt.Fprintln(&said, answer.Values, answer.Undefined)
	}
	fmt.Fprintln(&said, reply.Warnings, reply.Disabled, reply.Replaced, err, session.Waiting())
	return said.String()
}

// A session whose program has been asked for must leave it alone, so it checks each new text whole.
func TestRulesCheckedOneByOneMeanWhatTheWholeTextDoes(t *testing.T) {
	const inputs = "input a, b in 0..1 { partition(low, high) }\n"
	const mamdani = "output y in 0..1 { partition(p, q) }\n"
	models := []string{
		inputs + mamdani,
		inputs + mamdani + "output z in 0..1 { partition(p, q) }\n",
		inputs + mamdani + "output z = 2 * y\n",
		"output z = b + b\n" + mamdani + inputs + "output w in 0..1 = 3 * b { outside: clamp }\n",
		mamdani + inputs + "let k = b * b\noutput z = 2 * k\n",
		inputs + mamdani + "output z\nif y is p then z = 1\nif y is q then z = 2\n",
		inputs + mamdani + "output z\nif a is low then y is p\nif a is high then z = 3\nprint infer(a = 0, b = 0).y\nexpect always(y < 2)\n",
		inputs + mamdani + "rules { activation: highest(1), if a is low then y is p, if b is low then y is q }\n",
		inputs + "output y in 0..1 { partition(p, q), chain: strength }\noutput z\nif y is p then z = 1\notherwise z = 5\n",
		inputs + "output y in 0..1 { partition(p, q), default: 0.25, aggregation: sum }\n",
		inputs + "output y in 0..1 { partition(p, q), default: previous }\n",
		inputs + "output y in {0, 0.5, 1} { p = singleton(0), q = singleton(1) }\n",
		inputs + "output y in 0..1 { p = type2(0.5 * ramp(1, 0), ramp(1, 0)), q = ramp(0, 1) }\n",
		inputs + "output y in {p, q}\n",
		inputs + "frame f = {p, q}\noutput y in f\n",
	}
	conditions := []string{
		"if a is low then", "if a is high and b is low then", "if b is very high or a is low then", "if not b is low then",
		"otherwise", "rule r: if b is high then", "if b > e then", "if z > 1 then", "if y is p then", "if a is lwo then",
		"if previous(b, 0) > 0.5 then", "if previous(later, 0) > 0.5 then",
	}
	conclusions := []string{"y is p", "y is q", "y is p with 0.5", "y is q # why", "z is p", "z = b", "y = 0.5", "y is r", "y is q\nexpect 1 > 2"}
	questions := []string{"infer(a = 0.2, b = 0.7)", "explain(a = 1, b = 0.4)", "infer(a = low, b = 0)"}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(among []string) string { return among[min(random.IntN(len(among)), random.IntN(len(among)))] }
	for i := range 6 * len(models) {
		source := models[i%len(models)]
		growing, whole := sessionOn(t, source), sessionOn(t, source)
		for range 12 {
			for _, text := range append([]string{pick(conditions) + " " + pick(conclusions)}, questions...) {
				whole.Program()
				if got, want := transcript(t, growing, text), transcript(t, whole, text); got != want {
					t.Fatalf("%s\nto %q the session says\n%s\nand not\n%s", whole.Source(), text, got, want)
				}
			}
			if growing.Waiting() != nil || random.IntN(10) == 0 {
				if (growing.Undo(t.Context()) == nil) != (whole.Undo(t.Context()) == nil) {
					t.Fatalf("%s\nonly one session can undo", whole.Source())
				}
			}
			if got, want := string(growing.Source()), string(whole.Source()); got != want {
				t.Fatalf("the text is\n%s\nand not\n%s", got, want)
			}
		}
	}
}

func TestAProgramOutlivesItsSessionsNextRules(t *testing.T) {
	session := sessionOn(t, "input a in 0..1\noutput y\nif a then y = 2\n")
	var programs []*interp.Program
	for _, rule := range []string{"if a then y = 4", "if a then y = 6", "if a then y = 8", "if a then y = 10"} {
		if _, err := session.Enter(t.Context(), rule+"\n"+rule); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(rule, "6") || strings.HasSuffix(rule, "10") {
			programs = append(programs, session.Program())
		}
	}
	// The rules are equally strong, so y is the mean of what they conclude.
	for i, want := range []float64{22.0 / 5, 58.0 / 9} {
		outputs := make([]float64, 1)
		if err := programs[i].NewEvaluator().Eval([]float64{1}, outputs); err != nil || outputs[0] != want {
			t.Errorf("program %d gives %v and %v, want %v", i, outputs[0], err, want)
		}
	}
}

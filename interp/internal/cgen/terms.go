package cgen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/numeric"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// termWriter writes the functions that give a fzl_set the degrees, knots and implication of each conclusion.
type termWriter struct {
	*measurement
	*aggregate
	distinct []fuzzy.Slot
	which    string // the place in distinct of the i-th slot
}

func (m *measurement) newTermWriter(a *aggregate) *termWriter {
	w := &termWriter{measurement: m, aggregate: a, which: "i"}
	places, seen := make([]int, len(a.Slots)), make(map[fuzzy.Slot]int)
	for i, slot := range a.Slots {
		if _, is := seen[slot]; !is {
			seen[slot], w.distinct = len(w.distinct), append(w.distinct, slot)
		}
		places[i] = seen[slot]
	}
	if 1 < len(w.distinct) && len(w.distinct) < len(places) {
		table := m.table("The term of each conclusion about "+a.about+".", indexType(len(w.distinct)), a.about+" terms", integers(places))
		w.which = "FZL_INDEX(" + table + "[i])"
	}
	return w
}

// function adds one that has a case for each distinct slot.
func (w *termWriter) function(purpose, parameters string, write func(slot fuzzy.Slot)) string {
	bodies, remarks := make([]string, len(w.distinct)), make([]string, len(w.distinct))
	for i, slot := range w.distinct {
		bodies[i], remarks[i] = w.inBlock(w.captureValue, func() { write(slot) }).body(), w.termName(slot.Shape)
	}
	return w.switchFunction(w.about+" "+purpose, parameters, w.which, bodies, remarks)
}

// switchFunction adds a function that has a case for each body, or just one body if they all agree, and returns its name.
func (g *generator) switchFunction(about, parameters, which string, bodies, remarks []string) string {
	body := tab + "return 0;"
	if len(slices.Compact(slices.Clone(bodies))) == 1 {
		body = bodies[0]
	} else if len(bodies) > 0 {
		lines := []string{"switch (" + which + ") {"}
		for i, text := range bodies {
			label := fmt.Sprintf("case %d:", i)
			if i == len(bodies)-1 {
				label = "default:"
			}
			if strings.Contains(text, "\n") {
				lines = append(lines, remarked([]string{label + " {"}, remarks[i:i+1]), text, "}")
			} else {
				lines = append(lines, remarked([]string{label + " " + strings.TrimSpace(text)}, remarks[i:i+1]))
			}
		}
		body = indent(strings.Join(append(lines, "}"), "\n"))
	}
	function := g.names.global(about)
	g.global("static double %s(%s)\n{\n%s%s\n}", function, parameters, silence(parameters, body), body)
	return function
}

// silence returns the statement that marks the parameters which a body does not read, if there are any.
func silence(parameters, body string) string {
	isRead := make(map[string]bool)
	for t := range tokens(body) {
		isRead[t.text] = true
	}
	var unread []string
	for parameter := range strings.SplitSeq(parameters, ",") {
		if name := parameter[strings.LastIndexAny(parameter, " *")+1:]; !isRead[name] {
			unread = append(unread, "(void)"+name)
		}
	}
	if unread == nil {
		return ""
	}
	return tab + strings.Join(unread, ", ") + ";\n"
}

func (m *measurement) captureValue(n *node) code {
	if !slices.Contains(m.captured, n) {
		m.captured = append(m.captured, n)
	}
	return namef("set->value[%d]", slices.Index(m.captured, n))
}

func (w *termWriter) degrees() string {
	return w.function("term", "const fzl_set *set, int i, double x", func(slot fuzzy.Slot) {
		term := w.terms[slot.Shape]
		if w.losesTail(term) {
			w.keepAsLog(term)
		}
		// An implication that clips compares a strength with the tail of a term, so both are lifted alike.
		const faint = 0x1p-100
		var degree code
		if shape := w.Shapes[slot.Shape]; jumpsAtOne(slot.Implication) && shape != nil && w.Samples == nil {
			degree = w.withExactCore(slot.Implication.Operand(shape), w.value(term))
		} else if jumpsAtOne(slot.Implication) && w.float { // a sample can lie anywhere on the top
			w.keepAsLog(term)
			degree = call("fzl_from_log", w.logarithm(term))
		} else if term.isLog && term.positional && slot.Implication.Apply(faint, faint) > faint/4 {
			degree = call("exp", call("fzl_min", name("0"), infix(w.logarithm(term), "+", name("set->lift"))))
		} else {
			degree = w.value(term)
		}
		if w.keepsTails() && term.isLog {
			degree = call("fzl_keep_tail", degree, infix(w.logarithm(term), ">", name("-INFINITY")))
		}
		w.generator.line("return %s;", degree.text)
	})
}

// withExactCore makes a degree 1 on the shape's core and less elsewhere, whichever way C rounds it, for an implication that jumps at 1.
func (w *termWriter) withExactCore(shape fuzzy.Shape, degree code) code {
	var tests []code
	pieces, x := shape.Pieces(w.Low, w.High), name("x")
	if allLinear(pieces) {
		return degree
	}
	for _, p := range pieces {
		var test code
		switch left, right := p.Left == 1, p.Right == 1; {
		case left && right:
			test = infix(infix(x, ">=", w.literal(p.Lo)), "&&", infix(x, "<=", w.literal(p.Hi)))
		case left:
			test = infix(x, "==", w.literal(p.Lo))
		case right:
			test = infix(x, "==", w.literal(p.Hi))
		default:
			continue
		}
		tests = append(tests, test)
	}
	degree = w.repeatable(degree)
	lowered := call("fzl_min", degree, name("1 - FZL_EPSILON"))
	if tests == nil {
		return lowered
	}
	// The end of a core may belong to the other side of a jump.
	isFull := infix(joined("||", slices.Compact(tests)), "&&", infix(degree, ">", w.literal(0.999)))
	return choose(isFull, name("1"), lowered)
}

// keepsTails reports whether any degree above 0 can saturate the aggregate, so that none may underflow.
func (w *termWriter) keepsTails() bool { return w.Aggregation == fuzzy.DrasticSum && w.Samples == nil }

// losesTail reports whether a weak rule could clip a term where its plain degree has no digits left.
func (w *termWriter) losesTail(term *node) bool {
	switch op := term.op.(type) {
	case numeric.Membership:
		return floorOfShape(op.Shape, w.Low, w.High) < 1e-18
	case numeric.Function:
		return term.positional && (term.floor < plainFloor*plainFloor*plainFloor || op.Builtin == stdlib.Not && w.losesTail(term.args[0]))
	}
	return term.positional && term.floor < faintestPlain
}

func (w *termWriter) implications() string {
	return w.function("imply", "int i, double strength, double x", func(slot fuzzy.Slot) {
		degree := w.apply(stdlib.And(slot.Implication), false, name("strength"), name("x"))
		if w.keepsTails() && !slot.Implication.HasZeroDivisors() {
			degree = call("fzl_keep_tail", degree, name("x > 0"))
		}
		w.generator.line("return %s;", degree.text)
	})
}

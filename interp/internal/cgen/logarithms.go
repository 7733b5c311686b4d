package cgen

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/interp/internal/numeric"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A float underflows 13 deviations from the centre of a Gaussian, and sooner in a product,
// but the rules still give an answer there. So each node has a floor, which is about the
// least degree above 0 that it takes. In floats, strengths whose floor is too low are
// worked out as logarithms, and scaled up together before they are used. A routine called
// fzl_log_NAME is the logarithm of a row's function. A row that has none is computed plainly.
//
// A logarithm also tells a degree just below 1 from 1. A float rounds much of the top of a bell
// to 1, so the degrees that are compared with 1, subtracted from it or ranked are logarithms too.

const (
	plainFloor    = 1e-3  // of a degree with no tail, for all but a sliver of its inputs
	faintestPlain = 1e-30 // strength that a float is trusted with
)

func floorOf(n *node) float64 {
	floor := 1.0
	for _, arg := range n.logArguments() {
		floor = min(floor, arg.floor)
	}
	switch op := n.op.(type) {
	case numeric.Constant:
		if op.Value > 0 {
			return min(op.Value, 1)
		}
		return 1
	case numeric.Membership:
		return floorOfShape(op.Shape, n.args[0].bounds.Low, n.args[0].bounds.High)
	case numeric.MovingMembership:
		if example, err := op.Kind.New(op.Kind.Example...); err == nil {
			return floorOfShape(example, anyNumber.Low, anyNumber.High)
		}
	case numeric.Function:
		if op.Builtin.Name == "exp" {
			return min(math.Exp(n.args[0].bounds.Low), 1)
		} else if _, isNorm := op.Builtin.TNorm(); isNorm && op.Builtin.Binary(plainFloor, plainFloor) == 0 {
			return floor
		} else if op.Builtin.Trend == stdlib.Rising && op.Builtin != stdlib.AtLeast {
			return min(floor, op.Builtin.Scalar(n.args[0].floor, n.args[len(n.args)-1].floor))
		}
	}
	if len(n.logArguments()) == 0 {
		return plainFloor
	}
	return floor
}

// floorOfShape is the least degree in the tails of a shape on low..high. Where those ends are
// open, it looks a thousand times as far out as the parameters are apart.
func floorOfShape(shape fuzzy.Shape, low, high float64) float64 {
	_, params, height, is := fuzzy.Describe(shape)
	if !is {
		return plainFloor
	}
	reach := 1000 * (1 + max(slices.Max(params), -slices.Min(params)))
	floor := plainFloor * height
	for _, end := range []float64{max(low, -reach), min(high, reach)} {
		if degree := shape.At(end); degree > 0 || hasTail(shape, params[0], end) {
			floor = min(floor, degree)
		}
	}
	return floor
}

// hasTail reports whether a shape that is 0 at an end got there by underflow, and not at a foot.
func hasTail(shape fuzzy.Shape, from, end float64) bool {
	const steps, subnormal = 200, 0x1p-900
	for range steps {
		middle := from/2 + end/2
		if degree := shape.At(middle); degree == 0 {
			end = middle
		} else if from = middle; degree < subnormal {
			return true
		}
	}
	return false
}

// logArguments returns the arguments that n reads as logarithms when it is one.
func (n *node) logArguments() []*node {
	switch op := n.op.(type) {
	case numeric.Function:
		f := op.Builtin
		isOnDegrees := f.Trend != 0 || f == stdlib.Add || f == stdlib.Divide
		if isOnDegrees && !slices.ContainsFunc(n.args, func(arg *node) bool { return arg.bounds.Low < 0 }) {
			return n.args
		}
	case numeric.Choice, numeric.Default:
		return n.args[1:]
	case numeric.Within:
		if op.Low == 0 && op.High == 1 && math.IsInf(op.Slack, 1) && n.args[0].bounds.Low >= 0 {
			return n.args
		}
	case numeric.Result, numeric.Greatest, numeric.RuleBase, numeric.Ranking, fired:
		return n.args
	case numeric.Item:
		if _, isRanking := n.args[0].op.(numeric.Ranking); isRanking || n.args[0].firing() != nil {
			return n.args
		}
	case *firing:
		return n.strengths()
	}
	return nil
}

func isFaint(n *node) bool { return n.floor < faintestPlain }

// chooseLogarithms marks the strengths and scores that a float cannot hold, and what they are made of.
func (g *generator) chooseLogarithms() {
	if !g.float {
		return
	}
	// This comes first, since it reaches further down than the other. It gains only where a term has a logarithm.
	gains := make(map[*node]bool)
	g.visit(func(n *node) {
		if gains[n] = g.isLogTerm(n) || slices.ContainsFunc(n.args, func(arg *node) bool { return gains[arg] }); gains[n] {
			g.markNearOne(n)
		}
	})
	g.visit(g.markFaint)
}

// visit calls a function on each node, after its arguments.
func (g *generator) visit(f func(n *node)) {
	seen := make(map[*node]bool)
	var visit func(n *node)
	visit = func(n *node) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, arg := range n.args {
			visit(arg)
		}
		f(n)
	}
	for _, n := range slices.Concat(g.roots, g.checks) {
		visit(n)
	}
}

func (g *generator) markFaint(n *node) {
	switch op := n.op.(type) {
	case *firing, numeric.RuleBase:
		if isFaint(n) {
			g.keepAsLog(n)
		}
	case numeric.Inverse:
		if g.invertsLog(op.Term) != "" {
			g.markAsLog(n.args[0], true)
		}
	case numeric.Decision:
		for i := 0; i < len(n.args) && slices.ContainsFunc(n.args, isFaint); i++ {
			g.keepAsLog(n.args[i])
		}
	}
}

// markNearOne marks the degrees whose distance from 1 matters to n.
func (g *generator) markNearOne(n *node) {
	jumps := func(f *stdlib.Builtin) bool {
		and, is := f.TNorm()
		return is && jumpsAtOne(and)
	}
	implies := func(o fuzzy.Output) bool {
		return slices.ContainsFunc(o.Slots, func(s fuzzy.Slot) bool { return jumpsAtOne(s.Implication) })
	}
	matters := false
	switch op := n.op.(type) {
	case numeric.Function:
		matters = jumps(op.Builtin) || op.Builtin == stdlib.Not && !n.positional
	case *firing:
		matters = slices.ContainsFunc(op.tables, func(t *ruleTable) bool { return jumps(t.join) })
	case numeric.Ranking:
		matters = op.Activation.Name == "highest" || op.Activation.Name == "lowest"
	case numeric.Defuzzifier:
		n, matters = n.args[0], implies(op.Output)
	case numeric.TypeReducer:
		n, matters = n.args[0], implies(op.Lower)
	}
	if matters {
		g.markAsLog(n, true)
	}
}

// jumpsAtOne reports whether a norm gives nothing unless one of its degrees is exactly 1.
func jumpsAtOne(and fuzzy.TNorm) bool { return and.Apply(0.5, math.Nextafter(1, 0)) == 0 }

// invertsLog returns the routine that inverts a term at the logarithm of a degree, if floats need one.
func (g *generator) invertsLog(term *model.Inverse) string {
	if kind, _, _, _ := fuzzy.Describe(term.Shape); g.float && g.library.has("fzl_log_inverse_"+kind) {
		return "fzl_log_inverse_" + kind
	}
	return ""
}

// keepAsLog marks n and its parts, as far as that keeps digits which they would lose.
func (g *generator) keepAsLog(n *node) { g.markAsLog(n, n.positional) }

// markAsLog is keepAsLog, and may take in the parts that cannot be small.
func (g *generator) markAsLog(n *node, evenLarge bool) {
	if n.isLog || n.floor >= plainFloor*plainFloor && n.firing() == nil && !evenLarge {
		return
	}
	switch op := n.op.(type) {
	case numeric.Function:
		n.isLog = g.isLogTerm(n) || n.logArguments() != nil && g.logSpelling(op.Builtin) != ""
	default:
		n.isLog = g.isLogTerm(n) || len(n.logArguments()) > 0
	}
	for _, part := range n.logArguments() {
		if n.isLog {
			g.markAsLog(part, evenLarge)
		}
	}
}

// isLogTerm reports whether n has a logarithm that is worked out from plain numbers.
func (g *generator) isLogTerm(n *node) bool {
	switch op := n.op.(type) {
	case numeric.Membership:
		kind, _, _, _ := fuzzy.Describe(op.Shape)
		return g.library.has("fzl_log_" + kind)
	case numeric.MovingMembership:
		return g.library.has("fzl_log_" + op.Kind.Name)
	case numeric.Function:
		return op.Builtin.Name == "exp"
	}
	return false
}

// logSpelling returns the logarithm of a function as an expression of the logarithms x and y, or "".
func (g *generator) logSpelling(f *stdlib.Builtin) string {
	switch routine := "fzl_log_" + f.Name; {
	case f == stdlib.Multiply, f == stdlib.And(fuzzy.Product):
		return "x + y"
	case f == stdlib.Divide:
		return "x - y"
	case f == stdlib.Add:
		return "fzl_log_sum(x, y)"
	case f == stdlib.Min, f == stdlib.Max:
		return "fzl_" + f.Name + "(x, y)"
	case !g.library.has(routine):
		return ""
	case f.Unary != nil:
		return routine + "(x)"
	default:
		return routine + "(x, y)"
	}
}

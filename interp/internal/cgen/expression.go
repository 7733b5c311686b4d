package cgen

import (
	"cmp"
	"math"
	"strings"

	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/numeric"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// value returns the C for the value of n, after writing the statements that it needs.
func (g *generator) value(n *node) code { return g.unchecked(n).finite() }

func (g *generator) values(nodes []*node) []code {
	codes := make([]code, len(nodes))
	for i, n := range nodes {
		codes[i] = g.value(n)
	}
	return codes
}

// unchecked is like value, but may leave an infinity where there should be NaN.
func (g *generator) unchecked(n *node) code {
	if g.isLog(n) {
		return call("exp", g.stored(n))
	}
	return g.stored(n)
}

// logarithm returns the C for the logarithm of n.
func (g *generator) logarithm(n *node) code {
	if x, is := n.constant(); is {
		return g.literal(math.Log(x))
	} else if g.isLog(n) {
		return g.stored(n)
	}
	return call("fzl_log_degree", g.value(n))
}

// read returns the value of n, or its logarithm.
func (g *generator) read(n *node, asLog bool) code {
	if asLog {
		return g.logarithm(n)
	}
	return g.value(n)
}

// isLog reports whether the C of n is a logarithm. A part of a list follows that list.
func (g *generator) isLog(n *node) bool {
	switch op := n.op.(type) {
	case numeric.Item, numeric.Ranking:
		return g.isLog(n.args[0])
	case fired:
		return n.args[0].isLog && !op.of.isMean
	}
	return n.isLog
}

// stored returns the C of n. It is a variable if n has a name, is read again or is long.
func (g *generator) stored(n *node) code {
	if c, done := g.written[n]; done {
		return c
	}
	var c code
	if _, isConstant := n.constant(); g.capture != nil && !n.positional && !isConstant {
		c = g.capture(n)
	} else {
		c = g.operation(n)
	}
	c.mayBeNaN = n.mayBeNaN() && !c.isTest
	isNamed := n.name != "" && !n.positional || n.remarks != nil
	if c.precedence != atom && (isNamed || n.uses > 1 || len(c.text) > 3*lineWidth/2) {
		for _, text := range n.remarks {
			g.line("%s", comment(text))
		}
		about := cmp.Or(n.name, describe(n))
		if n.isLog {
			about = "log " + about
		}
		c = g.variable(about, c)
	}
	g.written[n] = c
	return c
}

// describe finds a name for a value that the model does not name.
func describe(n *node) string {
	switch op := n.op.(type) {
	case numeric.Defined:
		return cmp.Or(n.args[0].name, "it") + " is defined"
	case numeric.RuleBase:
		return op.Output.Name + " fired"
	case numeric.Function:
		if op.Builtin != stdlib.Not {
			break
		} else if subject, is := strings.CutSuffix(describe(n.args[0]), " is defined"); is {
			return subject + " is missing"
		} else if n.args[0].name != "" {
			return "not " + n.args[0].name
		}
	}
	if n.remarks != nil {
		return "rule"
	}
	return "t"
}

func (g *generator) operation(n *node) code {
	switch op := n.op.(type) {
	case numeric.Constant:
		if g.float && math.Abs(op.Value) > math.MaxFloat32/4 {
			g.refuse(cmp.Or(n.place, g.model.Outputs[0].Place), "%v, which is too large for a float,", value.Number(op.Value))
		}
		return g.literal(op.Value)
	case numeric.Position:
		return name("x")
	case numeric.Input:
		return g.inputs[op.Variable.Index].admitted
	case numeric.Admit:
		return g.admit(op.Variable, g.value(n.args[0]), true)
	case numeric.Result:
		return g.read(n.args[0], n.isLog)
	case numeric.Previous:
		return g.recall(op.Memory, n.args[0])
	case numeric.Function:
		return g.function(n, op.Builtin)
	case numeric.Host:
		return g.host(op.Function, g.values(n.args))
	case numeric.Greatest, numeric.RuleBase:
		return g.greatest(n)
	case numeric.Choice, numeric.Default:
		return g.choice(n)
	case numeric.Defined:
		tests := g.storedAll(n.args)
		for i, x := range tests {
			tests[i] = not(call("isnan", x.finite().real()))
		}
		return joined("&&", tests)
	case numeric.Within:
		return g.within(n, op)
	case numeric.Item:
		return namef("%s[%d]", g.stored(n.args[0]).text, op.Index)
	case numeric.Membership:
		return g.membership(n, op.Shape)
	case numeric.MovingMembership:
		return g.movingMembership(n, op.Kind)
	case shapeCheck:
		return g.checkShape(op.kind, n.args)
	case numeric.Lookup:
		return g.lookup(n, op)
	case numeric.Decision:
		return g.decision(n, op.Universe)
	case *firing:
		return g.fire(n, op)
	case fired:
		g.stored(n.args[0])
		return op.of.fired
	case numeric.Ranking:
		return g.ranking(n, op.Activation)
	case numeric.Weighted:
		return g.weighted(n.args[0], op.IsSum)
	case numeric.Inverse:
		return g.inverse(n, op.Term)
	case numeric.WeightedReducer:
		return g.weightedReducer(n)
	case numeric.Defuzzifier:
		return g.defuzzifier(n, op.Output)
	case numeric.TypeReducer:
		return g.typeReducer(n, op)
	case numeric.Height:
		return g.height(n, op)
	case numeric.Fusion:
		return g.fusion(n, op)
	case numeric.Measure:
		return g.measure(n, op.Shares)
	case numeric.Probabilities:
		return g.probabilities(n, op)
	}
	g.refuse(n.place, "this operation")
	return undefined
}

func (g *generator) storedAll(nodes []*node) []code {
	codes := make([]code, len(nodes))
	for i, n := range nodes {
		codes[i] = g.stored(n)
	}
	return codes
}

func (g *generator) greatest(n *node) code {
	if len(n.args) == 0 {
		return g.literal(0)
	}
	all := g.read(n.args[0], n.isLog)
	for _, arg := range n.args[1:] {
		if len(all.text) > lineWidth/2 {
			all = g.variable(describe(n), all)
		}
		all = g.apply(stdlib.Max, n.isLog, all, g.read(arg, n.isLog))
	}
	return all
}

func (g *generator) choice(n *node) code {
	// A degree that is only read with 0 in place of a missing input gives its name to that.
	if x, is := n.args[1].constant(); is && x == 0 && n.args[2].uses == 1 && n.args[0].asksIfMissing(n.args[2]) {
		n.name, n.args[2].name = cmp.Or(n.name, n.args[2].name), ""
		if op, is := n.args[2].op.(numeric.Lookup); is && onlyLabel(op) >= 0 && !n.isLog { // NaN equals no label
			return infix(g.value(n.args[2].args[0]), "==", g.literal(float64(onlyLabel(op))))
		}
	}
	test, yes, no := g.stored(n.args[0]).finite(), g.read(n.args[1], n.isLog), g.read(n.args[2], n.isLog)
	if test.isTest {
		return choose(test, yes, no)
	}
	least := g.literal(0)
	if g.isLog(n.args[0]) {
		least = name("FZL_LOG_LEAST")
	}
	if test.mayBeNaN && !n.args[2].isUndefined() {
		test = g.repeatable(test)
		return choose(call("isnan", test), undefined, choose(infix(test, ">", least), yes, no))
	}
	return choose(infix(test, ">", least), yes, no)
}

func (g *generator) within(n *node, op numeric.Within) code {
	if n.isLog {
		return g.apply(stdlib.Min, true, g.logarithm(n.args[0]), g.literal(0))
	}
	x, low, high := g.value(n.args[0]), g.literal(op.Low), g.literal(op.High)
	if !n.positional && !math.IsInf(op.Slack, 1) {
		x = g.repeatable(x)
		least, most := low, high
		if op.Slack > 0 {
			least, most = infix(low, "-", name("FZL_TIE")), infix(high, "+", name("FZL_TIE"))
		}
		tests := []code{infix(x, "<", least), infix(x, ">", most)}
		if op.Low == math.SmallestNonzeroFloat64 {
			low = g.literal(0)
			tests[0] = infix(x, "<=", low)
		}
		if math.IsInf(op.High, 1) {
			tests = tests[:1]
		}
		g.failIf(joined("||", tests))
	}
	return call("fzl_clamp", x, low, high)
}

package cgen

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A target is the variable that a firing merges its rules into.
type target struct {
	*firing
	code
	onLogs bool
}

// none is the strength of a rule that does not fire.
func (g *generator) none(onLogs bool) code {
	if onLogs {
		return g.literal(math.Inf(-1))
	}
	return g.literal(0)
}

// fire writes a firing, and returns its array or its sums.
func (g *generator) fire(n *node, f *firing) code {
	// What the rules read comes first, so that they stand together.
	loops := make([]func(target), len(f.tables))
	for i, t := range f.tables {
		loops[i] = g.prepareTable(t, f, n.isLog)
	}
	rules := slices.DeleteFunc(slices.Clone(f.rules), func(r *rule) bool { return r.isListed })
	strengths, values := make([]code, len(rules)), make([]code, len(rules))
	for i, r := range rules {
		strengths[i] = g.read(r.strength, n.isLog)
	}
	for i := 0; i < len(rules) && f.isMean; i++ {
		values[i] = g.unchecked(rules[i].value)
	}

	g.paragraph()
	to := g.declareTarget(f, n.isLog)
	isSet := make(map[int]bool)
	for i, r := range rules {
		if r.text != "" {
			g.line("%s", comment(r.text))
		}
		if !f.isMean && !isSet[r.slot] {
			g.line("%s[%d] = %s;", to.text, r.slot, strengths[i].text)
		} else {
			g.line("%s", g.merged(to, strengths[i], namef("%d", r.slot), values[i], n.mayBeNaN()))
		}
		isSet[r.slot] = true
	}
	for _, loop := range loops {
		loop(to)
	}
	// Whether a rule fires is read now, since what uses the strengths may change them.
	if f.isMean {
		f.fired = name(to.text + ".total")
	} else if f.asked != nil && f.asked.uses > 0 {
		f.fired = g.variable(f.about+" fired", g.greatestOf(to.code, f.slots, n.mayBeNaN()))
	}
	g.paragraph()
	return to.code
}

func (g *generator) greatestOf(array code, count int, mayBeNaN bool) code {
	if mayBeNaN {
		g.library.spread("fzl_max")
	}
	return call("fzl_greatest", array, namef("%d", count))
}

func (g *generator) declareTarget(f *firing, onLogs bool) target {
	to := target{firing: f, onLogs: onLogs}
	switch {
	case f.isMean && onLogs:
		to.code = name(g.names.local(f.about + " sums"))
		g.line("fzl_scaled_mean %s = {0, 0, 0};", to.text)
	case f.isMean:
		to.code = name(g.names.local(f.about + " sums"))
		g.line("fzl_mean %s = {0, 0};", to.text)
	case onLogs:
		to.code = name(g.names.local(f.about + " log strengths"))
		g.line("double %s[%d];\nfor (int i = 0; i < %[2]d; i++) %[1]s[i] = -INFINITY;", to.text, max(f.slots, 1))
	default:
		to.code = name(g.names.local(f.about + " strengths"))
		g.line("double %s[%d] = {0};", to.text, max(f.slots, 1))
	}
	return to
}

// merged is the statement that adds one rule to a target.
func (g *generator) merged(to target, strength, slot, value code, mayBeNaN bool) string {
	switch {
	case to.isMean && to.onLogs:
		return call("fzl_add_scaled", name("&"+to.text), strength, value).text + ";"
	case to.isMean:
		return call("fzl_add", name("&"+to.text), strength, value).text + ";"
	}
	element := namef("%s[%s]", to.text, slot.text)
	element.mayBeNaN = mayBeNaN
	return element.text + " = " + g.apply(to.merge, to.onLogs, element, strength).text + ";"
}

func (g *generator) ranking(n *node, a model.Activation) code {
	strengths := g.stored(n.args[0])
	least, order, sign := g.literal(0), 1, 0
	if g.isLog(n) {
		least = name("FZL_LOG_LEAST")
	}
	switch a.Name {
	case "last":
		order = -1
	case "highest":
		sign = 1
	case "lowest":
		sign = -1
	}
	count := n.args[0].firing().slots
	g.line("%s", remark(fmt.Sprintf("activation: %s(%d)", a.Name, a.Count)))
	g.line("fzl_activate(%s, %d, %d, %d, %d, %s, %s);", strengths.text, count, min(a.Count, count), order, sign, least.text, g.none(g.isLog(n)).text)
	return strengths
}

func (g *generator) weighted(firing *node, isSum bool) code {
	routine := "weighted_average"
	if isSum {
		routine = "weighted_sum"
	}
	if firing.isLog {
		routine = "scaled_" + routine
	}
	return call("fzl_"+routine, g.stored(firing))
}

// plainStrengths returns the array of a firing, scaled up if it is faint, and the logarithm of the factor.
// Unless that is wanted, plain strengths are left as they are.
func (g *generator) plainStrengths(firing *node, wantsLift bool) (strengths, lift code) {
	strengths = g.stored(firing)
	count := namef("%d", max(firing.firing().slots, 1))
	switch {
	case wantsLift && firing.isLog:
		return strengths, call("fzl_from_logs", strengths, count)
	case wantsLift:
		return strengths, call("fzl_lift", strengths, count)
	case firing.isLog:
		g.line("%s;", call("fzl_from_logs", strengths, count).text)
	}
	return strengths, code{}
}

func (g *generator) weightedReducer(n *node) code {
	count := len(n.args) / 2
	one, other := g.list("values", n.args[1:1+count]), code{}
	if other = one; !slices.Equal(n.args[1:1+count], n.args[1+count:]) {
		other = g.list("other values", n.args[1+count:])
	}
	strengths, _ := g.plainStrengths(n.args[0], false)
	end := func(sign int) code {
		return call("fzl_extreme_average", strengths, namef("%s + %d", strengths.text, count), one, other, namef("%d, %d", count, sign))
	}
	return g.array(n.args[0].firing().about+" ends", []code{end(1), end(-1)})
}

// inverse finds where a Tsukamoto term has a degree: by its formula if it has one, and else by bisection.
func (g *generator) inverse(n *node, term *model.Inverse) code {
	onLogs := g.invertsLog(term) != ""
	degree := g.read(n.args[0], onLogs)
	kind, params, height, _ := fuzzy.Describe(term.Shape)
	if routine := cmp.Or(g.invertsLog(term), "fzl_inverse_"+kind); g.library.has(routine) {
		g.curved = g.curved || !isStraight(fuzzy.KindNamed(kind))
		if height != 1 {
			share := g.apply(stdlib.Divide, onLogs, degree, g.read(g.constant(height), onLogs))
			degree = g.apply(stdlib.Min, onLogs, share, g.read(g.constant(1), onLogs))
		}
		x := call(routine, append([]code{degree}, g.literals(params...)...)...)
		if x.overflows = true; term.Extends {
			return x
		}
		return call("fzl_clamp", x, g.literal(term.Low), g.literal(term.High))
	}
	function := g.names.global(cmp.Or(n.args[1].name, "term"))
	body := g.inBlock(func(*node) code { return undefined }, func() { g.line("return %s;", g.value(n.args[1]).text) }) // it is constant
	g.global("static double %s(double x)\n{\n%s\n}", function, body.body())
	return call("fzl_invert", name(function), degree, g.literal(term.At(0)), g.literal(term.At(1)))
}

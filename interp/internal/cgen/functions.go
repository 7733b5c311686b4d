package cgen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
)

// operatorNames names the functions for built-ins that no name calls.
func operatorNames() map[*stdlib.Builtin]string {
	return map[*stdlib.Builtin]string{
		stdlib.Less: "less", stdlib.LessEqual: "less_or_equal", stdlib.Equal: "equal", stdlib.Power: "power",
		stdlib.AtLeast: "threshold", stdlib.ExponentialDiscount: "discount",
	}
}

func (g *generator) function(n *node, f *stdlib.Builtin) code {
	if n.isLog && f.Name == "exp" {
		return g.value(n.args[0])
	}
	args, overflows := make([]code, len(n.args)), n.overflows
	for i, arg := range n.args {
		if (passesInfinity(n, i) || n.positional) && !n.isLog {
			args[i] = g.unchecked(arg)
		} else {
			args[i] = g.read(arg, n.isLog)
		}
		overflows = overflows || args[i].overflows
	}
	if f == stdlib.Power && passesInfinity(n, 0) {
		args[0].mayBeNaN = false // only a power of 0 would lose it
	}
	if f == stdlib.Not && n.isLog && !n.positional { // only an output's term has an exact complement
		return call("fzl_log_subtracted", args...)
	}
	c := g.apply(f, n.isLog, args...)
	c.overflows = overflows && !n.isLog && !n.positional
	return c
}

// passesInfinity reports whether a function is infinite or NaN where its i-th argument is. One test after it then does for both.
func passesInfinity(n *node, i int) bool {
	switch n.function() {
	case stdlib.Add, stdlib.Subtract, stdlib.Multiply, stdlib.Negate:
		return true
	case stdlib.Divide:
		return i == 0
	case stdlib.Power:
		exponent, _ := n.args[1].constant()
		return exponent > 0
	}
	return false
}

// apply writes a built-in of some values, or of their logarithms. A short spelling stands in place.
func (g *generator) apply(f *stdlib.Builtin, onLogs bool, args ...code) code {
	x, y := args[0], args[len(args)-1]
	spelling, mayBeNaN := f.C, x.mayBeNaN || y.mayBeNaN
	switch {
	case onLogs && g.logSpelling(f) == "":
		plain := []code{call("exp", x), call("exp", y)}
		return call("fzl_log_degree", g.apply(f, false, plain[:len(args)]...))
	case onLogs:
		if spelling = g.logSpelling(f); mayBeNaN {
			g.library.spread("fzl_min")
			g.library.spread("fzl_max")
		}
	case f == stdlib.Not && x.isTest:
		return not(x)
	case f == stdlib.Min && x.isTest && y.isTest:
		return infix(x, "&&", y)
	case f == stdlib.Max && x.isTest && y.isTest:
		return infix(x, "||", y)
	case f == stdlib.Negate && strings.HasPrefix(x.text, "-"):
		return code{text: "-(" + x.text + ")", precedence: unary}
	case f == stdlib.Negate:
		return code{text: "-" + x.real().within(unary), precedence: unary}
	}
	// Arithmetic and most of <math.h> let NaN through by themselves.
	spreads := onLogs || operatorNames()[f] == ""
	callee, parameters, _ := strings.Cut(spelling, "(")
	switch words := strings.Fields(spelling); {
	case mayBeNaN && !spreads:
	case len(words) == 3 && words[2] == "y" && words[0] == "x":
		return infix(x, words[1], y)
	case len(words) == 3 && words[2] == "x" && isDigit(words[0][0]):
		return infix(code{text: words[0], precedence: atom, isWhole: true}, words[1], x)
	case callee != "fmin" && callee != "fmax" && (parameters == "x)" || parameters == "x, y)") && !strings.Contains(callee, " "):
		return call(withOwnFunctions(callee), []code{x.real(), y.real()}[:len(args)]...)
	}
	routine := "fzl_" + f.Name
	if name := operatorNames()[f]; name != "" {
		routine = "fzl_" + name
	}
	// A spelling that allows for the rounding of a double must allow for that of a float.
	body := "return " + strings.ReplaceAll(spelling, strconv.FormatFloat(0x1p-52, 'g', -1, 64), "FZL_EPSILON") + ";"
	operands := []string{"x", "y"}[:len(args)]
	g.define("static", routine, "double "+strings.Join(operands, ", double "), body, operands, mayBeNaN)
	return call(routine, args...)
}

// define adds the function of a row to the library. A caller that may pass NaN makes it test the guarded parameters.
func (g *generator) define(storage, routine, parameters, body string, guarded []string, mayBeNaN bool) {
	if !g.library.has(routine) {
		form := storage + " double %s(%s)\n{\n%s\n}"
		guard := "if (isnan(" + strings.Join(guarded, ") || isnan(") + ")) return NAN;\n"
		g.library.add(fmt.Sprintf(form, routine, parameters, indent(body))).guarded = fmt.Sprintf(form, routine, parameters, indent(guard+body))
	}
	if mayBeNaN {
		g.library.spread(routine)
	}
}

// nanTests returns a test for each argument that may be NaN, and makes that argument repeatable.
func (g *generator) nanTests(args []code) (tests []code) {
	for i, arg := range args {
		if arg.mayBeNaN {
			args[i] = g.repeatable(arg)
			tests = append(tests, call("isnan", args[i]))
		}
	}
	return tests
}

func (g *generator) host(h *model.Host, args []code) code {
	if g.externs[h] == "" {
		g.externs[h], g.hosts = g.names.global(h.Name), append(g.hosts, h)
	}
	nanTests := g.nanTests(args)
	if h.Arity < 0 && len(args) == 0 {
		args = []code{name("0"), name("0")}
	} else if h.Arity < 0 {
		args = []code{g.array("arguments", args), namef("%d", len(args))}
	}
	result := call("fzl_finite", call(g.externs[h], args...))
	if nanTests != nil {
		result = choose(joined("||", nanTests), undefined, result)
	}
	return g.variable(h.Name, result)
}

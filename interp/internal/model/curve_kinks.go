package model

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// Most formulas with corners get them from abs, min and max of lines. Those corners need no search.
// A step bends where its argument, or the difference of its two, passes 0. That is a line
// between the corners of the steps before it, so its values at those say where.

var absolute = stdlib.Lookup("abs")

// findKinks sets c.kinks and improves c.form, if all the corners of the curve are of that kind.
func (c *Curve) findKinks() {
	const most = 6 // each can double the corners
	curved := make(map[*Expr]bool)
	var kinks []curveStep
	for _, s := range c.steps {
		e := c.Nodes[s.to]
		curved[e] = !keepsLines(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return curved[arg] })
		if formOf(e) == fuzzy.Analytic {
			continue
		} else if kinks = append(kinks, s); curved[e] || len(kinks) > most {
			return
		}
	}
	if c.kinks, c.form = kinks, fuzzy.Straight; curved[c.Body] {
		c.form = fuzzy.Analytic
	}
}

// keepsLines reports whether e is piecewise linear in a curve's parameter if its arguments are.
func keepsLines(e *Expr) bool {
	switch e.Builtin {
	case nil:
		return e.Op != OpMember
	case stdlib.Multiply:
		return !e.Args[0].Has(Parametric) || !e.Args[1].Has(Parametric)
	case stdlib.Divide:
		return !e.Args[1].Has(Parametric)
	}
	return e.Op == OpScalar && slices.Contains([]*stdlib.Builtin{stdlib.Add, stdlib.Subtract, stdlib.Negate, stdlib.Not, stdlib.Min, stdlib.Max, absolute}, e.Builtin)
}

// corners returns the places inside the range where the kinks bend the formula, in ascending order.
func (f *formula) corners() []float64 {
	knots := append(f.knots[:0], f.universe.Range.Low, f.universe.Range.High)
	for _, s := range f.kinks {
		gap := func(x float64) float64 {
			f.nodeValues = f.evaluate(f.nodeValues[:0], x)
			if s.builtin == absolute {
				return f.nodeValues[s.x]
			}
			return f.nodeValues[s.x] - f.nodeValues[s.y]
		}
		left := gap(knots[0])
		for i := 1; i < len(knots); i++ {
			right := gap(knots[i])
			if calculus.OppositeSigns(left, right) && !math.IsInf(left-right, 0) {
				knots = slices.Insert(knots, i, calculus.Interpolate(left, knots[i-1], right, knots[i], 0))
				i++
			}
			left = right
		}
	}
	f.knots = knots
	return knots[1 : len(knots)-1]
}

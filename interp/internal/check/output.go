package check

import (
	"cmp"
	"slices"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// infer builds the value of an output from the rules that conclude it.
func (c *checker) infer(v *variable) *model.Expr {
	if len(v.conclusions) == 0 && !c.strayed {
		c.warn(v.Place.Span, "no-rules", "", "no rule concludes %s", brief(v.Name))
	}
	valid := true
	v.strongest = nil
	for _, said := range v.conclusions {
		// After [Result.Extend], only the new rules and `otherwise` have new strengths.
		if said.written == nil || said.rule.Decl.Condition == nil {
			strength := c.strength(v, said, said.Decl.Output)
			said.Strength, said.Lower = c.bound(strength, side{upper: true}), c.bound(strength, side{})
			said.Unscaled = cmp.Or(said.rule.unscaled, said.Strength)
			said.written = c.conclusionValue(v, said)
		}
		said.Value = said.written
		valid = valid && said.Strength.IsValid() && said.Lower.IsValid() && said.Value.IsValid()
	}
	if !valid || !c.settleStyle(v) {
		return model.Invalid
	}
	converted := make(map[*model.Expr]*model.Expr)
	type2 := false
	for _, said := range v.conclusions {
		consequent := converted[said.Value]
		if consequent == nil {
			consequent = c.consequent(v, said.Decl.Value, said.Value)
			converted[said.Value] = consequent
		}
		said.Value = consequent
		type2 = type2 || said.Lower != said.Strength || said.Value.Has(model.IntervalType)
	}
	if type2 {
		return c.withDefault(v, c.typeReduced(v))
	}
	if v.Inference.Style == model.Evidence {
		return c.fused(v)
	}
	return c.withDefault(v, c.concluded(v))
}

func (c *checker) conclusionValue(v *variable, said *conclusion) *model.Expr {
	x, w := said.Decl.Value, c.wantFor(v, said.Decl)
	if said.Decl.Formula || !v.Universe.IsBounded() || c.joinsDegrees(x, w) {
		return c.expr(x, w)
	}
	return c.afterIs(x, w)
}

// joinsDegrees reports whether x is logic on degrees that vary, as in `then risk is not (x is low)`.
func (c *checker) joinsDegrees(x ast.Expr, w want) bool {
	for pending := connected(x); len(pending) > 0; pending = pending[1:] {
		if parts := connected(pending[0]); parts != nil {
			pending = append(pending, parts...)
		} else if e := c.expr(pending[0], w); e.Type.IsDegree() && e.Value == nil {
			return true
		}
	}
	return false
}

// settleStyle decides between Mamdani and Sugeno inference where no option does.
func (c *checker) settleStyle(v *variable) bool {
	inference := v.Inference
	isNumber := func(said *conclusion) bool { return said.Value.Type.IsNumeric() }
	numberTerm := func(t *term) bool { return c.termValue(v, t, t.Place.Span).Type.IsNumeric() }
	isSet := func(said *conclusion) bool { return !isNumber(said) }
	namesElements := v.Universe.IsFinite() && slices.ContainsFunc(v.conclusions, isSet)
	takesNumbers := func() bool {
		if len(v.conclusions) == 0 {
			return slices.ContainsFunc(v.termList, numberTerm)
		}
		return slices.ContainsFunc(v.conclusions, isNumber)
	}
	if !v.styleGiven {
		inference.Style = model.Mamdani
	}
	if !v.styleGiven && !namesElements && takesNumbers() {
		inference.Style = model.WeightedAverage
		for _, said := range v.conclusions {
			if _, isPoint := singleton(said.Value); !isPoint && isSet(said) {
				c.fail(said.Decl.Value, "type", "conclude one kind throughout, or say how with `defuzzify:`",
					"this is a fuzzy set, but other rules give %s a number", brief(v.Name))
				return false
			}
		}
	}
	switch sets := inference.Style == model.Mamdani || inference.Style == model.FuzzySet; {
	case sets && !v.Universe.IsBounded() && len(v.conclusions) > 0:
		c.fail(v.Place.Span, "type", "declare one, as in `in 0..10`", "%s needs a range, because rules conclude fuzzy sets about it", brief(v.Name))
	case inference.Style != model.Mamdani && inference.Sampling != "":
		c.fail(v.options["samples"], "unknown-option", "", "%s is not defuzzified from a set, so it takes no samples", brief(v.Name))
	case inference.Style != model.Tsukamoto && v.options["inverse"] != nil:
		c.fail(v.options["inverse"], "unknown-option", "", "%s inverts no terms, as only defuzzify: tsukamoto does", brief(v.Name))
	case inference.Style == model.FuzzySet && inference.Aggregation == fuzzy.Sum:
		c.fail(v.options["aggregation"], "bad-value", "bounded_sum stops at 1", "a sum can pass 1, and %s yields a fuzzy set", brief(v.Name))
	default:
		return true
	}
	return false
}

// singleton returns the position of a set that is one point.
func singleton(e *model.Expr) (x float64, ok bool) {
	if set := e.Set(); set != nil && !set.IsFinite() {
		if kind, params, _, _ := fuzzy.Describe(set.Shape); kind == "singleton" {
			return params[0], true
		}
	}
	return 0, false
}

// consequent converts what a rule concludes to what the output's style takes.
func (c *checker) consequent(v *variable, x ast.Expr, e *model.Expr) *model.Expr {
	switch style := v.Inference.Style; {
	case style == model.Evidence:
		return c.toMass(x, e, v.Universe)
	case style == model.Mamdani || style == model.FuzzySet:
		return c.toSet(x, e, v.Universe)
	case e.Type.IsNumeric():
		return e
	case style == model.Tsukamoto:
		return c.toSet(x, e, v.Universe)
	}
	return c.bothSides(c.toSet(x, e, v.Universe), func(set *model.Expr) *model.Expr {
		if position, ok := singleton(set); ok {
			return c.position(c.at(x), set, position)
		}
		return c.call(c.at(x), stdlib.Lookup("centroid"), numberType, set)
	})
}

func (c *checker) concluded(v *variable) *model.Expr {
	inverses := make(map[*model.Expr]*model.Inverse)
	pairs := make([]*model.Expr, 0, 2*len(v.conclusions))
	for _, said := range v.conclusions {
		concluded := said.Value
		if v.Inference.Style == model.Tsukamoto && concluded.Type.Kind == value.KindSet {
			concluded = c.inverted(v, said, inverses)
		}
		pairs = append(pairs, said.Strength, concluded)
	}
	switch style := v.Inference.Style; style {
	case model.Mamdani:
		if err := stdlib.CheckWidth(v.Inference.Method, v.Universe.Range.High-v.Universe.Range.Low); err != nil && len(pairs) > 0 && !v.Universe.IsFinite() {
			return c.failWith(v.Place, err)
		}
		return c.node(v.Place, model.OpDefuzzify, numberType, model.Detail{Consequents: model.ConsequentsOf(v.Variable)}, pairs...)
	case model.FuzzySet:
		return c.node(v.Place, model.OpAggregate, setOn(v.Universe), model.Detail{Consequents: model.ConsequentsOf(v.Variable)}, pairs...)
	default:
		return c.node(v.Place, model.OpWeighted, numberType, model.Detail{IsSum: style == model.WeightedSum}, pairs...)
	}
}

// inverted is Tsukamoto's value of a conclusion: where its term reaches the rule's strength.
func (c *checker) inverted(v *variable, said *conclusion, inverses map[*model.Expr]*model.Inverse) *model.Expr {
	x, set := said.Decl.Value, said.Value.Set()
	if set == nil || set.IsFinite() {
		return c.fail(x, "type", "", "tsukamoto needs constant, monotone terms on a range")
	}
	if inverses[said.Value] == nil {
		inverse, err := model.NewInverse(said.Value, v.Inference.Extends)
		if err != nil {
			return c.fail(x, "not-monotone", "ramp, sigmoid, s_shape, z_shape and concave are", "tsukamoto needs monotone terms, and %s is not one", quoted(x))
		}
		inverses[said.Value] = inverse
	}
	return c.node(c.at(x), model.OpInvert, numberType, model.Detail{Inverse: inverses[said.Value]}, said.Strength)
}

// typeReduced is the middle of a type-2 output's interval.
func (c *checker) typeReduced(v *variable) *model.Expr {
	var consequents *model.Consequents
	switch inference := v.Inference; {
	case inference.Style == model.Mamdani && inference.Method == fuzzy.Centroid:
		consequents = model.ConsequentsOf(v.Variable)
	case inference.Style != model.WeightedAverage:
		return c.fail(v.Place.Span, "type", "", "type-2 terms reach %s, which needs defuzzify: centroid or weighted_average", brief(v.Name))
	}
	var args []*model.Expr
	for _, said := range v.conclusions {
		lower, upper := model.Sides(said.Value)
		args = append(args, said.Lower, c.plain(said.Decl, lower), said.Strength, c.plain(said.Decl, upper))
	}
	at := v.Place
	ends := c.node(at, model.OpReduce, value.ListOf(numberType), model.Detail{Consequents: consequents}, args...)
	left, right := c.pick(ends, 0), c.pick(ends, 1)
	v.Ends = []*model.Expr{c.clamped(v, left), c.clamped(v, right)}
	return c.scalar(at, stdlib.Divide, c.scalar(at, stdlib.Add, left, right), c.number(at, 2))
}

package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// Curve is a term's formula in its own variable.
type Curve struct {
	Body *Expr
	// Nodes is Body and all that it reads, down to the parameter and to the
	// values that do not depend on it, in order of evaluation.
	Nodes    []*Expr
	Captured []*Expr // those values: the arguments of the OpCurve
	steps    []curveStep
	form     fuzzy.Form
	kinks    []curveStep // that make its corners, if the form says that those are known
}

// NewCurve returns the curve whose degree is body. It fails at a node that does
// more than arithmetic on the parameter.
func NewCurve(body *Expr) (*Curve, error) {
	c := &Curve{Body: body, form: fuzzy.Analytic}
	c.Nodes = Reachable(func(e *Expr) []*Expr {
		if e.Has(Parametric) {
			return e.Args
		}
		return nil
	}, body)
	place := make(map[*Expr]int, len(c.Nodes))
	for i, e := range c.Nodes {
		place[e] = i
		switch {
		case !e.Has(Parametric):
			c.Captured = append(c.Captured, e)
		case slices.Contains([]Op{OpParameter, OpScalar, OpMember, OpDegree}, e.Op):
			c.steps = append(c.steps, newCurveStep(e, place))
			c.form = min(c.form, formOf(e))
		default:
			return nil, At(e.Place, errors.New("a term's formula can use its own variable only in arithmetic, comparisons and other terms"))
		}
	}
	if c.form != fuzzy.Analytic && slices.ContainsFunc(c.Nodes, joinsFeatures) {
		c.form = fuzzy.AnyForm
	}
	c.findKinks()
	return c, nil
}

// A formula is a curve on a universe, with values for what it captures.
type formula struct {
	*Curve
	universe          *value.Universe
	numbers           []float64    // by node, for the captured ones
	sets              []*value.Set // likewise
	shape             *fuzzy.Curve
	pieces            []fuzzy.Piece
	knots, nodeValues []float64 // storage for corners

	// Finding the pieces takes more evaluations the wilder a formula is, so they
	// are counted meanwhile. At other times nothing here is written.
	surveying    bool
	work, budget int
	flaw         error
}

func (c *Curve) on(u *value.Universe) *formula {
	f := &formula{Curve: c, universe: u, numbers: make([]float64, len(c.Nodes)), sets: make([]*value.Set, len(c.Nodes))}
	if u.IsBounded() {
		f.shape = fuzzy.NewCurve(f.degree, f.degrees, u.Range.Low, u.Range.High)
	} else {
		f.shape = fuzzy.NewCurve(f.at, f.columns, 0, 0) // it is surveyed where it is asked about
	}
	return f
}

// set returns the curve as a fuzzy set, given the values that it captures.
func (c *Curve) set(env *stdlib.Env, e *Expr, captured []value.Value) (value.Value, error) {
	u := e.Type.Universe
	f := c.on(u)
	for i, node := range c.Nodes {
		if !node.Has(Parametric) {
			f.numbers[i] = Unbox(node.Type, captured[0])
			f.sets[i], _ = captured[0].(*value.Set)
			captured = captured[1:]
		}
	}
	if u.IsFinite() {
		return f.finiteSet(env)
	}
	if u.IsBounded() {
		if err := f.survey(env, false); err != nil {
			return nil, err
		}
	}
	return &value.Set{Universe: u, Shape: f.shape}, nil
}

// nodeWork is the steps of work in evaluating one node at one position.
const nodeWork = 4

func (f *formula) finiteSet(env *stdlib.Env) (value.Value, error) {
	u := f.universe
	if err := env.Spend(nodeWork * len(f.Nodes) * u.Len()); err != nil {
		return nil, err
	}
	set, least, most := &value.Set{Universe: u}, 0.0, 1.0
	for i := range u.Len() {
		grade := f.at(ScalarOf(u, i))
		if math.IsNaN(stdlib.Finite(grade)) {
			return nil, fmt.Errorf("this formula has no value at %s", u.Element(i))
		}
		least, most = min(least, grade), max(most, grade)
		set.Grades = append(set.Grades, min(max(grade, 0), 1))
	}
	if err := checkExtremes(least, most); err != nil {
		return nil, err
	}
	return set, nil
}

// survey finds the pieces of a formula on a range, afresh if it has changed, and
// checks that it gives degrees.
func (f *formula) survey(env *stdlib.Env, changed bool) error {
	f.surveying, f.work, f.budget, f.flaw = true, 0, env.Remaining(), nil
	if changed {
		f.shape.Changed(f.form, f.corners()...)
	}
	f.pieces = fuzzy.AppendPieces(f.pieces[:0], f.shape, f.universe.Range.Low, f.universe.Range.High)
	f.surveying = false
	least, most := 0.0, 1.0
	for _, p := range f.pieces {
		least, most = min(least, p.Bottom()), max(most, p.Top())
	}
	return cmp.Or(env.Spend(f.work), f.flaw, checkExtremes(least, most))
}

func checkExtremes(least, most float64) error {
	for _, extreme := range []float64{least, most} {
		if extreme < -value.Tolerance || extreme > 1+value.Tolerance {
			return fmt.Errorf("a degree must lie in 0..1, and this formula reaches %s", value.Rounded(extreme))
		}
	}
	return nil
}

// isSpent counts some evaluations, and reports whether a survey has to give up.
func (f *formula) isSpent(evaluations int) bool {
	if !f.surveying {
		return false
	}
	f.work += evaluations * nodeWork * len(f.Nodes)
	return f.work > f.budget || f.flaw != nil
}

// degree evaluates a formula on a range.
func (f *formula) degree(x float64) float64 {
	if f.isSpent(1) {
		return 0
	}
	y := f.at(x)
	if math.IsNaN(y) { // as sin(x) / x is at 0, though not beside it
		y = f.at(beside(x, f.universe))
	}
	if f.surveying && math.IsNaN(stdlib.Finite(y)) {
		f.flaw = fmt.Errorf("this formula has no finite value at %s", value.Rounded(x))
		return 0
	}
	return y
}

// degrees is degree on a column. dst may be xs.
func (f *formula) degrees(dst, xs []float64) {
	if f.isSpent(len(xs)) {
		clear(dst)
		return
	}
	f.eachChunk(dst, xs, func(dst, xs, ys []float64) {
		if kernel.Within(ys, -math.MaxFloat64, math.MaxFloat64) {
			copy(dst, ys)
			return
		}
		for i, x := range xs {
			dst[i] = f.degree(x)
		}
	})
}

// beside returns a number very near x, on the side of the middle of the range u.
func beside(x float64, u *value.Universe) float64 {
	middle := u.EvenPoint(1, 3)
	step := 1e-12 * (u.Range.High - u.Range.Low)
	return math.Nextafter(x+math.Copysign(step, middle-x), math.Copysign(math.Inf(1), middle-x))
}

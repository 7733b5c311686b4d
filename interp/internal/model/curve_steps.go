package model

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A curveStep computes one node of a curve from the nodes x and y. Unlike the rest
// of a model it lets an infinity pass, so that the far tail of 1 / (1 + exp(x)) is 0.
type curveStep struct {
	op       Op
	builtin  *stdlib.Builtin
	to, x, y int
	unary    func(x float64) float64
	binary   func(x, y float64) float64
	column   func(dst, x, y []float64) // nil if no kernel serves it
}

// curveKernels are the built-ins that have a form on columns.
var curveKernels = map[*stdlib.Builtin]func(dst, x, y []float64){
	stdlib.Add: kernel.Add, stdlib.Subtract: kernel.Sub, stdlib.Multiply: kernel.Mul, stdlib.Divide: kernel.Div,
	stdlib.Min: kernel.Min, stdlib.Max: kernel.Max,
	stdlib.Negate:        func(dst, x, _ []float64) { kernel.Affine(dst, x, -1, 0) },
	stdlib.Not:           func(dst, x, _ []float64) { kernel.Affine(dst, x, -1, 1) },
	absolute:             func(dst, x, _ []float64) { kernel.Abs(dst, x) },
	stdlib.Lookup("exp"): func(dst, x, _ []float64) { kernel.Exp(dst, x) },
}

// analyticNames are built-ins that are known to be smooth wherever they are defined.
var analyticNames = strings.Fields("+ - * / ^ not exp log sqrt sin cos tanh atan")

// formOf returns the best form that a curve can have if e is one of its steps.
func formOf(e *Expr) fuzzy.Form {
	switch {
	case e.Op == OpMember:
		return fuzzy.AnyForm
	case e.Op != OpScalar || slices.Contains(analyticNames, e.Builtin.Name):
		return fuzzy.Analytic
	}
	return fuzzy.OneFeature
}

// joinsFeatures reports whether e can keep the features of two curves side by side.
// A product or a minimum keeps only what they share.
func joinsFeatures(e *Expr) bool {
	return e.Op == OpScalar && len(e.Args) == 2 && e.Args[0].Has(Parametric) && e.Args[1].Has(Parametric) &&
		e.Builtin != stdlib.Multiply && e.Builtin != stdlib.Min
}

// newCurveStep takes the places of e and of its arguments among the nodes.
func newCurveStep(e *Expr, place map[*Expr]int) curveStep {
	s := curveStep{op: e.Op, to: place[e]}
	if len(e.Args) > 0 {
		s.x, s.y = place[e.Args[0]], place[e.Args[len(e.Args)-1]]
	}
	if e.Op != OpScalar {
		return s
	}
	s.builtin = e.Builtin
	s.unary, s.binary, s.column = e.Builtin.Unary, e.Builtin.Binary, curveKernels[e.Builtin]
	if len(e.Args) > 1 {
		s.unary = nil
	}
	switch exponent, _ := e.Args[len(e.Args)-1].Number(); {
	case e.Builtin != stdlib.Power || exponent <= 0:
	case exponent == 2:
		s.unary, s.column = func(x float64) float64 { return x * x }, func(dst, x, _ []float64) { kernel.Mul(dst, x, x) }
	default:
		s.column = func(dst, x, _ []float64) { raise(dst, x, exponent) }
		if exponent == math.Floor(exponent) && exponent <= mostFactors {
			s.unary = func(x float64) float64 { return calculus.Power(x, int(exponent)) }
		}
	}
	return s
}

// mostFactors is the highest power that is taken by multiplying.
const mostFactors = 16

// raise sets dst, which is not x, to a power of x. The exponent is above 0.
func raise(dst, x []float64, exponent float64) {
	if exponent != math.Floor(exponent) {
		kernel.Log(dst, x)
		kernel.Affine(dst, dst, exponent, 0)
		kernel.Exp(dst, dst)
		return
	}
	if exponent > mostFactors {
		for i := range dst {
			dst[i] = math.Pow(x[i], exponent)
		}
		return
	}
	copy(dst, x)
	for range int(exponent) - 1 {
		kernel.Mul(dst, dst, x)
	}
}

// apply computes a step, other than the parameter, from its operands.
func (f *formula) apply(s *curveStep, x, y float64) float64 {
	switch {
	case s.op == OpMember:
		return f.sets[s.y].At(x)
	case s.op == OpDegree: // the finished curve is checked instead
		return x
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case s.unary != nil:
		return s.unary(x)
	}
	return s.binary(x, y)
}

// at evaluates the formula as it is written.
func (f *formula) at(x float64) float64 {
	var room [24]float64 // keeps ordinary formulas off the heap
	values := room[:0]
	if len(f.numbers) > len(room) {
		buffer := buffers.Get().(*[]float64)
		defer buffers.Put(buffer)
		*buffer = slices.Grow((*buffer)[:0], len(f.numbers))
		values = *buffer
	}
	return f.evaluate(values, x)[len(f.numbers)-1]
}

// evaluate appends the value of each node at x to an empty slice.
func (f *formula) evaluate(values []float64, x float64) []float64 {
	values = append(values, f.numbers...)
	for i := range f.steps {
		s := &f.steps[i]
		switch a, b := values[s.x], values[s.y]; { // most steps are too quick to be worth a call
		case s.builtin == stdlib.Subtract:
			values[s.to] = a - b
		case s.builtin == stdlib.Divide:
			values[s.to] = a / b
		case s.op == OpParameter:
			values[s.to] = x
		default:
			values[s.to] = f.apply(s, a, b)
		}
	}
	return values
}

// buffers hold the values of a formula's nodes, since goroutines may share it.
var buffers = sync.Pool{New: func() any { return new([]float64) }}

// columns is at on a column.
func (f *formula) columns(dst, xs []float64) {
	f.eachChunk(dst, xs, func(dst, _, ys []float64) { copy(dst, ys) })
}

// eachChunk evaluates the formula at as many of xs at a time as keep in the cache.
// It gives store those positions, their results, and the part of dst that matches.
func (f *formula) eachChunk(dst, xs []float64, store func(dst, xs, ys []float64)) {
	const cached = 3 << 10 // numbers
	buffer := buffers.Get().(*[]float64)
	defer buffers.Put(buffer)
	stride := min(max(cached/len(f.Nodes)/8*8, 32), len(xs))
	*buffer = slices.Grow((*buffer)[:0], stride*len(f.Nodes))[:stride*len(f.Nodes)]
	for i, e := range f.Nodes {
		if !e.Has(Parametric) {
			kernel.Affine((*buffer)[i*stride:][:stride], xs, 0, f.numbers[i])
		}
	}
	for n := stride; len(xs) > 0; dst, xs = dst[n:], xs[n:] {
		n = min(stride, len(xs))
		column := func(node int) []float64 { return (*buffer)[node*stride:][:n] }
		for i := range f.steps {
			s := &f.steps[i]
			switch to, x, y := column(s.to), column(s.x), column(s.y); {
			case s.op == OpParameter:
				copy(to, xs)
			case s.op == OpDegree:
				copy(to, x)
			case s.column != nil:
				s.column(to, x, y)
			case s.unary != nil && kernel.Within(x, math.Inf(-1), math.Inf(1)):
				for j := range to {
					to[j] = s.unary(x[j])
				}
			default:
				for j := range to {
					to[j] = f.apply(s, x[j], y[j])
				}
			}
		}
		store(dst[:n], xs[:n], column(len(f.Nodes)-1))
	}
}

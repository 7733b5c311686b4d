package model

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/arena"
	"github.com/fzl-lang/fzl/internal/stack"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/stdlib/budget"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// Builder makes the nodes of a model and of all its imports.
type Builder struct {
	Env      *stdlib.Env
	nextID   int
	numbers  map[uint64]*Expr // by their bits
	shared   sharedNodes
	nodes    arena.Arena[Expr]
	args     arena.Arena[*Expr]
	operands [2]value.Type // scratch space for [Builder.ScalarType]
	checks   []*Expr       // see [Template]
}

// Invalid stands for an expression whose error has been reported.
var Invalid = &Expr{Detail: noDetail}

var noDetail = new(Detail)

// NewBuilder returns a builder that folds constants under env.
func NewBuilder(env *stdlib.Env) *Builder {
	return &Builder{Env: env, nextID: 1, numbers: make(map[uint64]*Expr), shared: newSharedNodes()}
}

// Fork returns a builder whose nodes may read b's, and leaves b as it is.
func (b *Builder) Fork(env *stdlib.Env) *Builder {
	fork := NewBuilder(env)
	fork.nextID = b.nextID
	return fork
}

// Const returns the node of the constant v.
func (b *Builder) Const(v value.Value, t value.Type, at Place) *Expr {
	x, isNumber := v.(value.Number)
	if !isNumber {
		return b.add(&Expr{Type: t, Detail: noDetail, Value: v, Place: at, size: 1})
	}
	t = value.Type{Kind: value.KindNumber}
	if 0 <= x && x <= 1 {
		t.Kind = value.KindDegree
	}
	key := math.Float64bits(float64(x))
	e := b.numbers[key]
	if e == nil {
		e = b.add(&Expr{Type: t, Detail: noDetail, Value: v, Place: at, size: 1})
		b.numbers[key] = e
	}
	return e
}

// New returns the node for an operation, folded if its arguments are constant.
// A folded fuzzy set keeps its operation and arguments beside its value.
func (b *Builder) New(op Op, t value.Type, detail Detail, args []*Expr, at Place) (*Expr, error) {
	if AnyInvalid(args) {
		return Invalid, nil
	}
	shared, hash := b.shared.intern(&detail)
	hash = hashOf(op, hash, args)
	e := b.shared.find(hash, func(e *Expr) bool {
		return e.Op == op && e.Type.Kind == t.Kind && e.Type.Universe == t.Universe && e.Detail == shared && slices.Equal(e.Args, args)
	})
	if e != nil {
		return e, nil
	}
	e = b.nodes.New()
	e.Op, e.Type, e.Detail, e.Args, e.Place = op, t, shared, b.args.Clone(args), at
	e.Traits, e.size = traitsOf(e), sizeOf(e)
	if e.size > b.Env.Limits.ValueSize {
		return Invalid, &budget.LimitError{What: "parts in the expanded size of a value", Limit: b.Env.Limits.ValueSize}
	}
	for _, arg := range args {
		e.depth = max(e.depth, arg.depth+1)
	}
	// This keeps every recursive walk of the graph within the stack.
	if deepest := stack.Depth(max(20*b.Env.Limits.Chain, 200_000)); int(e.depth) > deepest {
		return Invalid, &budget.LimitError{What: "operations in a chain of dependencies", Limit: deepest}
	}
	if e.Traits&^Tunable == 0 {
		values := make([]value.Value, len(args))
		for i, arg := range args {
			values[i] = arg.Value
		}
		var err error
		if e.Value, err = Apply(b.Env, e, values); err != nil {
			return Invalid, err
		}
		switch folds := t.IsScalar() && op != OpResult; {
		case folds && e.Has(Tunable):
			e = folded(b.add(e))
		case folds && measuresMass(e):
			e = b.measured(e)
		case folds:
			return b.Const(e.Value, t, at), nil
		}
	}
	if e.Has(Tunable) && (e.Value != nil || op == OpType2) {
		b.checks = append(b.checks, e)
	}
	if op != OpList && op != OpResult { // find does not tell records apart, and a result's ID says when it was checked
		b.shared.add(hash, e)
	}
	return b.add(e), nil
}

// ScalarType returns the type of a function of two scalars. It allocates nothing, since rules have very many.
func (b *Builder) ScalarType(f *stdlib.Builtin, x, y *Expr) value.Type {
	b.operands = [2]value.Type{x.Type, y.Type}
	return f.Result(b.operands[:])
}

func (b *Builder) add(e *Expr) *Expr {
	e.ID = b.nextID
	b.nextID++
	return e
}

func traitsOf(e *Expr) Traits {
	var traits Traits
	for _, arg := range e.Args {
		traits |= arg.Traits
	}
	switch e.Op {
	case OpInput, OpGiven:
		if e.Variable.AllowMissing {
			return Varies | MayMiss
		}
		return Varies
	case OpMissing:
		return Varies
	case OpTime:
		return Timed | Continuous
	case OpIntegral:
		return traits&^MayMiss | Varies | Timed | Continuous
	case OpPrevious:
		if !e.State.Holds {
			traits |= Timed
		}
		return traits&^(MayMiss|Continuous) | Varies
	case OpStrongest, OpDefault, OpAggregate, OpDefuzzify, OpWeighted, OpReduce, OpEvidence:
		return traits &^ Continuous // what rules conclude is held until the next step
	case OpMixture:
		// The combinations of many masses can pass the limit on work, which must not keep a file from opening.
		const mostToFold = 8
		if len(e.Mixture.Names) > mostToFold {
			traits |= Deferred
		}
		return traits &^ Continuous
	case OpParameter:
		return Parametric
	case OpHost:
		return traits | Deferred
	case OpType2:
		return traits | IntervalType
	case OpResult:
		if e.Variable.Inference != nil {
			return traits &^ MayMiss
		}
	case OpInvert:
		return traits | e.Inverse.Term.Traits
	case OpQuery:
		return e.Query.traits(traits)
	}
	return traits
}

// shapeSize is the size of one step in the making of a set on a range, which
// costs far more to measure than a number does to hold.
const shapeSize = 1000

// sizeOf estimates how large e's value is with its shared parts written out.
func sizeOf(e *Expr) int {
	size := 1
	switch {
	case e.Type.IsScalar(), e.Type.Kind == value.KindMass:
		return 1
	case e.Type.Kind == value.KindSet && e.Type.Universe.IsFinite():
		return e.Type.Universe.Len()
	case e.Type.Kind == value.KindRelation:
		return e.Type.Universe.Len() * e.Type.Columns.Len()
	case e.Op == OpAggregate:
		return shapeSize
	case e.Op == OpCurve:
		size = shapeSize + len(e.Curve.Nodes)
	case e.Type.Kind == value.KindSet:
		size = shapeSize
	}
	for _, arg := range e.Args {
		size += arg.size
	}
	return size
}

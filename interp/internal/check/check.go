// Package check is the type checker. It turns a syntax tree into a
// [model.Model], and reports every error that it finds on the way.
//
// Declarations may come in any order, so each is checked when it is first
// needed (see task). An expression with an error becomes [model.Invalid], which
// silences the errors that would follow from it.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/internal/arena"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/budget"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// Config is what the host decides about a model.
type Config struct {
	Limits budget.Limits
	Hosts  map[string]*model.Host
	// Set replaces the values of constant lets: `gain` of the main file, or `pump.gain` of an import.
	Set map[string]Replacement
	// Import returns the file that path names, seen from another, and the same
	// tree each time for the same file.
	Import func(from *ast.File, path string) (*ast.File, error)
	// RecordUses fills [Result.Uses].
	RecordUses bool

	tunable  map[ast.Expr]*model.Expr        // the nodes of the literals that a template can change
	supplied map[model.Place]*model.Variable // the inputs that stand in for declarations; see [Result.Part]
}

// Replacement is an expression that stands in for a let's own.
type Replacement struct {
	File  *ast.File // holds the text of Value
	Value ast.Expr
}

// Result is a checked file. If there are errors, Model is complete enough for
// an editor, but cannot run.
type Result struct {
	Model       *model.Model
	Diagnostics ast.Diagnostics
	Uses        []model.Use
	// Stopped is the error that ended the check early: a limit, or the context's.
	Stopped error

	checker *checker
}

// File checks a file and its imports.
func File(ctx context.Context, file *ast.File, config Config) *Result {
	config.Limits = config.Limits.OrDefaults()
	r := newRun(config, model.NewBuilder(stdlib.NewEnv(ctx, config.Limits)))
	return r.root(file).findings()
}

func (c *checker) findings() *Result {
	c.diagnostics.Sort()
	return &Result{Model: c.model, Diagnostics: c.diagnostics, Uses: c.uses, Stopped: c.stopped, checker: c}
}

// Statement checks one more statement, from another file, against a model that
// has no errors. It changes nothing, so any number of goroutines may call it.
func (r *Result) Statement(ctx context.Context, file *ast.File, stmt ast.Stmt) (model.Statement, error) {
	c := r.fork(ctx, file)
	statement := c.statement(stmt)
	return statement, c.err()
}

// Given checks an expression as the value of one of the model's variables.
func (r *Result) Given(ctx context.Context, file *ast.File, x ast.Expr, v *model.Variable) (*model.Expr, error) {
	c := r.fork(ctx, file)
	declared := c.variables[v]
	if declared == nil { // an input of [Result.Part]
		declared = cmp.Or(c.symbols[v.Name].variable, &variable{Variable: v, headerTask: task{state: finished}})
	}
	e := c.closed(x, c.given(x, declared))
	return e, c.err()
}

func (r *Result) fork(ctx context.Context, file *ast.File) *checker {
	config := r.checker.config
	config.RecordUses = false
	fork := newRun(config, r.checker.builder.Fork(stdlib.NewEnv(ctx, config.Limits)))
	fork.modules, fork.variables, fork.sealed = r.checker.modules, r.checker.variables, true
	return &checker{run: fork, namespace: r.checker.namespace, own: r.checker.namespace, file: file}
}

// run is the state that the checkers of a file and its imports share.
type run struct {
	config      Config
	builder     *model.Builder
	diagnostics ast.Diagnostics
	reported    map[report]bool
	uses        []model.Use
	used        map[model.Use]bool
	stopped     error

	modules      map[*ast.File]*checker
	replacements map[*ast.File]map[string]Replacement // those of [Config.Set], by the file that has the let
	importing    []*ast.File
	variables    map[*model.Variable]*variable
	termsOf      map[*value.Universe]*variable // whose terms are the labels of a set that fuzzify made
	ruleCount    int
	sealed       bool // the model is finished, and must not change

	extensions    int        // by [Result.Extend]
	envAfterRules stdlib.Env // with the work that the declarations and rules took

	updates   map[*model.Expr]*model.Expr // of each state
	remembers bool                        // some node depends on the steps before

	tasks       []*task
	depth       int // of the expression being checked, through all the tasks
	bounded     map[sided]*model.Expr
	missing     map[*model.Expr]*model.Expr
	complements map[*model.Expr]*model.Expr
	arenas      arenas
}

// arenas hold what there is some of for every rule.
type arenas struct {
	rules       arena.Arena[rule]
	conclusions arena.Arena[conclusion]
	concluded   arena.Arena[*model.Conclusion]
	conditions  arena.Arena[model.Condition]
	parts       arena.Arena[*model.Condition]
}

type report struct {
	file    string
	span    ast.Span
	message string
}

func newRun(config Config, builder *model.Builder) *run {
	return &run{
		config: config, builder: builder,
		reported:    make(map[report]bool),
		used:        make(map[model.Use]bool),
		updates:     make(map[*model.Expr]*model.Expr),
		modules:     make(map[*ast.File]*checker),
		variables:   make(map[*model.Variable]*variable),
		termsOf:     make(map[*value.Universe]*variable),
		bounded:     make(map[sided]*model.Expr),
		missing:     make(map[*model.Expr]*model.Expr),
		complements: make(map[*model.Expr]*model.Expr),
	}
}

// checker checks one file.
type checker struct {
	*run
	*namespace
	file    *ast.File // where the syntax being checked stands
	scope   scope
	own     *namespace // the file's, also while a function of an import is written out
	pending []pendingUpdate
}

func (c *checker) err() error {
	if err := c.builder.Env.Context.Err(); err != nil {
		return err
	}
	return c.diagnostics.Err()
}

func (c *checker) at(node ast.Node) model.Place {
	return model.Place{File: c.file, Span: node.Extent()}
}

// report records a finding once, though a function's body is checked at each call.
func (r *run) report(d ast.Diagnostic) {
	const most = 1000 // more would tell nobody anything, and hints are slow to find
	key := report{d.File, d.Span, d.Message}
	if r.stopped != nil || r.reported[key] || d.Severity != ast.Error && len(r.diagnostics) >= most/2 {
		return
	}
	r.reported[key] = true
	r.diagnostics = append(r.diagnostics, d)
	if len(r.diagnostics) == most {
		r.stopped = errors.New("too many errors")
	}
}

// fail reports an error, with a hint that may be empty.
func (c *checker) fail(node ast.Node, code, hint, format string, args ...any) *model.Expr {
	d := c.at(node).Diagnostic(code, fmt.Sprintf(format, args...))
	d.Hint = hint
	c.report(d)
	return model.Invalid
}

func (c *checker) warn(node ast.Node, code, hint, format string, args ...any) {
	d := c.at(node).Diagnostic(code, fmt.Sprintf(format, args...))
	d.Severity, d.Hint = ast.Warning, hint
	c.report(d)
}

// failWith reports err, at its own place if it has one. A limit or the end of
// the context stops the check.
func (c *checker) failWith(at model.Place, err error) *model.Expr {
	fault, hasPlace := errors.AsType[*model.Fault](model.At(at, err))
	if hasPlace {
		c.report(fault.Diagnostic())
	}
	if c.stopped == nil && (!hasPlace || errors.Is(err, budget.ErrLimit)) {
		c.stopped = err
	}
	return model.Invalid
}

// within reports whether count is within a limit, and stops the check if it is not.
func (c *checker) within(node ast.Node, count, limit int, what string) bool {
	if count > limit {
		c.failWith(c.at(node), &budget.LimitError{What: what, Limit: limit})
	}
	return count <= limit
}

// node makes a node of the graph, or reports why it cannot be made.
func (c *checker) node(at model.Place, op model.Op, t value.Type, detail model.Detail, args ...*model.Expr) *model.Expr {
	if c.stopped != nil {
		return model.Invalid
	}
	e, err := c.builder.New(op, t, detail, args, at)
	if err != nil {
		return c.failWith(at, err)
	}
	c.remembers = c.remembers || e.IsStateful()
	return e
}

func (c *checker) number(at model.Place, x float64) *model.Expr {
	return c.builder.Const(value.Number(x), numberType, at)
}

// brief is a name as a message quotes it.
func brief(name string) string { return value.Brief(value.Text(name)) }

// quoted is a piece of syntax as a message quotes it.
func quoted(node ast.Node) string { return brief(ast.Sprint(node)) }

var (
	numberType = value.Type{Kind: value.KindNumber}
	degreeType = value.Type{Kind: value.KindDegree}
	truthType  = value.Type{Kind: value.KindTruth}
	textType   = value.Type{Kind: value.KindText}
)

func setOn(u *value.Universe) value.Type  { return value.Type{Kind: value.KindSet, Universe: u} }
func massOn(u *value.Universe) value.Type { return value.Type{Kind: value.KindMass, Universe: u} }
func labelIn(u *value.Universe) value.Type {
	return value.Type{Kind: value.KindLabel, Universe: u}
}

package model

import (
	"cmp"
	"sync"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/stdlib/evidence"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// Model is one checked file. Only the checker changes it, to add rules for a session that has not shared it.
type Model struct {
	File      *ast.File
	Variables []*Variable // inputs, outputs and computed ones, as declared
	Inputs    []*Variable
	Outputs   []*Variable
	Blocks    []*Block // the first holds the rules that stand in no block
	Rules     []*Rule
	Symbols   []*Symbol // every name of the file's top level
	Script    []Statement

	Clock    value.Clock // zero if the model has no period
	Updates  []Update    // one for each of its states
	Calls    []*Expr     // of the imports that keep a state
	Stateful bool        // a step depends on those before it

	derived sync.Map
}

// WithOutputs returns a model that shares all else with m.
func (m *Model) WithOutputs(outputs ...*Variable) *Model {
	other := &Model{
		File: m.File, Variables: m.Variables, Inputs: m.Inputs, Blocks: m.Blocks, Rules: m.Rules, Symbols: m.Symbols, Script: m.Script,
		Clock: m.Clock, Updates: m.Updates, Calls: m.Calls, Stateful: m.Stateful,
	}
	for i, v := range outputs {
		if v.Index != i {
			v = new(*v)
			v.Index = i
		}
		other.Outputs = append(other.Outputs, v)
	}
	return other
}

// Derived returns what build makes of m, building it once for each key.
func Derived[T any](m *Model, key any, build func() T) T { return derive(&m.derived, key, build) }

// Forget drops all that was [Derived] from m.
func (m *Model) Forget() { m.derived.Clear() }

func derive[T any](made *sync.Map, key any, build func() T) T {
	once, found := made.Load(key)
	if !found {
		once, _ = made.LoadOrStore(key, sync.OnceValue(build))
	}
	return once.(func() T)()
}

// Outside is what becomes of a value beyond its variable's universe.
type Outside uint8

// The values of the option `outside`.
const (
	Refuse Outside = iota
	Clamp
	Extend
)

// String is the word that the option spells.
func (o Outside) String() string { return [...]string{"error", "clamp", "extend"}[o] }

// Variable is an input, an output or a computed variable.
type Variable struct {
	Name     string
	Decl     *ast.Variable
	Place    Place // of its name
	Index    int   // among the inputs or the outputs
	Universe *value.Universe
	Terms    []*Term // as declared; a label is not listed as its own term

	Outside      Outside
	AllowMissing bool
	Default      *Expr // of an input: the constant that it is when it is left out, or nil

	Value     *Expr
	Inference *Inference // set for an output that rules conclude
	Ends      []*Expr    // of a type-2 output: the interval whose middle is Value
}

// NewOutput returns an output that no file declares.
func NewOutput(name string, e *Expr) *Variable {
	return &Variable{
		Name: name, Decl: &ast.Variable{Role: ast.Output}, Place: e.Place,
		Universe: cmp.Or(e.Type.Universe, value.Unbounded), Outside: Extend, Value: e,
	}
}

// IsWeighted reports whether v is a weighted average or sum of what rules conclude.
func (v *Variable) IsWeighted() bool {
	return v.Inference != nil && (v.Inference.Style == WeightedAverage || v.Inference.Style == WeightedSum)
}

// NamesOf lists the names of variables.
func NamesOf(variables []*Variable) []string {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = v.Name
	}
	return names
}

// Term is a named fuzzy set of a variable, or a named value of a Sugeno output.
type Term struct {
	Name  string
	Place Place
	Decl  ast.Stmt // an ast.Term, or the ast.Bare of a partition
	Value *Expr
	Used  bool // something in the file names it
}

// Style is how the conclusions about an output become its value.
type Style uint8

// The styles of inference.
const (
	Mamdani         Style = iota // aggregate sets, then defuzzify by Method
	WeightedAverage              // Takagi-Sugeno
	WeightedSum
	Tsukamoto
	FuzzySet // aggregate sets, and stop there
	Evidence // fuse masses
)

// StyleWords gives the word of `defuzzify:` for each style that has one of its own.
var StyleWords = map[Style]string{
	WeightedAverage: "weighted_average",
	WeightedSum:     "weighted_sum",
	Tsukamoto:       "tsukamoto",
	FuzzySet:        "none",
}

// Inference is how rules give an output its value.
type Inference struct {
	Style       Style
	Method      fuzzy.Method
	Aggregation fuzzy.SNorm
	Samples     []float64     // nil for the exact integral
	Sampling    string        // "midpoints" or "grid", when Samples come from the option
	Default     *Expr         // or nil
	Previous    bool          // the last defined value comes before Default
	ByStrength  bool          // chain: strength
	Extends     bool          // inverse: extend
	Fuse        evidence.Rule // of an output on a frame
	Conclusions []*Conclusion
}

// Block is a set of rules with the same operators.
type Block struct {
	Name        string
	And         fuzzy.TNorm
	Or          fuzzy.SNorm
	Implication fuzzy.TNorm
	Activation  Activation
	Exponential bool // discount: exponential
	Rules       []*Rule
}

// Rule is one rule, or one cell of a table.
type Rule struct {
	Decl        *ast.Rule // made up for a cell of a table
	Place       Place
	Block       *Block
	Condition   *Condition // nil for otherwise
	Weight      *Expr      // or nil
	Conclusions []*Conclusion
}

// Condition is a rule's condition, or a part of one.
type Condition struct {
	Syntax ast.Expr
	Degree *Expr        // how far it is sure to hold; for type-2 terms, by their upper side
	Op     ast.Operator // And, Or or Not; empty for a leaf
	Parts  []*Condition

	// A leaf of the form `variable is term` has these. Term is nil unless the
	// set is exactly a named term.
	Subject *Variable
	Set     *Expr
	Term    *Term
}

// Conclusion is what one rule says about one output.
type Conclusion struct {
	Decl   *ast.Conclusion
	Rule   *Rule
	Output *Variable
	Term   *Term // nil unless the value is exactly a named term
	Value  *Expr // a set, a number or a mass, as the output's style needs
	// Strength is how strongly the rule fires, after its weight and activation.
	// With type-2 terms it is the upper end, and Lower the other; else they are equal.
	Strength, Lower *Expr
	// Unscaled is Strength before `activation: proportional`, which changes how
	// strongly a rule fires but not whether it does.
	Unscaled *Expr
}

// SymbolKind is the sort of thing a name stands for.
type SymbolKind string

// The kinds of symbol.
const (
	InputSymbol     SymbolKind = "input"
	OutputSymbol    SymbolKind = "output"
	LetSymbol       SymbolKind = "let"
	FunctionSymbol  SymbolKind = "function"
	FrameSymbol     SymbolKind = "frame"
	MassSymbol      SymbolKind = "mass"
	ImportSymbol    SymbolKind = "import"
	TermSymbol      SymbolKind = "term"
	LabelSymbol     SymbolKind = "label"
	ParameterSymbol SymbolKind = "parameter"
)

// Symbol is a name of a file's top level.
type Symbol struct {
	Name     string
	Kind     SymbolKind
	Place    Place
	Decl     ast.Stmt
	Value    *Expr     // nil for a function or an import
	Variable *Variable // for a variable
	Model    *Model    // for an import
}

// AsVariable returns the variable that s names, or for a let with no terms one that has its value.
func (s *Symbol) AsVariable() *Variable {
	if s.Variable != nil {
		return s.Variable
	}
	v := NewOutput(s.Name, s.Value)
	v.Place = s.Place
	return v
}

// Use is a place where a name is mentioned, for editors.
type Use struct {
	Place    Place
	Kind     SymbolKind
	Declared Place
}

// Statement is a `print`, an `expect` or a bare expression.
type Statement struct {
	Decl   ast.Stmt
	Place  Place
	Values []*Expr // those printed; or the truth expected, then both sides if it is a comparison
}

package check

import (
	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/evidence"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// namespace is what one file declares.
type namespace struct {
	model      *model.Model
	symbols    map[string]*symbol
	functions  map[string]*symbol // called names are apart from the others
	labels     map[string]label   // those written in a frame or a universe; the first of each name
	set        map[string]Replacement
	rules      []*rule
	ruleNames  map[string]model.Place
	blocks     []*block
	outerBlock *block              // of the rules that stand in no block
	premises   map[[2]string]match // by input and term
	strayed    bool                // some rule concludes what it cannot, and may have meant any output
	periodTask task
	early      []*model.Model // copies of the model, made before its states were known
}

// symbol is a name of the top level.
type symbol struct {
	*model.Symbol
	task     task
	variable *variable
	module   *checker
}

// label is where a label is declared, and whose it is.
type label struct {
	place model.Place
	owner *symbol
}

// module checks a whole file.
func (r *run) module(file *ast.File) *checker {
	c := &checker{run: r, file: file, scope: newScope(), namespace: &namespace{
		model:     &model.Model{File: file},
		symbols:   make(map[string]*symbol),
		functions: make(map[string]*symbol),
		labels:    make(map[string]label),
		ruleNames: make(map[string]model.Place),
		premises:  make(map[[2]string]match),
		set:       r.replacements[file],
	}}
	r.modules[file], c.own = c, c.namespace
	r.importing = append(r.importing, file)
	defer func() { r.importing = r.importing[:len(r.importing)-1] }()

	declared := c.declareAll()
	c.outerBlock = c.newBlock(nil)
	c.collectRules(file.Stmts, c.outerBlock)
	c.checkReplacements()
	c.period(ast.Span{})
	c.checkAll(declared, c.rules)
	return c
}

// checkAll checks some declarations and rules, whether or not anything needs them, and then the script.
func (c *checker) checkAll(declared []*symbol, rules []*rule) {
	for _, s := range declared {
		c.complete(s)
	}
	for _, block := range c.blocks {
		c.operators(block, block.body)
	}
	for _, rule := range rules {
		c.condition(rule, rule.Decl)
	}
	c.checkUpdates()
	for _, m := range c.early {
		m.Updates, m.Calls, m.Stateful = c.model.Updates, c.model.Calls, c.model.Stateful
	}
	c.envAfterRules, c.model.Script = *c.builder.Env, nil
	for _, stmt := range c.file.Stmts {
		switch stmt.(type) {
		case *ast.Print, *ast.Expect, *ast.Bare:
			c.builder.Env.Restart()
			c.model.Script = append(c.model.Script, c.statement(stmt))
		}
	}
	for _, v := range c.model.Variables {
		c.warnOfTerms(c.variables[v])
	}
}

func (c *checker) declareAll() (declared []*symbol) {
	declare := func(name *ast.Ident, kind model.SymbolKind, decl ast.Stmt) *symbol {
		s := &symbol{Symbol: &model.Symbol{Name: name.Name, Kind: kind, Place: c.at(name), Decl: decl}, task: task{name: name.Name}}
		table := c.symbols
		if kind == model.FunctionSymbol {
			table = c.functions
		}
		if first := table[name.Name]; first != nil {
			c.duplicate(name, first.Place)
			return nil
		}
		table[name.Name], declared = s, append(declared, s)
		c.model.Symbols = append(c.model.Symbols, s.Symbol)
		c.use(name, kind, s.Place)
		return s
	}
	for _, stmt := range c.file.Stmts {
		switch stmt := stmt.(type) {
		case *ast.Import:
			declare(stmt.Name, model.ImportSymbol, stmt)
		case *ast.Let:
			if stmt.Params != nil {
				declare(stmt.Name, model.FunctionSymbol, stmt)
			} else {
				declare(stmt.Name, model.LetSymbol, stmt)
			}
		case *ast.Frame:
			s := declare(stmt.Name, model.FrameSymbol, stmt)
			c.declareLabels(stmt.Labels, s)
			if stmt.Open && c.labels[evidence.Unknown].owner == nil {
				c.labels[evidence.Unknown] = label{c.at(stmt.Name), s}
			}
		case *ast.Mass:
			declare(stmt.Name, model.MassSymbol, stmt)
		case *ast.Variable:
			for _, name := range stmt.Names {
				if s := declare(name, model.SymbolKind(stmt.Role), stmt); s != nil {
					c.declareVariable(s, stmt)
					c.declareLabels(stmt.Universe, s)
				}
			}
		}
	}
	return declared
}

func (c *checker) declareLabels(universe ast.Expr, owner *symbol) {
	braces, ok := universe.(*ast.Braces)
	if !ok || owner == nil {
		return
	}
	for _, entry := range braces.Entries {
		if name, ok := entry.Key.(*ast.Ident); ok && c.labels[name.Name].owner == nil {
			c.labels[name.Name] = label{c.at(name), owner}
		}
	}
}

func (c *checker) duplicate(name *ast.Ident, first model.Place) {
	c.fail(name, "duplicate", "", "%s is already declared, on line %d", brief(name.Name), first.Span.Start.Line)
}

// complete checks all of a declaration, whether or not anything needs it.
func (c *checker) complete(s *symbol) {
	switch {
	case s.variable != nil:
		for _, t := range s.variable.termList {
			c.termValue(s.variable, t, t.Place.Span)
		}
		c.valueOf(s, s.Place.Span)
	case s.Kind == model.ImportSymbol:
		c.imported(s, s.Place.Span)
	case s.Kind == model.FunctionSymbol:
		c.checkFunction(s, s.Place.Span)
	default:
		c.valueOf(s, s.Place.Span)
	}
}

// valueOf returns the value of a let, a frame, a mass or a variable.
func (c *checker) valueOf(s *symbol, from ast.Node) *model.Expr {
	ok := c.once(&s.task, from, func() {
		switch decl := s.Decl.(type) {
		case *ast.Let:
			s.Value = c.supplied(s, c.let(decl))
		case *ast.Frame:
			s.Value = c.frame(decl)
		case *ast.Mass:
			s.Value = c.mass(decl)
		case *ast.Variable:
			s.Value = c.supplied(s, c.variableValue(s.variable))
			s.variable.Value = s.Value
		}
	})
	if !ok {
		return model.Invalid
	}
	return s.Value
}

func (c *checker) let(decl *ast.Let) *model.Expr {
	own := c.expr(decl.Value, want{})
	replacement, replaced := c.set[decl.Name.Name]
	if !replaced || !own.IsValid() {
		return own
	}
	c.file = replacement.File
	if own.Has(model.Varies) {
		return c.fail(replacement.Value, "not-constant", "", "%s cannot be set, because it depends on the inputs", brief(decl.Name.Name))
	}
	e := c.closed(replacement.Value, c.expr(replacement.Value, want{Type: own.Type}))
	if !e.IsValid() || e.Type.Kind == own.Type.Kind || e.Type.IsNumeric() && own.Type.IsNumeric() {
		return e
	}
	return c.fail(replacement.Value, "type", "", "%s is %s, and cannot be set to %s",
		brief(decl.Name.Name), own.Type.Kind.WithArticle(), e.Type.Kind.WithArticle())
}

// imported returns the checker of an imported file, or nil if it has errors.
func (c *checker) imported(s *symbol, from ast.Node) *checker {
	c.once(&s.task, from, func() {
		if s.module = c.load(s.Decl.(*ast.Import).Path); s.module != nil {
			s.Model = s.module.model
		}
	})
	return s.module
}

// universeOf returns the universe that a frame or a variable declares, or nil if it has errors.
func (c *checker) universeOf(s *symbol, from ast.Node) *value.Universe {
	if s.variable == nil {
		return c.valueOf(s, from).Type.Universe
	}
	if !c.header(s.variable, from) {
		return nil
	}
	return s.variable.Universe
}

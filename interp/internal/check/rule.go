package check

import (
	"cmp"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// block is a block of rules while it is being checked.
type block struct {
	*model.Block
	body       *ast.Block // nil for the rules that stand in no block
	rules      []*rule
	optionTask task
	activation task
	and, or    *stdlib.Builtin // its norms
	total      *model.Expr     // what activation: proportional divides by, or nil
}

// rule is a rule while it is being checked. Its degrees are raw: they may still
// be unknown or type-2 (see bound).
type rule struct {
	model.Rule
	block     *block
	task      task
	weighted  *model.Expr // the condition times the weight; only the weight for otherwise
	activated *model.Expr
	unscaled  *model.Expr // what activation: proportional divides, or nil
}

type conclusion struct {
	model.Conclusion
	rule    *rule
	written *model.Expr // Value before it is converted to the output's style
}

func (c *checker) newBlock(body *ast.Block) *block {
	b := &block{Block: &model.Block{Activation: model.Activation{Name: "all"}}, body: body, and: stdlib.Min, or: stdlib.Max}
	c.model.Blocks = append(c.model.Blocks, b.Block)
	return b
}

// collectRules finds the rules among the statements of a block, and gives each output its conclusions.
func (c *checker) collectRules(stmts []ast.Stmt, b *block) {
	for _, stmt := range stmts {
		switch stmt := stmt.(type) {
		case *ast.Rule:
			c.claimRuleName(stmt.Name, "rule ")
			c.addRule(stmt, b)
		case *ast.Table:
			c.addTable(stmt, b)
		case *ast.Rules:
			inner := c.newBlock(stmt.Body)
			c.claimRuleName(stmt.Name, "rules ")
			if stmt.Name != nil {
				inner.Name = stmt.Name.Name
			}
			c.collectRules(stmt.Body.Entries, inner)
			c.blocks = append(c.blocks, inner)
		}
	}
}

func (c *checker) claimRuleName(name *ast.Ident, space string) {
	if name == nil {
		return
	}
	if first, taken := c.ruleNames[space+name.Name]; taken {
		c.duplicate(name, first)
	}
	c.ruleNames[space+name.Name] = c.at(name)
}

func (c *checker) addRule(decl *ast.Rule, b *block) {
	c.ruleCount++
	if !c.within(decl, c.ruleCount, c.config.Limits.Rules, "rules") {
		return
	}
	r := c.arenas.rules.New()
	r.Decl, r.Place, r.Block, r.block = decl, c.at(decl), b.Block, b
	r.Conclusions = c.arenas.concluded.Slice(len(decl.Conclusions))[:0]
	c.rules, c.model.Rules = append(c.rules, r), append(c.model.Rules, &r.Rule)
	b.rules, b.Rules = append(b.rules, r), append(b.Rules, &r.Rule)
	for _, written := range decl.Conclusions {
		if v := c.concludable(written.Output); v != nil {
			said := c.arenas.conclusions.New()
			said.Decl, said.Rule, said.Output, said.Term, said.rule = written, &r.Rule, v.Variable, v.termIn(written.Value), r
			r.Conclusions = append(r.Conclusions, &said.Conclusion)
			v.conclusions, v.Inference.Conclusions = append(v.conclusions, said), append(v.Inference.Conclusions, &said.Conclusion)
		}
	}
}

// concludable returns the output that name spells, or nil after reporting that rules cannot conclude it.
func (c *checker) concludable(name *ast.Ident) *variable {
	switch s := c.symbolNamed(name); {
	case s == nil:
		c.fail(name, "unknown-name", ast.Suggest(name.Name, model.NamesOf(c.model.Outputs)), "there is no output %q", brief(name.Name))
	case s.Kind != model.OutputSymbol:
		c.fail(name, "type", "", "a rule concludes an output, and %s is declared with `%s`", brief(name.Name), s.Kind)
	case s.variable.Inference == nil:
		c.fail(name, "type", "", "%s has a formula, so a rule cannot conclude it", brief(name.Name))
	default:
		return s.variable
	}
	c.strayed = true
	return nil
}

// addTable adds a rule for each cell of a table. The parser keeps only rows that
// have a heading and a cell for each column.
func (c *checker) addTable(table *ast.Table, b *block) {
	var rows []*ast.TableRow
	for _, entry := range table.Body.Entries {
		if row, ok := entry.(*ast.TableRow); ok {
			rows = append(rows, row)
		}
	}
	if len(rows) < 2 {
		c.fail(table, "table", "", "a table needs a line of column headings, and at least one row")
		return
	}
	is := func(subject *ast.Ident, heading ast.Expr) ast.Expr {
		return &ast.Is{Span: heading.Extent(), Subject: subject, Term: heading}
	}
	columns, rowHeadings := rows[0].Cells, make(map[string]bool)
	columnHeadings := make(map[string]bool)
	for _, heading := range columns {
		c.claimHeading(heading, columnHeadings)
	}
	for _, row := range rows[1:] {
		c.claimHeading(row.Cells[0], rowHeadings)
		for i, cell := range row.Cells[1:] {
			if cell != nil {
				at := cell.Extent()
				c.addRule(&ast.Rule{
					Span:        at,
					Condition:   &ast.Binary{Span: at, Op: ast.And, X: is(table.Row, row.Cells[0]), Y: is(table.Column, columns[i])},
					Conclusions: []*ast.Conclusion{{Span: at, Output: table.Output, Value: cell}},
				}, b)
			}
		}
	}
}

func (c *checker) claimHeading(heading ast.Expr, seen map[string]bool) {
	text := ast.Sprint(heading)
	if seen[text] {
		c.fail(heading, "duplicate", "", "the heading %s appears twice", brief(text))
	}
	seen[text] = true
}

// operators checks a block's options, and makes its norms the current ones.
func (c *checker) operators(b *block, from ast.Node) {
	if b.body != nil {
		c.once(&b.optionTask, from, func() {
			c.blockOptions(b.Block, b.body)
			b.and, b.or = stdlib.And(b.And), stdlib.Or(b.Or)
		})
	}
	c.scope.and, c.scope.or = b.and, b.or
}

// condition checks a rule's condition and weight, and returns their product.
func (c *checker) condition(r *rule, from ast.Node) *model.Expr {
	ok := c.once(&r.task, from, func() {
		if x := r.Decl.Weight; x != nil {
			r.Weight = c.plain(x, c.guarded(c.at(x), c.numeric(x), "a weight"))
		} else if weight := c.config.tunable[UnwrittenWeight(r.Decl)]; weight != nil {
			r.Weight = c.guarded(r.Place, weight, "a weight")
		}
		c.operators(r.block, r.Decl)
		if r.Decl.Condition != nil {
			tree := c.conditionTree(r.Decl.Condition)
			r.Condition, r.weighted = tree.Condition, c.weigh(r, c.toDegree(r.Decl.Condition, tree.raw))
		} else {
			r.weighted = cmp.Or(r.Weight, c.number(r.Place, 1))
		}
	})
	if !ok {
		return model.Invalid
	}
	return r.weighted
}

// UnwrittenWeight returns the syntax that stands, in a [Literal], for the weight of a rule that has no `with`.
func UnwrittenWeight(rule *ast.Rule) ast.Expr {
	if len(rule.Conclusions) == 0 {
		return nil
	}
	return rule.Conclusions[0].Output
}

func (c *checker) weigh(r *rule, degree *model.Expr) *model.Expr {
	switch {
	case r.Block.Exponential:
		return c.scalar(r.Place, stdlib.ExponentialDiscount, degree, cmp.Or(r.Weight, c.number(r.Place, 1)))
	case r.Weight == nil || r.Weight.Value == value.Value(value.Number(1)) && !r.Weight.Has(model.Tunable):
		return degree
	}
	return c.scalar(r.Place, stdlib.Multiply, degree, r.Weight)
}

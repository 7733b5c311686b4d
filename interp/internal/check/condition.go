package check

import (
	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/interp/internal/model"
)

// checkedCondition is a condition with its raw degree.
type checkedCondition struct {
	*model.Condition
	raw *model.Expr
}

func (c *checker) withDegree(tree *model.Condition, raw *model.Expr) checkedCondition {
	tree.Degree = c.bound(raw, side{upper: true})
	return checkedCondition{tree, raw}
}

// conditionTree checks x as an expression would be, and keeps its logical structure.
func (c *checker) conditionTree(x ast.Expr) checkedCondition {
	switch x := unparenthesised(x).(type) {
	case *ast.Binary:
		if x.Op == ast.And {
			return c.joined(x, x.Op, c.scope.and, x.X, x.Y)
		} else if x.Op == ast.Or {
			return c.joined(x, x.Op, c.scope.or, x.X, x.Y)
		}
	case *ast.Unary:
		if x.Op == ast.Not {
			return c.joined(x, x.Op, stdlib.Not, x.X)
		}
	case *ast.Is:
		return c.premise(x)
	}
	return c.withDegree(&model.Condition{Syntax: unparenthesised(x)}, c.expr(x, want{}))
}

// joined checks the condition x, which applies f to one part or two.
func (c *checker) joined(x ast.Expr, op ast.Operator, f *stdlib.Builtin, parts ...ast.Expr) checkedCondition {
	tree := c.arenas.conditions.New()
	tree.Syntax, tree.Op, tree.Parts = x, op, c.arenas.parts.Slice(len(parts))
	degrees := make([]*model.Expr, 0, 2)
	c.depth++
	for i, syntax := range parts {
		part := c.conditionTree(syntax)
		tree.Parts[i], degrees = part.Condition, append(degrees, c.toDegree(syntax, part.raw))
	}
	c.depth--
	return c.withDegree(tree, c.scalar(c.at(x), f, degrees...))
}

// premise checks a leaf of the form `subject is term`. Rules say `input is term` over and
// over, and it means the same each time, so they share one leaf for it.
func (c *checker) premise(x *ast.Is) checkedCondition {
	var key [2]string
	subject, _ := x.Subject.(*ast.Ident)
	if term, _ := x.Term.(*ast.Ident); subject != nil && term != nil {
		key = [2]string{subject.Name, term.Name}
	}
	if m, known := c.premises[key]; known {
		return checkedCondition{m.leaf, m.degree}
	}
	reports := len(c.diagnostics)
	m := c.is(x)
	m.leaf = &model.Condition{Syntax: x, Set: m.set}
	if m.subject != nil {
		m.leaf.Subject, m.leaf.Term = m.subject.Variable, m.subject.termIn(x.Term)
	}
	isPlain := key[0] != "" && m.leaf.Term != nil && m.subject.IsInput()
	if isPlain && m.degree.IsValid() && len(c.diagnostics) == reports && !c.config.RecordUses {
		c.premises[key] = m
	}
	return c.withDegree(m.leaf, m.degree)
}

package check

import (
	"context"
	"math"
	"slices"

	"github.com/fzl-lang/fzl/ast"
)

// Extend is [File] for a file that is r's with rules added to its end, as a REPL makes one. It
// checks only those rules, and changes r's model and file in place, so r is spent even if the
// result has errors. It returns nil, and changes nothing, where it cannot save the work.
//
// Each task is performed once, and remembers its result. A rule outside any block changes only the
// outputs that it concludes. If no other task has read those, their own tasks are the only stale
// ones, so they are set waiting again, and the check goes on from where it stopped.
func (r *Result) Extend(ctx context.Context, file *ast.File) *Result {
	c, kept := r.checker, len(r.Model.File.Stmts)
	if !c.canExtend() || len(file.Stmts) <= kept || !slices.Equal(file.Stmts[:kept], c.file.Stmts) {
		return nil
	}
	stale := c.staleAfter(file.Stmts[kept:])
	if stale == nil {
		return nil
	}
	c.extensions++
	*c.file = *file
	c.model.Forget()
	c.builder.Env = new(c.envAfterRules)
	c.builder.Env.Context = ctx

	for _, s := range stale {
		s.task.reopen()
	}
	first := len(c.rules)
	c.collectRules(file.Stmts[kept:], c.outerBlock)
	c.checkAll(stale, c.rules[first:])
	return c.findings()
}

// canExtend is false where a whole check could differ: an import may have changed,
// states are listed once, and a new rule may take away the cause of a warning.
func (c *checker) canExtend() bool {
	const mostExtensions = 64 // each leaves its outputs' old nodes in the builder, until a whole check
	mayLapse := func(d ast.Diagnostic) bool { return d.Code != "no-rules" }
	return c.extensions < mostExtensions && !c.config.RecordUses &&
		len(c.modules) == 1 && !c.remembers && !slices.ContainsFunc(c.diagnostics, mayLapse)
}

// staleAfter returns the variables to check again for some new statements, or nil if more than those would change.
// They are the concluded outputs and the variables that were finished after them, whose order `explain` shows.
func (c *checker) staleAfter(added []ast.Stmt) (stale []*symbol) {
	earliest := math.MaxInt
	for _, stmt := range added {
		rule, isRule := stmt.(*ast.Rule)
		if !isRule {
			return nil
		}
		for _, said := range rule.Conclusions {
			s := c.symbols[said.Output.Name]
			if s == nil || s.variable == nil || len(s.variable.conclusions) == 0 || s.variable.Inference.ByStrength {
				return nil
			}
			earliest = min(earliest, s.Value.ID)
		}
	}
	for _, v := range c.model.Variables {
		if s := c.variables[v].symbol; !v.IsInput() && v.Value.ID >= earliest {
			if s.task.isRead {
				return nil
			}
			stale = append(stale, s)
		}
	}
	return stale
}

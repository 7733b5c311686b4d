package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/interp/internal/assist"
	"github.com/fzl-lang/fzl/interp/internal/revise"
)

// declare returns the model with stmts in it. If that is waiting for a name, it returns the model as it stands, and a draft.
func (s *Session) declare(ctx context.Context, typed *ast.File, stmts []ast.Stmt) (*Program, *draft, Reply, error) {
	merged := revise.Merge(s.file(), typed, stmts)
	program, disabled, err := s.compileChanged(ctx, merged.Source)
	if err != nil {
		err = cmp.Or(s.retract(), err)
	}
	if found, ok := errors.AsType[Diagnostics](err); ok && disabled == nil {
		if waiting := s.draftOf(ctx, merged.Source, found); waiting != nil && !errors.Is(err, ErrLimit) {
			return s.program, waiting, Reply{Changed: true, Replaced: merged.Replaced}, nil
		}
		s.pointAtOrigins(found, merged)
	}
	if err != nil {
		return nil, nil, Reply{}, err
	}
	reply := Reply{Changed: true, Replaced: merged.Replaced, Disabled: disabled, Warnings: s.newWarnings(program)}
	if disabled == nil {
		s.pointAtOrigins(reply.Warnings, merged)
	}
	return program, nil, reply, nil
}

// compileChanged compiles a new text. If all that is wrong is in `print` and
// `expect` statements, it turns those into comments and lists them.
func (s *Session) compileChanged(ctx context.Context, source []byte) (program *Program, disabled []string, err error) {
	l := s.loader(ctx)
	file, err := l.reparse(s.file(), source)
	if err != nil {
		return nil, nil, err
	}
	program, err = s.extend(l, file)
	found, ok := errors.AsType[Diagnostics](err)
	if !ok {
		return program, nil, err
	}
	var edits []revise.Edit
	var last ast.Stmt
	for _, d := range found {
		switch stmt := revise.Holder(file.Stmts, d.Span.Start); {
		case d.Severity != ast.Error:
		case d.File != file.Name || !IsScript(stmt):
			return nil, nil, withoutScript(err, found, file)
		case stmt != last:
			last, edits, disabled = stmt, append(edits, revise.CommentOut(source, stmt)), append(disabled, ast.Sprint(stmt))
		}
	}
	program, err = s.compile(ctx, s.revised(revise.Apply(source, edits)))
	return program, disabled, err
}

// extend compiles a new text. Where that only adds rules, it checks only those, and changes the
// session's program in place. Unless the result is committed, [Session.retract] must follow.
func (s *Session) extend(l *loader, file *ast.File) (*Program, error) {
	if s.program == s.lent || s.draft != nil {
		return l.program(file)
	}
	checked := s.program.checked.Extend(l.ctx, file)
	if checked == nil {
		return l.program(file)
	} else if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	return l.finish(checked)
}

// retract takes back what [Session.extend] changed, by compiling the earlier text again.
// That has no imports and has compiled before, so the same program comes of it.
func (s *Session) retract() error {
	if len(s.program.model.File.Source) == len(s.text) {
		return nil
	}
	program, err := s.compile(context.Background(), s.revised(s.text))
	if err == nil {
		s.program = program
	}
	return err
}

// withoutScript keeps of err only the errors that stand in the way of a change.
func withoutScript(err error, found Diagnostics, file *ast.File) error {
	if errors.Is(err, ErrLimit) {
		return err
	}
	return slices.DeleteFunc(found, func(d Diagnostic) bool {
		return d.Severity != ast.Error || d.File == file.Name && IsScript(revise.Holder(file.Stmts, d.Span.Start))
	})
}

// pointAtOrigins moves diagnostics from a merged text to what was typed, or to the model as it still stands.
func (s *Session) pointAtOrigins(found Diagnostics, merged revise.Merged) {
	for i, d := range found {
		if file, span, known := merged.Origin(d.Span); known && d.File == s.file().Name && d.Span.IsValid() {
			found[i].File, found[i].Source, found[i].Span = file.Name, file.Source, span
		}
	}
}

// newWarnings leaves out the warning that an output has no rules, since those are typed after it.
func (s *Session) newWarnings(program *Program) Diagnostics {
	known := make(map[string]bool)
	for _, d := range s.program.warnings {
		known[d.Message] = true
	}
	return slices.DeleteFunc(program.Warnings(), func(d Diagnostic) bool {
		return known[d.Message] || d.Severity != ast.Warning || d.Code == "no-rules"
	})
}

// Remove takes out the declarations and rules that have these names or stand on
// these lines, and with them all that depends on them. It lists what followed.
// A line inside a block stands for its own entry, such as a term or a table's row.
func (s *Session) Remove(ctx context.Context, names ...string) (followed []string, err error) {
	if len(names) == 0 {
		return nil, errors.New("there is nothing to remove without a name")
	} else if s.draft != nil {
		return nil, s.draft.refusal()
	}
	var targets []revise.Target
	for _, name := range names {
		found, err := s.find(ctx, name)
		if err != nil {
			return nil, err
		}
		targets = append(targets, found...)
	}
	l := s.loader(ctx)
	checked, err := l.check(s.file(), true)
	if err != nil {
		return nil, err
	}
	// What depends on a declaration need not name it, as infer(...) needs some output. It shows by its errors.
	for len(targets) > 0 {
		source, dependants := revise.Remove(checked.Model.File, checked.Uses, targets)
		l = s.loader(ctx)
		file, err := l.parseOwn(s.file().Name, source)
		if err != nil {
			return nil, err
		}
		if checked, err = l.check(file, true); err != nil {
			return nil, err
		}
		targets = nil
		for _, stmt := range revise.Faulty(file, checked.Diagnostics) {
			targets, dependants = append(targets, revise.Target{Stmt: stmt}), append(dependants, stmt)
		}
		for _, stmt := range dependants {
			followed = append(followed, ast.Sprint(stmt))
		}
	}
	program, err := l.finish(checked)
	if err != nil {
		return nil, err
	}
	s.commit(program, nil)
	return followed, nil
}

// find returns the statements that declare a name, or that stand on a line.
func (s *Session) find(ctx context.Context, name string) (found []revise.Target, err error) {
	for _, stmt := range revise.Statements(s.file()) {
		if revise.Declares(stmt, name) {
			found = append(found, revise.Target{Stmt: stmt, Name: name})
		}
	}
	if found != nil {
		return found, nil
	}
	if line, err := strconv.Atoi(name); err == nil {
		for _, stmt := range revise.OnLine(s.file().Stmts, line) {
			found = append(found, revise.Target{Stmt: stmt})
		}
		if found == nil {
			return nil, fmt.Errorf("there is no statement on line %d", line)
		}
		return found, nil
	}
	var names []string
	for _, symbol := range assist.New(ctx, s.program.checked).Outline() {
		names = append(names, symbol.Name)
	}
	return nil, unknownName("declaration", name, names)
}

package interp

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/interp/internal/revise"
	"github.com/fzl-lang/fzl/parser"
	"github.com/fzl-lang/fzl/parser/formats"
)

// SessionInput is the file that diagnostics name when they point into the text given to a [Session].
const SessionInput = "input"

// Session is a model that is built and questioned a piece at a time, as in a REPL.
// It holds the model's text, which never has errors: a call that fails changes
// nothing. The one exception lets a feedback loop be typed; see [Session.Waiting].
// A Session is for one goroutine at a time.
type Session struct {
	settings *settings
	program  *Program
	text     []byte     // of program, even while [Session.extend] has taken that further
	lent     *Program   // the last one that a caller was given, which must not change
	draft    *draft     // nil unless the text is waiting for a name
	earlier  []snapshot // for Undo
}

// A snapshot is the revision of a session's program, and any draft that followed it.
type snapshot struct {
	revision
	draft *draft
}

// revision is what a session needs to compile one of its models again.
type revision struct {
	name     string
	source   []byte
	replaced map[string]string // constants of imports, which the source cannot hold
}

// revised returns the present revision, with another source.
func (s *Session) revised(source []byte) revision {
	return revision{s.file().Name, source, s.program.settings.replaced}
}

// Reply is what a [Session] makes of some text.
type Reply struct {
	Answers  []Answer
	Changed  bool        // the text had declarations or rules
	Replaced []string    // the names that it declared anew
	Warnings Diagnostics // those that the change brought
	// Disabled lists the model's `print` and `expect` statements that the change
	// broke, as a new input does. They are now comments.
	Disabled []string
}

// Answer is the outcome of an expression, a `print`, or an `expect` that holds.
type Answer struct {
	Printed
	Statement ast.Stmt
}

// NewSession returns a session with an empty model.
func NewSession(options ...Option) *Session {
	s := &Session{settings: newSettings(options)}
	s.program, _ = s.compile(context.Background(), revision{name: "session"}) // an empty model has no errors
	return s
}

// Program returns the model as it stands, or as it stood before the session began [Session.Waiting].
func (s *Session) Program() *Program {
	s.lent = s.program
	return s.program
}

// Source returns the model's text, to which the line numbers of diagnostics and explanations refer.
func (s *Session) Source() []byte { return slices.Clone(s.file().Source) }

func (s *Session) file() *ast.File {
	if s.draft != nil {
		return s.draft.file
	}
	return s.program.model.File
}

func (s *Session) loader(ctx context.Context) *loader {
	settings := *s.settings
	settings.ctx, settings.replaced, settings.format = ctx, nil, ""
	if s.program != nil {
		settings.replaced = s.program.settings.replaced
	}
	return newLoader(&settings)
}

// compile checks the session's own text, which is fzl whatever its name.
func (s *Session) compile(ctx context.Context, r revision) (*Program, error) {
	l := s.loader(ctx)
	l.replaced = r.replaced
	file, err := l.parseOwn(r.name, r.source)
	if err != nil {
		return nil, err
	}
	return l.program(file)
}

func (l *loader) parseOwn(name string, source []byte) (*ast.File, error) {
	reading := l.reading
	defer func() { l.reading = reading }()
	l.reading.Encoding = "" // the text is already decoded
	return l.parse(name, source)
}

// reparse is [loader.parseOwn] for a new text of a file. It reads only the end of one that has just grown.
func (l *loader) reparse(earlier *ast.File, source []byte) (*ast.File, error) {
	if len(source) <= l.limits.SourceBytes {
		if file := parser.Extend(earlier, source, parser.Options{MaxNesting: l.limits.Nesting}); file != nil {
			l.bytes, l.loaded[fileKey(file.Name)] = len(source), loaded{file: file}
			return file, nil
		}
	}
	return l.parseOwn(earlier.Name, source)
}

func (s *Session) commit(program *Program, waiting *draft) {
	const mostUndone = 100
	s.earlier = append(s.earlier[max(len(s.earlier)-mostUndone+1, 0):], snapshot{s.revised(s.text), s.draft})
	s.program, s.text, s.draft = program, program.model.File.Source, waiting
}

// Undo takes back the last change, of up to a hundred.
func (s *Session) Undo(ctx context.Context) error {
	if len(s.earlier) == 0 {
		return errors.New("there is no change to undo")
	}
	last := s.earlier[len(s.earlier)-1]
	program, err := s.compile(ctx, last.revision)
	if err == nil {
		s.program, s.text, s.draft, s.earlier = program, last.source, last.draft, s.earlier[:len(s.earlier)-1]
	}
	return err
}

// Load replaces the model with source, in the format that name ends in. Imports,
// those entered later too, are relative to name. The options are for this file
// alone, and the values of [WithConstant] become part of its text, unless they are for an import.
func (s *Session) Load(ctx context.Context, name string, source []byte, options ...Option) (warnings Diagnostics, err error) {
	l := s.loader(ctx)
	l.replaced, l.format = maps.Clone(s.settings.replaced), s.settings.format
	l.apply(options)
	program, err := l.compile(name, slices.Clone(source))
	if err != nil {
		return nil, err
	}
	file, warnings := program.model.File, program.Warnings()
	edits, ofImports := constantEdits(file, l.replaced)
	text := revise.Apply(file.Source, edits)
	if file.Translated || formats.IsForeign(name) {
		text, _ = formats.Write("model.fzl", file) // any tree can be written as fzl
		name += " as fzl"
	}
	if name != file.Name || len(l.replaced) > 0 {
		if program, err = s.compile(ctx, revision{name, text, ofImports}); err != nil {
			return nil, err
		}
	}
	s.commit(program, nil)
	return warnings, nil
}

// constantEdits writes the host's values into the text, so that it says what the model does.
func constantEdits(file *ast.File, replaced map[string]string) (edits []revise.Edit, ofImports map[string]string) {
	ofImports = maps.Clone(replaced)
	for _, stmt := range file.Stmts {
		if let, ok := stmt.(*ast.Let); ok && let.Params == nil && replaced[let.Name.Name] != "" {
			edits = append(edits, revise.Replace(let.Value, replaced[let.Name.Name]))
			delete(ofImports, let.Name.Name)
		}
	}
	return edits, ofImports
}

// Enter takes statements and expressions. Declarations and rules join the model,
// each in the place of any that has its name, and the rest is then evaluated.
func (s *Session) Enter(ctx context.Context, text string) (Reply, error) {
	if err := s.settings.affordable(text); err != nil {
		return Reply{}, err
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	typed, found := parser.Parse(SessionInput, []byte(text), parser.Options{Bare: true, MaxNesting: s.settings.limits.Nesting})
	if found.HasErrors() {
		return Reply{}, found
	}
	var reply Reply
	var err error
	program, waiting := s.program, s.draft
	declarations := slices.DeleteFunc(slices.Clone(typed.Stmts), IsScript)
	if len(declarations) > 0 {
		if program, waiting, reply, err = s.declare(ctx, typed, declarations); err != nil {
			return Reply{}, err
		}
	}
	if len(declarations) < len(typed.Stmts) && waiting != nil {
		return Reply{}, waiting.refusal()
	}
	for _, stmt := range typed.Stmts {
		if !IsScript(stmt) {
			continue
		}
		printed, err := program.answer(ctx, typed, stmt)
		if err != nil {
			return Reply{}, cmp.Or(s.retract(), err)
		}
		reply.Answers = append(reply.Answers, Answer{printed, stmt})
	}
	if reply.Changed {
		s.commit(program, waiting)
	}
	return reply, nil
}

// IsScript reports whether a statement is run for its outcome, and adds nothing to a model.
func IsScript(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.Print, *ast.Expect, *ast.Bare:
		return true
	}
	return false
}

func (p *Program) answer(ctx context.Context, file *ast.File, stmt ast.Stmt) (Printed, error) {
	checked, err := p.checked.Statement(ctx, file, stmt)
	if err != nil {
		return Printed{}, err
	}
	if _, isExpect := stmt.(*ast.Expect); !isExpect {
		return p.print(ctx, model.Memo{}, checked)
	}
	failure := p.expect(ctx, model.Memo{}, checked)
	if ctx.Err() != nil {
		return Printed{}, ctx.Err()
	}
	return Printed{}, failure.Err()
}

// Export returns the model in the canonical layout, with its comments, for a
// file called name: the paths of its imports lead from there.
func (s *Session) Export(name string) ([]byte, error) {
	if s.draft != nil {
		return nil, s.draft.refusal()
	}
	file := *s.file()
	file.Stmts = slices.Clone(file.Stmts)
	for i, stmt := range file.Stmts {
		old, ok := stmt.(*ast.Import)
		if !ok || path.IsAbs(old.Path.Value) || filepath.IsAbs(old.Path.Value) {
			continue
		}
		target, err := pathFrom(filepath.Dir(name), filepath.Join(filepath.Dir(file.Name), old.Path.Value))
		if err != nil {
			return nil, err
		}
		moved := *old
		moved.Path = &ast.Text{Span: old.Path.Span, Value: filepath.ToSlash(target)}
		file.Stmts[i] = &moved
	}
	return ast.Format(&file), nil
}

func pathFrom(folder, target string) (relative string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return "", err
	}
	if target, err = filepath.Abs(target); err != nil {
		return "", err
	}
	return filepath.Rel(folder, target)
}

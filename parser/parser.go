// Package parser turns fzl source into a syntax tree. It reports every statement
// and block entry that is wrong, and returns the tree of all the others.
package parser

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/grammar"
	"github.com/fzl-lang/fzl/internal/scan"
)

// maxErrors is how many errors it takes to conclude that the source is not fzl.
const maxErrors = 1000

// Options adjusts the parser. The zero value suits a file.
type Options struct {
	MaxNesting int  // of brackets, prefixes and powers; 0 means 200
	MaxChain   int  // operators or suffixes in a row; 0 means 10,000
	Bare       bool // allow an expression as a statement, as the REPL does
}

// Parse reads a file in UTF-8, or in UTF-16 with a byte order mark. The tree is
// never nil, and its spans point into its Source, the decoded text.
func Parse(name string, source []byte, options Options) (*ast.File, ast.Diagnostics) {
	p := newParser(name, source, scan.InFile, options)
	body, _ := p.block()
	p.file.Stmts, p.file.Footer = body.Entries, body.Footer
	p.diagnostics.Sort()
	if len(p.diagnostics) == maxErrors {
		note := p.diagnostics[maxErrors-1]
		note.Severity, note.Code, note.Hint = ast.Note, "error-limit", ""
		note.Message = fmt.Sprintf("stopped here, at the limit of %d errors", maxErrors)
		p.diagnostics = append(p.diagnostics, note)
	}
	return p.file, p.diagnostics
}

// Extend returns the tree of source, given that of an earlier text with no errors,
// by reading only what was added to its end. The trees share their statements.
// It returns nil if anything else changed, or if there is something to report.
func Extend(earlier *ast.File, source []byte, options Options) *ast.File {
	kept := len(earlier.Stmts) - 1
	if kept < 0 || earlier.Translated || len(source) > math.MaxInt32 || !bytes.HasPrefix(source, earlier.Source) {
		return nil
	}
	// The last statement is read again, since the new text may continue it or claim the comments after it.
	last := earlier.Stmts[kept]
	start := last.Extent().Start
	p := &parser{options: options, file: &ast.File{Name: earlier.Name, Source: source}}
	p.reader = scan.NewReaderAt(string(source[start.Offset:]), start, scan.InFile, scan.Options(options))
	body, _ := p.block()
	if len(p.diagnostics) > 0 {
		return nil
	}
	if again := body.Entries[0]; again.Extent() == last.Extent() && again.Notes().Beside == last.Notes().Beside {
		body.Entries[0] = last
	} else {
		again.Notes().Above = last.Notes().Above
	}
	p.file.Stmts, p.file.Footer = slices.Concat(earlier.Stmts[:kept], body.Entries), body.Footer
	return p.file
}

// ParseExpr reads one expression. It returns nil if there are errors.
func ParseExpr(name string, source []byte, options Options) (ast.Expr, ast.Diagnostics) {
	p := newParser(name, source, scan.InExpression, options)
	body, _ := p.block()
	switch {
	case len(p.diagnostics) > 0:
	case len(body.Entries) == 0:
		p.errorAt(body.Span, "syntax", "expected an expression", "")
	case len(body.Entries) > 1:
		p.errorAt(body.Entries[1].Extent(), "syntax", "expected only one expression", "")
	default:
		return body.Entries[0].(*ast.Bare).Value, nil
	}
	return nil, p.diagnostics
}

// Incomplete reports whether source stops in the middle of a statement, so that
// a REPL should read another line: in brackets or a block, after an operator or
// a comma, or in a rule that has yet to reach `then`.
func Incomplete(source []byte) bool {
	reader := newParser("", source, scan.InFile, Options{Bare: true}).reader
	awaitsThen := false
	for {
		phrase := reader.Next()
		switch {
		case phrase.Cut:
			return phrase.Problem == nil || phrase.Problem.Code == "unclosed-bracket"
		case phrase.Closes && phrase.Scope == scan.InFile:
			return awaitsThen
		}
		awaitsThen = phrase.Problem == nil && has(phrase.Tokens, "if") && !has(phrase.Tokens, "then")
	}
}

type parser struct {
	options     Options
	reader      *scan.Reader
	matcher     grammar.Matcher
	file        *ast.File
	diagnostics ast.Diagnostics
}

func newParser(name string, source []byte, scope scan.Scope, options Options) *parser {
	p := &parser{options: options, file: &ast.File{Name: name, Source: []byte{}}}
	// Nop leaves invalid UTF-8 as it is, for the scanner to report or a comment to keep.
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	switch {
	case err != nil:
		p.errorAt(ast.Span{}, "bad-encoding", fmt.Sprintf("cannot decode the text: %v", err), "save the file as UTF-8")
	case len(text) > math.MaxInt32:
		p.errorAt(ast.Span{}, "source-limit", "the source is larger than the limit of 2 GB", "")
	case len(text) > 0:
		p.file.Source = text
	}
	p.reader = scan.NewReader(string(p.file.Source), scope, scan.Options(options))
	return p
}

func (p *parser) errorAt(span ast.Span, code, message, hint string) {
	p.report(&ast.Diagnostic{Span: span, Code: code, Message: message, Hint: hint})
}

func (p *parser) report(d *ast.Diagnostic) {
	if d == nil || len(p.diagnostics) >= maxErrors {
		return
	}
	d.File, d.Source = p.file.Name, p.file.Source
	p.diagnostics = append(p.diagnostics, *d)
}

// block reads to the end of the current block or file. It also returns the
// comment after the closing brace.
func (p *parser) block() (body *ast.Block, beside string) {
	body = &ast.Block{}
	shape := tableShape{}
	for len(p.diagnostics) < maxErrors {
		phrase := p.reader.Next()
		p.report(phrase.Problem)
		if phrase.Closes {
			body.Span, body.Footer = scan.SpanOf(phrase.Tokens[0]), phrase.Above
			return body, phrase.Beside
		}
		stmt := p.statement(&phrase)
		if phrase.Scope == scan.InTable && !p.fitsTable(stmt, &shape) {
			continue
		}
		if stmt != nil {
			body.Entries = append(body.Entries, stmt)
		}
	}
	return body, ""
}

// statement builds a phrase and reads the block that it opens. It returns nil if
// the phrase itself is wrong.
func (p *parser) statement(phrase *scan.Phrase) ast.Stmt {
	b := builder{phrase: phrase, matcher: &p.matcher, bare: p.options.Bare}
	comments := phrase.Comments
	if len(phrase.Tokens) > 0 {
		b.span = over(scan.SpanOf(phrase.Tokens[0]), scan.SpanOf(phrase.Tokens[len(phrase.Tokens)-1]))
	}
	beforeBlock := len(p.diagnostics)
	if phrase.Opens {
		phrase.Tokens = slices.Clone(phrase.Tokens) // reading the block overwrites them
		b.body, comments.Beside = p.block()
		brace := scan.SpanOf(phrase.Tokens[len(phrase.Tokens)-1])
		b.body.Start, b.body.Beside = brace.Start, phrase.Beside
		if b.body.End.Line == 0 {
			b.body.End = brace.End
		}
		b.span.End = b.body.End
	}
	if phrase.Problem != nil {
		return nil
	}
	stmt := b.statement()
	if b.problem != nil {
		if phrase.Opens && phrase.Tokens[0].Value == "table" {
			p.diagnostics = p.diagnostics[:beforeBlock] // its rows were read for a shape that it may not have
		}
		p.report(b.problem)
		return nil
	}
	*stmt.Notes() = comments
	return stmt
}

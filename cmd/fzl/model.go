package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/terminal"
	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/interp"
	"github.com/fzl-lang/fzl/parser/formats"
)

// modelFlags change how a model is loaded. Commands embed them.
type modelFlags struct {
	Set        map[string]string `group:"Models" placeholder:"NAME=VALUE" help:"Replace the value of a constant 'let'."`
	From       formatFlag        `group:"Models" placeholder:"FORMAT" help:"Read the model as fis, fcl, fll or fzl, whatever its name ends in."`
	LikeSource bool              `group:"Models" help:"Run a .fis, .fcl or .fll model as MATLAB, jFuzzyLogic or fuzzylite 6 does, with its sampling and its answer when no rule fires."`
	Block      string            `group:"Models" placeholder:"NAME" help:"The function block of an .fcl file that has several."`
}

// formatFlag is the name of a format of models.
type formatFlag string

// Validate is called by kong.
func (f formatFlag) Validate() error {
	if f != "" && !formats.IsFormat(string(f)) {
		return fmt.Errorf("%s is unknown; the formats are fis, fcl, fll and fzl", f)
	}
	return nil
}

// options returns the flags, and --encoding, as package interp takes them.
func (f modelFlags) options(ctx context.Context, env *environment) []interp.Option {
	options := []interp.Option{
		interp.WithContext(ctx), interp.WithDisk(), interp.WithEncoding(env.encoding),
		interp.WithFormat(string(f.From)), interp.WithBlock(f.Block),
	}
	if f.LikeSource {
		options = append(options, interp.LikeSource())
	}
	for name, expression := range shell.Names(f.Set) {
		options = append(options, interp.WithConstant(name, expression))
	}
	return options
}

// read returns the model at path, which is "-" for standard input, and the options to compile it with.
func (f modelFlags) read(ctx context.Context, env *environment, path string) ([]byte, []interp.Option, error) {
	source, err := env.readSource(ctx, path)
	return source, append(f.options(ctx, env), interp.WithEncoding(env.encodingOf(source))), err
}

// compile compiles the model at path.
func (f modelFlags) compile(ctx context.Context, env *environment, path string, more ...interp.Option) (*interp.Program, error) {
	if err := checkModelPath(path); err != nil && f.From == "" {
		return nil, err
	}
	source, options, err := f.read(ctx, env, path)
	if err != nil {
		return nil, err
	}
	return terminal.Interruptibly(ctx, func() (*interp.Program, error) {
		return interp.Compile(displayName(path), source, append(options, more...)...)
	})
}

// load is [modelFlags.compile], and prints the model's warnings.
func (f modelFlags) load(ctx context.Context, env *environment, path string) (*interp.Program, error) {
	program, err := f.compile(ctx, env, path)
	if err != nil {
		return nil, err
	}
	env.diagnose(slices.DeleteFunc(program.Warnings(), func(d ast.Diagnostic) bool { return d.Severity == ast.Note }))
	return program, nil
}

// diagnose prints diagnostics, if there are any.
func (env *environment) diagnose(found ast.Diagnostics) {
	if len(found) > 0 {
		env.report(found)
	}
}

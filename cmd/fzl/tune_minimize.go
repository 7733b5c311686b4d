package main

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/terminal"
	"github.com/fzl-lang/fzl/interp/learning"
)

// minimize is tuning against a cost.
func (c *tuneCommand) minimize(ctx context.Context, env *environment, source []byte, varied []learning.Varied) error {
	options := learning.MinimizeOptions{Vary: varied, Freeze: c.Freeze, Seed: c.Seed}
	if c.Trials != nil {
		options.Trials = *c.Trials
	}
	program, err := c.ownFlags().load(ctx, env, c.Model)
	if err == nil && c.With != "" {
		options.With, err = modelFlags{Set: c.Set, LikeSource: c.LikeSource, Block: c.Block}.compile(ctx, env, c.With)
	}
	if err != nil {
		return err
	}
	bar := terminal.NewBar(env.stderr)
	options.Progress = showStage(bar)
	tuned, err := learning.MinimizeExpression(ctx, program, c.Minimize, options)
	bar.Clear()
	if err != nil {
		return err
	}
	if err := c.write(ctx, env, tuned.Program, tuned.Source, source, tuned.Interrupted); err != nil {
		return err
	}
	return printSummary(env, env.reportBeside(c.Output), c.JSON, tuned, tuned.Interrupted)
}

// ownFlags returns the flags of the model that is tuned. --set is for the file of --with, if there is one.
func (c *tuneCommand) ownFlags() modelFlags {
	flags := c.modelFlags
	if c.With != "" {
		flags.Set = nil
	}
	return flags
}

// checkKind refuses a flag that belongs to the other kind of tuning.
func (c *tuneCommand) checkKind() error {
	switch {
	case c.Table == "" && c.Minimize == "":
		return errors.New("give a table to fit the model to, or a cost with --minimize")
	case c.Table != "" && c.Minimize != "":
		return errors.New("give a table or --minimize, and not both; a model that imports this one goes after --with")
	case c.Table != "" && (c.With != "" || c.Trials != nil):
		return errors.New("--with and --trials go with --minimize, and not with a table")
	case c.Table != "":
		return nil
	case c.Steps != nil:
		return errors.New("--steps goes with a table; --minimize takes --trials")
	case c.Plot != "" || c.Test != "" || c.Folds != 0 || c.SkipIncomplete || c.Target != "":
		return errors.New("--plot, --test, --folds, --target and --skip-incomplete go with a table, and not with --minimize")
	case c.Trials != nil && *c.Trials < 1:
		return errors.New("--trials must be at least 1")
	case replaces(c.Output, c.With):
		return errors.New("-o would replace the file of --with; the first file is the one that is tuned")
	}
	return nil
}

// parseVaried reads the items of --vary: a name, or NAME=LOW..HIGH.
func parseVaried(items []string) (all []learning.Varied, err error) {
	for _, item := range items {
		name, span, hasRange := cutBinding(item)
		varied := learning.Varied{Name: name}
		if hasRange {
			low, high, _ := strings.Cut(span, "..")
			if varied.Low, err = strconv.ParseFloat(strings.TrimSpace(low), 64); err == nil {
				varied.High, err = strconv.ParseFloat(strings.TrimSpace(high), 64)
			}
			if err != nil || !(varied.Low < varied.High) {
				return nil, usagef("--vary %s: a range runs from a number to a greater one, as in %s=0.1..20", item, varied.Name)
			}
		}
		all = append(all, varied)
	}
	return all, nil
}

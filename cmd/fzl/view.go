package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/chart"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/view"
	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/interp"
)

type viewCommand struct {
	Model  string   `arg:"" help:"A .fzl, .fis, .fcl or .fll file."`
	Values []string `arg:"" optional:"" name:"name=value" sep:"none" help:"Where an input's control starts."`
	Until  *float64 `placeholder:"TIME" help:"Draw each output against time, from 0 to this time. Constants get sliders too."`
	Port   int      `placeholder:"N" help:"The port on 127.0.0.1, if not any that is free."`
	modelFlags
}

func (*viewCommand) Help() string {
	return `It prints the address of a page that only this machine can open, and serves it until Ctrl-C. The page follows the model as you save it.

Examples:

	fzl view examples/tipper.fzl
	fzl view examples/tipper.fzl service=3 food=8 --port 8080
	fzl view examples/control/motor.fzl target=1 --until 1.5`
}

func (c *viewCommand) Validate() error {
	switch {
	case c.Model == "-":
		return errors.New("view follows a file, so the model cannot be standard input")
	case c.Port < 0 || c.Port > math.MaxUint16:
		return fmt.Errorf("--port takes a number up to %d", math.MaxUint16)
	}
	return checkModelPath(c.Model)
}

func (c *viewCommand) Run(ctx context.Context, env *environment) error {
	starts := make(map[string]string)
	for _, arg := range c.Values {
		name, text, _ := cutBinding(arg)
		starts[name] = text
	}
	path, err := filepath.Abs(c.Model) // so that the page's `fzl run` line works in any folder
	if err != nil {
		return err
	}
	model := view.NewWatcher(path, func(options ...interp.Option) (*interp.Program, error) {
		return c.compile(ctx, env, c.Model, options...)
	}, view.Settings{Starts: starts, Until: c.Until, Constants: shell.Names(c.Set), Flags: c.loadingFlags(env)})
	if err := c.check(env, model); err != nil {
		return err
	}
	listener, err := view.Listen(c.Port)
	if err != nil {
		return err
	}
	fmt.Fprintf(env.stdout, "http://%s/\n", listener.Addr())
	fmt.Fprintln(env.stderr, "fzl: open that address in a browser; Ctrl-C stops")
	return view.Serve(ctx, listener, model)
}

// loadingFlags spells the flags that say how the model is read, all but --set.
func (c *viewCommand) loadingFlags(env *environment) (words []string) {
	for _, flag := range [][2]string{{"--from", string(c.From)}, {"--block", c.Block}, {"--encoding", env.encoding}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	if c.LikeSource {
		words = append(words, "--like-source")
	}
	return words
}

// check refuses a wrong call. A model with errors is served, for the page to show them until they are mended.
func (c *viewCommand) check(env *environment, model *view.Watcher) error {
	program, err := model.Program()
	if _, inSource := errors.AsType[interp.Diagnostics](err); inSource {
		env.report(err)
		return nil
	} else if err != nil {
		return err
	}
	if c.Until != nil {
		return c.checkSimulation(program)
	}
	given, err := parseBindings(program, c.Values)
	if err != nil {
		return err
	}
	for name, value := range given {
		if _, err := program.ValueOf(name, value); err != nil {
			return err
		}
	}
	return nil
}

func (c *viewCommand) checkSimulation(program *interp.Program) error {
	given, err := parseSignals(program, c.Values)
	if err != nil {
		return err
	}
	if _, err := program.Steps(*c.Until); err != nil {
		return err
	}
	_, err = program.NewEvaluator().Drive(chart.NewModel(program).Completed(given, true))
	return err
}

package main

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/interp"
)

// parseBindings reads arguments like service=3, cough=weak or
// 'lab={flu: 0.6, *: rest}'. Nothing after the = leaves the variable missing.
func parseBindings(program *interp.Program, args []string) (interp.Inputs, error) {
	return parseArguments(args, func(name, text string) (any, error) { return parseBinding(program, name, text) })
}

// parseSignals is [parseBindings] for a simulation, whose inputs may be formulas in time.
func parseSignals(program *interp.Program, args []string) (interp.Inputs, error) {
	return parseArguments(args, func(name, text string) (any, error) {
		if _, err := strconv.ParseFloat(text, 64); err != nil && text != "" {
			return interp.Formula(text), nil
		}
		return parseBinding(program, name, text)
	})
}

func parseArguments(args []string, parse func(name, text string) (any, error)) (interp.Inputs, error) {
	bound := interp.Inputs{}
	for _, arg := range args {
		name, text, ok := cutBinding(arg)
		if !ok && table.FormatOf(arg) != "" {
			return nil, usagef("to evaluate a table, write --input %s", arg)
		} else if !ok || name == "" {
			return nil, usagef("%s is not of the form NAME=VALUE", table.Quote(arg))
		}
		if _, twice := bound[name]; twice {
			return nil, usagef("%s is given twice", name)
		}
		var err error
		if bound[name], err = parse(name, text); err != nil {
			return nil, err
		}
	}
	return bound, nil
}

// parseBinding reads the value of one variable. It is nil for no text.
func parseBinding(program *interp.Program, name, text string) (interp.Value, error) {
	x, err := strconv.ParseFloat(text, 64)
	isLabelled := func(v interp.Variable) bool { return v.Name == name && len(v.Labels) > 0 }
	switch {
	case text == "":
		return nil, nil
	case err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) && !slices.ContainsFunc(slices.Concat(program.Inputs(), program.Outputs()), isLabelled):
		return interp.Number(x), nil
	}
	return program.ParseValue(name, text)
}

// cutBinding splits an argument such as service=3, and drops the spaces around both sides.
func cutBinding(arg string) (name, text string, ok bool) {
	name, text, ok = shell.CutBinding(arg)
	return shell.Name(strings.TrimSpace(name)), strings.TrimSpace(text), ok
}

// decodeBinding adds NAME=VALUE to a flag's map. Kong's own decoder knows nothing of backquotes.
func decodeBinding(ctx *kong.DecodeContext, target reflect.Value) error {
	var arg string
	if err := ctx.Scan.PopValueInto("NAME=VALUE", &arg); err != nil {
		return err
	}
	name, text, ok := shell.CutBinding(arg)
	if !ok {
		return fmt.Errorf("%s is not of the form %s", table.Quote(arg), ctx.Value.Tag.PlaceHolder)
	}
	if target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	target.SetMapIndex(reflect.ValueOf(name), reflect.ValueOf(text))
	return nil
}

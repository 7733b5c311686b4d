package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/rows"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/interp"
)

type runCommand struct {
	Model    string   `arg:"" help:"A .fzl, .fis, .fcl or .fll file, or - for standard input."`
	Values   []string `arg:"" optional:"" name:"name=value" sep:"none" help:"An input: a number, a label, a term, a fuzzy set or a mass. With --input, it holds for every row; with --until, it may be a formula in time."`
	Until    *float64 `placeholder:"TIME" help:"Simulate from time 0 to this time, and write a table with a row for each step."`
	Explain  bool     `help:"Say why the outputs are what they are."`
	Words    bool     `help:"For each output that is a number, add the term that fits it best and the degree of each term."`
	Coverage bool     `help:"With --input or --until, list each rule with the rows on which it fired, instead of the results."`
	printFlags

	Input   string            `group:"Tables" short:"i" placeholder:"FILE" help:"Evaluate every row of a CSV, TSV, JSON Lines or .xlsx table; - is standard input."`
	Output  string            `group:"Tables" short:"o" placeholder:"FILE" help:"Write the table of results here instead of to standard output."`
	Format  table.Format      `group:"Tables" placeholder:"csv|tsv|jsonl|xlsx" enum:",csv,tsv,jsonl,xlsx" default:"" help:"The format of the results, if not that of --output's extension or of the input."`
	Where   map[string]string `group:"Tables" placeholder:"COLUMN=TEXT" help:"Take only the rows with this cell."`
	Reasons int               `group:"Tables" placeholder:"N" help:"Add columns that name the N strongest rules of each row."`
	Whole   bool              `group:"Tables" help:"Write each mass or fuzzy set in one column, as JSON, which 'fuse --mass' reads."`
	table.Flags
	modelFlags
}

func (*runCommand) Help() string {
	return `With no inputs it runs the model's print statements.

Examples:

	fzl run examples/tipper.fzl
	fzl run examples/tipper.fzl service=3 food=8
	fzl run examples/tipper.fzl service=3 food=8 --words
	fzl run examples/tune/fan.fzl --input examples/tune/fan.csv --output fans.xlsx
	fzl run examples/tune/fan.fzl --input examples/tune/fan.csv --where heat=10 --explain
	fzl run examples/control/motor.fzl target=1 --until 1.5`
}

const mostReasons = 1000

func (c *runCommand) Validate() error {
	switch {
	case c.Input != "" && c.Until != nil:
		return errors.New("each row of --input is a step, so the table says how long the run is, and not --until")
	case c.Input == "" && (len(c.Where) > 0 || c.Flags.Given()):
		return errors.New("--where, --map and the other flags for reading tables need --input")
	case c.Input == "" && c.Until == nil && (c.Output != "" || c.Format != "" || c.Reasons != 0 || c.Whole):
		return errors.New("--output, --format, --reasons and --whole need --input or --until")
	case c.Coverage && c.Input == "" && c.Until == nil:
		return errors.New("--coverage counts the rows of --input, or the steps of --until")
	case c.Coverage && (c.Explain || c.Output != "" || c.Format != "" || c.Reasons > 0):
		return errors.New("--coverage prints no results, so it takes no --explain, --output, --format or --reasons")
	case c.Words && (c.Explain || c.Coverage):
		return errors.New("--words adds to the results, which --explain and --coverage do not print")
	case c.Reasons < 0 || c.Reasons > mostReasons:
		return fmt.Errorf("--reasons takes a number from 1 to %d", mostReasons)
	case c.Explain && (c.Output != "" || c.Format != "" || c.Reasons > 0):
		return errors.New("--explain prints no table, so it takes no --output, --format or --reasons")
	case c.JSON && c.Format != "" && c.Format != table.JSONLines:
		return fmt.Errorf("--json and --format %s contradict each other", c.Format)
	}
	return cmp.Or(checkTableFiles(c.Model, c.Input, c.Output, c.JSON), c.Flags.Validate())
}

func (c *runCommand) Run(ctx context.Context, env *environment) error {
	program, err := c.load(ctx, env, c.Model)
	if err == nil && c.Words {
		program, err = program.InWords()
	}
	if err != nil {
		return err
	}
	if c.Until != nil {
		return c.runUntil(ctx, env, program)
	}
	inputs, err := parseBindings(program, c.Values)
	if err != nil {
		return err
	}
	for _, v := range program.Inputs() {
		if warning := rows.Unlisted(v, inputs[v.Name]); warning != nil {
			env.report(warning)
		}
	}
	switch {
	case c.Input != "":
		return c.runTable(ctx, env, program, inputs)
	case len(inputs) > 0 || c.Explain || c.Words:
		return c.runOnce(ctx, env, program, inputs)
	}
	return c.runScript(ctx, env, program)
}

// layout returns the columns of a table of results.
func (c *runCommand) layout(program *interp.Program) *rows.Results {
	return rows.NewResults(program, c.JSON || c.Explain || c.Whole, c.Reasons)
}

// output says where a table of results goes.
func (c *runCommand) output(env *environment) table.Output {
	out := env.tableOutput(c.Output, c.JSON)
	out.Format = cmp.Or(out.Format, c.Format)
	return out
}

func (c *runCommand) runOnce(ctx context.Context, env *environment, program *interp.Program, inputs interp.Inputs) error {
	result, err := program.InferContext(ctx, inputs)
	if err != nil {
		return err
	}
	if !c.Explain {
		return c.printResult(env, result.Record())
	}
	explanation, err := program.Explain(ctx, inputs)
	if err != nil {
		return err
	}
	if err := c.print(env, explanation); err != nil {
		return err
	}
	return env.reportUndefined(result.Record())
}

func (c *runCommand) runScript(ctx context.Context, env *environment, program *interp.Program) error {
	var outcome error
	silent := true
	for printed, err := range program.Run(ctx) {
		if err != nil {
			return err
		}
		if err := c.print(env, printed.Values...); err != nil {
			return err
		}
		silent = false
		if len(printed.Undefined) > 0 {
			env.diagnose(printed.Undefined)
			outcome = errIncomplete
		}
	}
	switch inputs := program.Inputs(); {
	case !silent:
		return outcome
	case len(inputs) > 0:
		fmt.Fprintf(env.stderr, "fzl: %s prints nothing; give it inputs, as in %s=VALUE, or a table with --input\n", program.Name(), inputs[0].Name)
	case len(program.Outputs()) > 0:
		return c.runOnce(ctx, env, program, nil)
	default:
		fmt.Fprintf(env.stderr, "fzl: %s prints nothing; \"fzl test\" runs its expect statements\n", program.Name())
	}
	return nil
}

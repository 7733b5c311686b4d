package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/rows"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/terminal"
	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/interp"
)

func (c *runCommand) runTable(ctx context.Context, env *environment, program *interp.Program, fixed interp.Inputs) error {
	if len(program.Outputs()) == 0 {
		return fmt.Errorf("%s has no outputs to add to a table", program.Name())
	}
	input := table.Input{Flags: c.Flags, Path: c.Input}
	input.Want, input.Optional = rows.Names(program, fixed)
	reader, err := env.openTable(ctx, input)
	if err != nil {
		return err
	}
	defer reader.Close()
	inputs, err := rows.Bind(program, reader, fixed)
	if err != nil {
		return err
	}
	env.reportAll(inputs.Absent())

	run := &tableRun{runCommand: c, env: env, program: program, reader: reader, inputs: inputs, results: c.layout(program), problems: newProblemList(env)}
	if run.where, err = bindWhere(reader, shell.Names(c.Where)); err != nil {
		return err
	}
	perform := run.extend
	if c.Explain {
		perform = func() (int, error) { return terminal.Interruptibly(ctx, run.explain) }
	} else if c.Coverage {
		perform = func() (int, error) { return terminal.Interruptibly(ctx, run.cover) }
	}
	count, err := perform()
	if unreadable := run.unreadable.Load(); errors.Is(err, table.ErrNoRows) && unreadable != nil {
		return fmt.Errorf("no row matches --where, and %w", *unreadable)
	} else if errors.Is(err, table.ErrNoRows) {
		return fmt.Errorf("no row of %s matches --where", reader.Name())
	} else if err != nil {
		return err
	} else if unreadable != nil {
		env.report(fmt.Errorf("%w; --where left out the rows that it could not read", *unreadable))
	}
	env.reportAll(inputs.Unlisted())
	return run.problems.conclude(count)
}

// tableRun is a model bound to an open table.
type tableRun struct {
	*runCommand
	env      *environment
	program  *interp.Program
	reader   *table.Reader
	inputs   *rows.Inputs
	results  *rows.Results
	where    []condition
	problems *problemList

	unreadable atomic.Pointer[error] // about some cell that --where could not compare
}

// condition is the text that --where wants in a column.
type condition struct {
	column int
	text   string
}

func bindWhere(reader *table.Reader, where map[string]string) (conditions []condition, err error) {
	for _, header := range slices.Sorted(maps.Keys(where)) {
		column, err := reader.Key(header)
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, condition{column, strings.TrimSpace(where[header])})
	}
	return conditions, nil
}

// selects reports whether --where takes a row. In a bad row the cells may have
// shifted, so it is taken, and reported, if it has the text anywhere.
func (r *tableRun) selects(row table.Row) bool {
	for _, c := range r.where {
		if row.Err() != nil && row.Has(c.text) {
			continue
		}
		text, err := row.Text(c.column)
		if err != nil {
			r.unreadable.CompareAndSwap(nil, new(err))
		}
		if err != nil || text != c.text {
			return false
		}
	}
	return true
}

// evaluate fills the cells of a row, and reports whether --where takes it. A row that
// is left out is still a step of a model that remembers. If the evaluator has
// stopped, the problem ends the run.
func (r *tableRun) evaluate(evaluator *rows.Evaluator, row table.Row, cells []table.Value) (taken bool, problem error) {
	switch {
	case r.selects(row):
		return true, r.results.Fill(evaluator, row, cells)
	case r.program.IsStateful():
		return false, evaluator.EvalRow(row)
	}
	return false, nil
}

// columns returns the names of the results, which with --json stand alone.
func (r *tableRun) columns() []string {
	return r.results.Names(func(column string) bool { return !r.JSON && r.reader.Has(column) })
}

// extend writes the table of results, and returns the number of its rows.
func (r *tableRun) extend() (int, error) {
	extension := table.Extension{
		Output:      r.output(r.env),
		Columns:     r.columns,
		OnlyResults: r.JSON,
		InOrder:     r.program.IsStateful(),
		Report:      r.problems.add,
		Progress:    r.env.stderr,
		NewWorker: func() func(*table.Block) error {
			evaluator := r.inputs.NewEvaluator()
			return func(block *table.Block) error {
				for i := range block.Len() {
					switch taken, problem := r.evaluate(evaluator, block.Row(i), block.Results(i)); {
					case problem != nil && evaluator.Stopped():
						block.Stop(i, problem)
						return nil
					case problem != nil && taken:
						block.Report(problem)
					}
				}
				return nil
			}
		},
	}
	if len(r.where) > 0 {
		extension.Keep = r.selects
	}
	return r.reader.Extend(extension)
}

// eachRow evaluates the rows in turn. Of those that --where takes, it reports the bad ones,
// visits the others, and returns the number of both.
func (r *tableRun) eachRow(evaluator *rows.Evaluator, visit func(table.Row) error) (count int, err error) {
	for row, err := range r.reader.Rows() {
		if err != nil {
			return 0, err
		}
		taken := r.selects(row)
		if taken || r.program.IsStateful() {
			err = evaluator.EvalRow(row)
		}
		if err != nil && evaluator.Stopped() {
			return 0, err
		} else if !taken {
			continue
		}
		if count++; err != nil && !errors.Is(err, interp.ErrUndefined) {
			r.problems.add(err)
		} else if err := visit(row); err != nil {
			return 0, err
		}
	}
	if count == 0 && len(r.where) > 0 {
		return 0, table.ErrNoRows
	}
	return count, nil
}

// explain prints an explanation of each row, and returns the number of rows.
func (r *tableRun) explain() (int, error) {
	evaluator, cells, between := r.inputs.NewEvaluator(), make([]table.Value, len(r.columns())), ""
	return r.eachRow(evaluator, func(row table.Row) error {
		explanation, err := evaluator.Explain()
		if err != nil {
			return row.Errorf("%w", err)
		}
		if !r.JSON {
			fmt.Fprintf(r.env.stdout, "%s# %s, line %d\n", between, r.reader.Name(), row.Line())
			between = "\n"
		}
		err = r.print(r.env, explanation)
		clear(cells)
		if gaps := r.results.Write(evaluator, cells); len(gaps) > 0 {
			r.problems.add(row.Errorf("%w", r.results.Explain(evaluator, gaps)))
		}
		return err
	})
}

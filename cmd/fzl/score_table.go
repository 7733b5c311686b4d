package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/rows"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/interp"
	"github.com/fzl-lang/fzl/interp/learning"
)

// truthFlags say where a table holds the true values of a model's outputs.
type truthFlags struct {
	Target string `placeholder:"NAME" help:"The one output to use, or the column that holds the true values of a model's only output."`
	table.Flags
}

// A testSet is an open table of a model's inputs and true outputs.
type testSet struct {
	*table.Reader
	inputs    *rows.Inputs
	evaluator *rows.Evaluator
	truths    []*truth
	needed    []int     // the columns that a row cannot do without
	scores    []float64 // of the last class that was scored

	keepsNumbers bool // whether to fill each truth's actual and predicted
}

// A truth is an output with the column of its true values.
type truth struct {
	*learning.Score
	output, column    int
	actual, predicted []float64
}

// open opens a table that has the true values of some of the candidates, which
// are outputs. The inputs in fixed have one value for every row.
func (f truthFlags) open(ctx context.Context, env *environment, program *interp.Program, path string, candidates []interp.Variable, fixed interp.Inputs) (*testSet, error) {
	input := table.Input{Flags: f.Flags, Path: path}
	var outputs []string
	for _, v := range candidates {
		outputs = append(outputs, v.Name)
	}
	switch {
	case len(outputs) == 0:
		return nil, fmt.Errorf("%s has no output to measure", program.Name())
	case f.Target == "":
	case slices.Contains(outputs, f.Target):
		outputs = []string{f.Target}
	case len(outputs) == 1:
		input.Map = map[string]string{outputs[0]: f.Target}
		maps.Copy(input.Map, shell.Names(f.Map))
	default:
		return nil, usagef("--target must be one of the outputs %s; --map OUTPUT=COLUMN gives one another column", strings.Join(outputs, ", "))
	}
	input.Want, input.Optional = rows.Names(program, fixed)
	input.Optional = append(input.Optional, outputs...)
	reader, err := env.openTable(ctx, input)
	if err != nil {
		return nil, err
	}
	s := &testSet{Reader: reader}
	if err := s.bind(program, outputs, fixed); err != nil {
		reader.Close()
		return nil, err
	}
	env.reportAll(s.inputs.Absent())
	return s, nil
}

func (s *testSet) bind(program *interp.Program, outputs []string, fixed interp.Inputs) error {
	inputs, err := rows.Bind(program, s.Reader, fixed)
	if err != nil {
		return err
	}
	s.inputs, s.evaluator = inputs, inputs.NewEvaluator()
	for i, v := range program.Outputs() {
		if !slices.Contains(outputs, v.Name) {
			continue
		}
		t := &truth{output: i}
		if t.column, err = s.OptionalColumn(v.Name); err == nil && t.column >= 0 {
			t.Score, err = learning.NewScore(v)
			s.truths = append(s.truths, t)
		}
		if err != nil {
			return err
		}
	}
	if len(s.truths) == 0 {
		_, err = s.Column(outputs[0])
	}
	required, _ := rows.Names(program, fixed)
	for _, name := range required {
		column, _ := s.Column(name) // Bind found it
		s.needed = append(s.needed, column)
	}
	return err
}

// Rows passes over a row of empty cells, which "fzl run" takes where every input may
// be missing, but which has no true value either.
func (s *testSet) Rows() iter.Seq2[table.Row, error] {
	return func(yield func(table.Row, error) bool) {
		for row, err := range s.Reader.Rows() {
			isEmpty := err == nil && row.Err() == nil
			for column := 0; isEmpty && column < len(s.Columns()); column++ {
				isEmpty = len(row.Bytes(column)) == 0
			}
			if isEmpty {
				_ = s.evaluator.EvalRow(row) // it is a step all the same
			} else if !yield(row, err) {
				return
			}
		}
	}
}

func (s *testSet) isIncomplete(row table.Row) bool {
	return slices.ContainsFunc(s.needed, row.Missing) || slices.ContainsFunc(s.truths, func(t *truth) bool { return row.Missing(t.column) })
}

// read returns a row's true number or class.
func (t *truth) read(row table.Row) (number float64, class string, err error) {
	known := false
	if t.Numbers != nil {
		number, err = numberOrTruth(row, t.column)
	} else if class, err = row.Text(t.column); err == nil {
		class, known = t.Class(class)
	}
	if err == nil && !known && row.Missing(t.column) {
		err = row.Errorf("the true value of %s is missing", table.Quote(t.Output))
	}
	return number, class, err
}

// scoreAll adds every row to the scores, and returns their number.
func (s *testSet) scoreAll(ctx context.Context, env *environment, problems *problemList) (count int, err error) {
	for row, err := range s.Rows() {
		if err != nil {
			return 0, err
		}
		count++
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		if err := s.scoreRow(row); err != nil && s.evaluator.Stopped() {
			return 0, err
		} else if err != nil {
			problems.add(err)
		}
	}
	if count == 0 {
		return 0, s.Errorf("the table has no rows")
	}
	env.reportAll(s.inputs.Unlisted())
	return count, nil
}

// scoreRow adds a row to the scores, and returns the first thing that is wrong with
// it. A row that the model refuses has no answer, and is counted as such.
func (s *testSet) scoreRow(row table.Row) (problem error) {
	if err := row.Err(); err != nil {
		return err
	}
	refusal := s.evaluator.EvalRow(row)
	if errors.Is(refusal, interp.ErrUndefined) {
		refusal = nil
	}
	problem = refusal
	for _, t := range s.truths {
		answer := s.evaluator.Outputs[t.output]
		if refusal != nil {
			answer = math.NaN()
		}
		number, class, err := t.read(row)
		switch {
		case err != nil:
		case t.Numbers != nil:
			t.Numbers.Add(number, answer)
			if s.keepsNumbers {
				t.actual, t.predicted = append(t.actual, number), append(t.predicted, answer)
			}
		default:
			if s.scores = s.scores[:0]; refusal == nil {
				s.scores = s.evaluator.Scores(s.scores, t.output)
			}
			t.AddClass(class, answer, s.scores)
		}
		if err == nil && math.IsNaN(answer) {
			err = row.Errorf("%w", &interp.UndefinedError{Output: t.Output})
		}
		if problem == nil {
			problem = err
		}
	}
	return problem
}

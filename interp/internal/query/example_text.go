package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/ast"
	"github.com/fzl-lang/fzl/internal/shell"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// example returns the rows that follow some earlier steps as an example about m. Its text is
// what say makes of the inputs of each row, and then what came before.
func (f *exampleFinder) example(m *model.Model, before run, rows [][]float64, say func(at []string) string) (e value.Example) {
	var at, commands []string
	for _, row := range rows {
		record := f.record(row)
		e.Inputs, at = append(e.Inputs, record), append(at, arguments(record))
		commands = append(commands, strings.TrimSpace("fzl run "+shell.Quote(m.File.Name)+" "+arguments(record)))
	}
	for _, row := range before {
		e.Before = append(e.Before, f.record(row))
	}
	e.Text, e.Command = say(at), strings.Join(commands, "; ")
	switch stages := stagesOf(e.Before); {
	case len(stages) == 0:
	case len(stages) == 1 && len(rows) == 1 && stages[0].inputs == at[0] && m.Clock.Period > 0:
		time := value.Number(m.Clock.Time(len(before)))
		e.Text, e.Command = fmt.Sprintf("%s, at time %s", e.Text, time), fmt.Sprintf("%s --until %s", e.Command, time)
	default:
		e.Text, e.Command = e.Text+", after "+describeStages(stages, len(before)), ""
	}
	return e
}

func (f *exampleFinder) record(row []float64) (r value.Record) {
	for i, v := range f.inputs {
		r = r.Append(v.Name, f.valueOf(row, i))
	}
	return r
}

// stage is some steps in a row that have the same inputs.
type stage struct {
	inputs string
	steps  int
}

func stagesOf(steps []value.Record) (stages []stage) {
	for _, record := range steps {
		if inputs := arguments(record); len(stages) == 0 || stages[len(stages)-1].inputs != inputs {
			stages = append(stages, stage{inputs: inputs})
		}
		stages[len(stages)-1].steps++
	}
	return stages
}

func describeStages(stages []stage, steps int) string {
	const most = 4
	if len(stages) > most {
		return fmt.Sprintf("%d steps that the JSON lists", steps)
	}
	var parts []string
	for _, s := range stages {
		parts = append(parts, strings.TrimSuffix(ast.Count(s.steps, "step")+" of "+s.inputs, " of "))
	}
	return strings.Join(parts, ", then ")
}

// arguments spells some inputs as `fzl run` takes them, where nothing after the = is a missing one.
func arguments(inputs value.Record) string {
	words := slices.Clone(inputs.Names)
	for i, v := range inputs.Values {
		if _, missing := v.(value.Undefined); missing {
			v = value.Text("")
		}
		words[i] = shell.Quote(shell.Binding(words[i], v.String()))
	}
	return strings.Join(words, " ")
}

// where is " at " and some inputs, or nothing if there are none.
func where(inputs string) string {
	if inputs == "" {
		return ""
	}
	return " at " + inputs
}

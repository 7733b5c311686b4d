package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/reports"
	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/interp"
	"github.com/fzl-lang/fzl/stdlib/evidence"
)

type fuseCommand struct {
	Reports string `arg:"" help:"A table with a row for each source and a column for each subset (flu, flu|cold, *); - is standard input."`

	Frame     string   `placeholder:"LABEL,..." help:"The labels of the frame; or a model that declares it; or, with --model, its name there."`
	Open      bool     `help:"Add the hypothesis 'unknown' to the labels of --frame."`
	Model     string   `placeholder:"FILE" help:"Take the frame from this model."`
	Rule      []string `default:"dempster" help:"The rule of combination, or several to compare; 'fzl doc fuse' lists them."`
	Threshold *float64 `placeholder:"0.2" help:"The threshold of the rule jiang."`
	reports.Layout
	printFlags

	Output string `group:"Tables" short:"o" placeholder:"FILE" help:"Write the table of results here instead of to standard output."`
	table.Flags
}

func (*fuseCommand) Help() string {
	return `It prints the fused mass. With --by or --output it writes a table, with a row for each group.

Examples:

	fzl fuse examples/reports.csv --frame flu,cold,angina --by case
	fzl fuse examples/reports.csv --model examples/diagnosis.fzl --by case --rule yager --json
	fzl fuse examples/evidence/assessment.csv --frame poor,average,good,excellent --rule dempster,murphy,er`
}

// fusions returns one for each rule. Where jiang is among them, the threshold is for it alone.
func (c *fuseCommand) fusions() (fusions []interp.Fusion) {
	jiang := evidence.Jiang.String()
	for _, rule := range c.Rule {
		fusion := interp.Fusion{Rule: rule}
		if rule == jiang || !slices.Contains(c.Rule, jiang) {
			fusion.Threshold = c.Threshold
		}
		fusions = append(fusions, fusion)
	}
	return fusions
}

func (c *fuseCommand) checkRules() error {
	if len(c.Rule) == 0 {
		c.Rule = []string{""}
	}
	for i, rule := range c.Rule {
		if c.Rule[i] = cmp.Or(strings.TrimSpace(rule), evidence.Dempster.String()); slices.Contains(c.Rule[:i], c.Rule[i]) {
			return fmt.Errorf("--rule names %s twice", c.Rule[i])
		}
	}
	for _, fusion := range c.fusions() {
		if err := fusion.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (c *fuseCommand) Validate() error {
	if c.Model == "" && hasExtension(c.Frame, modelExtensions) {
		c.Model, c.Frame = c.Frame, ""
	}
	switch {
	case c.Frame == "" && c.Model == "":
		return errors.New("give the frame, as --frame flu,cold,angina or --model FILE; the columns cannot tell it, because * may hold labels that none of them names")
	case c.Open && c.Model != "":
		return errors.New("--open is for the labels of --frame; a model says itself whether its frame is open")
	}
	return errors.Join(checkTableFiles(c.Model, c.Reports, c.Output, c.JSON), c.checkRules(), c.Flags.Validate())
}

func (c *fuseCommand) Run(ctx context.Context, env *environment) error {
	frame, err := c.frame(ctx, env)
	if err != nil {
		return err
	}
	input := table.Input{Flags: c.Flags, Path: c.Reports, Renames: true, MapsSubsets: true, ChecksHeader: c.Layout.TellsHeader(frame)}
	input.Want, input.Optional = c.Layout.Names(frame)
	reader, err := env.openTable(ctx, input)
	if err != nil {
		return err
	}
	defer reader.Close()
	if err := reader.Protect(c.Output); err != nil {
		return err
	}
	all, err := reports.Read(ctx, reader, frame, c.Layout, c.fusions())
	if err != nil {
		return err
	}
	for _, name := range all.Unused {
		env.report(reader.Errorf("warning: the column %s is not used; --by groups rows by it, and --ignore says that it does not matter", table.Quote(name)))
	}
	if err := all.FindDissenters(ctx, func() (*table.Reader, error) { return reopen(ctx, env, input) }); errors.Is(err, errReadOnce) {
		env.report(err)
	} else if err != nil {
		return err
	}
	if len(c.By) == 0 && (c.Output == "" || c.JSON) {
		return c.printOne(ctx, env, all.Groups[0])
	}
	return c.writeGroups(ctx, env, reader, all)
}

var errReadOnce = errors.New("no dissenter is named for a large group, since that takes a second reading; give the table as a file")

// reopen opens a table a second time, if it is a file. Its warnings have been reported.
func reopen(ctx context.Context, env *environment, input table.Input) (*table.Reader, error) {
	if info, err := os.Stat(input.Path); input.Path == "-" || err != nil || !info.Mode().IsRegular() {
		return nil, errReadOnce
	}
	input.Encoding = env.encoding
	return table.Open(ctx, input)
}

func (c *fuseCommand) frame(ctx context.Context, env *environment) (*interp.Frame, error) {
	if c.Model != "" {
		program, err := modelFlags{}.load(ctx, env, c.Model)
		if err != nil {
			return nil, err
		}
		return program.Frame(c.Frame)
	}
	labels := strings.Split(strings.Trim(c.Frame, "{ }"), ",")
	for i, label := range labels {
		labels[i] = strings.TrimSpace(label)
	}
	if most := (interp.Limits{}).OrDefaults().FrameLabels; len(labels) > most {
		return nil, fmt.Errorf("--frame is over the limit of %d labels of a frame", most)
	}
	frame, err := newFrame(labels, c.Open)
	if err != nil {
		return nil, usagef("--frame: %v", err)
	}
	return frame, nil
}

func newFrame(labels []string, open bool) (*interp.Frame, error) {
	if open {
		return interp.NewOpenFrame(labels...)
	}
	return interp.NewFrame(labels...)
}

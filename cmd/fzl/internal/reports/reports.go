package reports

import (
	"context"
	"slices"
	"strconv"

	"github.com/fzl-lang/fzl/cmd/fzl/internal/table"
	"github.com/fzl-lang/fzl/interp"
	"github.com/fzl-lang/fzl/stdlib/evidence"
)

// Reports is a whole table of sources, in groups.
//
// A group holds the numbers of its rows until it is fused. Once the table has grown large,
// and if every rule allows it, a group instead adds each batch of rows to a running fusion.
// So a small table is fused in one step, and a large one in memory that only its groups bound.
type Reports struct {
	Unused []string // the headers of the columns that have no meaning
	Groups []*Group // in the order of their first rows; one if the layout has no By

	*columns
	file     string
	keyNames []string
	frame    *interp.Frame
	template *evidence.Template
	rescales bool // whatever the sum of a row
	fusions  []interp.Fusion
	rules    []evidence.Rule // of each fusion
	canRun   bool            // each has an [evidence.Running]
	byKey    map[string]*Group
	total    int // of the sources so far

	faults   map[*Group][]error
	gaps     map[*Group][2]gap    // by factor
	running  map[*Group][]running // one for each rule, once a group has let go of some rows
	dissents map[*Group]dissent   // the same under every rule
	// Scratch memory.
	work    evidence.Workspace
	key     []string
	joined  []byte
	packed  []byte
	cells   []cell
	numbers []float64 // of one row, by subset
	batch   [batchRows]evidence.Mass
}

const (
	smallTable = 50_000 // sources
	batchRows  = 64
)

// Read reads the rest of a table, to be fused in each of some ways. Those have been checked.
func Read(ctx context.Context, r *table.Reader, frame *interp.Frame, layout Layout, fusions []interp.Fusion) (all *Reports, err error) {
	all = &Reports{
		file: r.Name(), frame: frame, rescales: layout.Normalize, fusions: fusions, canRun: true,
		byKey: map[string]*Group{}, faults: map[*Group][]error{}, gaps: map[*Group][2]gap{},
		running: map[*Group][]running{}, dissents: map[*Group]dissent{},
	}
	for _, fusion := range fusions {
		rule, _ := evidence.RuleNamed(fusion.Rule)
		all.rules, all.canRun = append(all.rules, rule), all.canRun && evidence.NewRunning(rule) != nil
	}
	if all.columns, err = findColumns(r, frame, layout); err != nil {
		return nil, err
	}
	for _, column := range all.by {
		all.keyNames = append(all.keyNames, r.Columns()[column])
	}
	all.key = make([]string, len(all.by))
	if len(all.by) == 0 { // even if there are no rows
		all.Groups = []*Group{{reports: all}}
		all.byKey[""] = all.Groups[0]
	}
	err = all.eachRow(r, func(g *Group, row table.Row) error {
		if err := all.keepUpWith(r); err != nil {
			return err
		}
		all.inspectUnused(row, layout.Normalize)
		return g.add(ctx, row)
	})
	if err != nil {
		return nil, err
	}
	if w := all.factors[weight]; w.isUsed && !slices.ContainsFunc(all.rules, evidence.Rule.Weighted) {
		header := r.Columns()[w.column]
		return nil, r.Errorf("column %s: %w; --ignore %s leaves it out",
			table.Quote(header), all.rules[0].CheckWeights(nil, 0), table.ListItem(header, w.column))
	}
	all.blameGaps()
	all.Unused, err = all.checkUnused(r, frame)
	return all, err
}

// keepUpWith makes the template of a row's mass, and again whenever the table has gained a column.
func (all *Reports) keepUpWith(r *table.Reader) error {
	if all.template != nil && len(r.Columns()) == all.columns.count {
		return nil
	} else if err := all.addColumns(r, all.frame, make(map[int]bool)); err != nil {
		return err
	}
	return all.makeTemplate()
}

func (all *Reports) makeTemplate() (err error) {
	all.numbers = make([]float64, len(all.subsets))
	all.template, err = evidence.NewTemplate(all.frame.Frame, all.subsets...)
	return err
}

// eachRow visits the rows, each with its group.
func (all *Reports) eachRow(r *table.Reader, visit func(*Group, table.Row) error) error {
	for row, err := range r.Rows() {
		if err != nil {
			return err
		}
		all.joined = all.joined[:0]
		for i, column := range all.by {
			if all.key[i], err = row.Text(column); err != nil {
				return err
			}
			all.joined = strconv.AppendQuote(all.joined, all.key[i])
		}
		g := all.byKey[string(all.joined)]
		if g == nil {
			g = &Group{reports: all, joined: string(all.joined)}
			if i := slices.Index(all.key, ""); i >= 0 {
				all.faults[g] = []error{row.Errorf("%s is empty, so this row belongs to no group", all.keyNames[i])}
			}
			all.Groups, all.byKey[g.joined] = append(all.Groups, g), g
		}
		if err := visit(g, row); err != nil {
			return err
		}
	}
	return nil
}

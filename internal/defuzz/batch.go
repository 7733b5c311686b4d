package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// momentColumns holds the moments of many rows.
type momentColumns struct{ area, first []float64 }

// add adds factor times some columns.
func (m momentColumns) add(other momentColumns, factor float64) {
	kernel.AddScaled(m.area, other.area, factor)
	kernel.AddScaled(m.first, other.first, factor)
}

// addScaled adds some moments, times a strength for each row.
func (m momentColumns) addScaled(moments calculus.Moments, strengths []float64) {
	kernel.AddScaled(m.area, strengths, moments.Area)
	kernel.AddScaled(m.first, strengths, moments.First)
}

// A columnTable is a table that can be read for many rows at a time. It adds up in
// the same order as for one, so both round alike.
type columnTable interface {
	addColumns(total momentColumns, strengths [][]float64, s *Scratch)
}

// chooseColumnTable returns the table for ByColumns, or nil. Only those of straight
// terms are so small that a pass over each entry is quicker than a look-up for each row.
func (d *Defuzzifier) chooseColumnTable() columnTable {
	if o := &d.output; o.Method != fuzzy.Centroid || o.Samples != nil || !d.hasTables() || !d.isStraight() {
		return nil
	}
	if l := d.levels(); l != nil {
		return l
	}
	if d.isLineEnvelope() {
		if e := d.lineEnvelope(); len(e.others) == 0 {
			return e
		}
	}
	return nil
}

// ByColumns is Value for many rows, given a column of strengths for each slot. Every
// row that no table serves is NaN, and is left to Value.
func (d *Defuzzifier) ByColumns(values []float64, strengths [][]float64, s *Scratch) {
	table := d.columnTable()
	if table == nil {
		for row := range values {
			values[row] = math.NaN()
		}
		return
	}
	s.grades = resized(s.grades, len(values))
	total, least := momentColumns{s.grades, values}, d.leastArea(plainFloor)
	clear(total.area)
	clear(total.first)
	table.addColumns(total, strengths, s)
	kernel.Div(values, total.first, total.area)
	kernel.Affine(values, values, 1, d.origin)
	if kernel.Within(total.area, least, math.Inf(1)) && kernel.Within(values, d.output.Low, d.output.High) {
		return
	}
	for row, x := range values {
		if !d.serves(total.area[row], least, x) {
			values[row] = math.NaN()
		}
	}
}

func (l *levels) addColumns(total momentColumns, strengths [][]float64, s *Scratch) {
	n := len(total.area)
	s.implied = resized(s.implied, 3*n)
	part, level := momentColumns{s.implied[:n], s.implied[n : 2*n]}, s.implied[2*n:]
	for slot, w := range strengths {
		t := &l.clipped[l.termOf[slot]]
		if t.scales {
			total.addScaled(t.moments, w)
			continue
		}
		t.whole.column(part, w)
		total.add(part, 1)
		for i := range t.covers {
			c := &t.covers[i]
			highest := strengths[c.above[0]]
			for _, other := range c.above[1:] {
				kernel.Max(level, highest, strengths[other])
				highest = level
			}
			kernel.Min(level, highest, w)
			c.curve.column(part, level)
			total.add(part, -1)
		}
	}
}

func (e *lineEnvelope) addColumns(total momentColumns, strengths [][]float64, _ *Scratch) {
	for i, alone := range e.alone {
		total.addScaled(alone, strengths[i])
	}
	for i := range e.pairs {
		p := &e.pairs[i]
		for row, v := range strengths[p.first] {
			if w := strengths[p.second][row]; v+w != 0 {
				m := p.moments(v, w)
				total.area[row], total.first[row] = total.area[row]+m.Area, total.first[row]+m.First
			}
		}
	}
}

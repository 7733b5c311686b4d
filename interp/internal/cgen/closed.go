package cgen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// closedCentroid writes the centroid of fixed terms from a table, if the operators allow one.
// It returns the body of a function of the strengths, or "".
func (g *generator) closedCentroid(a *aggregate) string {
	if a.Method != fuzzy.Centroid || a.Samples != nil || len(a.Slots) == 0 {
		return ""
	}
	implies := make(map[fuzzy.TNorm]int)
	for _, slot := range a.Slots {
		shape := a.Shapes[slot.Shape]
		if implies[slot.Implication]++; shape == nil {
			return ""
		}
		pieces := shape.Pieces(a.Low, a.High)
		isScaled := slot.Implication == fuzzy.Product && a.Aggregation == fuzzy.Sum
		if !isScaled && !allLinear(pieces) || !hasArea(pieces) {
			return ""
		}
		g.curved = g.curved || !allLinear(pieces)
	}
	switch clipped, scaled := implies[fuzzy.Min], implies[fuzzy.Product]; {
	case a.Aggregation == fuzzy.Sum && clipped+scaled == len(a.Slots), a.Aggregation == fuzzy.Max && clipped == len(a.Slots):
		return g.bySlabs(a)
	case a.Aggregation == fuzzy.Max && scaled == len(a.Slots):
		return g.byLines(a)
	}
	return ""
}

func allLinear(pieces []fuzzy.Piece) bool {
	return !slices.ContainsFunc(pieces, func(p fuzzy.Piece) bool { return !p.Linear })
}

func hasArea(pieces []fuzzy.Piece) bool {
	return slices.ContainsFunc(pieces, func(p fuzzy.Piece) bool { return !p.IsPoint() && !p.IsEmpty() })
}

// A slab is the part of a shape between two degrees. See fzl_slab.
type slab struct {
	bottom, thickness float64
	area              [2]float64
	moment            [3]float64
}

// An overlap is the least of the terms of some slots.
type overlap struct {
	slots []int
	shape fuzzy.Shape
}

// bySlabs uses the moments of a term below a level, which are piecewise polynomials in that level.
// Under sum they add. Under max the principle of inclusion and exclusion corrects that sum: where
// several clipped terms overlap, they share the least of the terms, clipped at the least strength.
func (g *generator) bySlabs(a *aggregate) string {
	overlaps := a.overlaps()
	if overlaps == nil {
		return ""
	}
	width := len(overlaps[len(overlaps)-1].slots)
	var rows [][]string
	var remarks []string
	isStacked := false
	for _, o := range overlaps {
		var names []string
		for _, slot := range o.slots {
			names = append(names, a.termName(a.Slots[slot].Shape))
		}
		slots := append(slices.Clone(o.slots), slices.Repeat(o.slots[len(o.slots)-1:], width-len(o.slots))...)
		sign := math.Pow(-1, float64(len(o.slots)-1))
		for _, s := range a.slabs(o) {
			cell := braces(g.number(s.thickness), braces(g.coefficients(sign, s, s.area[:])...), braces(g.coefficients(sign, s, s.moment[:])...))
			rows, remarks = append(rows, []string{braces(integers(slots)...), cell, g.number(s.bottom)}), append(remarks, strings.Join(names, " and "))
			isStacked = isStacked || s.bottom > 0
		}
	}
	members := []string{fmt.Sprintf("%s under[%d];", indexType(len(a.Slots)), width), "fzl_slab slab;", "double bottom;"}
	if !isStacked {
		members = members[:2]
	}
	cells := make([]string, len(rows))
	for i, row := range rows {
		cells[i] = braces(row[:len(members)]...)
	}
	rowType, about := g.names.global(a.about+" slab"), "The slabs of the terms of "+a.about+"."
	g.global("typedef struct {\n%s\n} %s;", indent(remarked(members, []string{"the least of these strengths fills it"})), rowType)
	if width > 1 {
		about += " Where an even number of terms overlap, a slab takes away what would count twice."
	}
	body := newBlock()
	body.line("const %s *row = &%s[i];", rowType, g.rowTable(about, rowType, a.about+" slabs", cells, remarks))
	body.line("double depth = strength[FZL_INDEX(row->under[0])];\nif (fzl_is_zero(depth)) continue;")
	for k := 1; k < width; k++ {
		body.line("depth = fzl_min(depth, strength[FZL_INDEX(row->under[%d])]);", k)
	}
	if isStacked {
		body.line("depth -= FZL_NUMBER(row->bottom);\nif (depth > 0) fzl_fill(&m, &row->slab, depth);")
	} else if width > 1 {
		body.line("if (!fzl_is_zero(depth)) fzl_fill(&m, &row->slab, depth);")
	} else {
		body.line("fzl_fill(&m, &row->slab, depth);")
	}
	return fmt.Sprintf("for (int i = 0; i < %d; i++) {\n%s\n}", len(cells), body.body())
}

// coefficients scales some of those of a slab, and leaves out what is only rounding.
func (g *generator) coefficients(sign float64, s slab, xs []float64) []string {
	texts := make([]string, len(xs))
	for i, x := range xs {
		if math.Abs(x) < 1e-15*s.area[0] {
			x = 0
		}
		texts[i] = g.number(1e12 * sign * x)
	}
	return texts
}

// overlaps lists the slots, and under max each set of them that share some area, by size. It is nil if they are too many.
func (a *aggregate) overlaps() (all []overlap) {
	const mostTogether, mostForEach = 4, 8
	for i, slot := range a.Slots {
		all = append(all, overlap{[]int{i}, a.Shapes[slot.Shape]})
	}
	for i := 0; i < len(all) && a.Aggregation == fuzzy.Max; i++ {
		o := all[i]
		for next := o.slots[len(o.slots)-1] + 1; next < len(a.Slots); next++ {
			shape := fuzzy.Intersect(fuzzy.Min, o.shape, all[next].shape)
			if !hasArea(shape.Pieces(a.Low, a.High)) {
				continue
			} else if len(o.slots) == mostTogether || len(all) > mostForEach*len(a.Slots) {
				return nil
			}
			all = append(all, overlap{append(slices.Clone(o.slots), next), shape})
		}
	}
	return all
}

// slabs cuts an overlap at the degree of each corner. A term that its strength scales is one slab with upright sides.
func (a *aggregate) slabs(o overlap) (slabs []slab) {
	pieces, width := o.shape.Pieces(a.Low, a.High), a.High-a.Low
	pieces = slices.DeleteFunc(pieces, func(p fuzzy.Piece) bool { return p.IsPoint() })
	if a.Slots[o.slots[0]].Implication == fuzzy.Product {
		whole := slab{thickness: 1}
		for _, p := range pieces {
			if m := p.Moments(o.shape, a.Low+width/2); m.Area > 0 {
				whole.area[0] += m.Area / width
				whole.moment[0] += m.Area / width * m.Centre() / width
			}
		}
		return []slab{whole}
	}
	levels := snapLevels(pieces)
	for i, top := range levels[1:] {
		s := slab{bottom: levels[i], thickness: top - levels[i]}
		for _, p := range pieces {
			if p.Top() < top {
				continue
			}
			// At the bottom of the slab the piece spans length from start. Each unit of depth moves one end.
			start, length, moves := a.position(p.Lo), p.Width()/width, 0.0
			if p.Bottom() < top {
				moves = length / p.Rise()
				if hidden := (s.bottom - p.Bottom()) * math.Abs(moves); moves > 0 {
					start, length = start+hidden, length-hidden
				} else {
					length -= hidden
				}
			}
			edge, shrinks := start, math.Abs(moves)
			if moves < 0 {
				edge += length
			}
			s.area[0] += length
			s.area[1] -= shrinks / 2
			s.moment[0] += length * (start + length/2)
			s.moment[1] -= shrinks * edge / 2
			s.moment[2] -= shrinks * moves / 6
		}
		slabs = append(slabs, s)
	}
	return slabs
}

// snapLevels makes the degrees of corners equal where only rounding parts them, and lists them from 0 up.
func snapLevels(pieces []fuzzy.Piece) []float64 {
	levels := []float64{0}
	for _, p := range pieces {
		levels = append(levels, p.Left, p.Right)
	}
	slices.Sort(levels)
	all, rounding := levels, 1e-14*levels[len(levels)-1]
	levels = []float64{0}
	for _, level := range all {
		if level > levels[len(levels)-1]+rounding {
			levels = append(levels, level)
		}
	}
	for i := range pieces {
		for _, degree := range []*float64{&pieces[i].Left, &pieces[i].Right} {
			if k, found := slices.BinarySearch(levels, *degree); !found {
				*degree = levels[k-1]
			}
		}
	}
	return levels
}

// position runs from -1/2 to 1/2 across the range.
func (a *aggregate) position(x float64) float64 { return (x-a.Low)/(a.High-a.Low) - 0.5 }

// byLines cuts the range at every corner, and follows the highest scaled term across each cell.
func (g *generator) byLines(a *aggregate) string {
	const mostLines = 1 << 12
	cuts := []float64{a.Low, a.High}
	pieces := make([][]fuzzy.Piece, len(a.Slots))
	for i, slot := range a.Slots {
		pieces[i] = a.Shapes[slot.Shape].Pieces(a.Low, a.High)
		cuts = append(cuts, knotsOf(pieces[i])...)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	var cells, remarks []string
	for i, end := range cuts[1:] {
		var lines [][]string
		for slot := range pieces {
			for pieces[slot][0].Hi < end {
				pieces[slot] = pieces[slot][1:]
			}
			if p := pieces[slot][0].Within(nil, cuts[i], end); !p.IsEmpty() {
				lines = append(lines, append(g.numbers(a.position(p.Lo), p.Width()/(a.High-a.Low), p.Left, p.Right), fmt.Sprint(slot)))
				remarks = append(remarks, fmt.Sprintf("%s from %.6g to %.6g", a.termName(a.Slots[slot].Shape), p.Lo, p.Hi))
			}
		}
		for k, line := range lines {
			cells = append(cells, braces(append(line, fmt.Sprint(len(lines)-k))...))
		}
		if len(cells) > mostLines {
			return ""
		}
	}
	table := g.rowTable("The terms of "+a.about+", cell by cell.", "fzl_line", a.about+" lines", cells, remarks)
	return fmt.Sprintf("for (int i = 0; i < %d; i += FZL_INDEX(%s[i].count)) {\n    fzl_add_cell(&m, &%[2]s[i], FZL_INDEX(%[2]s[i].count), strength);\n}", len(cells), table)
}

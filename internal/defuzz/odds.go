package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// oddsTable finds the centroid of straight terms under Hamacher's product and sum.
//
// Both are additions in disguise. The product adds the odds against its arguments, (1-x)/x, and
// the sum adds the odds for them. So a rule adds 1/(a+b) to the odds of the aggregate, where a is
// the odds against its strength and b those against its term.
//
// Neither norm has a crease, so the cells in which the aggregate is smooth are the same at all
// strengths. Its poles move, but only along the line beyond a cell's ends, or well away from the
// cell. Double-exponential quadrature crowds its nodes towards both ends, and so serves wherever
// they are. Its nodes can therefore be fixed, and b tabulated at them.
type oddsTable struct {
	*Defuzzifier
	cells       []cell
	against     map[*term]row // b
	areas, arms []float64     // the weights of the nodes for the area, and for the first moment
}

// A cellNode is a node of the rule on 0..1.
type cellNode struct{ share, weight float64 }

const nodesInCell = 64

// doubleExponential returns the trapezoid rule in t, where the logit of a node is a multiple of sinh t.
// With these constants a centroid errs by at most about 2e-13 of the range.
func doubleExponential() (nodes []cellNode) {
	const count, multiple, lastLogit = nodesInCell, 5.0, 29.0
	step, total := 2*math.Asinh(lastLogit/multiple)/(count-1), 0.0
	for i := range count {
		t := step * (float64(i) - (count-1)/2.0)
		odds := math.Exp(multiple * math.Sinh(t))
		nodes = append(nodes, cellNode{odds / (1 + odds), math.Cosh(t) * odds / ((1 + odds) * (1 + odds))})
		total += nodes[i].weight
	}
	for i := range nodes {
		nodes[i].weight /= total
	}
	return nodes
}

// oddsAgainst stays clear of 0 and of infinity, so that sums of its reciprocals are finite.
func oddsAgainst(degree float64) float64 {
	return max(1-degree, 0x1p-200) / max(degree, 0x1p-800)
}

// newOddsTable returns nil unless the table serves the output, and is small enough to pay.
func newOddsTable(d *Defuzzifier) *oddsTable {
	const mostCells, mostOverlapping = 48, 6
	terms := d.terms()
	if d.output.Aggregation != fuzzy.HamacherSum || !d.impliesOnly(fuzzy.Hamacher) || !d.isStraight() || greatestOverlap(terms) > mostOverlapping {
		return nil
	}
	cells, nodes := d.tabulate(1, 1), doubleExponential()
	if len(cells) > mostCells {
		return nil
	}
	t := &oddsTable{Defuzzifier: d, cells: cells, against: make(map[*term]row)}
	for _, c := range cells {
		for _, a := range c.arcs {
			r, started := t.against[&terms[a.term]]
			if !started {
				r.first = len(t.areas)
			}
			for r.first+len(r.values) < len(t.areas) { // across a gap in the term
				r.values = append(r.values, oddsAgainst(0))
			}
			for _, n := range nodes {
				r.values = append(r.values, oddsAgainst(line{a.Left, a.Right}.at(n.share)))
			}
			t.against[&terms[a.term]] = r
		}
		for _, n := range nodes {
			m := d.momentsOn(c.lo, c.hi, n.weight, n.weight*(2*n.share-1))
			t.areas, t.arms = append(t.areas, m.Area), append(t.arms, m.First)
		}
	}
	return t
}

func (t *oddsTable) centroid(strengths []float64, s *Scratch) float64 {
	first, degrees := t.sample(strengths, s)
	if degrees == nil {
		return t.byIntegration(strengths, s)
	}
	return t.inRange(t.origin + t.width*kernel.Dot(degrees, t.arms[first:])/kernel.Dot(degrees, t.areas[first:]))
}

// sample returns the aggregate at the nodes of some cells, beyond which it is 0, or nil if it is too low for the table.
func (t *oddsTable) sample(strengths []float64, s *Scratch) (first int, degrees []float64) {
	a := &s.aggregate
	if !a.load(t.Defuzzifier, strengths, 1) || a.height < 0x1p-600 {
		return 0, nil
	}
	a.aim(straightPrecision, math.Inf(1))
	s.grades = resized(s.grades, len(t.areas))
	odds, first, end := s.grades, len(t.areas), 0
	clear(odds)
	for i := range a.whole.groups {
		g := &a.whole.groups[i]
		a.mergeFaint(g)
		r := t.against[g.term]
		first, end = min(first, r.first), max(end, r.first+len(r.values))
		for _, w := range g.strengths {
			kernel.AddInverse(odds[r.first:][:len(r.values)], r.values, float64(w.count), oddsAgainst(w.value))
		}
	}
	s.implied = resized(s.implied, end-first)
	degrees = s.implied
	kernel.Affine(degrees, odds[first:], 1, 1)
	kernel.Div(degrees, odds[first:], degrees)
	return first, degrees
}

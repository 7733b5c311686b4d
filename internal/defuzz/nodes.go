package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// nodeTable integrates terms under a smooth implication and a smooth sum, at fixed nodes.
//
// Neither norm has a crease, so the cells in which the aggregate is smooth are the same at all strengths.
// Only its poles move. Under Hamacher's norms they come close to a cell, but only along the line beyond
// its ends. Double-exponential quadrature crowds its nodes towards both ends, and so serves wherever they
// are. Under the other norms they keep well away while the rules are few, and a Lobatto rule serves.
//
// Hamacher's product and sum together need only additions. The product adds the odds against its
// arguments, (1-x)/x, and the sum adds the odds for them. So a rule adds 1/(a+b) to the odds of the
// aggregate, where a is the odds against its strength and b those against its term. That pair also serves
// curves, where each cell takes the fewest nodes that pass a check (nodes_rules.go).
type nodeTable struct {
	*Defuzzifier
	cells       []cell
	starts      []int // the place of each cell's first node, and then the end
	byOdds      bool
	steepest    float64       // gradient that it serves
	faintest    float64       // the least height of the highest conclusion that it serves
	rows        map[*term]row // its degrees, or else b
	areas, arms []float64     // the weights of the nodes for the area, and for the first moment
}

// oddsAgainst stays clear of 0 and of infinity, so that sums of its reciprocals are finite.
func oddsAgainst(degree float64) float64 {
	return max(1-degree, 0x1p-200) / max(degree, 0x1p-800)
}

// steepestSums has the smooth sums, each with the greatest gradient of an aggregate at which its poles
// are still far enough away. The limits are found by experiment, and Einstein's sum fails from about 6.
var steepestSums = map[fuzzy.SNorm]float64{fuzzy.Sum: math.Inf(1), fuzzy.ProbabilisticSum: 16, fuzzy.EinsteinSum: 4.5, fuzzy.HamacherSum: 10}

// newNodeTable returns nil unless the table serves the output, and is small enough to pay.
func newNodeTable(d *Defuzzifier) *nodeTable {
	const mostCells, mostOverlapping = 48, 6
	terms, sum := d.terms(), d.output.Aggregation
	byOdds, curved := sum == fuzzy.HamacherSum && d.impliesOnly(fuzzy.Hamacher), !d.isStraight()
	if steepestSums[sum] == 0 || !d.impliesOnly(fuzzy.Product, fuzzy.Einstein, fuzzy.Hamacher) || curved && !byOdds || greatestOverlap(terms) > mostOverlapping {
		return nil
	}
	t := &nodeTable{
		Defuzzifier: d, cells: d.tabulate(math.Inf(1), faintestOnCurves), starts: []int{0},
		byOdds: byOdds, steepest: steepestSums[sum], faintest: 0x1p-600, rows: make(map[*term]row),
	}
	nodes := nodesForLines()
	if len(t.cells) > mostCells {
		return nil
	} else if sum != fuzzy.HamacherSum && d.impliesOnly(fuzzy.Product, fuzzy.Einstein) {
		nodes = ruleWith(16).cellNodes()
	}
	entry := func(degree float64) float64 { return degree }
	if byOdds {
		entry, t.steepest = oddsAgainst, math.Inf(1)
	}
	for _, c := range t.cells {
		if curved {
			if nodes, t.faintest = t.fewestNodesFor(&c), faintestOnCurves; nodes == nil {
				return nil
			}
		}
		for _, a := range c.arcs {
			r, started := t.rows[&terms[a.term]]
			if !started {
				r.first = len(t.areas)
			}
			for r.first+len(r.values) < len(t.areas) { // across a gap in the term
				r.values = append(r.values, entry(0))
			}
			for _, n := range nodes {
				r.values = append(r.values, entry(t.degreeAt(&a, n)))
			}
			t.rows[&terms[a.term]] = r
		}
		for _, n := range nodes {
			m := d.momentsOn(c.lo, c.hi, n.weight, n.weight*(2*n.share-1))
			t.areas, t.arms = append(t.areas, m.Area), append(t.arms, m.First)
		}
		t.starts = append(t.starts, len(t.areas))
	}
	return t
}

func (t *nodeTable) centroid(strengths []float64, s *Scratch) float64 {
	first, degrees := t.sample(strengths, s)
	if degrees == nil {
		return t.byIntegration(strengths, s)
	}
	return t.inRange(t.origin + t.width*kernel.Dot(degrees, t.arms[first:])/kernel.Dot(degrees, t.areas[first:]))
}

// sample returns the aggregate at the nodes of some cells, beyond which it is 0, or nil if the table does not serve it.
func (t *nodeTable) sample(strengths []float64, s *Scratch) (first int, degrees []float64) {
	a, total := &s.aggregate, 0.0 // the total is less than the gradient, and known sooner
	for _, w := range strengths {
		total += w
	}
	if total+1 > t.steepest || !a.load(t.Defuzzifier, strengths, 1) || a.height < t.faintest || a.gradient > t.steepest {
		return 0, nil
	}
	a.aim(straightPrecision, math.Inf(1))
	s.grades, s.implied = resized(s.grades, len(t.areas)), resized(s.implied, len(t.areas))
	first, end := len(t.areas), 0
	clear(s.grades)
	for i := range a.whole.groups {
		g := &a.whole.groups[i]
		a.mergeFaint(g)
		r := t.rows[g.term]
		first, end = min(first, r.first), max(end, r.first+len(r.values))
		sum, implied := s.grades[r.first:][:len(r.values)], s.implied[:len(r.values)]
		for _, w := range g.strengths {
			if t.byOdds {
				kernel.AddInverse(sum, r.values, float64(w.count), oddsAgainst(w.value))
			} else {
				g.conclude(implied, r.values, w.value, 1)
				joinColumns(a.join, sum, implied, w.count)
			}
		}
	}
	if degrees = s.grades[first:end]; t.byOdds {
		kernel.Affine(s.implied[first:end], degrees, 1, 1)
		kernel.Div(degrees, degrees, s.implied[first:end])
	}
	return first, degrees
}

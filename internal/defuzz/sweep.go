package defuzz

import (
	"slices"
	"sort"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// sweepTable integrates straight terms under a sum, and an implication that leaves them straight.
//
// It is a sweep line over the table's cells. Of the strengths that conclude a term, in ascending order,
// the weakest are cut away, the next are level, and the rest follow the term. Two counts say which are
// which, and one changes each time that the term passes a strength or its complement. So the next
// breakpoint is always known, and nothing is sorted along the range. Between breakpoints every conclusion
// is a line, and so is their plain sum. A [smoothSum] integrates the other sums.
type sweepTable struct {
	*Defuzzifier
	cells       []cell
	implication fuzzy.TNorm
	smooth      bool    // whether the aggregation is a smoothSum
	clips       bool    // whether a conclusion is level above its strength
	shrinks     bool    // whether it is 0 below the complement of that
	faintest    float64 // the least height of the highest conclusion that the table serves
	mostRules   int     // beyond which the general method is quicker
}

// newSweepTable returns nil unless the table serves the output.
func newSweepTable(d *Defuzzifier) *sweepTable {
	if len(d.terms()) == 0 {
		return nil
	}
	implication, sum := d.terms()[0].implication, d.output.Aggregation
	_, smooth := HamacherFamily[sum]
	if !smooth && !slices.Contains([]fuzzy.SNorm{fuzzy.Sum, fuzzy.BoundedSum, fuzzy.DrasticSum}, sum) ||
		!slices.Contains([]fuzzy.TNorm{fuzzy.Min, fuzzy.Product, fuzzy.Lukasiewicz, fuzzy.Nilpotent}, implication) || smooth && implication == fuzzy.Product ||
		!d.impliesOnly(implication) || !d.isStraight() || greatestOverlap(d.terms()) > mostCurves {
		return nil
	}
	t := &sweepTable{
		Defuzzifier: d, cells: d.tabulate(1, 1), implication: implication, smooth: smooth,
		clips: implication == fuzzy.Min || implication == fuzzy.Nilpotent, shrinks: implication.HasZeroDivisors(),
		faintest: 0x1p-40, mostRules: len(d.termOf),
	}
	// The complement of a weak rule keeps few of its digits, and DrasticSum magnifies the loss.
	if t.shrinks && sum == fuzzy.DrasticSum {
		t.faintest = 0x1p-5
	} else if t.shrinks {
		t.faintest = 0x1p-9
	}
	if smooth && !t.clips { // each panel joins a line for every rule
		t.mostRules = 40
	} else if sum == fuzzy.ProbabilisticSum || sum == fuzzy.EinsteinSum || sum == fuzzy.DrasticSum { // that method skips where they saturate
		t.mostRules = 700
	}
	return t
}

// A sweep is the state of one pass over the cells.
type sweep struct {
	*sweepTable
	byTerm [][]float64 // the strengths, in ascending order
	totals [][]float64 // of the first so many of those
	joined [][]odds    // under a smooth sum, of those from the term's pivot up or down to each place
	arcs   []sweptArc  // those of the cell that have a strength
	sum    smoothSum
	sorter sorter
	areas  []float64 // of the cells so far
}

// A sweptArc is a term's line in a cell, with its strengths as they stand at the sweep line.
type sweptArc struct {
	line
	strengths, totals []float64
	joined            []odds
	cut, level        int        // so many are cut away, and so many are below the term
	next              [2]float64 // the shares of the cell at which level and cut next change
	run               float64    // the share of the cell in which the term rises by 1
}

func (t *sweepTable) centroid(strengths []float64, s *Scratch) float64 {
	if total := s.sweep.integrate(t, strengths); total.Area > 0 {
		return t.inRange(t.axis.centroid(total))
	}
	return t.byIntegration(strengths, s)
}

func (t *sweepTable) bisector(strengths []float64, s *Scratch) float64 {
	if s.sweep.integrate(t, strengths).Area > 0 {
		return t.bisectorIn(t.slabAmong(func(i int) (lo, hi float64) { return t.cells[i].ends() }, s.sweep.areas), strengths, s)
	}
	return t.byIntegration(strengths, s)
}

// integrate returns the moments of the aggregate, which are 0 or NaN if the table does not serve the strengths.
func (s *sweep) integrate(t *sweepTable, strengths []float64) (total calculus.Moments) {
	if !s.load(t, strengths) {
		return total
	}
	s.areas = s.areas[:0]
	for i := range t.cells {
		m := s.cellMoments(&t.cells[i])
		s.areas, total = append(s.areas, m.Area), total.Plus(m)
	}
	return total
}

func (s *sweep) load(t *sweepTable, strengths []float64) (served bool) {
	if s.sweepTable != t {
		s.sweepTable, s.sum.gamma = t, HamacherFamily[t.output.Aggregation]
		s.byTerm, s.totals, s.joined = make([][]float64, len(t.terms())), make([][]float64, len(t.terms())), make([][]odds, len(t.terms()))
	}
	for i := range s.byTerm {
		s.byTerm[i] = s.byTerm[i][:0]
	}
	count := 0 // of the rules that are too strong to be merged
	for slot, w := range strengths {
		if count += int(bit(w > 1e-8)); w > 0 && count <= t.mostRules {
			s.byTerm[t.termOf[slot]] = append(s.byTerm[t.termOf[slot]], w)
		} else if w != 0 {
			return false
		}
	}
	height, area, terms := 0.0, 0.0, t.terms()
	for i, own := range s.byTerm {
		if len(own) > 0 {
			top := t.implication.Apply(keepGreatest(own, 1)[0], terms[i].bulk)
			height, area = maxDegree(height, top), maxDegree(area, top*top*terms[i].breadth)
		}
	}
	count = 0
	for i, own := range s.byTerm {
		if len(own) > 1 {
			s.byTerm[i] = s.simplified(own, terms[i].faintness(straightPrecision*area))
		}
		if count += len(s.byTerm[i]); len(own) > 0 && !t.smooth {
			s.totals[i] = runningTotals(s.totals[i][:0], s.byTerm[i])
		} else if len(own) > 0 && t.clips {
			s.joined[i] = s.runningOdds(s.joined[i], s.byTerm[i])
		}
	}
	return height >= t.faintest && count <= 2*t.mostRules
}

// runningTotals appends 0 and the sum up to each number.
func runningTotals(totals, xs []float64) []float64 {
	sum := 0.0
	for _, x := range xs {
		totals, sum = append(totals, sum), sum+x
	}
	return append(totals, sum)
}

// runningOdds returns the smooth sum of the strengths between each place and a pivot, which every run of
// level conclusions holds. It is 0 if none are cut away, and else the place of the degree 1/2.
func (s *sweep) runningOdds(joined []odds, strengths []float64) []odds {
	joined, pivot := resized(joined, len(strengths)+1), 0
	if s.shrinks {
		pivot = sort.Search(len(strengths), func(i int) bool { return strengths[i] > 0.5 })
	}
	joined[pivot] = odds{0, 1}
	for i := pivot; i < len(strengths); i++ {
		joined[i+1] = joined[i].with(strengths[i], s.sum.gamma)
	}
	for i := pivot - 1; i >= 0; i-- {
		joined[i] = joined[i+1].with(strengths[i], s.sum.gamma)
	}
	return joined
}

// simplified sorts the strengths of a term, and puts one in place of those that add up to no more than faint.
func (s *sweep) simplified(strengths []float64, faint float64) []float64 {
	if s.output.Aggregation == fuzzy.DrasticSum { // which is 1 wherever the two strongest show
		return keepGreatest(strengths, 2)
	}
	kept, total := strengths[:0], 0.0
	for _, w := range strengths {
		if total+w <= faint {
			total += w
		} else {
			kept = append(kept, w)
		}
	}
	if total > 0 {
		kept = append(kept, total)
	}
	s.sorter.sort(kept)
	return kept
}

func (s *sweep) cellMoments(c *cell) calculus.Moments {
	arcs := s.arcs[:0]
	for i := range c.arcs {
		if strengths := s.byTerm[c.arcs[i].term]; len(strengths) > 0 {
			arcs = append(arcs, sweptArc{})
			s.start(&arcs[len(arcs)-1], &c.arcs[i], strengths)
		}
	}
	if s.arcs = arcs; len(arcs) == 0 {
		return calculus.Moments{}
	}
	var total calculus.Moments // about the left end, in shares of the cell
	for from := 0.0; ; {
		to, first := 1.0, 0
		for i := range arcs {
			for k, t := range &arcs[i].next {
				if t < to {
					to, first = t, 2*i+k
				}
			}
		}
		if to > from {
			total, from = total.Plus(s.panelMoments(from, to)), to
		}
		if to >= 1 {
			break
		}
		arcs[first/2].pass(first % 2)
	}
	return s.momentsOn(c.lo, c.hi, total.Area, 2*total.First-total.Area)
}

// start puts the sweep line at the left end of an arc. A count that changes just there does so at the share 0.
func (s *sweep) start(a *sweptArc, from *arc, strengths []float64) {
	a.line, a.strengths, a.totals, a.next = line{from.Left, from.Right}, strengths, s.totals[from.term], [2]float64{1, 1}
	if s.clips {
		a.joined = s.joined[from.term]
		a.level = sort.Search(len(strengths), func(i int) bool { return strengths[i] >= a.left })
	}
	if s.shrinks {
		a.cut = sort.Search(len(strengths), func(i int) bool { return s.implication.Apply(strengths[i], a.left) > 0 })
	}
	if a.left == a.right {
		return
	}
	a.run = 1 / (a.right - a.left)
	if s.clips {
		a.findNext(0)
	}
	if s.shrinks {
		a.findNext(1)
	}
}

// pass moves the sweep line past a.next[k].
func (a *sweptArc) pass(k int) {
	step := 2*int(bit(a.run > 0)) - 1
	a.level, a.cut = a.level+step*(1-k), a.cut-step*k
	a.findNext(k)
}

func (a *sweptArc) findNext(k int) {
	falls := int(bit(a.run < 0))
	if i := a.level - falls; k == 0 && uint(i) < uint(len(a.strengths)) {
		a.next[0] = (a.strengths[i] - a.left) * a.run
	} else if i := a.cut - 1 + falls; k == 1 && uint(i) < uint(len(a.strengths)) {
		a.next[1] = (1 - a.left - a.strengths[i]) * a.run
	} else {
		a.next[k] = 1
	}
}

// panelMoments returns those between two neighbouring breakpoints.
func (s *sweep) panelMoments(from, to float64) calculus.Moments {
	if s.smooth {
		return s.smoothMoments(from, to)
	}
	sum, count := line{}, 0
	for i := range s.arcs {
		a := &s.arcs[i]
		if s.implication == fuzzy.Product {
			total := a.totals[len(a.strengths)]
			sum, count = line{sum.left + total*a.left, sum.right + total*a.right}, count+len(a.strengths) // over the whole cell
			continue
		}
		// A conclusion is its strength, or the term, or under Łukasiewicz's implication its strength less what the term lacks of 1.
		shape, end, following := line{a.left - 1, a.right - 1}, len(a.strengths), len(a.strengths)-a.cut
		if count += following; s.clips {
			end = max(a.level, a.cut)
			shape, following = a.line, len(a.strengths)-end
		}
		level := a.totals[end] - a.totals[a.cut]
		sum = line{sum.left + level + float64(following)*shape.at(from), sum.right + level + float64(following)*shape.at(to)}
	}
	switch n := s.output.Aggregation; {
	case n == fuzzy.DrasticSum && count > 1, n == fuzzy.BoundedSum && sum.left >= 1 && sum.right >= 1:
		return calculus.Box(from, to)
	case n == fuzzy.BoundedSum && (sum.left > 1 || sum.right > 1):
		t := line{from, to}.at((1 - sum.left) / (sum.right - sum.left))
		return calculus.Line(from, t-from, min(sum.left, 1), 1).Plus(calculus.Line(t, to-t, 1, min(sum.right, 1)))
	}
	return calculus.Line(from, to-from, sum.left, sum.right)
}

func (s *sweep) smoothMoments(from, to float64) calculus.Moments {
	sum := &s.sum
	sum.clear()
	for i := range s.arcs {
		a := &s.arcs[i]
		if !s.clips {
			depth := line{1 - a.left, 1 - a.right}
			for _, w := range a.strengths[a.cut:] {
				sum.add(line{w - depth.at(from), w - depth.at(to)}, 1)
			}
			continue
		}
		level := max(a.level, a.cut)
		if a.cut < level {
			sum.level = sum.level.plus(a.joined[level], sum.gamma)
		}
		if a.cut < level && s.shrinks {
			sum.level = sum.level.plus(a.joined[a.cut], sum.gamma)
		}
		if level < len(a.strengths) {
			sum.add(line{a.at(from), a.at(to)}, len(a.strengths)-level)
		}
	}
	return sum.moments(from, to)
}

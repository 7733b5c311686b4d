package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// height returns the greatest degree of any conclusion, or enough of it to show
// that it needs no lift.
func (d *Defuzzifier) height(strengths []float64) (height float64) {
	terms := d.terms()
	for slot, w := range strengths {
		if w > 0 {
			t := &terms[d.termOf[slot]]
			if height = max(height, t.implication.Apply(w, t.height)); liftFor(height) == 1 {
				break
			}
		}
	}
	return height
}

// reset readies the aggregate for an output, with room for most evaluations.
func (a *aggregate) reset(d *Defuzzifier) {
	n, terms := d.output.Aggregation, len(d.terms())
	*a = aggregate{
		Defuzzifier: d, aggregation: n, unclipped: n, creased: len(n.Norm().Creases) > 0, jumps: n.Norm().Jumps != nil, maxima: d.output.Method.SeeksMaxima(), screened: d.isScreened(),
		byTerm: make([][]float64, terms), active: make([]int, 0, terms), strengths: make([]strength, 0, len(d.termOf)),
		groups: make([]group, 0, 2*terms+32), edges: make([]float64, 0, 128), panels: make([]panel, 0, 64), parts: make([]part, 0, 64),
	}
	const room = mostPanels * mostNodes
	all := make([]float64, 4*room)
	a.columns.xs, a.columns.degrees, a.columns.implied, a.columns.places = all[:room], all[room:2*room], all[2*room:3*room], all[3*room:]
	switch n {
	case fuzzy.BoundedSum:
		a.unclipped = fuzzy.Sum
	case fuzzy.NilpotentMax:
		a.unclipped = fuzzy.Max
	}
	if (a.unclipped == fuzzy.Max || a.unclipped == fuzzy.Sum || n == fuzzy.DrasticSum) && !a.maxima {
		a.divisor = d.commonDivisor()
	}
	a.join, a.joinUnclipped = degree.Or(n), degree.Or(a.unclipped)
	if a.gamma = HamacherFamily[n]; a.gamma > 0 { // Hamacher's own sum comes near 1 only as one conclusion does
		dual, _ := n.Dual()
		a.joinComplements = degree.And(dual)
	}
	for _, term := range d.termOf {
		a.byTerm[term] = append(a.byTerm[term], 0)
	}
	for term := range a.byTerm {
		a.byTerm[term] = a.byTerm[term][:0]
	}
}

// saturatesSmoothly reports whether the aggregation comes near 1 without a crease or a jump, as the probabilistic sum does.
func (a *aggregate) saturatesSmoothly() bool {
	return !a.creased && !a.jumps && a.aggregation != fuzzy.Sum
}

// load takes the strengths of the slots, and multiplies their conclusions by
// lift. It fails if a strength or a concluded degree is NaN.
func (a *aggregate) load(d *Defuzzifier, strengths []float64, lift float64) (defined bool) {
	if a.Defuzzifier != d {
		a.reset(d)
	}
	total := 0.0
	defined, a.active = true, a.active[:0]
	for slot, w := range strengths {
		if w > 0 {
			term := d.termOf[slot]
			total += w
			if a.byTerm[term] = append(a.byTerm[term], w); len(a.byTerm[term]) == 1 {
				a.active = append(a.active, term)
			}
		} else if w != 0 {
			defined = false
		}
	}
	a.strengths, a.merged, a.groups = a.strengths[:0], a.merged[:0], a.groups[:0]
	a.totalStrength = total
	a.count, a.height, a.gradient, a.noise, a.straight, a.continuous = 0, 0, 1, 0, true, true
	a.maySaturate = a.jumps && a.unclipped != fuzzy.Max || a.aggregation != fuzzy.Sum && (total > 20 || a.creased && a.aggregation != fuzzy.Max && total > 8)
	a.linear = slices.Contains(linearAggregations, a.aggregation)
	a.rational = slices.Contains(rationalAggregations, a.unclipped)
	terms := d.terms()
	for _, i := range a.active {
		defined, a.continuous = defined && !terms[i].undefined, a.continuous && terms[i].continuous && terms[i].staysSmooth()
		a.addTerm(&terms[i], a.byTerm[i], lift)
		a.byTerm[i] = a.byTerm[i][:0]
	}
	if a.aggregation == fuzzy.HamacherSum && a.height < 1 { // n equal degrees come only within about 1/n of 1
		a.maySaturate = false
	}
	a.whole = stretch{lo: d.output.Low, hi: d.output.High, baseOdds: odds{0, 1}, groups: a.groups}
	return defined
}

// addTerm adds the groups for the strengths that conclude one term.
func (a *aggregate) addTerm(t *term, strengths []float64, lift float64) {
	switch a.aggregation {
	case fuzzy.Max:
		strengths = keepGreatest(strengths, 1)
	case fuzzy.NilpotentMax, fuzzy.DrasticSum: // only the highest conclusion shows, unless the next saturates it
		strengths = keepGreatest(strengths, 2)
	default:
		a.sorter.sort(strengths)
	}
	strongest := strengths[len(strengths)-1]
	before, gain := t.splitLift(strongest, lift)
	g := group{term: t, spans: t.spans, gain: gain}
	if a.aggregation == fuzzy.DrasticSum && t.keepsTails(strongest) {
		g.floor = plainFloor
	}
	height := g.implied(strongest*before, t.bulk)
	if height == 0 || !t.hasCore && t.needsCore(strongest) {
		return
	}
	if t.shrinks {
		g.trim(strongest)
	}
	g.lo, g.hi = g.spans[0].Lo, g.spans[len(g.spans)-1].Hi
	a.count, a.height, a.straight = a.count+len(strengths), max(a.height, height), a.straight && t.straight
	a.linear, a.rational = a.linear && t.straight && t.linear, a.rational && t.straight && t.rational
	if t.scales {
		a.gradient += float64(len(strengths)) * strongest
	} else {
		for _, w := range strengths { // the weakest are level before they can add much
			a.gradient += minDegree(1, w*float64(len(a.termOf)))
		}
	}
	if t.shrinks && !t.jumps && !t.needsCore(strongest) && (!t.straight || strongest > 1e-6) {
		a.noise += 0x1p-52 * float64(len(strengths))
	}

	if a.aggregation == fuzzy.NilpotentMax && height+g.implied(strengths[0]*before, t.bulk) < 1 {
		strengths = strengths[len(strengths)-1:]
	}
	if a.unclipped == fuzzy.Max { // each is a group of its own, to be compared with the others
		for _, w := range strengths {
			a.strengths = append(a.strengths, strength{w * before, 1})
			g.strengths = a.strengths[len(a.strengths)-1:]
			a.groups = append(a.groups, g)
		}
		return
	}
	start := len(a.strengths)
	for i, w := range strengths {
		if i > 0 && w == strengths[i-1] {
			a.strengths[len(a.strengths)-1].count++
		} else {
			a.strengths = append(a.strengths, strength{w * before, 1})
		}
	}
	g.strengths = a.strengths[start:]
	a.groups = append(a.groups, g)
}

// keepGreatest moves up to n of the greatest numbers to the end, in ascending order, and returns them.
func keepGreatest(xs []float64, n int) []float64 {
	n = min(n, len(xs))
	for end := len(xs) - 1; end >= len(xs)-n; end-- {
		for i := range end {
			if xs[i] > xs[end] {
				xs[i], xs[end] = xs[end], xs[i]
			}
		}
	}
	return xs[len(xs)-n:]
}

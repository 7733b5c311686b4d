package defuzz

import (
	"math"
	"sort"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// An implication with zero divisors cuts a conclusion to 0 below some degree of its term. In a short stretch
// few rules reach that degree. The stronger ones are uncut: they have no breakpoint there, but would still be
// sampled in every panel, and the work would grow as the square of the rules. So something simpler stands for
// them all. That is a level, their mean, or else a polynomial in the term's degree, as for the far field of
// a multipole method. Each half of the stretch inherits it, and adds the rules that are uncut only there.

// firstUncut returns the place of the weakest strength whose conclusion from a degree is above 0.
func (g *group) firstUncut(degree float64) int {
	return sort.Search(len(g.strengths), func(i int) bool { return g.implication.Apply(g.strengths[i].value, degree) > 0 })
}

// mergeUncut simplifies the strengths that an implication with zero divisors does not cut to 0 in a stretch.
// Under Nilpotent, those below the term are level, and join the base. Łukasiewicz's conclusions are
// linear in the strength, so under a plain sum copies of their mean can stand for them.
func (a *aggregate) mergeUncut(g *group, s *stretch) {
	const few = 4
	isLinear := g.implication == fuzzy.Lukasiewicz && a.unclipped == fuzzy.Sum
	if !isLinear && g.implication != fuzzy.Nilpotent || len(g.strengths) <= few {
		return
	}
	all := g.strengths
	first, end := g.firstUncut(g.least), len(all)
	if !isLinear {
		end = sort.Search(len(all), func(i int) bool { return all[i].value > a.floorDegree(g.least) })
	}
	if end-first <= few {
		return
	}
	start := len(a.merged)
	a.merged = append(append(a.merged, all[:first]...), all[end:]...)
	var total strength
	for _, w := range all[first:end] {
		if isLinear {
			total.value, total.count = total.value+w.value*float64(w.count), total.count+w.count
		} else {
			a.addToBase(s, g.implied(w.value, g.least), w.count)
		}
	}
	if isLinear {
		a.merged = append(a.merged, strength{total.value / float64(total.count), total.count})
	}
	g.strengths = a.merged[start:]
}

// An interpolant is the aggregate of some conclusions about one term, as a polynomial in the term's degree.
type interpolant struct {
	coefficients  [16]float64 // of 1, u, u² and so on
	centre, scale float64     // map the degrees in a stretch to u in -1..1
	complemented  bool        // whether the polynomial is that of the complement
}

// interpolateUncut puts an interpolant in place of a group's uncut strengths, if they are many and their smooth
// sum is a polynomial to within the precision. The strongest stays, since it says where the group lies, and so do any that may need a cap.
func (a *aggregate) interpolateUncut(g *group) {
	const few = 24
	if g.implication != fuzzy.Lukasiewicz || !a.saturatesSmoothly() || len(g.strengths) <= few || g.gain != 1 {
		return
	}
	all, first, end := g.strengths, g.firstUncut(g.least), len(g.strengths)-1
	for end > 0 && !a.mayBeInBase(g.implied(all[end-1].value, g.most)) {
		end--
	}
	if end-first < few {
		return
	}
	half := max((g.most-g.least)/2, 1e-10) // or the rounding of a degree could take it far outside the nodes
	p := interpolant{centre: calculus.Middle(g.least, g.most), scale: 1 / half, complemented: a.complemented}
	rule, n := ruleWith(len(p.coefficients)), len(p.coefficients)
	// The nodes are kept as offsets from the centre. As degrees near 1 they would lose digits, and make the sum rough.
	offsets, implied, sum := a.columns.degrees[:n], a.columns.implied[:n], samples(a.columns.xs[:n])
	kernel.Affine(offsets, rule.nodes, half, 0)
	if g.uncut != nil {
		g.uncut.evaluate(sum, p.centre, offsets, implied)
	} else {
		kernel.Affine(sum, offsets, 0, float64(bit(a.complemented)))
	}
	for _, w := range all[first:end] {
		kernel.Affine(implied, offsets, 1, g.implied(w.value, p.centre))
		a.joinSamples(a.sampledJoin(a.join), sum, implied, w.count)
	}
	allowed := 0x1p-54 * math.Sqrt(float64(len(all)-first)) * sum.bottom() // which rounding alone gives
	if a.complemented {
		allowed = a.complementRounding(min(g.implied(g.strongest(), g.most), nearlyFull)) / 16 * sum.bottom()
	} else if !a.maxima {
		allowed += a.precision * a.scale / 16
	}
	if !(rule.roughness(sum) <= allowed) {
		return
	}
	copy(p.coefficients[:], sum)
	rule.toPowers(p.coefficients[:])
	start := len(a.merged)
	a.merged, a.interpolants = append(append(a.merged, all[:first]...), all[end:]...), append(a.interpolants, p)
	g.strengths, g.uncut = a.merged[start:], &a.interpolants[len(a.interpolants)-1]
}

// oddsAt returns the aggregate at a degree of the term, and its complement.
func (p *interpolant) oddsAt(degree float64) odds {
	sum, u := 0.0, (degree-p.centre)*p.scale
	for i := range p.coefficients {
		sum = sum*u + p.coefficients[len(p.coefficients)-1-i]
	}
	if sum = calculus.Clamp(sum, 0, 1); p.complemented {
		return odds{1 - sum, sum}
	}
	return odds{sum, 1 - sum}
}

// evaluate sets dst to the polynomial at the degrees origin + offsets. It overwrites u.
func (p *interpolant) evaluate(dst []float64, origin float64, offsets, u []float64) {
	kernel.Affine(u, offsets, 1, origin-p.centre)
	kernel.Affine(u, u, p.scale, 0)
	last := len(p.coefficients) - 1
	kernel.Affine(dst, u, 0, p.coefficients[last])
	for i := last - 1; i >= 0; i-- {
		kernel.Mul(dst, dst, u)
		kernel.Affine(dst, dst, 1, p.coefficients[i])
	}
	for i, degree := range dst {
		dst[i] = minDegree(maxDegree(degree, 0), 1)
	}
}

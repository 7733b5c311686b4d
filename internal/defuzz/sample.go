package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// mostPanels is how many are sampled at a time. Their columns stay in the cache.
const mostPanels = 32

// columns holds a value for each node of some panels, side by side.
type columns struct {
	xs, degrees, implied, places []float64
	contenders, runnersUp        []contender
}

// A row is one conclusion at the nodes from first on, which count as they do in
// a.values. It is 0 at the others.
type row struct {
	first  int
	values []float64
}

// grain is about the distance between two floating-point numbers in lo..hi.
func grain(lo, hi float64) float64 { return 0x1p-52 * maxDegree(math.Abs(lo), math.Abs(hi)) }

// samplesOf returns the samples of a curved part.
func (a *aggregate) samplesOf(p *part) samples { return a.values[p.first:][:len(p.rule.nodes)] }

// position returns the point of a part's frame that is at u on -1..1.
func (p *part) position(u float64) float64 {
	return calculus.Interpolate(-1, p.frame[0], 1, p.frame[1], u)
}

// place is the inverse of position.
func (p *part) place(x float64) float64 { return 2*(x-p.frame[0])/(p.frame[1]-p.frame[0]) - 1 }

// interpolate evaluates at x the polynomial through y, which has a value for each node of the part.
func (p *part) interpolate(y samples, x float64) float64 {
	return p.rule.interpolate(y, p.place(x))
}

// sample appends to a.values the aggregate at the nodes of the panels that have a rule.
// It is as if the aggregation never saturated, where a.unclipped says how. With the rule
// endsAndBounds, it gives those of the true aggregate instead. Under Max and NilpotentMax
// it also appends to a.rows, and returns, the conclusion of each group.
func (a *aggregate) sample(s *stretch, panels []panel) []row {
	c, start, count := &a.columns, len(a.values), 0
	share := minDegree(a.precision, 1e-10)
	for i := range panels {
		p := &panels[i]
		if p.first = start + count; p.rule == nil {
			continue
		}
		// The end nodes stand a little inside, to see a jump at an edge from this side.
		half := p.Width() / 2
		middle, reach := p.Lo+half, half-min(0x1p-51*(math.Abs(p.Lo+half)+half)+half*share, half/64)
		kernel.Affine(c.xs[count:][:len(p.rule.nodes)], p.rule.nodes, reach, middle)
		p.frame[0], p.frame[1], count = p.Lo, p.Hi, count+len(p.rule.nodes)
	}
	a.values = slices.Grow(a.values, count)[:start+count]
	kernel.Affine(a.values[start:], c.xs, 0, a.sampledBase(s))
	rows := len(a.rows)
	if a.needsCaps {
		a.sampleWithCaps(s, panels, start)
	} else {
		for i := range s.groups {
			a.sampleInto(a.values, &s.groups[i], panels, start)
		}
	}
	if a.complemented {
		a.keepComplements(start)
	}
	return a.rows[rows:]
}

// sampleInto joins a group into the panels' places in sums. The first of their nodes has the place start.
func (a *aggregate) sampleInto(sums []float64, g *group, panels []panel, start int) {
	under, from, to := panelsUnder(g, panels), start, start
	if len(under) > 0 {
		from, to = under[0].first, under[len(under)-1].end()
	}
	implied := a.columns.implied[:to-from]
	if a.unclipped == fuzzy.Max {
		used := len(a.rowValues)
		a.rowValues = slices.Grow(a.rowValues, len(implied))[:used+len(implied)]
		implied = a.rowValues[used:]
		a.rows = append(a.rows, row{from, implied})
	}
	if from < to && (len(g.strengths) > 0 || g.copies > 0 || g.uncut != nil) {
		a.sampleGroup(g, under, a.columns.xs[from-start:to-start], implied, sums[from:to])
	}
}

// end returns the place after a part's last sample.
func (p *part) end() int {
	if p.rule == nil {
		return p.first
	}
	return p.first + len(p.rule.nodes)
}

// panelsUnder returns the panels that a group reaches into.
func panelsUnder(g *group, panels []panel) []panel {
	for len(panels) > 0 && panels[0].Hi <= g.lo {
		panels = panels[1:]
	}
	for len(panels) > 0 && panels[len(panels)-1].Lo >= g.hi {
		panels = panels[:len(panels)-1]
	}
	return panels
}

// endsAndBounds is a rule whose four samples are the aggregate at the left end, a floor,
// a ceiling, and the aggregate at the right end. Norms are monotone and so is each term on
// a panel, so the lesser of its degrees at the ends gives the floor.
var endsAndBounds = &lobatto{nodes: []float64{-1, -1, 1, 1}}

// sampleGroup joins the conclusions of a group at some positions into sum. The
// last of them stays in implied.
func (a *aggregate) sampleGroup(g *group, panels []panel, xs, implied, sum []float64) {
	degrees, join := a.columns.degrees[:len(xs)], a.joinUnclipped
	g.degrees(degrees, xs)
	if g.shrinks && g.most >= 1 && len(g.strengths) > 0 && g.needsCore(g.strengths[0].value) {
		g.keepToCore(degrees, xs)
	}
	jumps := g.shrinks && len(g.creases) > 0 && (g.jumps || a.jumps)
	if panels[0].rule == endsAndBounds {
		join, jumps = a.join, false
		for y := degrees; len(y) > 0; y = y[4:] {
			y[1], y[2] = a.floorDegree(minDegree(y[0], y[3])), maxDegree(y[0], y[3])
		}
	}
	join = a.sampledJoin(join)
	if g.uncut != nil {
		g.uncut.evaluate(implied, 0, degrees, a.columns.places[:len(xs)])
		join(sum, sum, implied)
	}
	for _, w := range g.strengths {
		if g.conclude(implied, degrees, w.value, g.gain); jumps {
			g.mendEnds(implied, degrees, w.value, panels)
		}
		if g.floor > 0 && g.keepsTails(w.value) {
			g.raiseToFloor(implied, xs)
		}
		a.joinSamples(join, sum, implied, w.count)
	}
	if g.copies > 0 {
		if kernel.Affine(implied, degrees, g.gain, 0); g.floor > 0 {
			g.raiseToFloor(implied, xs)
		}
		a.joinSamples(join, sum, implied, g.copies)
	}
}

// mendEnds corrects the conclusions at the ends of panels that rounding has put on the wrong
// side of a jump from 0. It takes them from a degree a little further in.
func (g *group) mendEnds(implied, degrees []float64, w float64, panels []panel) {
	const little = 2e-12 // more than a formula can stray from the line that it is taken for
	mend := func(end, inner int) {
		if implied[inner] == 0 {
			implied[end] = 0
		} else if implied[end] == 0 {
			implied[end] = g.implied(w, min(degrees[end]+little*g.bulk, belowOne))
		}
	}
	for i := range panels {
		if first, end := panels[i].first-panels[0].first, panels[i].end()-panels[0].first; first < end {
			mend(first, first+1)
			mend(end-1, end-2)
		}
	}
}

// keepToCore lowers the degrees on slopes that have rounded to 1, which must not pass for the core.
func (g *group) keepToCore(degrees, xs []float64) {
	for i, x := range xs {
		if degrees[i] >= 1 {
			if s := g.spanAt(x); s == nil || s.Bottom() < 1 {
				degrees[i] = belowOne
			}
		}
	}
}

// raiseToFloor restores the conclusions at some positions that have underflowed.
func (g *group) raiseToFloor(implied, xs []float64) {
	for i, x := range xs {
		if implied[i] == 0 {
			if s := g.spanAt(x); s != nil && !s.IsEmpty() {
				implied[i] = g.floor
			}
		}
	}
}

// joinColumns is joinRepeated on columns. It overwrites degrees if count is above 1.
func joinColumns(join degree.Binary, sum, degrees []float64, count int) {
	for ; count > 0; count /= 2 {
		if count%2 == 1 {
			join(sum, sum, degrees)
		}
		if count > 1 {
			join(degrees, degrees, degrees)
		}
	}
}

// samplePart samples lo..hi, on which the aggregate is smooth.
func (a *aggregate) samplePart(s *stretch, lo, hi float64, rule *lobatto) part {
	panels := [1]panel{{part: part{Piece: fuzzy.Piece{Lo: lo, Hi: hi}, rule: rule}}}
	rows, rowValues := len(a.rows), len(a.rowValues)
	a.sample(s, panels[:])
	a.rows, a.rowValues = a.rows[:rows], a.rowValues[:rowValues]
	if a.aggregation == fuzzy.BoundedSum { // beside a cusp, the sum can pass 1 nearer than any node has been
		a.samplesOf(&panels[0].part).capAt(1)
	}
	a.integrate(&panels[0].part)
	return panels[0].part
}

// integrate fills in a part that has been sampled, and returns the end of its Legendre series.
func (a *aggregate) integrate(p *part) tail {
	y := a.samplesOf(p)
	mean, skew, tail := p.rule.integrate(y)
	p.Left, p.Right, p.roughness = y.first(), y.last(), tail.roughness()
	p.moments = a.momentsOn(p.Lo, p.Hi, mean, skew)
	return tail
}

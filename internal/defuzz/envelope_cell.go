package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
)

// A cellIntegrator integrates the highest of the conclusions in a cell of a [curveEnvelope].
//
// Each is sampled at the cell's nodes, where its term is tabulated, and the cell is halved while
// those samples are too rough to stand for it. One conclusion is integrated throughout. What the others
// exceed it by is then a polynomial for each, and Bernstein's form shows where that is above 0.
type cellIntegrator struct {
	*curveEnvelope
	saturation saturation
	implied    []impliedTerm // for each term
	tolerance  float64       // of each area, on the axis
	budget     int           // halvings left

	arcs   []*arc           // those of the cell that may show
	values [][8]float64     // their conclusions at the nodes of a panel
	excess []bernstein      // a stack
	total  calculus.Moments // of the cell
	areas  []float64        // of the cells so far
}

// An impliedTerm is the conclusion about one term.
type impliedTerm struct {
	strength, rank float64 // the rank is the generator of the strength
	curve          hyperbola
}

// load takes the strengths, and returns a guess at the aggregate's area.
func (c *cellIntegrator) load(e *curveEnvelope, strengths leaders) (area float64) {
	terms := e.terms()
	c.curveEnvelope, c.implied = e, resized(c.implied, len(strengths.firsts))
	c.saturation.load(e, strengths.seconds)
	for i, w := range strengths.firsts {
		n := &c.implied[i]
		if n.strength, n.rank = w, math.Inf(1); w != 0 {
			n.rank, n.curve = e.generator(w), e.curve(w)
			height := n.curve.at(terms[i].bulk)
			if c.shrinks { // only a cap of the term is left
				height *= math.Sqrt(math.Abs(height))
			}
			area = max(area, terms[i].breadth*height)
		}
	}
	return area
}

// aim readies a pass over the cells, with an error that is small beside an area.
func (c *cellIntegrator) aim(area float64) { c.tolerance, c.budget = curvedPrecision*area, 200 }

// sample sets y to a conclusion at the nodes of a part of its arc.
func (c *cellIntegrator) sample(y *[8]float64, a *arc, conclusion *hyperbola, lo, hi float64) {
	degrees := &a.fit.values
	if lo > a.Lo || hi < a.Hi {
		kernel.Affine(y[:], fitNodes[:], (hi-lo)/2, calculus.Middle(lo, hi))
		degrees = y
		c.terms()[a.term].degrees(y[:], y[:])
		if lo == a.Lo { // where the term may jump
			y[0] = a.Left
		} else if hi == a.Hi {
			y[7] = a.Right
		}
	}
	curve := *conclusion
	for i, degree := range degrees {
		y[i] = curve.at(degree)
	}
}

// add adds the highest of c.arcs on a part of their cell.
func (c *cellIntegrator) add(lo, hi float64) {
	if c.shrinks {
		lo, hi = c.trim(lo, hi)
	}
	switch {
	case len(c.arcs) == 0 || lo >= hi:
	case len(c.arcs) == 1 && c.isProduct && lo == c.arcs[0].Lo && hi == c.arcs[0].Hi:
		c.total = c.total.Plus(c.arcs[0].whole.Times(c.implied[c.arcs[0].term].strength))
	default:
		c.addPanel(lo, hi)
	}
}

// trim leaves out the ends of lo..hi where Łukasiewicz's implication takes every conclusion to 0.
func (c *cellIntegrator) trim(lo, hi float64) (from, to float64) {
	from, to = hi, lo
	for _, a := range c.arcs {
		t, w := &c.terms()[a.term], c.implied[a.term].strength
		switch level := 1 - w; {
		case a.Top() <= level:
		case a.Bottom() >= level:
			return lo, hi
		case a.Left < a.Right:
			from, to = min(from, t.reach(&t.spans[a.span], level, 1e-5*(a.Right-level))), hi
		default:
			from, to = lo, max(to, t.reach(&t.spans[a.span], level, 1e-5*(a.Left-level)))
		}
	}
	return max(from, lo), min(to, hi)
}

var noConclusion [8]float64

// addPanel adds the aggregate on a part of the cell. Its base is the conclusion that has the highest floor.
func (c *cellIntegrator) addPanel(lo, hi float64) {
	c.values = resized(c.values, len(c.arcs))
	base, floor := &noConclusion, 0.0
	for i, a := range c.arcs {
		y := &c.values[i]
		if c.sample(y, a, &c.implied[a.term].curve, lo, hi); min(y[0], y[7]) >= floor {
			base, floor = y, min(y[0], y[7])
		}
	}
	mean, skew, tail := fitRule.sums(base[:])
	if !c.isProduct && !c.isSmooth(base, tail.roughness(), hi-lo) {
		c.halve(lo, hi)
		return
	}
	c.excess = c.excess[:0]
	for i := range c.values {
		y := &c.values[i]
		if y == base || max(y[0], y[7]) <= floor {
			continue
		}
		if !c.isProduct && !c.isSmooth(y, fitRule.roughness(y[:]), hi-lo) {
			c.halve(lo, hi)
			return
		}
		for k := range y {
			y[k] -= base[k]
		}
		c.excess = append(c.excess, bernstein{})
		c.excess[len(c.excess)-1].interpolate(y)
	}
	c.total = c.total.Plus(c.momentsOn(lo, hi, mean, skew))
	c.addExcess(0, len(c.excess), lo, hi)
}

// isSmooth reports whether a polynomial can stand for a conclusion. Its Legendre coefficients fall
// geometrically from about its rise to the roughness, which is the sixth. The error is the eighth, and
// so is less again by the cube root of their ratio.
func (c *cellIntegrator) isSmooth(y *[8]float64, roughness, width float64) bool {
	foot, next, top := y[0], y[1], y[7]
	if top < foot {
		foot, next, top = y[7], y[6], y[0]
	}
	rise := top - foot
	if rise > foot && 4*(next-foot) > rise { // at a steep foot, a small roughness is chance
		roughness = max(roughness, rise/50)
	}
	overshoot := roughness * width * c.unit / c.tolerance
	return overshoot <= 0.5 || 64*roughness*overshoot*overshoot*overshoot <= rise
}

// giveUp leaves the aggregate to the general method.
func (c *cellIntegrator) giveUp() { c.total.Area = math.NaN() }

func (c *cellIntegrator) hasGivenUp() bool { return math.IsNaN(c.total.Area) }

func (c *cellIntegrator) halve(lo, hi float64) {
	if c.budget--; c.budget < 0 || hi-lo < 1024*grain(lo, hi) {
		c.giveUp()
		return
	}
	c.addPanel(lo, calculus.Middle(lo, hi))
	c.addPanel(calculus.Middle(lo, hi), hi)
}

// addExcess adds the greatest of 0 and c.excess[first:end], which are polynomials on lo..hi. It
// divides that until the first keeps to one side of 0. If that is above, it is added throughout,
// and the others count by how much they exceed it.
func (c *cellIntegrator) addExcess(first, end int, lo, hi float64) {
	for little := c.tolerance / 10 / ((hi - lo) * c.unit); first < end; first++ {
		b := &c.excess[first]
		above, below, changes := b.signs()
		if !(above > little) {
			continue
		} else if below > little {
			t, nearZero := 0.5, 6*little
			if changes == 1 && min(math.Abs(b[0]), math.Abs(b[7])) > nearZero {
				t = calculus.Root(b.at, 0, b[0], 1, b[7], nearZero)
			}
			c.divide(first, end, lo, hi, t)
			return
		}
		mean, skew := b.integrate()
		c.total = c.total.Plus(c.momentsOn(lo, hi, mean, skew))
		for i := first + 1; i < end; i++ {
			for k := range b {
				c.excess[i][k] -= b[k]
			}
		}
	}
}

// divide is addExcess on each side of a share of lo..hi.
func (c *cellIntegrator) divide(first, end int, lo, hi, t float64) {
	left, x := len(c.excess), line{lo, hi}.at(t)
	c.excess = slices.Grow(c.excess, end-first)[:left+end-first]
	for i := range end - first {
		c.excess[first+i].split(t, &c.excess[left+i])
	}
	c.addExcess(left, len(c.excess), lo, x)
	c.excess = c.excess[:left]
	c.addExcess(first, end, x, hi)
}

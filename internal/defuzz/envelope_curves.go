package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// curveEnvelope finds the centroid of curved terms under Max, with an Archimedean implication.
//
// Such a norm has a falling additive generator g: of two conclusions, the higher is the one with the
// lesser g(w) + g(μ), where w is the strength and μ the degree. So a table of the greatest difference
// in g(μ), for each pair of terms in each cell, shows at once which conclusions can rise above the one
// that is highest in the middle. In most cells none can. A [cellIntegrator] takes those that remain.
type curveEnvelope struct {
	*Defuzzifier
	archimedean
	isProduct bool    // under which the table's own fits are smooth enough
	shrinks   bool    // whether the implication has zero divisors
	least     float64 // mean degree that the table serves
	cells     []rankedCell
}

// An archimedean is a t-norm that has an additive generator.
type archimedean struct {
	generator func(degree float64) float64
	curve     func(w float64) hyperbola // the conclusion as a function of the degree, where that is above 0
}

var archimedeans = map[fuzzy.TNorm]archimedean{
	fuzzy.Product: {
		func(x float64) float64 { return -math.Log(x) },
		func(w float64) hyperbola { return hyperbola{line{0, w}, line{1, 1}} },
	},
	fuzzy.Einstein: {
		func(x float64) float64 { return -math.Log(x / (2 - x)) },
		func(w float64) hyperbola { return hyperbola{line{0, w}, einsteinDivisor(w)} },
	},
	fuzzy.Hamacher: {
		func(x float64) float64 { return 1/x - 1 },
		func(w float64) hyperbola { return hyperbola{line{0, w}, hamacherDivisor(w)} },
	},
	fuzzy.Lukasiewicz: {
		func(x float64) float64 { return 1 - x },
		func(w float64) hyperbola { return hyperbola{line{w - 1, w}, line{1, 1}} },
	},
}

// A rankedCell is a cell with what the generator says of its n arcs.
type rankedCell struct {
	cell
	middles []float64 // the generator of each arc's degree in the middle
	leads   []float64 // [i*n+j] is the most by which the generator of arc i exceeds that of arc j
}

// newCurveEnvelope returns nil unless it serves the output.
func newCurveEnvelope(d *Defuzzifier) *curveEnvelope {
	if !d.hasTables() || d.isStraight() || !d.isTabularMax() {
		return nil
	}
	first := &d.terms()[0]
	norm, known := archimedeans[first.implication]
	if !known || !d.impliesOnly(first.implication) {
		return nil
	}
	e := &curveEnvelope{Defuzzifier: d, archimedean: norm, isProduct: first.implication == fuzzy.Product, shrinks: first.shrinks}
	// A weak rule of Hamacher's shows a term's tails, and one of Łukasiewicz's cancels most of its digits.
	tails := 0x1p-30
	e.least = tails
	if first.scales && !first.shrinks {
		e.least, tails = plainFloor, 1
	}
	floor := 1.0
	if !e.isProduct { // it bends a term further, and finer cells spare most halving
		floor = 0.1
	}
	for _, c := range d.tabulate(floor, tails) {
		e.cells = append(e.cells, e.rank(c))
	}
	return e
}

func (e *curveEnvelope) rank(c cell) rankedCell {
	const steps = 32
	ranked, ranks := rankedCell{cell: c}, make([][steps + 1]float64, len(c.arcs))
	for i := range c.arcs {
		a := &c.arcs[i]
		shape := e.terms()[a.term].shape
		if a.fit == nil {
			a.fit = newFit(a.Piece, shape)
		}
		mean, skew, _ := fitRule.sums(a.fit.values[:])
		a.whole = e.momentsOn(c.lo, c.hi, mean, skew)
		for k := range steps + 1 {
			ranks[i][k] = e.generator(a.At(shape, calculus.Interpolate(0, c.lo, steps, c.hi, float64(k))))
		}
		ranked.middles = append(ranked.middles, min(ranks[i][steps/2], 1e300)) // a tail may underflow there
	}
	for i := range ranks {
		for j := range ranks {
			lead, peak := func(k int) float64 { return ranks[i][k] - ranks[j][k] }, 0
			for k := range steps + 1 {
				if lead(k) > lead(peak) || math.IsNaN(lead(k)) {
					peak = k
				}
			}
			// Between the steps the lead gains less than it bends. NaN, where both are 0, rules nothing out.
			k := min(max(peak, 1), steps-1)
			ranked.leads = append(ranked.leads, lead(peak)+max(2*lead(k)-max(lead(k-1), -1e300)-max(lead(k+1), -1e300), 0))
		}
	}
	return ranked
}

func (e *curveEnvelope) centroid(strengths []float64, s *Scratch) float64 {
	if x, served := e.centroidOf(leaders{firsts: strengths}, s); served {
		return x
	}
	return e.byIntegration(strengths, s)
}

func (e *curveEnvelope) centroidOf(w leaders, s *Scratch) (x float64, served bool) {
	total := e.integrate(w, &s.integrator)
	return e.inRange(e.axis.centroid(total)), total.Area >= e.least
}

// integrate returns the moments of the aggregate, and leaves the area in each cell in c.areas. They
// are 0 or NaN if the table does not serve the strengths.
func (e *curveEnvelope) integrate(w leaders, c *cellIntegrator) (total calculus.Moments) {
	scale := c.load(e, w)
	for ; scale >= e.least; scale = total.Area {
		c.aim(scale)
		c.areas, total = c.areas[:0], calculus.Moments{}
		for i := range e.cells {
			m := e.cellMoments(&e.cells[i], c)
			c.areas, total = append(c.areas, m.Area), total.Plus(m)
		}
		if !(total.Area < scale/4) { // or else the guess allowed too great an error
			return total
		}
	}
	return calculus.Moments{}
}

func (e *curveEnvelope) cellMoments(cell *rankedCell, c *cellIntegrator) calculus.Moments {
	c.arcs, c.total = cell.contenders(c.arcs[:0], c.implied), calculus.Moments{}
	from := cell.lo
	for _, full := range c.saturation.find(c, cell.arcs) {
		c.add(from, full[0])
		c.total, from = c.total.Plus(e.line(full[0], 1, full[1], 1)), full[1]
	}
	c.add(from, cell.hi)
	return c.total
}

// contenders appends the arcs whose conclusions may be the highest somewhere in the cell.
func (c *rankedCell) contenders(arcs []*arc, implied []impliedTerm) []*arc {
	leader, lowest := -1, math.Inf(1)
	for j, middle := range c.middles {
		if rank := implied[c.arcs[j].term].rank + middle; rank < lowest {
			leader, lowest = j, rank
		}
	}
	if leader < 0 {
		return arcs
	}
	arcs, lowest = append(arcs, &c.arcs[leader]), implied[c.arcs[leader].term].rank
	for j, lead := range c.leads[leader*len(c.arcs):][:len(c.arcs)] {
		if other := &implied[c.arcs[j].term]; !(other.rank-lowest >= lead) && j != leader && other.strength > 0 {
			arcs = append(arcs, &c.arcs[j])
		}
	}
	return arcs
}

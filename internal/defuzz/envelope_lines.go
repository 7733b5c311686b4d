package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// Under Product implication and Max the aggregate is the upper envelope of the
// scaled terms. Scaling does not move a term's pieces, so one table of cells serves
// every strength. Both solvers here need each slot to have a term of its own.

// lineEnvelope finds the centroid of straight terms.
type lineEnvelope struct {
	*Defuzzifier
	least  float64            // area that the table serves
	alone  []calculus.Moments // of each term, in the cells that it has to itself
	pairs  []pairCell
	others []cell
}

// A pairCell is a cell that two terms share.
type pairCell struct {
	first, second int
	a, b          line
	lo, width     float64 // lo is measured from the origin
}

func newLineEnvelope(d *Defuzzifier) *lineEnvelope {
	e := &lineEnvelope{Defuzzifier: d, least: d.leastArea(plainFloor), alone: make([]calculus.Moments, len(d.terms()))}
	for _, c := range d.tabulate(1) {
		switch a := c.arcs[0]; len(c.arcs) {
		case 1:
			e.alone[a.term] = e.alone[a.term].Plus(a.whole)
		case 2:
			b := c.arcs[1]
			e.pairs = append(e.pairs, pairCell{a.term, b.term, line{a.Left, a.Right}, line{b.Left, b.Right}, c.lo - d.origin, c.hi - c.lo})
		default:
			e.others = append(e.others, c)
		}
	}
	return e
}

func (e *lineEnvelope) centroid(strengths []float64, s *Scratch) float64 {
	var total calculus.Moments
	for i, alone := range e.alone {
		total.Area, total.First = total.Area+float64(strengths[i]*alone.Area), total.First+float64(strengths[i]*alone.First)
	}
	for i := range e.pairs {
		if p := &e.pairs[i]; strengths[p.first]+strengths[p.second] != 0 {
			total = total.Plus(p.moments(strengths[p.first], strengths[p.second]))
		}
	}
	for i := range e.others {
		total = total.Plus(e.cellMoments(&e.others[i], strengths, s))
	}
	return e.tabulated(total, e.least, strengths, s)
}

// moments returns those of the higher of the two lines, scaled by their strengths.
func (p *pairCell) moments(v, w float64) calculus.Moments {
	a, b := line{v * p.a.left, v * p.a.right}, line{w * p.b.left, w * p.b.right}
	chord := calculus.Line(p.lo, p.width, maxDegree(a.left, b.left), maxDegree(a.right, b.right))
	left, right := a.left-b.left, a.right-b.right
	if !calculus.OppositeSigns(left, right) {
		return chord
	}
	// The envelope sags below its chord by a triangle.
	t := left / (left - right)
	return chord.Minus(calculus.Point(p.lo+p.width*(1+t)*(1.0/3), 0.5*p.width*math.Abs(left)*(1-t)))
}

func (e *lineEnvelope) cellMoments(c *cell, strengths []float64, s *Scratch) (total calculus.Moments) {
	lines := s.lines[:0]
	for i := range c.arcs {
		if a := &c.arcs[i]; strengths[a.term] > 0 {
			lines = append(lines, line{strengths[a.term] * a.Left, strengths[a.term] * a.Right})
		}
	}
	if s.lines = lines; len(lines) == 0 {
		return total
	}
	lo, width := c.lo-e.origin, c.hi-c.lo
	for top, from := highest(lines), 0.0; from < 1; {
		next, to := overtaker(lines, top, from)
		total = total.Plus(calculus.Line(lo+from*width, (to-from)*width, top.at(from), top.at(to)))
		top, from = next, to
	}
	return total
}

// curveEnvelope finds the centroid of curved terms. In most cells one term lies
// above all the others, which the greatest ratio of each pair shows at once.
type curveEnvelope struct {
	*Defuzzifier
	least float64 // area that the table serves
	cells []cell
	// For a cell of n arcs, ratios[i*n+j] is the most that arc j is as a multiple of arc i.
	ratios [][]float64
}

func newCurveEnvelope(d *Defuzzifier) *curveEnvelope {
	e := &curveEnvelope{Defuzzifier: d, least: d.leastArea(plainFloor), cells: d.tabulate(1)}
	for i := range e.cells {
		e.ratios = append(e.ratios, e.cells[i].greatestRatios())
	}
	return e
}

func (c *cell) greatestRatios() (ratios []float64) {
	const steps = 32
	degrees := make([][steps + 1]float64, len(c.arcs))
	for i := range degrees {
		for k := range steps + 1 {
			degrees[i][k] = c.arcs[i].at(c.lo + (c.hi-c.lo)*float64(k)/steps)
		}
	}
	for i := range degrees {
		for j := range degrees {
			ratio := func(k int) float64 { return max(degrees[j][k], 0) / max(degrees[i][k], 1e-300) }
			most, peak := 0.0, 0
			for k := range steps + 1 {
				if ratio(k) > most {
					most, peak = ratio(k), k
				}
			}
			// Between the steps the ratio gains less than it bends.
			k := min(max(peak, 1), steps-1)
			ratios = append(ratios, most+max(2*ratio(k)-ratio(k-1)-ratio(k+1), 0))
		}
	}
	return ratios
}

func (e *curveEnvelope) centroid(strengths []float64, s *Scratch) float64 {
	var total calculus.Moments
	for _, w := range strengths {
		total.Area += 0 * w // passes on a NaN
	}
	for i := range e.cells {
		total = total.Plus(e.cellMoments(i, strengths, s))
	}
	return e.tabulated(total, e.least, strengths, s)
}

func (e *curveEnvelope) cellMoments(i int, strengths []float64, s *Scratch) calculus.Moments {
	c, leader, greatest := &e.cells[i], 0, 0.0
	for j := range c.arcs {
		if area := strengths[c.arcs[j].term] * c.arcs[j].whole.Area; area > greatest {
			leader, greatest = j, area
		}
	}
	if greatest == 0 {
		return calculus.Moments{}
	}
	lead := strengths[c.arcs[leader].term]
	s.arcs = append(s.arcs[:0], &c.arcs[leader])
	for j, ratio := range e.ratios[i][leader*len(c.arcs):][:len(c.arcs)] {
		if strengths[c.arcs[j].term]*ratio > lead && j != leader {
			s.arcs = append(s.arcs, &c.arcs[j])
		}
	}
	if len(s.arcs) == 1 {
		return c.arcs[leader].whole.Times(lead)
	}
	return e.envelopeMoments(s.arcs, strengths, c.lo, c.hi, 0)
}

// envelopeMoments integrates the highest of some scaled arcs, dividing lo..hi
// wherever another crosses the one that is highest on the whole. The middle alone
// cannot say which that is, since in a tail a fit is no more than noise there.
func (e *curveEnvelope) envelopeMoments(arcs []*arc, strengths []float64, lo, hi float64, depth int) calculus.Moments {
	leader, height, middle := arcs[0], 0.0, calculus.Middle(lo, hi)
	for _, a := range arcs {
		if degree := strengths[a.term] * (a.at(lo) + a.at(middle) + a.at(hi)) / 3; degree > height {
			leader, height = a, degree
		}
	}
	lead := strengths[leader.term]
	for _, a := range arcs {
		if a == leader || depth == 2*mostCurves {
			continue
		}
		if x, found := meeting(leader, lead, a, strengths[a.term], lo, hi, fitTolerance*height); found {
			return e.envelopeMoments(arcs, strengths, lo, x, depth+1).Plus(e.envelopeMoments(arcs, strengths, x, hi, depth+1))
		}
	}
	return leader.moments(lo, hi, e.origin).Times(lead)
}

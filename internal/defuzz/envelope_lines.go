package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// lineEnvelope finds the centroid of straight terms under Product implication and Max, where the
// aggregate is the upper envelope of the scaled terms. Scaling does not move a term's pieces, so
// one table of cells serves every strength. Each slot must have a term of its own.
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
	for _, c := range d.tabulate(1, 1) {
		switch a := c.arcs[0]; len(c.arcs) {
		case 1:
			e.alone[a.term] = e.alone[a.term].Plus(calculus.Line(c.lo-d.origin, c.hi-c.lo, a.Left, a.Right))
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

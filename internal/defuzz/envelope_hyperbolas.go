package defuzz

import "github.com/fzl-lang/fzl/internal/calculus"

// hyperbolaEnvelope integrates straight terms under Max, with Einstein's or Hamacher's
// product. Neither has a crease, so one table of cells serves every strength, as it does under Product.
// The highest conclusion is found cell by cell, and integrated once for all the cells in which it leads.
type hyperbolaEnvelope struct {
	*Defuzzifier
	divisor func(w float64) line
	cells   []cell
}

// newHyperbolaEnvelope returns nil unless it serves the output.
func newHyperbolaEnvelope(d *Defuzzifier) *hyperbolaEnvelope {
	divisor := d.commonDivisor()
	if divisor == nil || !d.isTabularMax() || !d.isStraight() {
		return nil
	}
	return &hyperbolaEnvelope{d, divisor, d.tabulate(1, 1)}
}

// A leadingRun is a stretch on which one span of a term has the highest conclusion.
type leadingRun struct {
	first, last *arc
	lo, hi      float64
}

// An envelopeWalk is the state of one pass over the cells.
type envelopeWalk struct {
	*hyperbolaEnvelope
	strengths []float64
	divisors  []line     // for each term
	arcs      []*arc     // those of the cell that have a strength
	curves    hyperbolas // their conclusions
	run       leadingRun // which has yet to be integrated
	total     calculus.Moments
	runs      []cell // those that have been, without their arcs
	areas     []float64
}

func (e *hyperbolaEnvelope) centroid(strengths []float64, s *Scratch) float64 {
	if !s.walk.integrate(e, strengths) {
		return e.byIntegration(strengths, s)
	}
	return e.inRange(e.axis.centroid(s.walk.total))
}

func (e *hyperbolaEnvelope) bisector(strengths []float64, s *Scratch) float64 {
	if !s.walk.integrate(e, strengths) {
		return e.byIntegration(strengths, s)
	}
	return e.bisectorIn(e.slabAmong(func(i int) (lo, hi float64) { return s.walk.runs[i].ends() }, s.walk.areas), strengths, s)
}

func (w *envelopeWalk) integrate(e *hyperbolaEnvelope, strengths []float64) (served bool) {
	w.runs, w.areas = w.runs[:0], w.areas[:0]
	w.hyperbolaEnvelope, w.strengths, w.divisors, w.run, w.total = e, strengths, w.divisors[:0], leadingRun{}, calculus.Moments{}
	for _, strength := range strengths {
		w.divisors = append(w.divisors, e.divisor(strength))
		w.total.Area += 0 * strength // passes on a NaN
	}
	for i := range e.cells {
		c, arcs, curves := &e.cells[i], w.arcs[:0], w.curves[:0]
		for j := range c.arcs {
			if a := &c.arcs[j]; strengths[a.term] > 0 {
				arcs, curves = append(arcs, a), append(curves, w.conclusion(a.term, line{a.Left, a.Right}))
			}
		}
		if w.arcs, w.curves = arcs, curves; len(arcs) > 0 {
			w.follow(0, 1)
		}
	}
	// Below this area, the products that find a crossing could underflow where it matters.
	w.finishRun()
	return w.total.Area >= 0x1p-200
}

func (w *envelopeWalk) conclusion(term int, degrees line) hyperbola {
	strength, divisor := w.strengths[term], w.divisors[term]
	return hyperbola{line{strength * degrees.left, strength * degrees.right}, line{divisor.at(degrees.left), divisor.at(degrees.right)}}
}

// follow takes the runs between two shares of a cell.
func (w *envelopeWalk) follow(from, to float64) {
	leader, cut, _ := w.curves.leader(from, to, false)
	if cut < to {
		w.follow(from, cut)
		w.follow(cut, to)
		return
	}
	a, r := w.arcs[leader], &w.run
	if r.first == nil || r.first.term != a.term || r.first.span != a.span {
		w.finishRun()
		r.first, r.lo = a, line{a.Lo, a.Hi}.at(from)
	}
	r.last, r.hi = a, line{a.Lo, a.Hi}.at(to)
}

func (w *envelopeWalk) finishRun() {
	if r := &w.run; r.first != nil && r.lo < r.hi {
		mean, skew := w.conclusion(r.first.term, line{r.first.At(nil, r.lo), r.last.At(nil, r.hi)}).integrate()
		m := w.momentsOn(r.lo, r.hi, mean, skew)
		w.total, w.runs, w.areas = w.total.Plus(m), append(w.runs, cell{lo: r.lo, hi: r.hi}), append(w.areas, m.Area)
	}
}

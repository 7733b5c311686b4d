package defuzz

import (
	"slices"
	"sync"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A Defuzzifier computes the value of an output from the strengths of its slots:
// to 1e-12 of the range when the shapes are straight, and to 1e-6 when they are
// curved. Unless its shapes move, it is safe for concurrent use.
type Defuzzifier struct {
	output fuzzy.Output
	axis
	moving    bool
	termOf    []int   // for each slot
	termsWith [][]int // for each shape

	terms         func() []term
	moments       func() []calculus.Moments // of each term, about the origin; the tables keep the unit of the range
	points        func() *pointTable
	encloser      func() *encloser
	levels        func() *levels // nil unless they serve the operators
	lineEnvelope  func() *lineEnvelope
	curveEnvelope func() *curveEnvelope // nil unless it serves the output
	columnTable   func() columnTable
	solver        func() Solver
}

// A Solver is one way to compute Value, chosen to suit an output.
type Solver func(strengths []float64, s *Scratch) float64

// Scratch is working memory for one goroutine. The zero value is ready to use,
// and grows to the size that its work needs.
type Scratch struct {
	aggregate  aggregate
	walk       envelopeWalk
	sweep      sweep
	points     pointTable // of shapes that move
	grades     []float64
	merged     []float64
	implied    []float64
	lines      []line
	integrator cellIntegrator
	maxima     [][2]float64
	intervals  [][2]float64
	supports   []support
	areas      []float64
	other      *Scratch
}

// second returns the memory for another aggregate.
func (s *Scratch) second() *Scratch {
	if s.other == nil {
		s.other = &Scratch{}
	}
	return s.other
}

// An axis measures positions from the middle of a range and in units of its
// width, so that moments neither cancel on a distant range nor underflow on a tiny one.
type axis struct{ origin, width, unit float64 }

func newAxis(lo, hi float64) axis { return axis{calculus.Middle(lo, hi), hi - lo, 1 / (hi - lo)} }

// line returns the moments under the line from (lo, left) to (hi, right).
func (x *axis) line(lo, left, hi, right float64) calculus.Moments {
	return calculus.Line((lo-x.origin)*x.unit, (hi-lo)*x.unit, left, right)
}

// momentsOn returns the moments on lo..hi of a function, given its mean and that of u times it, where u runs from -1 to 1.
func (x *axis) momentsOn(lo, hi, mean, skew float64) calculus.Moments {
	width := (hi - lo) * x.unit
	return calculus.Moments{Area: width * mean, First: width * (((lo-x.origin)*x.unit+width/2)*mean + width/2*skew)}
}

func (x *axis) centroid(m calculus.Moments) float64 { return x.origin + x.width*m.Centre() }

// New prepares to defuzzify o, which must not change afterwards. It builds its
// tables when it first needs them.
func New(o fuzzy.Output) *Defuzzifier { return newDefuzzifier(o, false) }

// NewMoving prepares to defuzzify an output whose shapes may change in place. It
// builds no tables. A shape must have been given to [Defuzzifier.Moved] since its
// last change, and at least once, before a slot concludes it.
func NewMoving(o fuzzy.Output) *Defuzzifier { return newDefuzzifier(o, true) }

// Once defuzzifies o a single time, which is not worth any tables.
func Once(o fuzzy.Output, strengths []float64) float64 {
	return newSurveyed(o, strengths).Value(strengths, &Scratch{})
}

// Shape defuzzifies the part of a shape on lo..hi. The aggregate of an output gives
// just what its own defuzzifier would.
func Shape(m fuzzy.Method, shape fuzzy.Shape, lo, hi float64) float64 {
	a, ok := shape.(*fuzzy.Aggregate)
	if !ok {
		return fuzzy.Defuzzify(m, shape, lo, hi)
	}
	o := a.Output
	o.Low, o.High, o.Method, o.Samples = lo, hi, m, nil
	return Once(o, a.Strengths)
}

// newSurveyed returns a defuzzifier without tables that is ready for these strengths.
func newSurveyed(o fuzzy.Output, strengths []float64) *Defuzzifier {
	d := NewMoving(o)
	for slot, w := range strengths {
		if t := &d.terms()[d.termOf[slot]]; w > 0 && t.pieces == nil {
			t.survey(&d.output, movingProfile)
		}
	}
	return d
}

func newDefuzzifier(o fuzzy.Output, moving bool) *Defuzzifier {
	d := &Defuzzifier{output: o, axis: newAxis(o.Low, o.High), moving: moving, termOf: make([]int, len(o.Slots))}
	d.termsWith = make([][]int, len(o.Shapes))
	var firsts []fuzzy.Slot
	seen := map[fuzzy.Slot]int{}
	for i, slot := range o.Slots {
		if _, ok := seen[slot]; !ok {
			d.termsWith[slot.Shape] = append(d.termsWith[slot.Shape], len(firsts))
			seen[slot], firsts = len(firsts), append(firsts, slot)
		}
		d.termOf[i] = seen[slot]
	}
	d.terms = sync.OnceValue(func() []term {
		terms := make([]term, len(firsts))
		for i, slot := range firsts {
			if terms[i] = newTerm(o.Shapes[slot.Shape], slot.Implication, moving); !moving {
				terms[i].survey(&d.output, fixedProfile)
			}
			if d.isScreened() {
				d.boundCells(&terms[i])
			}
		}
		return terms
	})
	d.moments = sync.OnceValue(func() []calculus.Moments {
		moments := make([]calculus.Moments, len(firsts))
		for i, t := range d.terms() {
			for _, s := range t.spans {
				moments[i] = moments[i].Plus(s.Moments(t.shape, d.origin))
			}
		}
		return moments
	})
	d.points = sync.OnceValue(func() *pointTable { return new(pointTable).fill(d, nil) })
	d.levels, d.columnTable = sync.OnceValue(d.chooseLevels), sync.OnceValue(d.chooseColumnTable)
	d.lineEnvelope = sync.OnceValue(func() *lineEnvelope { return newLineEnvelope(d) })
	d.curveEnvelope = sync.OnceValue(func() *curveEnvelope { return newCurveEnvelope(d) })
	d.solver = sync.OnceValue(d.chooseSolver)
	d.encloser = sync.OnceValue(func() *encloser { return newEncloser(d) })
	return d
}

// Moved takes note of the present form of one of the output's shapes.
func (d *Defuzzifier) Moved(shape int) {
	for _, term := range d.termsWith[shape] {
		d.terms()[term].survey(&d.output, movingProfile)
	}
}

// Value defuzzifies the aggregate, given a strength in 0..1 for each slot. It
// is NaN if the aggregate is empty or a strength is NaN. Once the tables and s
// have grown to their work, it does not allocate.
func (d *Defuzzifier) Value(strengths []float64, s *Scratch) float64 { return d.solver()(strengths, s) }

// Solver builds the tables if need be, and returns Value without that step.
func (d *Defuzzifier) Solver() Solver { return d.solver() }

// tabulated finishes a centroid from the moments that a table gave. If the area is
// less than the table serves, it starts again by the general method.
func (d *Defuzzifier) tabulated(m calculus.Moments, least float64, strengths []float64, s *Scratch) float64 {
	if x := d.origin + m.Centre(); d.serves(m.Area, least, x) {
		return x
	}
	return d.byIntegration(strengths, s)
}

// serves reports whether a table's centroid x can be trusted.
func (d *Defuzzifier) serves(area, least, x float64) bool {
	return area >= least && d.output.Low <= x && x <= d.output.High
}

// leastArea returns the least that a table serves, given the least mean degree.
func (d *Defuzzifier) leastArea(floor float64) float64 { return max(floor*d.width, 0x1p-960*d.unit) }

// inRange takes back a result that rounding has carried past an end of the range.
func (d *Defuzzifier) inRange(x float64) float64 {
	switch {
	case x < d.output.Low:
		return d.output.Low
	case x > d.output.High:
		return d.output.High
	}
	return x
}

// resized returns a slice of n elements, in the storage of buffer if they fit.
func resized[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }

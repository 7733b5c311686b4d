package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// An aggregate is the state of the general method, which is adaptive quadrature
// between breakpoints.
//
// A conclusion is smooth except at the ends of its term's pieces and where the
// term crosses a crease of the implication, so those breakpoints are found first
// (breakpoints.go). The panels between them are sampled at Gauss-Lobatto nodes
// (sample.go). A panel is divided where its samples show a crease of the aggregation
// (creases.go, dissect.go), or else if they are too rough to integrate (panels.go). That last
// test knows nothing of shapes or norms, so what the breakpoints miss costs time and
// not accuracy. Nor can a narrow term hide between the nodes: each conclusion is
// monotone on a panel, whose ends are nodes.
//
// Straight terms under the usual norms need less. Where all are lines or ratios of two lines,
// nothing is sampled (polyline.go, hyperbola.go). Where all are ratios of polynomials, their poles
// say how many nodes will do (poles.go). Maxima need only the highest parts, which bounds
// pick out beforehand (screen.go). Near 1 they need the digits of the complement (complement.go).
//
// A long list of breakpoints is halved first (divide.go). Each half keeps only the
// conclusions that vary and show in it (stretch.go, uncut.go), which keeps the work from
// growing as their square.
//
// The result is a list of parts, in order, with their moments.
type aggregate struct {
	*Defuzzifier
	aggregation         fuzzy.SNorm
	unclipped           fuzzy.SNorm          // the aggregation as it is below its saturation, if that is known
	join, joinUnclipped degree.Binary        // those two, on columns
	joinComplements     degree.Binary        // the dual t-norm, if many conclusions can add up to nearly 1
	gamma               float64              // of such a sum in the HamacherFamily
	creased, jumps      bool                 // whether the aggregation has creases, and whether it jumps
	maxima              bool                 // whether the method seeks them
	screened            bool                 // whether bounds on cells say where they may be
	divisor             func(w float64) line // if straight terms can be taken as hyperbolas

	// What load finds out about the conclusions.
	whole         stretch
	count         int
	totalStrength float64
	height        float64 // of the highest, lifted
	gradient      float64 // about the most that their sum rises for each unit of degree, and at least 1
	noise         float64 // the rounding in those that are differences of greater numbers
	straight      bool    // whether every term is
	continuous    bool    // whether every conclusion is, also when rounded
	linear        bool    // whether the aggregate is a polyline
	rational      bool    // whether it is made of ratios of polynomials
	maySaturate   bool    // whether it may be as good as 1 on much of the range

	// The state of one trace.
	varying      stretch     // the whole, less the conclusions that do not vary or show
	precision    float64     // of the area, relative to scale
	scale        float64     // an area that the result is thought to have at least
	reached      float64     // a degree that the aggregate reaches; only maxima keep it up
	complemented bool        // whether the samples are taken as complements
	needsCaps    bool        // whether they are taken with capped conclusions as well
	capped       bool        // whether that is being done now
	outer        fuzzy.Piece // the panel between two breakpoints that is being refined
	budget       int         // divisions left; a noisy shape would never settle
	parts        []part
	total        calculus.Moments

	// Storage, of which the recursion uses groups, edges, panels, values and slopes as stacks.
	byTerm            [][]float64
	active            []int
	strengths         []strength
	merged            []strength // those of groups in which some have been merged
	interpolants      []interpolant
	groups            []group
	edges             []float64
	panels            []panel
	values            []float64 // the samples of the panels
	complements       []float64 // of those, if the trace is complemented
	cappedComplements []float64 // the same, if it needs caps
	slopes            []float64 // of the parts that are being searched for turns
	clearances        []clearance
	sorter            sorter
	windows           []window
	hyperbolas        hyperbolas
	rows              []row
	rowValues         []float64
	columns           columns
	lines             []line
	pieces            []fuzzy.Piece
}

// A part is a stretch on which the aggregate is smooth and above 0. Unlike other
// pieces, a curved part need not be monotone.
type part struct {
	fuzzy.Piece
	moments calculus.Moments

	// A curved part is the whole or some of a frame, on which it has been sampled or is a sum of hyperbolas.
	frame        [2]float64
	rule         *lobatto // nil unless it was sampled
	first, count int      // its samples in a.values, or else its place in a.hyperbolas
	roughness    float64
}

// byIntegration is the solver that serves every output.
func (d *Defuzzifier) byIntegration(strengths []float64, s *Scratch) float64 {
	a, lift := &s.aggregate, 1.0
	if !a.load(d, strengths, lift) {
		return math.NaN()
	}
	if a.maxima && a.count == 1 && len(a.active) == 1 { // a lone conclusion is the same under every aggregation
		return d.byHighestTerms(strengths, s)
	}
	if liftFor(a.height) != 1 {
		lift = liftFor(d.height(strengths))
		a.load(d, strengths, lift)
	}
	if a.maxima {
		var xs, grades []float64
		if a.needsPoints() {
			points := d.pointsFor(strengths, s)
			xs, grades = points.xs, d.grades(points, strengths, lift, s)
		}
		s.maxima = fuzzy.AppendMaxima(s.maxima[:0], a.monotonePieces(xs, grades))
		return d.output.Method.OfMaxima(s.maxima)
	}
	switch a.trace(math.Inf(1)); {
	case !(a.total.Area > 0):
		return d.byPoints(strengths, s)
	case d.output.Method == fuzzy.Bisector:
		return a.bisector()
	}
	return d.inRange(d.centroid(a.total))
}

// These are the precisions of an area under straight terms, and under curved ones.
const straightPrecision, curvedPrecision = 1e-13, 2e-7

// trace finds the parts, with an error that is small beside their area, and
// beside the area given if that is less.
func (a *aggregate) trace(area float64) {
	switch {
	case a.straight:
		a.traceTo(straightPrecision, area)
	case a.output.Method == fuzzy.Bisector:
		a.traceTo(5e-8, area)
	default:
		a.traceTo(curvedPrecision, area)
	}
}

// aim sets the precision, and guesses the area that it is relative to, which is at most the one given.
func (a *aggregate) aim(precision, area float64) {
	guess := 0.0
	for i := range a.whole.groups {
		g := &a.whole.groups[i]
		breadth := g.breadth
		if g.shrinks && !a.maxima { // which leaves only the top of a curve
			breadth *= math.Sqrt(g.strongest())
		}
		guess = max(guess, breadth*g.implied(g.strongest(), g.bulk))
	}
	a.precision, a.scale = precision, min(guess, area)
}

// traceTo is trace with a given precision. The area is not known until the end,
// so it starts from a guess, and starts again if that was much too great.
func (a *aggregate) traceTo(precision, area float64) {
	for a.aim(precision, area); ; a.scale = a.total.Area {
		a.parts, a.values, a.total, a.budget = a.parts[:0], a.values[:0], calculus.Moments{}, 20_000+100*a.count
		a.groups, a.merged = a.groups[:len(a.whole.groups)], a.merged[:0]
		a.hyperbolas, a.interpolants = a.hyperbolas[:0], a.interpolants[:0]
		if a.maxima {
			a.traceWindows()
			return
		}
		a.varying = a.narrow(&a.whole, a.whole.lo, a.whole.hi)
		for i := 0; i < len(a.varying.groups) && a.rational; i++ {
			a.mergeFaint(&a.varying.groups[i])
		}
		if a.divide(&a.varying, a.breakpoints(&a.varying)); !(a.total.Area < a.scale/4) {
			return
		}
	}
}

// addPart appends a part, unless it is empty.
func (a *aggregate) addPart(p *part) {
	if p.moments.Area > 0 {
		a.parts, a.total = append(a.parts, *p), a.total.Plus(p.moments)
	}
}

// addLine is addPart for the line from (lo, left) to (hi, right).
func (a *aggregate) addLine(lo, left, hi, right float64) {
	if m := a.line(lo, left, hi, right); m.Area > 0 {
		a.parts, a.total = append(a.parts, part{}), a.total.Plus(m)
		p := &a.parts[len(a.parts)-1] // filled in place, which is much the quicker
		p.Lo, p.Hi, p.Left, p.Right, p.Linear, p.moments = lo, hi, left, right, true, m
	}
}

// linePart returns the part that is the line from (lo, left) to (hi, right).
func (a *aggregate) linePart(lo, left, hi, right float64) part {
	return part{Piece: fuzzy.Piece{Lo: lo, Hi: hi, Left: left, Right: right, Linear: true}, moments: a.line(lo, left, hi, right)}
}

// makeLevel gives a part one degree throughout.
func (a *aggregate) makeLevel(p *part, degree float64) {
	p.Left, p.Right, p.Linear, p.rule, p.moments = degree, degree, true, nil, a.line(p.Lo, degree, p.Hi, degree)
}

// within returns what lies of a part between two positions in it.
func (a *aggregate) within(p *part, lo, hi float64) part {
	if p.Linear {
		return a.linePart(lo, p.At(nil, lo), hi, p.At(nil, hi))
	}
	if p.rule == nil {
		cut := *p
		cut.Lo, cut.Hi = lo, hi
		a.integrateSum(&cut, (p.place(lo)+1)/2, (p.place(hi)+1)/2)
		return cut
	}
	groups, values := len(a.groups), len(a.values)
	s := a.narrowIfItPays(&a.varying, lo, hi)
	cut := a.samplePart(&s, lo, hi, p.rule)
	a.release(groups)
	a.values = a.values[:values]
	return cut
}

// momentsBetween returns the moments of the traced aggregate between two positions.
func (a *aggregate) momentsBetween(lo, hi float64) (total calculus.Moments) {
	for i := range a.parts {
		switch p := &a.parts[i]; {
		case p.Lo >= hi:
			return total
		case p.Hi <= lo:
		case lo <= p.Lo && p.Hi <= hi:
			total = total.Plus(p.moments)
		default:
			total = total.Plus(a.within(p, max(lo, p.Lo), min(hi, p.Hi)).moments)
		}
	}
	return total
}

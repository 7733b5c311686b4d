package defuzz

import (
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A pointTable holds the degrees of an output's terms at some positions: its
// samples, or the places where the aggregate may have an isolated value.
type pointTable struct {
	owner   *Defuzzifier
	xs      []float64 // ascending
	rows    []pointRow
	join    degree.Binary
	degrees []float64 // the storage of the rows
	read    []bool    // for each term, whether it is in the table
}

// A pointRow holds one term's degrees from xs[first] on. The rest are 0.
type pointRow struct {
	first   int
	degrees []float64
	height  float64
}

// at returns the degree at the table's i-th position.
func (r *pointRow) at(i int) float64 {
	if i < r.first || i >= r.first+len(r.degrees) {
		return 0
	}
	return r.degrees[i-r.first]
}

// pointsFor returns a table that has the terms which these strengths conclude.
func (d *Defuzzifier) pointsFor(strengths []float64, s *Scratch) *pointTable {
	if d.moving {
		return s.points.fill(d, strengths)
	}
	return d.points()
}

// fill makes the table of the terms that some strengths conclude, or of all terms
// if strengths is nil.
func (t *pointTable) fill(d *Defuzzifier, strengths []float64) *pointTable {
	t.choose(d, strengths)
	t.xs = append(t.xs[:0], d.output.Samples...)
	for i, terms := 0, d.terms(); i < len(terms) && d.output.Samples == nil; i++ {
		for _, p := range terms[i].pieces {
			// An implication that shrinks can leave nothing but the peak, and a maximum
			// can stand alone wherever two terms just touch.
			isolated := t.read[i] && (p.IsPoint() || d.output.Method.SeeksMaxima())
			if isolated || t.read[i] && terms[i].shrinks && p.Left == 1 {
				t.xs = append(t.xs, p.Lo)
			}
			if isolated || t.read[i] && terms[i].shrinks && p.Right == 1 {
				t.xs = append(t.xs, p.Hi)
			}
		}
	}
	if slices.Sort(t.xs); d.output.Samples == nil {
		t.xs = slices.Compact(t.xs)
	}
	return t.fillRows(d)
}

// fillAt is fill with the positions of another table.
func (t *pointTable) fillAt(d *Defuzzifier, strengths, xs []float64) *pointTable {
	t.choose(d, strengths)
	t.xs = append(t.xs[:0], xs...)
	return t.fillRows(d)
}

// choose sets t.read.
func (t *pointTable) choose(d *Defuzzifier, strengths []float64) {
	t.read = resized(t.read, len(d.terms()))
	for i := range t.read {
		t.read[i] = strengths == nil
	}
	for slot, w := range strengths {
		t.read[d.termOf[slot]] = t.read[d.termOf[slot]] || w > 0
	}
}

// fillRows evaluates the chosen terms at t.xs.
func (t *pointTable) fillRows(d *Defuzzifier) *pointTable {
	if t.owner != d {
		t.owner, t.join = d, degree.Or(d.output.Aggregation)
	}
	terms := d.terms()
	t.rows, t.degrees = resized(t.rows, len(terms)), t.degrees[:0]
	for i := range terms {
		if t.rows[i] = (pointRow{}); !t.read[i] {
			continue
		}
		row, start := &t.rows[i], len(t.degrees)
		t.degrees = slices.Grow(t.degrees, len(t.xs))
		all := t.degrees[start:][:len(t.xs)]
		if d.output.Samples != nil && d.moving {
			terms[i].degrees(all, t.xs)
		} else {
			terms[i].atPoints(all, t.xs, d.output.Samples == nil)
		}
		if d.countsTails() {
			terms[i].restoreTails(all, t.xs)
		}
		end := 0
		for j, degree := range all {
			if degree != 0 {
				if end == 0 {
					row.first = j
				}
				row.height, end = max(row.height, degree), j+1
			}
		}
		t.degrees = append(t.degrees, all[row.first:end]...)
		row.degrees = t.degrees[start:]
	}
	return t
}

// atPoints sets dst to the degrees at some ascending positions, as the pieces have them, to the
// last bit. Unless they are samples, the positions are exact.
func (t *term) atPoints(dst, xs []float64, exact bool) {
	pieces := t.pieces
	for i, x := range xs {
		for len(pieces) > 1 && pieces[0].Hi <= x {
			pieces = pieces[1:]
		}
		switch {
		case !exact:
			dst[i] = t.shape.At(x)
		case len(pieces) > 0 && pieces[0].Lo < x && x < pieces[0].Hi && pieces[0].IsEmpty() && pieces[0].Linear:
			dst[i] = 0
		default:
			dst[i] = t.operand.At(x)
		}
	}
}

// countsTails reports whether any degree above 0 can saturate the aggregate, so that none may underflow.
// Samples are taken as a float has them.
func (d *Defuzzifier) countsTails() bool {
	return d.output.Aggregation == fuzzy.DrasticSum && d.output.Samples == nil
}

// restoreTails raises the degrees at some positions that have underflowed. Unlike
// a foot, a tail is still 0 a little way up its slope.
func (t *term) restoreTails(degrees, xs []float64) {
	const little = 1e-6
	for i, x := range xs {
		if s := t.spanAt(x); degrees[i] == 0 && s != nil && s.profile != nil && t.shape.At(x+math.Copysign(little*s.Width(), s.Rise())) == 0 {
			degrees[i] = math.SmallestNonzeroFloat64
		}
	}
}

// lift returns the factor that keeps the digits of the grades.
func (t *pointTable) lift(d *Defuzzifier, strengths []float64) float64 {
	height, terms := 0.0, d.terms()
	for slot := 0; slot < len(strengths) && liftFor(height) != 1; slot++ {
		if i := d.termOf[slot]; strengths[slot] > 0 {
			height = max(height, terms[i].implication.Apply(strengths[slot], t.rows[i].height))
		}
	}
	return liftFor(height)
}

// grades returns lift times the degree of the aggregate at each position of a
// table, or nil if a strength is NaN.
func (d *Defuzzifier) grades(t *pointTable, strengths []float64, lift float64, s *Scratch) []float64 {
	s.grades, s.implied = resized(s.grades, len(t.xs)), resized(s.implied, len(t.xs))
	clear(s.grades)
	terms := d.terms()
	for slot, w := range strengths {
		if w <= 0 {
			continue
		}
		if math.IsNaN(w) {
			return nil
		}
		term, row := &terms[d.termOf[slot]], &t.rows[d.termOf[slot]]
		grades, implied := s.grades[row.first:][:len(row.degrees)], s.implied[:len(row.degrees)]
		before, after := term.splitLift(w, lift)
		tails := d.countsTails() && term.keepsTails(w)
		if len(grades) == 1 && !tails { // too short for a kernel to pay
			grades[0] = d.output.Aggregation.Apply(grades[0], after*term.implication.Apply(w*before, row.degrees[0]))
		} else if len(grades) > 0 {
			term.conclude(implied, row.degrees, w*before, after)
			for i := 0; tails && i < len(implied); i++ {
				if implied[i] == 0 && row.degrees[i] > 0 {
					implied[i] = plainFloor
				}
			}
			t.join(grades, grades, implied)
		}
	}
	return s.grades
}

// byPoints is the solver for sampled outputs and for aggregates without area.
func (d *Defuzzifier) byPoints(strengths []float64, s *Scratch) float64 {
	t, method := d.pointsFor(strengths, s), d.output.Method
	if method == fuzzy.MeanOfFirstMaxima && d.output.Samples == nil {
		method = fuzzy.SmallestOfMaxima // unlike samples, these points stand apart
	}
	x := fuzzy.DefuzzifyPoints(method, t.xs, d.grades(t, strengths, t.lift(d, strengths), s))
	if len(t.xs) == 0 {
		return x
	}
	return calculus.Clamp(x, t.xs[0], t.xs[len(t.xs)-1]) // which rounding can pass
}

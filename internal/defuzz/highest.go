package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// byHighestTerms is the solver for maxima under Max, where the aggregate is highest
// wherever one of its highest conclusions is.
func (d *Defuzzifier) byHighestTerms(strengths []float64, s *Scratch) float64 {
	terms := d.terms()
	lift := 1.0
	height := d.liftedHeight(strengths, lift)
	if height < 0x1p-600 {
		lift = liftFor(height)
		height = d.liftedHeight(strengths, lift)
	}
	if !(height > 0) {
		return math.NaN()
	}
	s.maxima = s.maxima[:0]
	for slot, w := range strengths {
		if t := &terms[d.termOf[slot]]; w*lift >= height*(1-fuzzy.Tie) && t.liftedHeight(w, lift) >= height*(1-fuzzy.Tie) {
			s.maxima = t.appendMaxima(s.maxima, w, &s.aggregate.pieces)
		}
	}
	return d.output.Method.OfMaxima(s.maxima)
}

// liftedHeight returns lift times the greatest degree of any conclusion.
func (d *Defuzzifier) liftedHeight(strengths []float64, lift float64) (height float64) {
	terms := d.terms()
	for slot, w := range strengths {
		if w != 0 {
			height = max(height, terms[d.termOf[slot]].liftedHeight(w, lift))
		}
	}
	return height
}

func (t *term) liftedHeight(w, lift float64) float64 {
	if t.implication == fuzzy.Min {
		return lift * min(w, t.height)
	}
	before, after := t.splitLift(w, lift)
	return after * t.implication.Apply(w*before, t.height)
}

// appendMaxima appends the intervals on which the term, concluded with strength
// w, is highest. If the implication is level from some crease up, they are the
// term's cut at that degree. Otherwise they are among its own peaks and plateaus.
func (t *term) appendMaxima(maxima [][2]float64, w float64, buffer *[]fuzzy.Piece) [][2]float64 {
	level, top := t.plateau(w)
	switch {
	case level > 0:
	case t.scales && (!t.shrinks || !t.jumps && len(t.maxima) == 1) || t.implication == fuzzy.Min:
		return append(maxima, t.maxima...)
	default: // a weak rule can flatten the term until its lower peaks tie, or shrink it until they do not
		*buffer = (*buffer)[:0]
		for _, p := range t.pieces {
			implied := p
			implied.Left, implied.Right = t.implication.Apply(w, p.Left), t.implication.Apply(w, p.Right)
			if !p.IsFlat() {
				setSlope(&implied, &implied, p.Rise() > 0)
			}
			*buffer = append(*buffer, implied)
		}
		return fuzzy.AppendMaxima(maxima, *buffer)
	}
	start, spans := len(maxima), t.spans
	for i := range t.pieces {
		p := &t.pieces[i]
		highest := maxDegree(p.Left, p.Right)
		if highest < level*(1-fuzzy.Tie) || t.shrinks && t.implication.Apply(w, highest) < top*(1-fuzzy.Tie) {
			continue
		}
		from, to := p.Lo, p.Hi
		if p.Left != p.Right && minDegree(p.Left, p.Right) < level {
			for spans[0].Lo < p.Lo {
				spans = spans[1:]
			}
			x := t.reach(&spans[0], minDegree(level, highest), 1e-9*minDegree(level, t.height-level))
			if p.Left < p.Right {
				from = x
			} else {
				to = x
			}
		}
		if last := len(maxima) - 1; last >= start && maxima[last][1] == from {
			maxima[last][1] = to
		} else {
			maxima = append(maxima, [2]float64{from, to})
		}
	}
	return maxima
}

// plateau returns the degree from which the conclusion of a strength is level up to
// the term's height, or 0 if there is none, and the conclusion there.
func (t *term) plateau(w float64) (level, top float64) {
	for _, crease := range t.creases {
		if partner := crease.Partner(w); partner < t.height*(1-calculus.Roundoff) {
			level = maxDegree(level, partner)
		}
	}
	if t.implication == fuzzy.Min {
		return level, w
	}
	if top = t.implication.Apply(w, t.height); t.implication.Apply(w, calculus.Middle(level, t.height)) != top {
		return 0, top
	}
	return level, top
}

package defuzz

import "github.com/fzl-lang/fzl/stdlib/fuzzy"

// A surveyedShape is a term's shape as the defuzzifiers read it. Any part of a slope is a slope,
// though its ends round to one degree.
type surveyedShape struct{ *term }

// surveyedOutput returns the output with a surveyedShape for each term.
func (d *Defuzzifier) surveyedOutput() fuzzy.Output {
	o, terms := d.output, d.terms()
	o.Shapes, o.Slots = make([]fuzzy.Shape, len(terms)), make([]fuzzy.Slot, len(d.termOf))
	for slot, term := range d.termOf {
		o.Shapes[term], o.Slots[slot] = surveyedShape{&terms[term]}, fuzzy.Slot{Shape: term, Implication: terms[term].implication}
	}
	return o
}

func (s surveyedShape) At(x float64) float64 { return s.operand.At(x) }

// Pieces implements [fuzzy.Shape], for a part of the output's range.
func (s surveyedShape) Pieces(lo, hi float64) (pieces []fuzzy.Piece) {
	if lo == hi {
		return []fuzzy.Piece{{Lo: lo, Hi: hi, Left: s.At(lo), Right: s.At(lo), Linear: true}}
	}
	for _, p := range s.pieces {
		from, to := max(p.Lo, lo), min(p.Hi, hi)
		if from > to || from == to && !p.IsPoint() {
			continue
		}
		part := p.Within(s, from, to)
		if part.IsFlat() && !p.IsFlat() && !p.Linear {
			setSlope(&part, &part, p.Rise() > 0)
		}
		pieces = append(pieces, part)
	}
	return pieces
}

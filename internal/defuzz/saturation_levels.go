package defuzz

import "github.com/fzl-lang/fzl/internal/calculus"

// saturatedLevels finds areas under Min implication and NilpotentMax, as those under Max
// plus what saturation adds.
//
// What the aggregate under Max lacks of 1 in a saturated interval comes from a [layerTable]. Only terms and
// strengths of a half or more count for that, since one of two conclusions that add up to 1 is so high.
type saturatedLevels struct {
	*levels
	regions *regionTable
	upper   *layerTable
	tree    *levelTree
}

// newSaturatedLevels takes the tables of the output under Max.
func newSaturatedLevels(l *levels) *saturatedLevels {
	d, cells := l.Defuzzifier, l.tabulate(1, 1)
	return &saturatedLevels{l, newRegionTable(d, cells), newLayerTable(d, cells, nearlyHalf), newLevelTree(l)}
}

func (t *saturatedLevels) centroidOf(w leaders, s *Scratch) (x float64, served bool) {
	t.load(w, s)
	total := t.underMax(w.firsts).Plus(t.gain(t.output.Low, t.output.High, s))
	x = t.origin + total.Centre()
	return x, t.serves(total.Area, t.least, x)
}

func (t *saturatedLevels) slabOf(w leaders, s *Scratch) slab {
	t.load(w, s)
	return t.tree.search(func(part *levels) float64 {
		return part.underMax(w.firsts).Area + t.gain(part.output.Low, part.output.High, s).Area
	})
}

// load sets s.intervals, and leaves the strengths that count there in s.grades.
func (t *saturatedLevels) load(w leaders, s *Scratch) {
	t.regions.findSaturated(w, s)
	s.grades = s.grades[:0]
	for _, first := range w.firsts {
		s.grades = append(s.grades, first*float64(bit(first >= nearlyHalf)))
	}
}

// gain returns what saturation adds to the moments between two positions.
func (t *saturatedLevels) gain(lo, hi float64, s *Scratch) (total calculus.Moments) {
	for _, in := range s.intervals {
		if from, to := max(in[0], lo), min(in[1], hi); from < to {
			total = total.Plus(t.upper.box(from, to)).Minus(t.upper.between(from, to, s.grades))
		}
	}
	return total
}

package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// layerTable integrates the aggregate under Min and Max over any part of the range.
//
// A layer of a term shows between the term's own strength and the greatest strength of the terms
// above it, as in [levels]. The layer is monotone, so its moments between two positions follow
// from its degrees there, by the level curve of its span.
type layerTable struct {
	*Defuzzifier
	layers [][]tabledLayer // for each term, from left to right
}

type tabledLayer struct {
	spanPart
	above []int32
	curve *levelCurve // of its whole span
}

type spanPart struct {
	fuzzy.Piece
	of *span
}

// newLayerTable leaves out the layers below some degree. It then serves only where the aggregate is so high.
func newLayerTable(d *Defuzzifier, cells []cell, lowest float64) *layerTable {
	terms := d.terms()
	t := &layerTable{d, make([][]tabledLayer, len(terms))}
	for i, layers := range d.layersOf(cells) {
		curves := make([]*levelCurve, len(terms[i].spans))
		for _, part := range layers {
			s := &terms[i].spans[part.span]
			if piece := s.Within(terms[i].shape, part.lo, part.hi); piece.Top() >= lowest {
				if curves[part.span] == nil {
					curves[part.span] = new(newLevelCurve([][]levelSegment{d.levelSegments(i, s.Piece)}))
				}
				t.layers[i] = append(t.layers[i], tabledLayer{spanPart{piece, s}, part.above, curves[part.span]})
			}
		}
	}
	return t
}

func (t *layerTable) box(lo, hi float64) calculus.Moments {
	return calculus.Box(lo-t.origin, hi-t.origin)
}

// between returns the moments about the origin of the aggregate from lo to hi, given a strength for each term.
func (t *layerTable) between(lo, hi float64, strengths []float64) (total calculus.Moments) {
	for i, w := range strengths {
		if w == 0 {
			continue
		}
		layers := t.layers[i]
		for len(layers) > 0 && layers[0].Hi <= lo {
			layers = layers[1:]
		}
		for ; len(layers) > 0 && layers[0].Lo < hi; layers = layers[1:] {
			l, covered := &layers[0], 0.0
			for _, other := range l.above {
				covered = maxDegree(covered, strengths[other])
			}
			if covered < min(w, l.Top()) {
				part := l.Within(t.terms()[i].shape, max(lo, l.Lo), min(hi, l.Hi))
				total = total.Plus(t.clippedAt(w, &part, l)).Minus(t.clippedAt(covered, &part, l))
			}
		}
	}
	return total
}

// clippedAt returns the moments of a part of a layer, clipped at a level.
func (t *layerTable) clippedAt(level float64, p *fuzzy.Piece, l *tabledLayer) calculus.Moments {
	whole, bottom := t.box(p.Lo, p.Hi), p.Bottom()
	if level = min(level, p.Top()); level <= bottom {
		return whole.Times(level)
	}
	// Between two levels, the span's curve gains a strip that runs on to the span's top.
	beyond := t.box(p.Hi, l.of.Hi)
	if p.Left > p.Right {
		beyond = t.box(l.of.Lo, p.Lo)
	}
	strip := l.curve.at(level).Minus(l.curve.at(bottom))
	return whole.Times(bottom).Plus(strip).Minus(beyond.Times(level - bottom))
}

// reaching returns what lies of lo..hi where the part adds up to 1 with a strength, as its top does.
func (p *spanPart) reaching(t *term, w, lo, hi float64) (from, to float64) {
	if p.Bottom()+w >= 1 {
		return lo, hi
	}
	x := t.reach(p.of, min(1-w, p.Top()), 1e-11*min(w, 1-w))
	if p.Left < p.Right {
		return max(lo, x), hi
	}
	return lo, min(hi, x)
}

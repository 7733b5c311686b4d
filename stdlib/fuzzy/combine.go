package fuzzy

import (
	"cmp"
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// Intersect returns "a and b" under a t-norm.
func Intersect(t TNorm, a, b Shape) Shape { return combination{t, t.Operand(a), t.Operand(b)} }

// Union returns "a or b" under an s-norm.
func Union(n SNorm, a, b Shape) Shape { return combination{n, a, b} }

// An operator is a TNorm or an SNorm.
type operator interface {
	Apply(a, b float64) float64
	Norm() *Norm
}

type combination struct {
	op   operator
	a, b Shape
}

func (c combination) At(x float64) float64 { return c.op.Apply(c.a.At(x), c.b.At(x)) }

func (c combination) Pieces(lo, hi float64) []Piece { return c.appendPieces(nil, lo, hi) }

// appendPieces overlays the pieces of both operands, and cuts them where they cross a
// crease of the norm. A norm is monotone, so what is left can turn only where one
// operand rises and the other falls, and only there is it searched.
//
// It works in the room beyond the pieces, so that a shape that moves need not allocate.
func (c combination) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	if !(lo < hi) {
		return appendDegenerate(pieces, c.At, lo, hi)
	}
	start := len(pieces)
	pieces = AppendPieces(pieces, c.a, lo, hi)
	second := len(pieces)
	pieces = AppendPieces(pieces, c.b, lo, hi)
	ofA, ofB, overlaid := pieces[start:second], pieces[second:], len(pieces)
	for as, bs := skipPoints(ofA), skipPoints(ofB); len(as) > 0 && len(bs) > 0; {
		end := min(as[0].Hi, bs[0].Hi)
		pieces = c.appendCut(pieces, overlap{as[0].Within(c.a, lo, end), bs[0].Within(c.b, lo, end)}, c.op.Norm().Creases)
		if lo = end; as[0].Hi == end {
			as = skipPoints(as[1:])
		}
		if bs[0].Hi == end {
			bs = skipPoints(bs[1:])
		}
	}
	spans, finished := pieces[overlaid:], len(pieces)
	pieces = appendWithPoints(pieces, spans, func(x, limit float64) float64 {
		if c.op.Norm().Jumps == nil && !breaksAt(ofA, x) && !breaksAt(ofB, x) && !breaksAt(spans, x) {
			return limit
		}
		return c.At(x)
	})
	return append(pieces[:start], joinFlats(pieces[finished:])...)
}

func skipPoints(pieces []Piece) []Piece {
	for len(pieces) > 0 && pieces[0].IsPoint() {
		pieces = pieces[1:]
	}
	return pieces
}

// breaksAt reports whether a run of pieces has a point at x, or two pieces that do not meet there.
func breaksAt(pieces []Piece, x float64) bool {
	i, found := slices.BinarySearchFunc(pieces, x, func(p Piece, x float64) int { return cmp.Compare(p.Lo, x) })
	return found && (pieces[i].IsPoint() || i > 0 && pieces[i-1].Right != pieces[i].Left)
}

func joinFlats(pieces []Piece) []Piece {
	joined := pieces[:1]
	for _, p := range pieces[1:] {
		last := &joined[len(joined)-1]
		if last.IsFlat() && p.IsFlat() && last.Right == p.Left && !last.IsPoint() && !p.IsPoint() {
			last.Hi = p.Hi
			continue
		}
		joined = append(joined, p)
	}
	return joined
}

// An overlap is a piece of each operand, on the same stretch.
type overlap struct{ a, b Piece }

// appendCut appends the result on an overlap, which it divides where the operands cross these creases.
func (c combination) appendCut(spans []Piece, rest overlap, creases []Crease) []Piece {
	if len(creases) == 0 {
		return c.appendSpans(spans, rest)
	}
	var room [4]float64
	for _, x := range c.appendCrossings(room[:0], rest, creases[0]) {
		// The flatter operand has the more exact degree at a rounded position.
		a, b := rest.a.At(c.a, x), rest.b.At(c.b, x)
		if math.Abs(rest.a.Rise()) < math.Abs(rest.b.Rise()) {
			b = creases[0].Partner(a)
		} else {
			a = creases[0].Partner(b)
		}
		first := rest
		first.a.Hi, first.a.Right, first.b.Hi, first.b.Right = x, a, x, b
		if rest.a.Lo, rest.a.Left, rest.b.Lo, rest.b.Left = x, a, x, b; !first.a.IsPoint() {
			spans = c.appendCut(spans, first, creases[1:])
		}
	}
	if rest.a.IsPoint() {
		return spans
	}
	return c.appendCut(spans, rest, creases[1:])
}

// appendCrossings appends where the operands cross a crease, in ascending order.
func (c combination) appendCrossings(found []float64, o overlap, s Crease) []float64 {
	side := func(x float64) float64 { return s.Side(o.a.At(c.a, x), o.b.At(c.b, x)) }
	if o.a.Linear && o.b.Linear && (s.IsDiagonal() || s.Partner(0.25) == 0.75) { // and the crease is straight too
		if left, right := side(o.a.Lo), side(o.a.Hi); calculus.OppositeSigns(left, right) {
			return append(found, calculus.Interpolate(left, o.a.Lo, right, o.a.Hi, 0))
		}
		return found
	}
	var room [usualProbes]float64
	xs := append(room[:0], o.a.Lo, o.a.Hi)
	if o.a.Rise() != 0 && o.b.Rise() != 0 && calculus.OppositeSigns(o.a.Rise(), o.b.Rise()) != s.IsDiagonal() {
		xs = c.probes(room[:0], o)
		xs = appendTurningPoints(xs, func(x float64) float64 { return 1 + side(x) }, xs)
		slices.Sort(xs)
	}
	last, lastSide := xs[0], 0.0
	for _, x := range xs {
		here := side(x)
		if math.Abs(here) <= calculus.Roundoff*o.a.At(c.a, x) && len(xs) > 2 {
			continue
		}
		if calculus.OppositeSigns(lastSide, here) {
			found = append(found, calculus.Bisect(last, x, func(x float64) bool { return !calculus.OppositeSigns(side(x), here) }))
		}
		last, lastSide = x, here
	}
	return found
}

// probes returns those of both operands, in the storage of room if they fit.
func (c combination) probes(room []float64, o overlap) []float64 {
	xs := appendProbes(appendProbes(room[:0], c.a, o.a), c.b, o.b)
	slices.Sort(xs)
	return slices.Compact(xs)
}

// appendSpans appends the result on an overlap that crosses no crease.
func (c combination) appendSpans(spans []Piece, o overlap) []Piece {
	if span, ok := c.selection(o); ok {
		return append(spans, span)
	}
	span := Piece{Lo: o.a.Lo, Hi: o.a.Hi}
	span.Left, span.Right = c.op.Apply(o.a.Left, o.b.Left), c.op.Apply(o.a.Right, o.b.Right)
	span.Linear = o.a.Linear && o.b.Linear && c.keepsLines(o)
	if !span.Linear && calculus.OppositeSigns(o.a.Rise(), o.b.Rise()) {
		at := func(x float64) float64 { return c.op.Apply(o.a.At(c.a, x), o.b.At(c.b, x)) }
		var room [usualProbes]float64
		var turns [4]float64
		for _, x := range appendTurningPoints(turns[:0], at, c.probes(room[:], o)) {
			if span.Lo < x && x < span.Hi {
				spans = append(spans, Piece{Lo: span.Lo, Hi: x, Left: span.Left, Right: at(x)})
				span.Lo, span.Left = x, at(x)
			}
		}
	}
	span.Linear = span.Linear || span.IsFlat()
	return append(spans, span)
}

func (c combination) keepsLines(o overlap) bool {
	switch c.op {
	case Lukasiewicz, BoundedSum, Sum:
		return true
	case Product, ProbabilisticSum:
		return o.a.IsFlat() || o.b.IsFlat()
	}
	return false
}

// selection returns the result on an overlap where it is simply one of the
// operands, 0 or 1.
func (c combination) selection(o overlap) (Piece, bool) {
	neutral := 0.0
	if _, ok := c.op.(TNorm); ok {
		neutral = 1
	}
	absorbed := Piece{Lo: o.a.Lo, Hi: o.a.Hi, Left: 1 - neutral, Right: 1 - neutral, Linear: true}
	switch {
	case o.a.IsFlat() && o.a.Left == neutral:
		return o.b, true
	case o.b.IsFlat() && o.b.Left == neutral:
		return o.a, true
	case c.op == Drastic || c.op == DrasticSum:
		return absorbed, true
	}

	// No crease is crossed, so any point that is off one tells the side.
	m := calculus.Middle(o.a.Lo, o.a.Hi)
	a, b := o.a.At(c.a, m), o.b.At(c.b, m)
	side := func(s Crease) float64 {
		return s.Side(o.a.Left, o.b.Left) + s.Side(a, b) + s.Side(o.a.Right, o.b.Right)
	}
	for _, crease := range c.op.Norm().Creases {
		if excess := side(crease); !crease.IsDiagonal() && (excess == 0 || (excess < 0) == (neutral == 1)) &&
			(c.op.Norm().Jumps != nil || math.Abs(c.op.Apply(a, b)-absorbed.Left) <= calculus.Roundoff) {
			return absorbed, true
		}
	}
	switch c.op {
	case Min, Max, Nilpotent, NilpotentMax:
		if (side(diagonal) < 0) == (neutral == 1) {
			return o.a, true
		}
		return o.b, true
	}
	return Piece{}, false
}

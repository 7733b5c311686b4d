package fuzzy

import "github.com/fzl-lang/fzl/internal/calculus"

// AppendPieces appends the pieces of s on lo..hi. For the [Kinds], scaled, hedged,
// complemented or joined, it allocates nothing once pieces has room.
func AppendPieces(pieces []Piece, s Shape, lo, hi float64) []Piece {
	if s, ok := s.(interface {
		appendPieces(pieces []Piece, lo, hi float64) []Piece
	}); ok {
		return s.appendPieces(pieces, lo, hi)
	}
	return append(pieces, s.Pieces(lo, hi)...)
}

// IsPoint reports whether the piece has no width.
func (p *Piece) IsPoint() bool { return p.Lo == p.Hi }

// IsFlat reports whether the piece has one degree at both ends.
func (p *Piece) IsFlat() bool { return p.Left == p.Right }

// IsEmpty reports whether the degree is 0 throughout.
func (p *Piece) IsEmpty() bool { return p.Left == 0 && p.Right == 0 }

// Width returns Hi - Lo.
func (p *Piece) Width() float64 { return p.Hi - p.Lo }

// Rise returns Right - Left.
func (p *Piece) Rise() float64 { return p.Right - p.Left }

// Top returns the greater of the degrees at the ends.
func (p *Piece) Top() float64 { return max(p.Left, p.Right) }

// Bottom returns the lesser of the degrees at the ends.
func (p *Piece) Bottom() float64 { return min(p.Left, p.Right) }

// At evaluates the piece, which belongs to s, taking limits at its ends.
func (p *Piece) At(s Shape, x float64) float64 {
	switch {
	case x <= p.Lo || p.IsFlat():
		return p.Left
	case x >= p.Hi:
		return p.Right
	case p.Linear:
		return calculus.Interpolate(p.Lo, p.Left, p.Hi, p.Right, x)
	}
	return s.At(x)
}

// Within returns the part of the piece, which belongs to s, from lo to hi.
func (p *Piece) Within(s Shape, lo, hi float64) Piece {
	return Piece{Lo: lo, Hi: hi, Left: p.At(s, lo), Right: p.At(s, hi), Linear: p.Linear}
}

// Reach returns where the piece, which belongs to s and is not flat, has the
// given degree, or the end that comes nearest to it.
func (p *Piece) Reach(s Shape, degree float64) float64 {
	rising := p.Right > p.Left
	switch {
	case degree == p.Left || (degree < p.Left) == rising:
		return p.Lo
	case degree == p.Right || (degree > p.Right) == rising:
		return p.Hi
	case p.Linear:
		return calculus.Interpolate(p.Left, p.Lo, p.Right, p.Hi, degree)
	}
	return calculus.Bisect(p.Lo, p.Hi, func(x float64) bool {
		if rising {
			return p.At(s, x) >= degree
		}
		return p.At(s, x) < degree
	})
}

// Moments returns the area under the piece, which belongs to s, and its first
// moment about origin.
func (p *Piece) Moments(s Shape, origin float64) calculus.Moments {
	if p.Linear || p.IsPoint() {
		return calculus.Line(p.Lo-origin, p.Width(), p.Left, p.Right)
	}
	return calculus.Integrate(s.At, origin, appendProbes(nil, s, *p))
}

// appendWithPoints appends a run of adjoining spans, and the point pieces that its
// jumps need. at gives the degree at a join, given the limit on one side.
func appendWithPoints(pieces, spans []Piece, at func(x, limit float64) float64) []Piece {
	before := spans[0].Left
	for _, span := range spans {
		pieces = append(appendJump(pieces, span.Lo, before, at(span.Lo, before), span.Left), span)
		before = span.Right
	}
	end := spans[len(spans)-1].Hi
	return appendJump(pieces, end, before, at(end, before), before)
}

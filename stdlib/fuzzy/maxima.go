package fuzzy

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// Tie is the relative difference within which two degrees are equal.
const Tie = 1e-9

// AppendMaxima appends the maxima of a run of pieces, as intervals. They are the
// peaks and the plateaus whose degree ties with the greatest. A slope that leads up
// to one is no part of it, however nearly flat it is.
func AppendMaxima(maxima [][2]float64, pieces []Piece) [][2]float64 {
	_, height := extremesOf(pieces)
	if !(height > 0) {
		return maxima
	}
	level, start := height*(1-Tie), len(maxima)
	isPlateau := func(p *Piece) bool { return p.Bottom() >= level && (p.Linear || p.IsFlat()) }
	// goesOn reports whether b carries on the slope of a, with no step between them.
	goesOn := func(a, b *Piece) bool {
		return a.Hi == b.Lo && !isPlateau(a) && !isPlateau(b) && (a.Rise() > 0) == (b.Rise() > 0) && math.Abs(a.Right-b.Left) <= Tie*height
	}
	for i := range pieces {
		switch p := &pieces[i]; {
		case p.Top() < level:
		case isPlateau(p):
			maxima = append(maxima, [2]float64{p.Lo, p.Hi})
		case p.Left > p.Right:
			if i == 0 || !goesOn(&pieces[i-1], p) {
				maxima = append(maxima, [2]float64{p.Lo, p.Lo})
			}
		case i == len(pieces)-1 || !goesOn(p, &pieces[i+1]):
			maxima = append(maxima, [2]float64{p.Hi, p.Hi})
		}
	}
	return maxima[:start+len(calculus.MergeIntervals(maxima[start:]))]
}

// OfMaxima applies a method of maxima to the intervals on which a set is
// highest, and is NaN if there are none. It reorders them.
func (m Method) OfMaxima(maxima [][2]float64) float64 {
	if len(maxima) == 0 {
		return math.NaN()
	}
	maxima = calculus.MergeIntervals(maxima)
	first, last := maxima[0][0], maxima[len(maxima)-1][1]
	switch {
	case m == SmallestOfMaxima:
		return first
	case m == LargestOfMaxima:
		return last
	case m == LargestMagnitudeOfMaxima:
		return fartherFromZero(first, last)
	case m == SmallestMagnitudeOfMaxima:
		nearest := first
		for _, in := range maxima {
			nearest = nearerZero(nearest, calculus.Clamp(0, in[0], in[1]))
		}
		return nearest
	case len(maxima) == 1 || m == MeanOfFirstMaxima:
		return calculus.Middle(first, maxima[0][1])
	}
	var plateaus, peaks calculus.Moments // in units of last - first
	for _, in := range maxima {
		centre := (calculus.Middle(in[0], in[1]) - first) / (last - first)
		plateaus, peaks = plateaus.Plus(calculus.Point(centre, (in[1]-in[0])/(last-first))), peaks.Plus(calculus.Point(centre, 1))
	}
	// A peak that a tie has clipped to a sliver must not outweigh a sharp one.
	if plateaus.Area > Tie {
		return first + (last-first)*plateaus.Centre()
	}
	return first + (last-first)*peaks.Centre()
}

// nearerZero returns the number of less magnitude, or the lesser of two that tie.
func nearerZero(a, b float64) float64 {
	low, high := min(a, b), max(a, b)
	if math.Abs(high) < math.Abs(low)*(1-calculus.Roundoff) {
		return high
	}
	return low
}

// fartherFromZero returns the number of greater magnitude, or low if they tie.
func fartherFromZero(low, high float64) float64 {
	if math.Abs(high) > math.Abs(low)*(1+calculus.Roundoff) || low >= 0 {
		return high
	}
	return low
}

package fuzzy

import (
	"math"
	"sync"
)

// A Columnar shape can also find many degrees at a time.
type Columnar interface {
	Shape
	// Degrees sets dst to the degrees of xs, but for rounding in the last places.
	// The two may be the same slice.
	Degrees(dst, xs []float64)
}

// Formula returns the shape whose degree is f(x). Its jumps, kinks and turns
// on lo..hi are found numerically when first needed, so a feature narrower
// than a thousandth of that range can be missed. f must be safe for concurrent
// use if the shape is shared.
func Formula(f func(float64) float64, lo, hi float64) Shape {
	return NewCurve(f, func(dst, xs []float64) {
		for i, x := range xs {
			dst[i] = f(x)
		}
	}, lo, hi)
}

// A Curve is a [Formula] that is [Columnar], and that may change.
type Curve struct {
	at      func(float64) float64
	degrees func(dst, xs []float64)
	lo, hi  float64

	first         sync.Once
	spans, pieces []Piece   // on lo..hi, without and with the points
	surveyor      *surveyor // kept only by a curve that changes
}

// NewCurve is [Formula], given the function on one position and on a column.
func NewCurve(at func(float64) float64, degrees func(dst, xs []float64), lo, hi float64) *Curve {
	return &Curve{at: at, degrees: degrees, lo: lo, hi: hi}
}

// At implements [Shape].
func (c *Curve) At(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return c.at(x)
}

// Degrees implements [Columnar].
func (c *Curve) Degrees(dst, xs []float64) { c.degrees(dst, xs) }

// A Form is what is known of a curve's function. It can spare most of the work of
// finding the pieces.
type Form uint8

// The forms.
const (
	AnyForm    Form = iota
	OneFeature      // no narrow feature can hide beside a broad one
	Analytic        // it has only known corners, and even a narrow feature shows from some way off
	Straight        // it is straight between known corners
)

// Changed finds the pieces again, after the function has changed. The corners that its form
// calls known are given in ascending order. Nothing else may use the curve meanwhile. It
// allocates nothing once it has met as many pieces.
func (c *Curve) Changed(form Form, corners ...float64) {
	c.first.Do(func() {})
	if c.surveyor == nil {
		c.surveyor = new(surveyor)
	}
	c.surveyor.form, c.surveyor.known = form, corners
	c.survey(c.surveyor)
	if form == OneFeature && len(c.spans) == 1 { // it may lie between the samples
		c.surveyor.form = AnyForm
		c.survey(c.surveyor)
	}
}

func (c *Curve) survey(s *surveyor) {
	if c.spans = s.appendSpans(c.spans[:0], c, c.lo, c.hi); len(c.spans) > 0 {
		c.pieces = appendWithPoints(c.pieces[:0], c.spans, c.atJoin)
	}
}

// atJoin returns the degree where two spans meet, given the limit on one side.
func (c *Curve) atJoin(x, limit float64) float64 {
	if degree := c.at(x); math.Abs(degree-limit) > leastJump {
		return degree
	}
	return limit
}

// Pieces implements [Shape].
func (c *Curve) Pieces(lo, hi float64) []Piece { return c.appendPieces(nil, lo, hi) }

func (c *Curve) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	if !(lo < hi) {
		return appendDegenerate(pieces, c.At, lo, hi)
	}
	if c.first.Do(func() { c.survey(new(surveyor)) }); lo == c.lo && hi == c.hi {
		return append(pieces, c.pieces...)
	}
	return appendWithPoints(pieces, c.spansOn(lo, hi), c.atJoin)
}

// spansOn covers lo..hi with the known spans, and surveys whatever lies beyond them.
func (c *Curve) spansOn(lo, hi float64) (spans []Piece) {
	var s surveyor
	if c.lo == c.hi || hi <= c.lo || c.hi <= lo {
		return s.appendSpans(nil, c, lo, hi)
	}
	spans = s.appendSpans(spans, c, lo, c.lo)
	for _, p := range c.spans {
		if from, to := max(p.Lo, lo), min(p.Hi, hi); from < to {
			spans = append(spans, p.Within(c, from, to))
		}
	}
	return s.appendSpans(spans, c, c.hi, hi)
}

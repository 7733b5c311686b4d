package defuzz

import (
	"math"
	"slices"
	"sort"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
	"github.com/fzl-lang/fzl/internal/kernel/degree"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A term is a shape under one implication, cut to an output's range. All the
// slots that conclude it share it.
type term struct {
	shape       fuzzy.Shape
	operand     fuzzy.Shape  // the shape as the implication reads it
	degrees     degree.Unary // the shape, on a column of positions
	implication fuzzy.TNorm
	imply       degree.Binary  // the implication, on columns
	creases     []fuzzy.Crease // of the implication
	shrinks     bool           // whether the implication has zero divisors
	jumps       bool           // whether it is not continuous
	scales      bool           // whether a weak conclusion is proportional to its strength

	linear, rational bool // whether the implication is among the linearImplications, and the rationalImplications

	pieces   []fuzzy.Piece
	spans    []span    // the pieces that have a width, from the first to the last that is not empty
	profiles []float64 // the storage of the spans' profiles
	maxima   [][2]float64
	bounds   cellBounds

	height     float64
	bulk       float64 // the height without isolated points, which have no area
	breadth    float64 // roughly its area over its bulk, as a share of the range
	steepness  float64 // roughly its greatest slope, in bulks for the width of the range
	margin     float64 // the least distance from 0 or 1 of any other degree at which a span ends
	straight   bool
	continuous bool // whether it is, and so gently that rounding a position cannot break a tie
	hasCore    bool // whether it is 1 on some stretch
	undefined  bool // whether a degree is NaN
}

// A span is a piece that has a width.
type span struct {
	fuzzy.Piece
	profile []float64 // if it is curved, its degrees at evenly spaced positions, ends included
}

// A profile has so many intervals. A fine one takes longer to make and spares steps in finding a level.
const fixedProfile, movingProfile = 64, 8

// belowOne is the greatest degree that is less than 1.
const belowOne = 1 - 0x1p-53

func newTerm(shape fuzzy.Shape, implication fuzzy.TNorm, moving bool) term {
	const weak = 0x1p-200
	t := term{
		shape: shape, operand: implication.Operand(shape), implication: implication, imply: degree.And(implication), creases: implication.Norm().Creases,
		shrinks: implication.HasZeroDivisors(), jumps: implication.Norm().Jumps != nil, scales: implication.Apply(weak, weak) < weak*0x1p-100,
		linear: slices.Contains(linearImplications, implication), rational: slices.Contains(rationalImplications, implication),
	}
	if columnar, ok := shape.(fuzzy.Columnar); ok {
		t.degrees = columnar.Degrees
	} else if !moving {
		t.degrees = degree.Shape(shape)
	} else { // a kernel would keep the numbers that the shape has now
		t.degrees = func(dst, xs []float64) {
			for i, x := range xs {
				dst[i] = shape.At(x)
			}
		}
	}
	return t
}

// survey reads the shape, in the storage that the term already has.
func (t *term) survey(o *fuzzy.Output, intervals int) {
	t.pieces = fuzzy.AppendPieces(t.pieces[:0], t.operand, o.Low, o.High)
	t.spans, t.profiles = t.spans[:0], t.profiles[:0]
	t.height, t.bulk, t.steepness, t.margin, t.straight, t.hasCore = 0, 0, 0, 1, true, false
	area, kept := 0.0, 0
	t.continuous = true
	for i, p := range t.pieces {
		t.height, t.continuous = max(t.height, p.Top()), t.continuous && !p.IsPoint() && (i == 0 || math.Abs(t.pieces[i-1].Right-p.Left) <= calculus.Roundoff*p.Left)
		if p.IsPoint() || p.IsEmpty() && kept == 0 {
			continue
		}
		s, mean, rise := span{Piece: p}, (p.Left+p.Right)/2, math.Abs(p.Rise())
		if !p.Linear && !p.IsFlat() {
			s.profile, mean, rise = t.addProfile(p, intervals)
			t.straight = false
		}
		for _, degree := range [...]float64{p.Left, p.Right} {
			if 0 < degree && degree < 1 {
				t.margin = min(t.margin, degree, 1-degree)
			}
		}
		t.steepness = max(t.steepness, rise/(p.Width()/(o.High-o.Low)))
		if t.spans = append(t.spans, s); !p.IsEmpty() {
			kept = len(t.spans)
		}
		area, t.bulk, t.hasCore = area+mean*(p.Width()/(o.High-o.Low)), max(t.bulk, p.Top()), t.hasCore || p.Bottom() >= 1
	}
	bulk := max(t.bulk, math.SmallestNonzeroFloat64)
	t.spans, t.breadth, t.steepness, t.undefined = t.spans[:kept], area/bulk, t.steepness/bulk, math.IsNaN(t.height+area)
	t.continuous = t.continuous && t.steepness*grain(o.Low, o.High) < fuzzy.Tie/1e4*(o.High-o.Low)
	if o.Method.SeeksMaxima() {
		t.maxima = fuzzy.AppendMaxima(t.maxima[:0], t.pieces)
	}
}

// addProfile returns the profile of a curved piece, its mean by the trapezoid rule,
// and how far it would rise if it were all as steep as its steepest interval.
func (t *term) addProfile(p fuzzy.Piece, intervals int) (profile []float64, mean, rise float64) {
	start := len(t.profiles)
	for i := range intervals + 1 {
		t.profiles = append(t.profiles, p.Lo+p.Width()*float64(i)/float64(intervals))
	}
	profile = t.profiles[start:]
	t.degrees(profile, profile)
	profile[0], profile[intervals] = p.Left, p.Right
	for i, degree := range profile[1:] {
		mean, rise = mean+(profile[i]+degree)/2, maxDegree(rise, math.Abs(degree-profile[i]))
	}
	return profile, mean / float64(intervals), rise * float64(intervals)
}

// reach returns where one of the term's spans has a level that lies between its
// ends, or a degree within tolerance of that.
func (t *term) reach(s *span, level, tolerance float64) float64 {
	if s.profile == nil {
		return calculus.Interpolate(s.Left, s.Lo, s.Right, s.Hi, level)
	}
	if x := fuzzy.Locate(t.shape, level, calculus.Middle(s.Lo, s.Hi)); s.Lo <= x && x <= s.Hi {
		return x
	}
	n, rising := len(s.profile)-1, s.Right > s.Left
	i := sort.Search(n-1, func(i int) bool { return (s.profile[i+1] >= level) == rising })
	step := s.Width() / float64(n)
	below, above := s.Lo+step*float64(i), s.Hi-step*float64(n-1-i)
	low, high := s.profile[i], s.profile[i+1]
	if !rising {
		below, above, low, high = above, below, high, low
	}
	switch tolerance = max(tolerance, 0x1p-51*level); {
	case high-level <= tolerance:
		return above
	case level-low <= tolerance:
		return below
	case high < 4*low:
		return calculus.Root(func(x float64) float64 { return t.shape.At(x) - level }, below, low-level, above, high-level, tolerance)
	case low == 0 && t.shape.At(below+0x1p-44*(above-below)) >= level: // at a foot, as near as matters
		return below
	}
	// In a tail the logarithm is much the straighter.
	excess := func(degree float64) float64 { return calculus.Clamp(math.Log(degree/level), -1e3, 1e3) }
	return calculus.Root(func(x float64) float64 { return excess(t.shape.At(x)) }, below, excess(low), above, excess(high), tolerance/level)
}

// support returns the ends of the spans, of which there must be one.
func (t *term) support() (lo, hi float64) { return t.spans[0].Lo, t.spans[len(t.spans)-1].Hi }

// spanAt returns the span that holds x, or nil.
func (t *term) spanAt(x float64) *span {
	i := sort.Search(len(t.spans), func(i int) bool { return t.spans[i].Hi >= x })
	if i == len(t.spans) || x < t.spans[i].Lo {
		return nil
	}
	return &t.spans[i]
}

// topOn returns the greatest degree on a part of a panel.
func (t *term) topOn(p *fuzzy.Piece) float64 {
	switch s := t.spanAt(calculus.Middle(p.Lo, p.Hi)); {
	case s == nil:
		return 0
	case p.Lo < s.Lo || s.Hi < p.Hi: // past a corner that every rule clips away
		return t.bulk
	case s.Left > s.Right:
		return s.At(t.shape, p.Lo)
	default:
		return s.At(t.shape, p.Hi)
	}
}

// staysSmooth reports whether a weak conclusion is as smooth as its term. It is not under an
// implication with zero divisors, nor under Hamacher's, which makes a step at a foot.
func (t *term) staysSmooth() bool { return !t.shrinks && t.implication != fuzzy.Hamacher }

// keepsTails reports whether a strength concludes something from every degree above 0.
func (t *term) keepsTails(w float64) bool { return !t.shrinks || w == 1 }

// needsCore reports whether a strength concludes nothing below the degree 1.
func (t *term) needsCore(w float64) bool { return t.shrinks && t.implication.Apply(w, belowOne) == 0 }

// conclude sets dst to gain times the conclusion of a strength from some degrees.
func (t *term) conclude(dst, degrees []float64, w, gain float64) {
	if t.implication == fuzzy.Product {
		kernel.Affine(dst, degrees, w, 0)
	} else {
		kernel.Affine(dst, degrees, 0, w)
		t.imply(dst, dst, degrees)
	}
	if gain != 1 {
		kernel.Affine(dst, dst, gain, 0)
	}
}

// liftFor returns the factor by which to multiply conclusions of at most some
// height, so that they keep their digits in sums and moments. It leaves them so
// small that every s-norm is still proportional to them.
func liftFor(height float64) float64 {
	if height >= 0x1p-600 {
		return 1
	}
	return 0x1p-100 / max(height, 0x1p-1070)
}

// splitLift divides a lift into a factor for strengths up to w, and one for their
// conclusions. A product must be lifted before it underflows. A clipped term must
// be lifted afterwards, or it would be clipped elsewhere.
func (t *term) splitLift(w, lift float64) (before, after float64) {
	if lift == 1 || !t.scales {
		return 1, lift
	}
	before = calculus.Clamp(0x1p-64/w, 1, lift)
	return before, lift / before
}

// greatestOverlap returns the most terms that are above 0 at one place, gaps aside.
func greatestOverlap(terms []term) (most int) {
	var starts, ends []float64
	for _, t := range terms {
		if len(t.spans) > 0 {
			lo, hi := t.support()
			starts, ends = append(starts, lo), append(ends, hi)
		}
	}
	slices.Sort(starts)
	slices.Sort(ends)
	ended := 0
	for i, start := range starts {
		for ends[ended] <= start {
			ended++
		}
		most = max(most, i+1-ended)
	}
	return most
}

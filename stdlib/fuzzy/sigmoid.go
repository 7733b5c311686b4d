package fuzzy

import (
	"cmp"
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
)

var sigmoidKinds = []Kind{
	kind[Sigmoid](Kind{
		Name: "sigmoid", Params: []string{"centre", "slope"}, Roles: []Role{Position, Slope},
		Doc: "1 / (1 + exp(-slope * (x - centre))). It falls when the slope is negative.", Example: []float64{5, 2},
		C: `return 1 / (1 + exp(-slope * (value - centre)));`,
	}),
	kind[SigmoidDifference](Kind{
		Name: "sigmoid_difference", Params: []string{"centre1", "slope1", "centre2", "slope2"}, Roles: []Role{Position, Slope, Position, Slope},
		Doc: "The absolute difference of two sigmoids.", Example: []float64{3, 4, 7, 4},
		C: `double a = slope1 * (value - centre1), b = slope2 * (value - centre2);
double side = a + b > 0 ? 1 : -1; /* subtracts small numbers, not two near 1 */
return fabs(1 / (1 + exp(side * a)) - 1 / (1 + exp(side * b)));`,
	}),
	kind[SigmoidProduct](Kind{
		Name: "sigmoid_product", Params: []string{"centre1", "slope1", "centre2", "slope2"}, Roles: []Role{Position, Slope, Position, Slope},
		Doc: "The product of two sigmoids.", Example: []float64{3, 3, 7, -4},
		C: `return 1 / (1 + exp(-slope1 * (value - centre1))) / (1 + exp(-slope2 * (value - centre2)));`,
	}),
}

// Sigmoid is 1 / (1 + exp(-Slope·(x-Centre))).
type Sigmoid struct{ Centre, Slope float64 }

// At implements [Shape].
func (s Sigmoid) At(x float64) float64 { return logistic(s.Slope * (x - s.Centre)) }

// Pieces implements [Shape].
func (s Sigmoid) Pieces(lo, hi float64) []Piece { return s.appendPieces(nil, lo, hi) }

func (s Sigmoid) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	return appendSmooth(pieces, s.At, lo, hi)
}

func (s Sigmoid) position(degree, _ float64) float64 {
	return s.Centre + math.Log(degree/(1-degree))/s.Slope
}

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// rest is 1 - s.At(x), without the loss of digits.
func (s Sigmoid) rest(x float64) float64 { return logistic(-s.Slope * (x - s.Centre)) }

// logSteepness is the logarithm of the derivative's size, which does not underflow.
func (s Sigmoid) logSteepness(x float64) float64 {
	z := math.Abs(s.Slope * (x - s.Centre))
	return math.Log(math.Abs(s.Slope)) - z - 2*math.Log1p(math.Exp(-z))
}

// The derivatives are proportional to the degree, which may include another factor.
func (s Sigmoid) derivative(x, degree float64) float64 { return s.Slope * degree * s.rest(x) }

func (s Sigmoid) gradient(x, degree float64, by []float64) {
	byExponent := degree * s.rest(x)
	by[0], by[1] = -s.Slope*byExponent, (x-s.Centre)*byExponent
}

func (s Sigmoid) inflections() []float64 { return []float64{s.Centre} }

// sigmoidProbes returns ascending positions so close that no sigmoid changes
// much between them, and so far out that beyond them each is an exponential.
func sigmoidProbes(sigmoids ...Sigmoid) []float64 {
	var xs []float64
	for _, s := range sigmoids {
		for z := -40.0; z <= 40 && s.Slope != 0; z += 0.5 {
			xs = append(xs, s.Centre+z/s.Slope)
		}
	}
	slices.Sort(xs)
	return xs
}

// inflectionsAmong finds the inflections that s shows at the ascending positions xs.
func inflectionsAmong(s parametric, xs []float64) []float64 {
	return appendTurningPoints(nil, func(x float64) float64 { return s.derivative(x, s.At(x)) }, xs)
}

// SigmoidDifference is the absolute difference of two sigmoids.
type SigmoidDifference struct{ Centre1, Slope1, Centre2, Slope2 float64 }

// At implements [Shape].
func (s SigmoidDifference) At(x float64) float64 {
	a, b := s.Slope1*(x-s.Centre1), s.Slope2*(x-s.Centre2)
	if a+b > 0 {
		a, b = -a, -b // the same difference, between small numbers instead of two near 1
	}
	if degree := math.Abs(logistic(a) - logistic(b)); degree > 1e-6 || x != s.crossing() {
		return degree
	}
	return 0 // and not what rounding leaves, so that the complement has a full peak
}

// Pieces implements [Shape].
func (s SigmoidDifference) Pieces(lo, hi float64) []Piece { return s.appendPieces(nil, lo, hi) }

func (s SigmoidDifference) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	if s.Slope1 == s.Slope2 {
		return appendSmooth(pieces, s.At, lo, hi, calculus.Middle(s.Centre1, s.Centre2))
	}
	crossing := calculus.Clamp(s.crossing(), lo, hi)
	if s.Slope1*s.Slope2 <= 0 {
		return appendSmooth(pieces, s.At, lo, hi, crossing)
	}
	// The difference is 0 at the crossing and at both infinities. It turns where the
	// sigmoids are equally steep, which by Descartes' rule of signs happens only twice.
	// So between those peaks, and only there, the sharper sigmoid is the steeper.
	sharp, gentle := s.operands()
	if math.Abs(sharp.Slope) < math.Abs(gentle.Slope) {
		sharp, gentle = gentle, sharp
	}
	between := func(x float64) bool { return sharp.logSteepness(x) > gentle.logSteepness(x) }
	left, right := calculus.Bisect(lo, crossing, between), calculus.Bisect(crossing, hi, func(x float64) bool { return !between(x) })
	return appendSmooth(pieces, s.At, lo, hi, left, crossing, right)
}

func (s SigmoidDifference) operands() (first, second Sigmoid) {
	return Sigmoid{s.Centre1, s.Slope1}, Sigmoid{s.Centre2, s.Slope2}
}

// crossing returns where sigmoids of different slopes are equal. That can lie far out in their tails.
func (s SigmoidDifference) crossing() float64 {
	return s.Centre1 + s.Slope2*(s.Centre1-s.Centre2)/(s.Slope1-s.Slope2)
}

// sign is 1 where the first sigmoid is the greater, -1 where the second is, and else 0.
func (s SigmoidDifference) sign(x float64) float64 {
	return float64(cmp.Compare(s.Slope1*(x-s.Centre1), s.Slope2*(x-s.Centre2)))
}

func (s SigmoidDifference) derivative(x, _ float64) float64 {
	first, second := s.operands()
	return s.sign(x) * (first.derivative(x, first.At(x)) - second.derivative(x, second.At(x)))
}

func (s SigmoidDifference) gradient(x, _ float64, by []float64) {
	first, second := s.operands()
	first.gradient(x, s.sign(x)*first.At(x), by[:2])
	second.gradient(x, -s.sign(x)*second.At(x), by[2:])
}

func (s SigmoidDifference) inflections() []float64 {
	first, second := s.operands()
	if s.Slope1 == s.Slope2 {
		return inflectionsAmong(s, sigmoidProbes(first, second))
	}
	atCrossing := Sigmoid{s.crossing(), max(math.Abs(s.Slope1), math.Abs(s.Slope2))}
	return append(inflectionsAmong(s, sigmoidProbes(first, second, atCrossing)), atCrossing.Centre)
}

// SigmoidProduct is the product of two sigmoids.
type SigmoidProduct struct{ Centre1, Slope1, Centre2, Slope2 float64 }

// At implements [Shape].
func (s SigmoidProduct) At(x float64) float64 {
	first, second := s.operands()
	return first.At(x) * second.At(x)
}

// Pieces implements [Shape].
func (s SigmoidProduct) Pieces(lo, hi float64) []Piece { return s.appendPieces(nil, lo, hi) }

func (s SigmoidProduct) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	if s.Slope1*s.Slope2 >= 0 {
		return appendSmooth(pieces, s.At, lo, hi)
	}
	// The logarithm is concave, so its slope changes sign once at most.
	peak := calculus.Bisect(lo, hi, func(x float64) bool { return s.derivative(x, 1) <= 0 })
	return appendSmooth(pieces, s.At, lo, hi, peak)
}

func (s SigmoidProduct) operands() (first, second Sigmoid) { return SigmoidDifference(s).operands() }

func (s SigmoidProduct) derivative(x, degree float64) float64 {
	first, second := s.operands()
	return first.derivative(x, degree) + second.derivative(x, degree)
}

func (s SigmoidProduct) gradient(x, degree float64, by []float64) {
	first, second := s.operands()
	first.gradient(x, degree, by[:2])
	second.gradient(x, degree, by[2:])
}

func (s SigmoidProduct) inflections() []float64 {
	return inflectionsAmong(s, sigmoidProbes(s.operands()))
}

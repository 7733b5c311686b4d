package fuzzy

import "math"

var peakedKinds = []Kind{
	kind[Gaussian](Kind{
		Name: "gaussian", Params: []string{"centre", "deviation"}, Roles: []Role{Position, Width},
		Doc: "exp(-(x - centre)^2 / (2 * deviation^2)).", Example: []float64{5, 1.5},
		C: `double z = (value - centre) / deviation;
return exp(-0.5 * z * z);`,
	}),
	kind[Gaussian2](Kind{
		Name: "gaussian2", Params: []string{"centre1", "deviation1", "centre2", "deviation2"}, Roles: []Role{Position, Width, Position, Width},
		Doc: "One Gaussian left of centre1, another right of centre2, and 1 between them.", Example: []float64{4, 1, 6, 1.5},
		C: `double left = fmin(value - centre1, 0) / deviation1;
double right = fmax(value - centre2, 0) / deviation2;
return exp(-0.5 * (left * left + right * right));`,
	}),
	kind[Bell](Kind{
		Name: "bell", Params: []string{"centre", "width", "slope"}, Roles: []Role{Position, Width, Exponent},
		Doc: "1 / (1 + abs((x - centre) / width)^(2 * slope)), which is 0.5 at width from the centre.", Example: []float64{5, 2, 3},
		C: `return 1 / (1 + pow(fabs((value - centre) / width), 2 * slope));`,
	}),
	kind[Spike](Kind{
		Name: "spike", Params: []string{"centre", "width"}, Roles: []Role{Position, Width},
		Doc: "exp(-abs(10 * (x - centre) / width)).", Example: []float64{5, 10},
		C: `return exp(-fabs(10 * (value - centre) / width));`,
	}),
}

// Gaussian is exp(-(x-Centre)² / (2·Deviation²)).
type Gaussian struct{ Centre, Deviation float64 }

// At implements [Shape].
func (g Gaussian) At(x float64) float64 {
	z := (x - g.Centre) / g.Deviation
	return math.Exp(-0.5 * z * z)
}

// Pieces implements [Shape].
func (g Gaussian) Pieces(lo, hi float64) []Piece { return g.appendPieces(nil, lo, hi) }

func (g Gaussian) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	return appendSmooth(pieces, g.At, lo, hi, g.Centre)
}

func (g Gaussian) position(degree, inside float64) float64 {
	return towards(g.Centre, g.Deviation*math.Sqrt(-2*math.Log(degree)), inside)
}

func (g Gaussian) derivative(x, degree float64) float64 {
	return (g.Centre - x) / g.Deviation * (degree / g.Deviation)
}

func (g Gaussian) gradient(x, degree float64, by []float64) {
	by[0], by[1] = scaleGradient(g.derivative(x, degree), x, g.Centre, g.Deviation)
}

func (g Gaussian) inflections() []float64 {
	return []float64{g.Centre - g.Deviation, g.Centre + g.Deviation}
}

// Gaussian2 is the left half of one Gaussian times the right half of another.
// It is 1 between the centres when they are in order.
type Gaussian2 struct{ Centre1, Deviation1, Centre2, Deviation2 float64 }

// At implements [Shape].
func (g Gaussian2) At(x float64) float64 {
	left := min(x-g.Centre1, 0) / g.Deviation1
	right := max(x-g.Centre2, 0) / g.Deviation2
	return math.Exp(-0.5 * (left*left + right*right))
}

// Pieces implements [Shape].
func (g Gaussian2) Pieces(lo, hi float64) []Piece { return g.appendPieces(nil, lo, hi) }

func (g Gaussian2) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	if g.Centre1 <= g.Centre2 {
		return appendSmooth(pieces, g.At, lo, hi, g.Centre1, g.Centre2)
	}
	return appendSmooth(pieces, g.At, lo, hi, g.Centre2, g.overlap().Centre, g.Centre1)
}

func (g Gaussian2) halves() (left, right Gaussian) {
	return Gaussian{g.Centre1, g.Deviation1}, Gaussian{g.Centre2, g.Deviation2}
}

// overlap is the Gaussian to which the product of the halves is proportional,
// where centres out of order make both count.
func (g Gaussian2) overlap() Gaussian {
	ratio := g.Deviation1 / g.Deviation2
	return Gaussian{g.Centre2 + (g.Centre1-g.Centre2)/(1+ratio*ratio), g.Deviation1 / math.Hypot(1, ratio)}
}

func (g Gaussian2) position(degree, inside float64) float64 {
	switch left, right := g.halves(); {
	case inside < min(g.Centre1, g.Centre2):
		return left.position(degree, inside)
	case inside > max(g.Centre1, g.Centre2):
		return right.position(degree, inside)
	}
	return math.NaN()
}

func (g Gaussian2) derivative(x, degree float64) float64 {
	left, right := g.halves()
	return left.derivative(min(x, g.Centre1), degree) + right.derivative(max(x, g.Centre2), degree)
}

func (g Gaussian2) gradient(x, degree float64, by []float64) {
	left, right := g.halves()
	left.gradient(min(x, g.Centre1), degree, by[:2])
	right.gradient(max(x, g.Centre2), degree, by[2:])
}

func (g Gaussian2) inflections() []float64 {
	return append(g.overlap().inflections(), g.Centre1-g.Deviation1, g.Centre1, g.Centre2, g.Centre2+g.Deviation2)
}

// Bell is 1 / (1 + |(x-Centre)/Width|^(2·Slope)).
type Bell struct{ Centre, Width, Slope float64 }

// At implements [Shape].
func (b Bell) At(x float64) float64 {
	z, power := math.Abs((x-b.Centre)/b.Width), 2*b.Slope
	if power == math.Trunc(power) {
		return 1 / (1 + math.Pow(z, power))
	}
	return 1 / (1 + math.Exp(power*math.Log(z))) // which takes half the time of Pow
}

// Pieces implements [Shape].
func (b Bell) Pieces(lo, hi float64) []Piece { return b.appendPieces(nil, lo, hi) }

func (b Bell) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	return appendSmooth(pieces, b.At, lo, hi, b.Centre)
}

func (b Bell) position(degree, inside float64) float64 {
	return towards(b.Centre, b.Width*math.Exp(math.Log((1-degree)/degree)/(2*b.Slope)), inside)
}

func (b Bell) derivative(x, degree float64) float64 {
	offset, power, nearness := x-b.Centre, 2*math.Abs(b.Slope), degree
	if b.Slope < 0 {
		nearness = 1 - degree
	}
	switch {
	case offset == 0 && power < 1:
		return math.NaN()
	case offset == 0:
		return 0
	case nearness > 0.999: // where 1 - degree has lost its digits
		return -2 * b.Slope / math.Copysign(b.Width, offset) * math.Pow(math.Abs(offset/b.Width), power-1) * nearness * nearness
	}
	return -2 * b.Slope * degree * (1 - degree) / offset
}

func (b Bell) gradient(x, degree float64, by []float64) {
	if x == b.Centre {
		clear(by)
		return
	}
	by[0], by[1] = scaleGradient(b.derivative(x, degree), x, b.Centre, b.Width)
	by[2] = -2 * degree * (1 - degree) * math.Log(math.Abs(x-b.Centre)/b.Width)
}

func (b Bell) inflections() []float64 {
	power := 2 * math.Abs(b.Slope)
	steepest := b.Width * math.Pow(max(power-1, 0)/(power+1), 1/power)
	return []float64{b.Centre - steepest, b.Centre, b.Centre + steepest}
}

// Spike is exp(-|10·(x-Centre)/Width|).
type Spike struct{ Centre, Width float64 }

// At implements [Shape].
func (s Spike) At(x float64) float64 { return math.Exp(-math.Abs(10 * (x - s.Centre) / s.Width)) }

// Pieces implements [Shape].
func (s Spike) Pieces(lo, hi float64) []Piece { return s.appendPieces(nil, lo, hi) }

func (s Spike) appendPieces(pieces []Piece, lo, hi float64) []Piece {
	return appendSmooth(pieces, s.At, lo, hi, s.Centre)
}

func (s Spike) position(degree, inside float64) float64 {
	return towards(s.Centre, s.Width*math.Log(degree)/10, inside)
}

func (s Spike) derivative(x, degree float64) float64 {
	if x == s.Centre {
		return 0
	}
	return math.Copysign(10*degree/s.Width, s.Centre-x)
}

func (s Spike) gradient(x, degree float64, by []float64) {
	by[0], by[1] = scaleGradient(s.derivative(x, degree), x, s.Centre, s.Width)
}

func (s Spike) inflections() []float64 { return []float64{s.Centre} }

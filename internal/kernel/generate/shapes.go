package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of package degree's quad, in bytes.
const (
	quadLanes  = 4
	quadForm   = 0
	quadTo     = 8
	quadFrom   = 16
	quadHeight = 32
	quadParams = 64
	quadSize   = quadParams + 2*mostPoints*8*quadLanes
)

const mostPoints = 8

// params gives a shape's parameters by number.
type params func(i int) vector

// A stage computes a shape's degree from the position, or takes one step of the way.
type stage func(u unit, x vector, p params) vector

// A form is a shape's formula. A column goes through each stage in a loop of its own, since
// a processor overlaps short chains of dependent instructions better than long ones.
type form struct {
	name   string
	stages []stage
}

func staged(name string, stages ...stage) form { return form{name, stages} }

// forms lists the shapes in the order of package degree's constants.
var forms = []form{
	staged("trapezoid", trapezoid),
	staged("gaussian", func(u unit, x vector, p params) vector {
		z := u.div(u.sub(x, p(0)), p(1))
		return u.mul(u.mul(z, u.number(-0.5)), z)
	}, decay),
	staged("bell", func(u unit, x vector, p params) vector {
		return u.abs(u.div(u.sub(x, p(0)), p(1)))
	}, func(u unit, z vector, p params) vector { return u.mul(log(u, z), p(2)) },
		func(u unit, z vector, _ params) vector { return overOnePlus(u, exp(u, z)) }),
	staged("wholeBell", wholeBell),
	staged("smooth", func(u unit, x vector, p params) vector { return extremely(u, trapezoid(u, x, p)) }),
	staged("sigmoid", func(u unit, x vector, p params) vector { return logistic(u, sloped(u, x, p, 0)) }),
	staged("gaussianPair", func(u unit, x vector, p params) vector {
		left := u.div(u.atMost(u.sub(x, p(0)), u.zero()), p(1))
		right := u.div(u.atLeast(u.sub(x, p(2)), u.zero()), p(3))
		return u.mul(u.add(u.square(left), u.square(right)), u.number(-0.5))
	}, decay),
	staged("sigmoidDifference", func(u unit, x vector, p params) vector {
		a, b := sloped(u, x, p, 0), sloped(u, x, p, 2)
		flip := u.choose(u.compare(u.zero(), less, u.add(a, b)), u.pattern(signBit), u.zero())
		return u.abs(u.sub(logistic(u, u.xor(a, flip)), logistic(u, u.xor(b, flip))))
	}),
	staged("sigmoidProduct", func(u unit, x vector, p params) vector {
		return u.mul(logistic(u, sloped(u, x, p, 0)), logistic(u, sloped(u, x, p, 2)))
	}),
	staged("polyline", polyline),
	staged("cosine", cosine),
	staged("concave", func(u unit, x vector, p params) vector {
		return overOnePlus(u, u.atLeast(u.div(u.sub(p(0), x), p(1)), u.zero()))
	}),
	staged("spike", func(u unit, x vector, p params) vector {
		return u.neg(u.abs(u.div(u.mul(u.number(10), u.sub(x, p(0))), p(1))))
	}, decay),
}

// trapezoid takes four corners, then the widths of the two edges.
func trapezoid(u unit, x vector, p params) vector {
	rising := u.compare(x, less, p(1))
	inset := u.choose(rising, u.sub(x, p(0)), u.sub(p(3), x))
	edge := u.div(u.atLeast(inset, u.zero()), u.choose(rising, p(4), p(5)))
	return u.choose(u.between(x, p(1), p(2)), u.number(1), edge)
}

// wholeBell takes the centre, the width, and the four lowest bits of a whole slope.
func wholeBell(u unit, x vector, p params) vector {
	square, power := u.div(u.sub(x, p(0)), p(1)), u.number(1)
	for bit := range 4 {
		square = u.square(square)
		power = u.choose(u.compare(p(2+bit), equal, u.zero()), power, u.mul(power, square))
	}
	return overOnePlus(u, power)
}

// polyline takes pairs of a position and a degree, and works from the nearer end
// of a segment. Copies of the last point fill up the list.
func polyline(u unit, x vector, p params) vector {
	x = u.atMost(u.atLeast(x, p(0)), p(2*mostPoints-2))
	x0, y0, x1, y1 := p(0), p(1), p(2), p(3)
	for i := 2; i < 2*mostPoints-2; i += 2 {
		past := u.compare(p(i), less, x)
		x0, y0 = u.choose(past, p(i), x0), u.choose(past, p(i+1), y0)
		x1, y1 = u.choose(past, p(i+2), x1), u.choose(past, p(i+3), y1)
	}
	first := u.compare(u.sub(x, x0), lessOrEqual, u.sub(x1, x))
	near, from := u.choose(first, x0, x1), u.choose(first, y0, y1)
	return u.add(from, u.mul(u.sub(y1, y0), u.div(u.sub(x, near), u.sub(x1, x0))))
}

// cosine takes the centre, the width and the feet, and sums the series of the sine.
func cosine(u unit, x vector, p params) vector {
	fromFoot := u.atLeast(u.atMost(u.sub(x, p(2)), u.sub(p(3), x)), u.zero())
	angle := u.div(u.mul(u.number(math.Pi), fromFoot), p(1))
	var coefficients []float64
	for n, term := 3.0, 1.0; n <= 21; n += 2 {
		term /= -n * (n - 1)
		coefficients = append(coefficients, term)
	}
	square := u.square(angle)
	sine := u.fused(u.mul(angle, square), polynomial(u, square, coefficients), angle)
	return u.choose(u.compare(x, equal, p(0)), u.number(1), u.atMost(u.square(sine), u.number(1)))
}

func decay(u unit, z vector, _ params) vector { return boundedExp(u, z) }

func sloped(u unit, x vector, p params, first int) vector {
	return u.mul(p(first+1), u.sub(x, p(first)))
}

func logistic(u unit, z vector) vector { return overOnePlus(u, exp(u, u.neg(z))) }

func overOnePlus(u unit, x vector) vector { return u.div(u.number(1), u.add(u.number(1), x)) }

// eachForm emits a body for each form, and the jumps that choose the quad's. The last stage scales to the height.
func eachForm(u unit, quad reg.Register, body func(name string, stages []func(x vector) vector)) {
	form := GP64()
	MOVQ(operand.Mem{Base: quad, Disp: quadForm}, form)
	p := func(i int) vector { return u.repeated(operand.Mem{Base: quad, Disp: quadParams + i*8*quadLanes}) }
	for i, f := range forms {
		other := u.label("not_" + f.name)
		CMPQ(form, operand.U8(i))
		JNE(operand.LabelRef(other))
		var stages []func(vector) vector
		for k, stage := range f.stages {
			stages = append(stages, func(x vector) vector {
				if x = stage(u, x, p); k < len(f.stages)-1 {
					return x
				}
				return u.mul(x, u.repeated(operand.Mem{Base: quad, Disp: quadHeight}))
			})
		}
		body(f.name, stages)
		Label(other)
	}
}

// shapeColumn emits the degrees of a column in the shape of a quad's first lane.
func shapeColumn() {
	const signature = "func(dst, x []float64, quad *uint64)"
	function("shape", signature, func(u unit) {
		c, quad, done := newCursor(u, signature), Load(Param("quad"), GP64()), u.label("done")
		eachForm(u, quad, func(name string, stages []func(vector) vector) {
			from := "x"
			for i, stage := range stages {
				if c.prefix = name + "_"; i > 0 {
					c.prefix, from = fmt.Sprint(name, i, "_"), "dst"
					c.rewind()
				}
				c.fill(func(_ unit, in inputs) vector { return stage(in(from)) })
			}
			JMP(operand.LabelRef(done))
		})
		Label(done)
	})
}

// shapeBank emits the degrees of one row in many shapes, a quad at a time. The
// row's numbers are loaded one by one, since a wide load would wait for the
// narrow stores that have just written them.
func shapeBank() {
	TEXT("bankVector", NOSPLIT, "func(slots *float64, quad *uint64, count int)")
	Pragma("noescape")
	u := avx2
	slots, quad, count := Load(Param("slots"), GP64()), Load(Param("quad"), GP64()), Load(Param("count"), GP64())
	slot := func(field int) operand.Mem {
		index := GP64()
		MOVLQZX(operand.Mem{Base: quad, Disp: field}, index)
		return operand.Mem{Base: slots, Index: index, Scale: 8}
	}
	Label("quad")
	lane := func(i int) vector { return u.repeat(slot(quadFrom + 4*i)) }
	blend := func(first, second vector, fromSecond operand.U8) vector {
		VBLENDPD(fromSecond, second, first, first)
		return first
	}
	x := blend(blend(lane(0), lane(1), 0b0010), blend(lane(2), lane(3), 0b1000), 0b1100)
	to := slot(quadTo)
	eachForm(u, quad, func(_ string, stages []func(vector) vector) {
		degree := x
		for _, stage := range stages {
			degree = stage(degree)
		}
		u.store(degree, to, u.lanes)
		JMP(operand.LabelRef("next"))
	})
	Label("next")
	ADDQ(operand.U32(quadSize), quad)
	DECQ(count)
	JNE(operand.LabelRef("quad"))
	VZEROUPPER()
	RET()
}

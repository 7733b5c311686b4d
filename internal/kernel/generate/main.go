// Command generate writes the assembly of packages kernel and degree. It is a module of its
// own, so that programs which use the kernels do not depend on avo.
//
// Each kernel is stated once, in terms of a unit, and emitted for both AVX2 and AVX-512.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
)

const (
	oneColumn  = "func(dst, x []float64)"
	twoColumns = "func(dst, x, y []float64)"
)

func main() {
	ConstraintExpr("amd64,!purego")
	if flag.Parse(); flag.Lookup("pkg").Value.String() == "degree" {
		connectives()
		shapeColumn()
		shapeBank()
	} else {
		arithmetic()
	}
	Generate()
}

func arithmetic() {
	mapping("add", twoColumns, func(u unit, in inputs) vector { return u.add(in("x"), in("y")) })
	mapping("sub", twoColumns, func(u unit, in inputs) vector { return u.sub(in("x"), in("y")) })
	mapping("mul", twoColumns, func(u unit, in inputs) vector { return u.mul(in("x"), in("y")) })
	mapping("div", twoColumns, func(u unit, in inputs) vector { return u.div(in("x"), in("y")) })
	mapping("min", twoColumns, func(u unit, in inputs) vector { return minimum(u, in("x"), in("y")) })
	mapping("max", twoColumns, func(u unit, in inputs) vector { return maximum(u, in("x"), in("y")) })
	mapping("mulAdd", twoColumns, func(u unit, in inputs) vector {
		return u.add(u.mul(in("x"), in("y")), in("dst"))
	})
	mapping("addScaled", "func(dst, x []float64, a float64)", func(u unit, in inputs) vector {
		return u.add(u.mul(in("x"), in("a")), in("dst"))
	})
	mapping("addInverse", "func(dst, x []float64, a, b float64)", func(u unit, in inputs) vector {
		return u.add(u.div(in("a"), u.add(in("x"), in("b"))), in("dst"))
	})
	mapping("affine", "func(dst, x []float64, a, b float64)", func(u unit, in inputs) vector {
		return u.add(u.mul(in("x"), in("a")), in("b"))
	})
	mapping("cubicAbove", "func(dst, x []float64, least, origin, c0, c1, c2, c3 float64)", func(u unit, in inputs) vector {
		x, sum := in("x"), in("c3")
		t := u.sub(x, in("origin"))
		for _, c := range []string{"c2", "c1", "c0"} {
			sum = u.add(u.mul(t, sum), in(c))
		}
		return u.choose(u.compare(x, lessOrEqual, in("least")), in("dst"), sum)
	})
	mapping("abs", oneColumn, func(u unit, in inputs) vector { return u.abs(in("x")) })
	mapping("finite", oneColumn, func(u unit, in inputs) vector { return finite(u, in("x")) })
	mapping("choose", "func(dst, test, x, y []float64)", func(u unit, in inputs) vector {
		test := in("test")
		otherwise := u.choose(u.compare(test, lessOrEqual, u.zero()), in("y"), test)
		return u.choose(u.compare(u.zero(), less, test), in("x"), otherwise)
	})
	mapping("andNot", "func(dst, x []uint64)", func(u unit, in inputs) vector { return u.apply(VANDNPD, in("x"), in("dst")) })

	mapping("exp", oneColumn, func(u unit, in inputs) vector { return exp(u, in("x")) })
	mapping("log", oneColumn, func(u unit, in inputs) vector { return log(u, in("x")) })

	summation("dot", "func(x, y []float64) float64", func(u unit, in inputs) vector { return u.mul(in("x"), in("y")) })
	summation("countWithin", "func(x []float64, lo, hi float64) float64", func(u unit, in inputs) vector {
		return u.choose(u.between(in("x"), in("lo"), in("hi")), u.number(1), u.zero())
	})

	combine()
	sumSupersets()
}

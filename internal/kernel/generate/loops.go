package main

import (
	"fmt"
	"go/token"
	"go/types"
	"math"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// inputs gives a parameter by name: the current lanes of a column, or a scalar
// in every lane.
type inputs func(name string) vector

// formula emits the computation of one vector of results.
type formula func(u unit, in inputs) vector

// function emits nameVector, which runs the body for the widest unit there is.
func function(name, signature string, body func(unit)) {
	TEXT(name+"Vector", NOSPLIT, signature)
	Pragma("noescape")
	CMPB(operand.NewDataAddr(operand.Symbol{Name: "·useAVX512"}, 0), operand.U8(0))
	JEQ(operand.LabelRef(avx2.label("entry")))
	for _, u := range []unit{avx512, avx2} {
		Label(u.label("entry"))
		body(u)
		VZEROUPPER()
		RET()
	}
}

// cursor walks the columns of a function in step, for the length of the first.
type cursor struct {
	unit
	prefix      string // of its labels, when a function has several loops
	columns     map[string]reg.Register
	scalars     map[string]vector
	index, left reg.GPVirtual
}

func newCursor(u unit, signature string) *cursor {
	c := &cursor{u, "", map[string]reg.Register{}, map[string]vector{}, GP64(), GP64()}
	params := must(types.Eval(token.NewFileSet(), nil, token.NoPos, signature)).Type.(*types.Signature).Params()
	for param := range params.Variables() {
		switch name := param.Name(); param.Type().(type) {
		case *types.Slice:
			c.columns[name] = Load(Param(name).Base(), GP64())
		case *types.Basic:
			c.scalars[name] = u.repeat(must(Param(name).Resolve()).Addr)
		}
	}
	c.rewind()
	return c
}

func (c *cursor) rewind() {
	Load(ParamIndex(0).Len(), c.left)
	XORQ(c.index, c.index)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (c *cursor) label(name string) string { return c.unit.label(c.prefix + name) }

// address is that of a column, some vectors past the cursor.
func (c *cursor) address(column string, ahead int) operand.Mem {
	return operand.Mem{Base: c.columns[column], Index: c.index, Scale: 8, Disp: ahead * c.bytes()}
}

func (c *cursor) inputs(ahead, lanes int) inputs {
	return func(name string) vector {
		if scalar, ok := c.scalars[name]; ok {
			return scalar
		}
		return c.load(c.address(name, ahead), lanes)
	}
}

// loop runs the body for as long as this many whole vectors are left.
func (c *cursor) loop(name string, vectors int, body func()) {
	top, done := c.label(name), c.label(name+"Done")
	step := operand.U8(vectors * c.lanes)
	CMPQ(c.left, step)
	JLT(operand.LabelRef(done))
	Label(top)
	body()
	ADDQ(step, c.index)
	SUBQ(step, c.left)
	CMPQ(c.left, step)
	JGE(operand.LabelRef(top))
	Label(done)
}

// tail runs the body on what is left of the columns, in runs of 4, 2 and 1 lanes. Those go through
// the same instructions as whole vectors, so each element has the same result wherever it stands.
// A mask would do it in one step, but the next kernel would then wait for the store to reach the cache.
func (c *cursor) tail(body func(lanes int)) {
	done := c.label("tailDone")
	TESTQ(c.left, c.left)
	JEQ(operand.LabelRef(done))
	for lanes := c.lanes / 2; lanes > 0; lanes /= 2 {
		skip := c.label(fmt.Sprint("without", lanes, "of"))
		TESTQ(operand.U32(lanes), c.left)
		JEQ(operand.LabelRef(skip))
		body(lanes)
		ADDQ(operand.U8(lanes), c.index)
		Label(skip)
	}
	Label(done)
}

// mapping emits a function that stores a formula in each element of dst.
func mapping(name, signature string, f formula) {
	function(name, signature, func(u unit) { newCursor(u, signature).fill(f) })
}

func (c *cursor) fill(f formula) {
	step := func(lanes int) { c.store(f(c.unit, c.inputs(0, lanes)), c.address("dst", 0), lanes) }
	c.loop("whole", 1, func() { step(c.lanes) })
	c.tail(step)
}

// combine emits the sum of scaled columns, which keeps its sums in registers.
func combine() {
	const signature = "func(dst []float64, columns [][]float64, scales []float64)"
	const sliceBytes = 24
	function("combine", signature, func(u unit) {
		c := newCursor(u, signature)
		count := Load(Param("columns").Len(), GP64())
		sumUp := func(name string, vectors, lanes int) {
			var sums []vector
			for range vectors {
				sums = append(sums, u.held(u.zero()))
			}
			header, column, j := GP64(), GP64(), GP64()
			next, test := c.label(name+"Next"), c.label(name+"Test")
			MOVQ(c.columns["columns"], header)
			XORQ(j, j)
			JMP(operand.LabelRef(test))
			Label(next)
			MOVQ(operand.Mem{Base: header}, column)
			c.columns["column"] = column
			scale := u.repeat(operand.Mem{Base: c.columns["scales"], Index: j, Scale: 8})
			for ahead, sum := range sums {
				VADDPD(u.mul(scale, u.load(c.address("column", ahead), lanes)), sum, sum)
			}
			ADDQ(operand.U8(sliceBytes), header)
			INCQ(j)
			Label(test)
			CMPQ(j, count)
			JLT(operand.LabelRef(next))
			for ahead, sum := range sums {
				u.store(finite(u, sum), c.address("dst", ahead), lanes)
			}
		}
		c.loop("four", 4, func() { sumUp("four", 4, u.lanes) })
		c.loop("whole", 1, func() { sumUp("whole", 1, u.lanes) })
		c.tail(func(lanes int) { sumUp(fmt.Sprint("tail", lanes), 1, lanes) })
	})
}

// summation emits a function that returns the sum of a formula over all elements.
func summation(name, signature string, f formula) {
	function(name, signature, func(u unit) {
		c := newCursor(u, signature)
		term := func(ahead int) vector { return f(u, c.inputs(ahead, u.lanes)) }
		sum := u.held(u.zero())
		// Only one addition in four waits for the one before.
		c.loop("four", 4, func() { VADDPD(u.add(u.add(term(0), term(1)), u.add(term(2), term(3))), sum, sum) })
		c.loop("whole", 1, func() { VADDPD(term(0), sum, sum) })
		c.tail(func(lanes int) { VADDPD(u.keepLanes(f(u, c.inputs(0, lanes)), lanes), sum, sum) })
		for bit := 1; bit < u.lanes; bit *= 2 {
			sum = u.add(sum, u.partner(sum, bit))
		}
		VMOVSD(sum.(reg.VecVirtual).AsX(), must(ReturnIndex(0).Resolve()).Addr)
	})
}

// sumSupersets emits the transform of a column whose length is a power of two,
// and at least the widest vector.
func sumSupersets() {
	const signature = "func(v []float64, sign float64)"
	function("sumSupersets", signature, func(u unit) {
		c := newCursor(u, signature)
		sign := c.scalars["sign"]

		Comment("The bits that tell the lanes of a vector apart.")
		lacks := map[int]condition{}
		for bit := 1; bit < u.lanes; bit *= 2 {
			lacks[bit] = u.compare(u.load(laneBits(bit), u.lanes), equal, u.zero())
		}
		c.loop("lanes", 1, func() {
			v := u.load(c.address("v", 0), u.lanes)
			for bit := 1; bit < u.lanes; bit *= 2 {
				v = u.choose(lacks[bit], u.fused(u.partner(v, bit), sign, v), v)
			}
			u.store(v, c.address("v", 0), u.lanes)
		})

		Comment("The higher bits: visit each index without the bit, by carrying over it.")
		length, bit, with, without := Load(Param("v").Len(), GP64()), GP64(), GP64(), GP64()
		nextBit, nextIndex, done := u.label("nextBit"), u.label("nextIndex"), u.label("done")
		MOVQ(operand.U32(u.lanes), bit)
		Label(nextBit)
		CMPQ(bit, length)
		JGE(operand.LabelRef(done))
		MOVQ(bit, with)
		Label(nextIndex)
		MOVQ(with, without)
		XORQ(bit, without)
		at := func(index reg.Register) operand.Mem { return operand.Mem{Base: c.columns["v"], Index: index, Scale: 8} }
		u.store(u.fused(u.load(at(with), u.lanes), sign, u.load(at(without), u.lanes)), at(without), u.lanes)
		ADDQ(operand.U8(u.lanes), with)
		ORQ(bit, with)
		CMPQ(with, length)
		JLT(operand.LabelRef(nextIndex))
		ADDQ(bit, bit)
		JMP(operand.LabelRef(nextBit))
		Label(done)
	})
}

// laneBits is a table of one bit of each lane's number, as a float64.
func laneBits(bit int) operand.Mem {
	words := make([]uint64, avx512.lanes)
	for lane := range words {
		words[lane] = math.Float64bits(float64(lane & bit))
	}
	return table(fmt.Sprint("laneBit", bit), words...)
}

package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vector is float64 lanes in a register, or in memory.
type vector = operand.Op

// A condition is true or false in each lane: a vector on AVX2, a mask on AVX-512.
type condition = operand.Op

// unit emits instructions for one width of vector. All that differs between the
// instruction sets is in this file. Each method leaves its operands unchanged.
type unit struct{ lanes int }

var (
	avx2   = unit{lanes: 4}
	avx512 = unit{lanes: 8}
)

func (u unit) bytes() int { return 8 * u.lanes }

func (u unit) label(name string) string { return fmt.Sprint(name, u.lanes) }

func (u unit) register() reg.VecVirtual {
	if u == avx512 {
		return ZMM()
	}
	return YMM()
}

// tables holds the constants that have been emitted, by name.
var tables = map[string]operand.Mem{}

func table(name string, words ...uint64) operand.Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i, word := range words {
			DATA(8*i, operand.U64(word))
		}
	}
	return tables[name]
}

// pattern returns these bits in every lane.
func (u unit) pattern(bits uint64) vector {
	return u.repeated(table(fmt.Sprintf("bits%016x", bits), bits, bits, bits, bits))
}

// repeated is repeat for a number that stands four times over. AVX2 reads it from
// there, which spares an instruction and one of its few registers.
func (u unit) repeated(from operand.Mem) vector {
	if u == avx512 {
		return u.repeat(from)
	}
	return from
}

// held returns x in a register.
func (u unit) held(x vector) vector {
	if from, ok := x.(operand.Mem); ok {
		return u.load(from, u.lanes)
	}
	return x
}

func (u unit) number(x float64) vector { return u.pattern(math.Float64bits(x)) }

func (u unit) zero() vector { return u.number(0) }

// apply emits an instruction whose operands, in Intel's order, are a new register, x and y.
func (u unit) apply(instruction func(...operand.Op), x, y operand.Op) vector {
	x, v := u.held(x), u.register()
	instruction(y, x, v)
	return v
}

func (u unit) add(x, y vector) vector      { return u.apply(VADDPD, x, y) }
func (u unit) sub(x, y vector) vector      { return u.apply(VSUBPD, x, y) }
func (u unit) mul(x, y vector) vector      { return u.apply(VMULPD, x, y) }
func (u unit) div(x, y vector) vector      { return u.apply(VDIVPD, x, y) }
func (u unit) and(x, y vector) vector      { return u.apply(VANDPD, x, y) }
func (u unit) or(x, y vector) vector       { return u.apply(VORPD, x, y) }
func (u unit) xor(x, y vector) vector      { return u.apply(VXORPD, x, y) }
func (u unit) addBits(x, y vector) vector  { return u.apply(VPADDQ, x, y) }
func (u unit) atMost(x, hi vector) vector  { return u.apply(VMINPD, hi, x) } // x if either is NaN
func (u unit) atLeast(x, lo vector) vector { return u.apply(VMAXPD, lo, x) } // x if either is NaN

func (u unit) abs(x vector) vector    { return u.and(x, u.pattern(signBit-1)) }
func (u unit) neg(x vector) vector    { return u.xor(x, u.pattern(signBit)) }
func (u unit) square(x vector) vector { return u.mul(x, x) }

// complement returns 1 - x.
func (u unit) complement(x vector) vector { return u.sub(u.number(1), x) }

func (u unit) sqrt(x vector) vector {
	v := u.register()
	VSQRTPD(x, v)
	return v
}

// repeat returns the number at an address in every lane.
func (u unit) repeat(from operand.Mem) vector {
	v := u.register()
	VBROADCASTSD(from, v)
	return v
}

// fused returns x*y + z, rounded once.
func (u unit) fused(x, y, z vector) vector {
	v := u.register()
	VMOVUPD(z, v)
	VFMADD231PD(y, u.held(x), v)
	return v
}

// The predicates of VCMPPD. All are false on NaN.
const (
	equal       = 0x00
	less        = 0x11
	lessOrEqual = 0x12
)

func (u unit) compare(x vector, predicate uint8, y vector) condition {
	var c condition = YMM()
	if u == avx512 {
		c = K()
	}
	VCMPPD(operand.U8(predicate), y, u.held(x), c)
	return c
}

func (u unit) between(x, lo, hi vector) condition {
	above, below := u.compare(lo, lessOrEqual, x), u.compare(x, lessOrEqual, hi)
	if u == avx512 {
		KANDB(above, below, below)
		return below
	}
	return u.and(above, below)
}

func (u unit) choose(c condition, ifTrue, ifFalse vector) vector {
	v := u.register()
	if u == avx512 {
		VMOVAPD(ifFalse, v)
		VMOVAPD(ifTrue, c, v)
	} else {
		VBLENDVPD(c, ifTrue, u.held(ifFalse), v)
	}
	return v
}

// load reads the first so many lanes, which is a power of two. The others are 0.
func (u unit) load(from operand.Mem, lanes int) vector {
	v := u.register()
	if lanes < u.lanes { // or avo would take the other lanes to be in use from the start
		VXORPD(v, v, v)
	}
	move(from, firstLanes(v, lanes), lanes)
	return v
}

func (u unit) store(v vector, to operand.Mem, lanes int) {
	move(firstLanes(u.held(v).(reg.VecVirtual), lanes), to, lanes)
}

func move(from, to operand.Op, lanes int) {
	if lanes == 1 {
		VMOVSD(from, to)
	} else {
		VMOVUPD(from, to)
	}
}

// firstLanes returns the narrowest part of a register that holds so many.
func firstLanes(v reg.VecVirtual, lanes int) reg.Register {
	return map[int]reg.Register{1: v.AsX(), 2: v.AsX(), 4: v.AsY(), 8: v.AsZ()}[lanes]
}

// keepLanes returns x with 0 in all but the first so many lanes.
func (u unit) keepLanes(x vector, lanes int) vector {
	words := make([]uint64, avx512.lanes)
	for i := range lanes {
		words[i] = math.MaxUint64
	}
	return u.and(x, table(fmt.Sprint("firstLanes", lanes), words...))
}

// partner moves into each lane the lane whose number is the same but has a bit set.
func (u unit) partner(x vector, bit int) vector {
	const upperHalfTwice = operand.U8(0b11_10_11_10)
	v := u.register()
	switch bit {
	case 1:
		VUNPCKHPD(x, x, v)
	case 2:
		VPERMPD(upperHalfTwice, x, v)
	case 4:
		VSHUFF64X2(upperHalfTwice, x, x, v)
	}
	return v
}

// scale returns x * 2^k for whole numbers k, rounded once.
func (u unit) scale(x, k vector) vector {
	if u == avx512 {
		return u.apply(VSCALEFPD, x, k)
	}
	// 2^k may be out of range, but its two halves are not. Adding the rounder
	// leaves a half's biased exponent in the low bits, ready to shift into place.
	biased := u.number(rounder + exponentBias)
	first := u.fused(k, u.number(0.5), biased)
	second := u.add(u.sub(k, u.sub(first, biased)), biased)
	x = u.mul(x, u.apply(VPSLLQ, first, operand.U8(fractionBits)))
	return u.mul(x, u.apply(VPSLLQ, second, operand.U8(fractionBits)))
}

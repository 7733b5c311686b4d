package defuzz

import (
	"math"
	"math/bits"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// A sampled function has known values at some nodes on -1..1, which stand for lo..hi.
type sampled struct {
	nodes, values []float64
	lo, hi        float64
	skipped       gaps // in which crossings are counted, but not sought
	count         int  // of the crossings
}

// gaps has a bit for the interval after each node.
type gaps uint64

// between returns the gaps from one node to another.
func between(from, to int) gaps { return 1<<to - 1<<from }

func (g gaps) hasAll(others gaps) bool { return g&others == others }

func (s *sampled) position(i int) float64 { return calculus.Interpolate(-1, s.lo, 1, s.hi, s.nodes[i]) }

// appendCrossings appends the positions strictly inside the interval where the function,
// which f evaluates, passes from one side of 0 to the other. Values within
// tolerance of 0 are on neither side.
func (s *sampled) appendCrossings(xs []float64, f func(float64) float64, tolerance float64) []float64 {
	y := s.values
	appendRoot := func(from, value float64, to int) {
		if x := calculus.Root(f, from, value, s.position(to), y[to], tolerance/2); s.lo < x && x < s.hi {
			xs, s.count = append(xs, x), s.count+1
		}
	}
	var above, below, rises uint64 // each has a bit for each node
	for i := len(y) - 1; i >= 0; i-- {
		above, below, rises = above<<1|bit(y[i] > tolerance), below<<1|bit(y[i] < -tolerance), rises<<1|bit(y[i] > y[max(i-1, 0)])
	}
	if above|below == 0 {
		return xs
	}
	for up, down := above, below; up != 0 && down != 0; {
		i := max(bits.TrailingZeros64(up), bits.TrailingZeros64(down)) // the first on the other side
		before := bits.Len64((up|down)&(1<<i-1)) - 1
		if s.skipped.hasAll(between(before, i)) {
			s.count++
		} else {
			appendRoot(s.position(before), y[before], i)
		}
		up, down = up>>i<<i, down>>i<<i
	}
	// f may also cross and be back by the next node. That takes a value near 0 where the samples
	// turn or end, and the parabola through it and its neighbours says where to look.
	last := len(y) - 2
	for turns := (rises^rises>>1)&(1<<last-2) | 1<<1 | 1<<last; turns != 0; turns &= turns - 1 {
		i := bits.TrailingZeros64(turns)
		sign := math.Copysign(1, y[i-1]+y[i+1])
		a, b, c := sign*y[i-1], sign*y[i], sign*y[i+1]
		if least := min(a, b, c); b > a && i > 1 || b > c && i < last || 2*least > max(a, c) || least < -tolerance || s.skipped.hasAll(between(i-1, i+1)) {
			continue
		}
		xa, xb, xc := s.position(i-1), s.position(i), s.position(i+1)
		before, after := (b-a)/(xb-xa), (c-b)/(xc-xb)
		vertex := calculus.Middle(xa, xb) - before/(after-before)*(xc-xa)/2
		if !(after > before && xa < vertex && vertex < xc) {
			continue
		}
		if value := f(vertex); sign*value < -tolerance {
			for _, side := range [...]int{i - 1, i + 1} {
				if sign*y[side] > tolerance {
					appendRoot(vertex, value, side)
				}
			}
		}
	}
	return xs
}

// bit returns 1 for true and 0 for false, without a branch.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

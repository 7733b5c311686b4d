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
	// turn or end.
	last := len(y) - 2
	for turns := (rises^rises>>1)&(1<<last-2) | 1<<1 | 1<<last; turns != 0; turns &= turns - 1 {
		i := bits.TrailingZeros64(turns)
		sign := math.Copysign(1, y[i-1]+y[i+1])
		a, b, c := sign*y[i-1], sign*y[i], sign*y[i+1]
		if least := min(a, b, c); b > a && i > 1 || b > c && i < last || 2*least > max(a, c) || least < -tolerance || s.skipped.hasAll(between(i-1, i+1)) {
			continue
		}
		if vertex, value := s.dipAround(i, sign, f); sign*value < -tolerance {
			for _, side := range [...]int{i - 1, i + 1} {
				if sign*y[side] > tolerance {
					appendRoot(vertex, value, side)
				}
			}
		}
	}
	return xs
}

// dipAround returns the place beside a node where sign times f is least, and f there. That is the
// vertex of a parabola through the samples or, if f is nearly 0 there, of one through nearer points.
func (s *sampled) dipAround(i int, sign float64, f func(float64) float64) (x, value float64) {
	lo, hi, y := s.position(i-1), s.position(i+1), s.values
	if x = lowestOf(point{lo, sign * y[i-1]}, point{s.position(i), sign * y[i]}, point{hi, sign * y[i+1]}); !(lo < x && x < hi) {
		return lo, y[i-1]
	}
	if value = f(x); sign*value < 0 || 3*sign*value > max(sign*y[i-1], sign*y[i+1]) {
		return x, value
	}
	step := min((hi-lo)/32, x-lo, hi-x)
	if near := lowestOf(point{x - step, sign * f(x-step)}, point{x, sign * value}, point{x + step, sign * f(x+step)}); lo < near && near < hi {
		return near, f(near)
	}
	return x, value
}

// lowestOf returns the vertex of the parabola through three points in order, or NaN if it opens downwards.
func lowestOf(a, b, c point) float64 {
	before, after := (b.degree-a.degree)/(b.x-a.x), (c.degree-b.degree)/(c.x-b.x)
	if !(after > before) {
		return math.NaN()
	}
	return calculus.Middle(a.x, b.x) - before/(after-before)*(c.x-a.x)/2
}

// bit returns 1 for true and 0 for false, without a branch.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// A sampled function has known values at some nodes on -1..1, which stand for lo..hi.
type sampled struct {
	nodes, values []float64
	lo, hi        float64
}

func (s *sampled) position(i int) float64 { return calculus.Interpolate(-1, s.lo, 1, s.hi, s.nodes[i]) }

// appendCrossings appends the positions strictly inside the interval where the function,
// which f evaluates, passes from one side of 0 to the other. Values within
// tolerance of 0 are on neither side.
func (s *sampled) appendCrossings(xs []float64, f func(float64) float64, tolerance float64) []float64 {
	y, last := s.values, -1
	appendRoot := func(from, value float64, to int) {
		if x := calculus.Root(f, from, value, s.position(to), y[to], tolerance/2); s.lo < x && x < s.hi {
			xs = append(xs, x)
		}
	}
	for i, value := range y {
		if math.Abs(value) <= tolerance {
			continue
		}
		if last >= 0 && (value < 0) != (y[last] < 0) {
			appendRoot(s.position(last), y[last], i)
		}
		last = i
	}
	// f may also cross and be back by the next node. That takes a value near 0, and
	// the parabola through it and its neighbours says where to look.
	for i := 1; i < len(y)-1 && last >= 0; i++ {
		if (y[i]-y[i-1] < 0) == (y[i+1]-y[i] < 0) && i > 1 && i < len(y)-2 { // as for most
			continue
		}
		sign := math.Copysign(1, y[i-1]+y[i+1])
		a, b, c := sign*y[i-1], sign*y[i], sign*y[i+1]
		if b > a && i > 1 || b > c && i < len(y)-2 || 2*min(a, b, c) > max(a, c) || min(a, b, c) < -tolerance {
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

package defuzz

import (
	"math"
	"slices"
	"sync"

	"github.com/fzl-lang/fzl/internal/kernel"
)

// A lobatto is a Gauss-Lobatto rule on -1..1. Its n nodes include both ends,
// integrate polynomials of degree 2n-3 exactly, and are nearly the best to interpolate at.
type lobatto struct {
	nodes []float64 // ascending
	// A node's barycentric weight is its weight times the Legendre polynomial of
	// degree n-1 there, so it also gives that polynomial's coefficient.
	barycentric []float64
	pairs       []nodePair
	slopes      [][]float64        // for each node, what its value adds to the slope at every node
	integrals   func() [][]float64 // for each node, the weights of the integral up to it

	// A graded rule has its nodes moved by a change of variable, with this derivative
	// at each. It does not interpolate or differentiate.
	jacobian []float64
	arms     []float64 // for each node, half its weight times its position
}

// A nodePair holds what integrate multiplies the sum or the difference of the values at ±u by.
type nodePair struct{ mean, skew, highest, next float64 }

const fewestNodes, mostNodes = 8, 32

// rules holds a rule for every multiple of four nodes, which fill whole vectors.
var rules = func() (all []*lobatto) {
	for n := fewestNodes; n <= mostNodes; n += 4 {
		all = append(all, newLobatto(n))
	}
	return all
}()

// ruleWith returns the first rule that has so many nodes, or else the longest.
func ruleWith(nodes int) *lobatto { return rules[min(max(nodes-fewestNodes+3, 0)/4, len(rules)-1)] }

// newLobatto finds the nodes by Newton's method, starting from Chebyshev's.
func newLobatto(count int) *lobatto {
	r, n, half := &lobatto{nodes: make([]float64, count), barycentric: make([]float64, count)}, float64(count), count/2
	for i := range half {
		u, legendre := math.Cos(math.Pi*float64(half-1-i)/(n-1)), 0.0
		for range 6 {
			before := 1.0
			legendre = u
			for k := 2.0; k < n; k++ {
				before, legendre = legendre, ((2*k-1)*u*legendre-(k-1)*before)/k
			}
			u -= (u*legendre - before) / (n * legendre)
		}
		signed := 2 / (n * (n - 1) * legendre)
		weight := signed / legendre
		r.nodes[half+i], r.nodes[half-1-i] = u, -u
		r.barycentric[half+i], r.barycentric[half-1-i] = signed, -signed
		r.pairs = append(r.pairs, nodePair{weight / 2, weight / 2 * u, signed * (n - 1) / 32, signed * u * (n - 1.5) / 16})
	}
	for range r.nodes {
		r.slopes = append(r.slopes, make([]float64, count))
	}
	for i, u := range r.nodes {
		for j, v := range r.nodes {
			if j != i {
				r.slopes[j][i] = r.barycentric[j] / r.barycentric[i] / (u - v)
				r.slopes[i][i] -= r.slopes[j][i]
			}
		}
	}
	r.integrals = sync.OnceValue(r.partialWeights)
	return r
}

// partialWeights expands each value's share in the interpolant as a Legendre series, and integrates
// that term by term. The integral of the last term is 0 at every node.
func (r *lobatto) partialWeights() (all [][]float64) {
	n := len(r.nodes)
	legendre := make([][]float64, n) // by node, then degree
	for i, u := range r.nodes {
		p := []float64{1, u}
		for k := 2.0; len(p) < n; k++ {
			p = append(p, ((2*k-1)*u*p[len(p)-1]-(k-1)*p[len(p)-2])/k)
		}
		legendre[i] = p
	}
	for i, u := range r.nodes {
		weights := make([]float64, n)
		for j := range weights {
			sum := u + 1
			for k := 1; k < n-1; k++ {
				sum += legendre[j][k] * (legendre[i][k+1] - legendre[i][k-1])
			}
			weights[j] = sum * r.barycentric[j] / legendre[j][n-1] / 2
		}
		all = append(all, weights)
	}
	return all
}

// cutAt returns two weights for each node: those that give the interpolant at u, and those that
// give its integral up to there. It uses storage unless u is a node.
func (r *lobatto) cutAt(u float64, storage []float64) (basis, weights []float64) {
	n := len(r.nodes)
	if i := slices.Index(r.nodes, u); i >= 0 {
		return unitAmongZeros[mostNodes-i:][:n], r.integrals()[i]
	}
	basis, weights = storage[:n], storage[n:2*n]
	sum := 0.0
	for i, node := range r.nodes {
		basis[i] = r.barycentric[i] / (u - node)
		sum += basis[i]
	}
	kernel.Affine(basis, basis, 1/sum, 0)
	kernel.Combine(weights, r.integrals(), basis)
	return basis, weights
}

// unitAmongZeros has every unit vector as a slice.
var unitAmongZeros = [2 * mostNodes]float64{mostNodes: 1}

// graded returns the rule in the logarithm of the distance from a point that lies
// beyond the end on one side, -1 or 1, by a share of the interval.
func (r lobatto) graded(side, share float64) *lobatto {
	even, half := r.nodes, math.Log1p(1/share)/2
	r.nodes, r.jacobian = make([]float64, len(even)), make([]float64, len(even))
	for i, u := range even {
		distance := share * math.Expm1(half*(1-side*u))
		r.nodes[i], r.jacobian[i] = side*(1-2*distance), 2*half*(distance+share)
	}
	r.nodes[0], r.nodes[len(even)-1], r.arms = -1, 1, make([]float64, len(even))
	for i, p := range r.pairs {
		left, right := len(r.pairs)-1-i, len(r.pairs)+i
		r.arms[left], r.arms[right] = p.mean*r.nodes[left], p.mean*r.nodes[right]
	}
	return &r
}

// samples are a function's values at the nodes of a rule.
type samples []float64

func (y samples) first() float64  { return y[0] }
func (y samples) middle() float64 { return y[len(y)/2] }
func (y samples) last() float64   { return y[len(y)-1] }

// capAt lowers the samples that are above a degree to it.
func (y samples) capAt(most float64) {
	for i := range y {
		y[i] = minDegree(y[i], most)
	}
}

// top and bottom are the extremes of a monotone function.
func (y samples) top() float64    { return maxDegree(y.first(), y.last()) }
func (y samples) bottom() float64 { return minDegree(y.first(), y.last()) }

// height ranks monotone functions. The middle alone would not, where all are near 0 there.
func (y samples) height() float64 { return y.first() + y.middle() + y.last() }

// extremes returns the least and the greatest value, none of which is negative.
func (y samples) extremes() (least, most float64) {
	low, high := uint64(math.MaxUint64), uint64(0)
	for _, value := range y {
		low, high = min(low, math.Float64bits(value)<<1), max(high, math.Float64bits(value)<<1)
	}
	return math.Float64frombits(low >> 1), math.Float64frombits(high >> 1)
}

// integrate returns the mean of the function, and of u times the function, on
// -1..1, and a sixteenth of its two highest Legendre coefficients.
func (r *lobatto) integrate(y samples) (mean, skew float64, t tail) {
	if r.jacobian == nil {
		return r.sums(y)
	}
	var room [mostNodes]float64
	weighted := room[:len(y)]
	kernel.Mul(weighted, y, r.jacobian)
	mean, _, t = r.sums(weighted)
	return mean, kernel.Dot(weighted, r.arms), t
}

// sums is integrate in the rule's own variable.
func (r *lobatto) sums(y samples) (mean, skew float64, t tail) {
	half := len(r.pairs)
	for i, right := range y[half:][:half] {
		p, left := &r.pairs[i], y[half-1-i]
		even, odd := right+left, right-left
		mean, skew, t.highest, t.next = mean+p.mean*even, skew+p.skew*odd, t.highest+p.highest*odd, t.next+p.next*even
	}
	return mean, skew, t
}

// roughness returns that of some samples, which is infinite under a graded rule since it does not interpolate.
func (r *lobatto) roughness(y samples) float64 {
	if r.jacobian != nil {
		return math.Inf(1)
	}
	_, _, t := r.sums(y)
	return t.roughness()
}

// A tail is the end of a Legendre series.
type tail struct{ highest, next float64 }

// roughness is about the error in the mean if the function bends or jumps among
// the nodes, and far above the error if it does not.
func (t tail) roughness() float64 { return math.Abs(t.highest) + math.Abs(t.next) }

// side is -1 or 1 if the roughness comes from that end, and else 0. The terms for a
// singularity beside an end shrink slowly, and alternate in sign if it is the left one.
func (t tail) side() int {
	switch ratio := t.next / t.highest; {
	case 1.5 < ratio && ratio < 5:
		return 1
	case -5 < ratio && ratio < -1.5:
		return -1
	}
	return 0
}

// interpolate evaluates the polynomial through the values, by the barycentric formula.
func (r *lobatto) interpolate(y samples, u float64) float64 {
	var sum, weight float64
	for i, node := range r.nodes {
		if u == node {
			return y[i]
		}
		w := r.barycentric[i] / (u - node)
		sum, weight = sum+w*y[i], weight+w
	}
	return sum / weight
}

// toPowers replaces the values by that polynomial's coefficients of 1, u, u² and so on.
func (r *lobatto) toPowers(c []float64) {
	for order := 1; order < len(c); order++ { // divided differences
		for i := len(c) - 1; i >= order; i-- {
			c[i] = (c[i] - c[i-1]) / (r.nodes[i] - r.nodes[i-order])
		}
	}
	for k := len(c) - 2; k >= 0; k-- { // from Newton's form to powers
		for i := k; i < len(c)-1; i++ {
			c[i] -= r.nodes[k] * c[i+1]
		}
	}
}

// differentiate sets slopes to those of that polynomial at the nodes.
func (r *lobatto) differentiate(slopes, y samples) {
	var room [mostNodes]float64
	changes := room[:len(y)] // which round far less than the values
	kernel.Affine(changes, y, 1, -y.middle())
	kernel.Combine(slopes, r.slopes, changes)
}

// minDegree and maxDegree compare numbers that are not negative by their bits,
// which takes no branch.
func minDegree(a, b float64) float64 {
	return math.Float64frombits(uint64(min(int64(math.Float64bits(a)), int64(math.Float64bits(b)))))
}

func maxDegree(a, b float64) float64 {
	return math.Float64frombits(uint64(max(int64(math.Float64bits(a)), int64(math.Float64bits(b)))))
}

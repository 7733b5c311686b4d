package defuzz

import (
	"math"
	"math/bits"
)

// A bernstein is a polynomial of degree 7 on 0..1, by its coefficients in Bernstein's basis. The
// polynomial lies between the least and the greatest of them, and changes sign no more often than they do.
type bernstein [8]float64

// lagrange[k][i] is what the value at the i-th of the fitNodes adds to the k-th coefficient.
var lagrange = func() (weights [8][8]float64) {
	for i, u := range fitNodes {
		b, n := bernstein{1}, 0
		for _, v := range fitNodes {
			if v == u {
				continue
			}
			n++ // as b is multiplied by the line that is 1 at u and 0 at v
			for k := n; k >= 0; k-- {
				share := float64(k) / float64(n)
				b[k] = ((1-share)*b[k]*(-1-v) + share*b[max(k-1, 0)]*(1-v)) / (u - v)
			}
		}
		for k := range b {
			weights[k][i] = b[k]
		}
	}
	return weights
}()

// interpolate sets b to the polynomial that has some values at the fitNodes.
func (b *bernstein) interpolate(y *[8]float64) {
	y0, y1, y2, y3, y4, y5, y6, y7 := y[0], y[1], y[2], y[3], y[4], y[5], y[6], y[7]
	b[0], b[7] = y0, y7
	for k := 1; k < 7; k++ {
		w := &lagrange[k]
		b[k] = w[0]*y0 + w[1]*y1 + (w[2]*y2 + w[3]*y3) + (w[4]*y4 + w[5]*y5 + (w[6]*y6 + w[7]*y7))
	}
}

func (b *bernstein) at(t float64) float64 {
	s := 1 - t
	s2, t2 := s*s, t*t
	return ((b[0]*s+7*b[1]*t)*s2+(21*b[2]*s+35*b[3]*t)*t2)*(s2*s2) + ((35*b[4]*s+21*b[5]*t)*s2+(7*b[6]*s+b[7]*t)*t2)*(t2*t2)
}

// split sets left to the part up to t, and leaves the rest in b, by de Casteljau's algorithm.
func (b *bernstein) split(t float64, left *bernstein) {
	s := 1 - t
	for n := 7; n >= 0; n-- {
		left[7-n] = b[0]
		for k := range n {
			b[k] = s*b[k] + t*b[k+1]
		}
	}
}

// integrate returns the mean of the polynomial, and of u times it, where u runs from -1 to 1.
func (b *bernstein) integrate() (mean, skew float64) {
	return (b[0] + b[1] + (b[2] + b[3]) + (b[4] + b[5] + (b[6] + b[7]))) * (1.0 / 8),
		(7*(b[7]-b[0]) + 5*(b[6]-b[1]) + (3*(b[5]-b[2]) + (b[4] - b[3]))) * (1.0 / 72)
}

// extremes returns bounds on the polynomial, and a size that its slope has throughout, which may be 0.
func (b *bernstein) extremes() (least, most, gentlest float64) {
	least, most, gentlest = b[0], b[0], math.Inf(1)
	sign := math.Copysign(7, b[7]-b[0])
	for k, c := range b[1:] {
		least, most, gentlest = min(least, c), max(most, c), min(gentlest, sign*(c-b[k]))
	}
	return least, most, max(gentlest, 0)
}

// signs returns bounds on the means of the polynomial's parts above and below 0, and on how often it changes sign.
func (b *bernstein) signs() (above, below float64, changes int) {
	var negative uint8
	var sum, size float64
	for _, c := range b {
		sum, size, negative = sum+c, size+math.Abs(c), negative<<1|uint8(math.Float64bits(c)>>63)
	}
	return (size + sum) * (1.0 / 16), (size - sum) * (1.0 / 16), bits.OnesCount8((negative ^ negative>>1) & 0x7f)
}

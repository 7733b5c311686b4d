package defuzz

import (
	"cmp"
	"math"
	"slices"

	"github.com/fzl-lang/fzl/internal/calculus"
)

// A layer is a part of one span of a term, under one set of other terms.
type layer struct {
	span   int
	lo, hi float64
	above  []int32 // ascending
}

// layersOf returns those of each term.
func (d *Defuzzifier) layersOf(cells []cell) [][]layer {
	layers := make([][]layer, len(d.terms()))
	for _, c := range cells {
		c.addLayers(layers)
	}
	return layers
}

// addLayers extends the layers of each term across the cell.
func (c *cell) addLayers(layers [][]layer) {
	knots, arcs := c.crossings(), slices.Clone(c.arcs)
	for i, hi := range knots[1:] {
		lo := knots[i]
		height := func(a *arc) float64 { return a.at(lo+0.25*(hi-lo)) + a.at(lo+0.75*(hi-lo)) }
		slices.SortFunc(arcs, func(a, b arc) int { return cmp.Or(cmp.Compare(height(&b), height(&a)), a.term-b.term) })
		var above []int32
		for _, a := range arcs {
			known := layers[a.term]
			if n := len(known) - 1; n >= 0 && known[n].hi == lo && known[n].span == a.span && slices.Equal(known[n].above, above) {
				known[n].hi = hi
			} else {
				layers[a.term] = append(known, layer{a.span, lo, hi, slices.Clone(above)})
			}
			place, _ := slices.BinarySearch(above, int32(a.term))
			above = slices.Insert(above, place, int32(a.term))
		}
	}
}

// crossings returns the ends of the cell and every place between them where
// two of its arcs cross, in ascending order.
func (c *cell) crossings() []float64 {
	knots := []float64{c.lo, c.hi}
	var search func(a, b *arc, lo, hi float64, depth int)
	search = func(a, b *arc, lo, hi float64, depth int) {
		if x, found := meeting(a, b, lo, hi, 1e-9*min(a.Bottom(), b.Bottom())+calculus.Roundoff*min(a.Top(), b.Top())); found {
			if knots = append(knots, x); depth < 3 {
				search(a, b, lo, x, depth+1)
				search(a, b, x, hi, depth+1)
			}
		}
	}
	for i := range c.arcs {
		for j := range i {
			a, b := &c.arcs[i], &c.arcs[j]
			left, right := a.Left-b.Left, a.Right-b.Right
			switch {
			case a.Bottom() >= b.Top() || b.Bottom() >= a.Top():
			case !a.Linear || !b.Linear:
				search(a, b, c.lo, c.hi, 0)
			case calculus.OppositeSigns(left, right):
				knots = append(knots, calculus.Interpolate(left, c.lo, right, c.hi, 0))
			}
		}
	}
	slices.Sort(knots)
	if slices.ContainsFunc(c.arcs, func(a arc) bool { return !a.Linear }) {
		// Evenly spaced curves cross in many pairs at one place, give or take the fit.
		knots = slices.CompactFunc(knots, func(x, y float64) bool { return math.Abs(x-y) < 1e-5*(c.hi-c.lo) })
		knots[len(knots)-1] = c.hi
	}
	return slices.Compact(knots)
}

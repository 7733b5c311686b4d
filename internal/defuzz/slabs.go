package defuzz

import (
	"math"
	"slices"
	"sync"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/internal/kernel"
)

// A slab is a part of the range that holds the bisector. Tables of areas find it, and then
// only that part is traced by the general method.
type slab struct {
	lo, hi      float64
	area, total float64 // of the aggregate in it, and in the whole range
	rest        float64 // the part of its area that lies left of the bisector
}

// bisectorIn finishes a bisector from its slab. It starts again by the general method if that is empty.
func (d *Defuzzifier) bisectorIn(in slab, strengths []float64, s *Scratch) float64 {
	a := &s.aggregate
	if in.total >= d.leastArea(curveFloor) && a.load(d, strengths, 1) {
		a.whole.lo, a.whole.hi = in.lo, in.hi
		if a.trace(math.Abs(in.area) * d.unit); a.total.Area > 0 {
			// The tables are not precise enough for a bisector that lies where the aggregate is low.
			if x, degree := a.quantile(calculus.Clamp(in.rest*d.unit/a.total.Area, 0, 1)); degree > 0.4*in.total*d.unit {
				return x
			}
		}
	}
	return d.byIntegration(strengths, s)
}

// slabAmong returns the one of some parts that holds the bisector, given their ends and their areas on the axis.
func (x *axis) slabAmong(ends func(i int) (lo, hi float64), areas []float64) slab {
	total := 0.0
	for _, area := range areas {
		total += area
	}
	i, rest := 0, total/2
	for ; i < len(areas)-1 && areas[i] < rest; i++ {
		rest -= areas[i]
	}
	lo, hi := ends(i)
	return slab{lo, hi, areas[i] * x.width, total * x.width, rest * x.width}
}

func (e *curveEnvelope) bisector(strengths []float64, s *Scratch) float64 {
	return e.bisectorIn(e.slabOf(leaders{firsts: strengths}, s), strengths, s)
}

func (e *curveEnvelope) slabOf(w leaders, s *Scratch) slab {
	if !(e.integrate(w, &s.integrator).Area >= e.least) {
		return slab{}
	}
	return e.slabAmong(func(i int) (lo, hi float64) { return e.cells[i].ends() }, s.integrator.areas)
}

func (t *nodeTable) bisector(strengths []float64, s *Scratch) float64 {
	first, degrees := t.sample(strengths, s)
	if degrees == nil {
		return t.byIntegration(strengths, s)
	}
	areas, firstCell := s.implied[:0], slices.Index(t.starts, first)
	for i := firstCell; t.starts[i] < first+len(degrees); i++ {
		areas = append(areas, kernel.Dot(t.areas[t.starts[i]:t.starts[i+1]], degrees[t.starts[i]-first:]))
	}
	return t.bisectorIn(t.slabAmong(func(i int) (lo, hi float64) { return t.cells[firstCell+i].ends() }, areas), strengths, s)
}

// A levelTree finds a slab by binary search. Each node's tables give the area in the
// left half of what remains of the range.
type levelTree struct {
	whole *levels
	left  [1 << treeDepth]func() *levels // the root is 1
}

const treeDepth = 3

func newLevelTree(whole *levels) *levelTree {
	t := &levelTree{whole: whole}
	var add func(node int, lo, hi float64)
	add = func(node int, lo, hi float64) {
		if node >= len(t.left) {
			return
		}
		half := whole.output
		half.Low, half.High = lo, calculus.Middle(lo, hi)
		t.left[node] = sync.OnceValue(func() *levels { return New(half).levels() })
		add(2*node, lo, half.High)
		add(2*node+1, half.High, hi)
	}
	add(1, whole.output.Low, whole.output.High)
	return t
}

func (t *levelTree) bisector(strengths []float64, s *Scratch) float64 {
	return t.whole.bisectorIn(t.search(func(part *levels) float64 { return part.total(strengths).Area }), strengths, s)
}

// search takes the function that gives the area in the range of some tables.
func (t *levelTree) search(areaIn func(*levels) float64) slab {
	total := areaIn(t.whole)
	in := slab{t.whole.output.Low, t.whole.output.High, total, total, total / 2}
	for node := 1; node < len(t.left) && total > 0; {
		middle := calculus.Middle(in.lo, in.hi)
		if left := areaIn(t.left[node]()); in.rest <= left {
			node, in.hi, in.area = 2*node, middle, left
		} else {
			node, in.lo, in.area, in.rest = 2*node+1, middle, in.area-left, in.rest-left
		}
	}
	return in
}

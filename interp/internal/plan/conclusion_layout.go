package plan

import (
	"cmp"
	"slices"

	"github.com/fzl-lang/fzl/internal/defuzz"
	"github.com/fzl-lang/fzl/interp/internal/model"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// layout is the sets that rules conclude, and how their strengths reach them.
type layout struct {
	merger
	output fuzzy.Output
	sets   []*value.Set // of each conclusion; an empty stand-in for one that moves
	movers []mover
}

// A mover is a concluded set that depends on the inputs.
type mover struct {
	set      *model.Expr
	operands []*model.Expr
	shape    int // its place among the output's
}

// layoutOf takes every stride-th pair of a strength and a set. It fails if a set
// is neither constant nor a [model.MovingSet].
func (c *compiler) layoutOf(consequents *model.Consequents, pairs []*model.Expr, stride int) (l layout, ok bool) {
	standIns := make(map[*model.Expr]*value.Set)
	var firsts []int // for each mover, the first conclusion of it
	l.sets = make([]*value.Set, 0, len(pairs)/stride+1)
	for i, e := range model.Strided(pairs, 1, stride) {
		if e.Set() == nil && standIns[e] == nil {
			moving := model.NewMovingSet(e)
			if moving == nil {
				return layout{}, false
			}
			standIns[e], firsts, l.movers = new(value.Set), append(firsts, i), append(l.movers, mover{set: e, operands: moving.Operands})
		}
		l.sets = append(l.sets, cmp.Or(e.Set(), standIns[e]))
	}
	if len(l.sets) == 0 {
		return l, false
	}
	output, slotOf := consequents.Layout(l.sets)
	l.output, l.merger = output, c.newMerger(model.Strided(pairs, 0, stride), slotOf, len(output.Slots))
	for i, first := range firsts {
		l.movers[i].shape = output.Slots[slotOf[first]].Shape
	}
	return l, true
}

func (l layout) moves() bool { return len(l.movers) > 0 }

func (l layout) operands() []*model.Expr {
	all := slices.Clip(l.merger.operands())
	for _, m := range l.movers {
		all = append(all, m.operands...)
	}
	return all
}

// placedLayout is a layout whose strengths and operands have their slots.
type placedLayout struct {
	output    fuzzy.Output
	movers    []mover
	strengths span
	operands  [][]slot // for each mover
}

func (c *compiler) placeLayout(l layout) placedLayout {
	p := placedLayout{output: l.output, movers: l.movers, strengths: c.merge(l.merger)}
	for _, m := range l.movers {
		p.operands = append(p.operands, c.slots(m.operands))
	}
	return p
}

func (p *placedLayout) reads() []slot {
	return append(p.strengths.slots(), slices.Concat(p.operands...)...)
}

// bindMoving returns a defuzzifier of the frame's own, and the function that moves its
// shapes. That reports whether every set that a rule concludes is defined.
func (p *placedLayout) bindMoving(f *frame) (d *defuzz.Defuzzifier, move func() bool) {
	output, strengths := p.output, p.strengths.in(f)
	output.Shapes = slices.Clone(output.Shapes)
	sets := make([]*model.MovingSet, len(p.movers))
	for i, m := range p.movers {
		sets[i] = model.NewMovingSet(m.set)
		output.Shapes[m.shape] = sets[i].Shape
	}
	d = defuzz.NewMoving(output)
	slotsOf := make([][]int, len(output.Shapes))
	for i, slot := range output.Slots {
		slotsOf[slot.Shape] = append(slotsOf[slot.Shape], i)
	}
	for i, shape := range p.output.Shapes {
		if shape != nil { // a constant one
			d.Moved(i)
		}
	}
	return d, func() bool {
		defined := true
		for i, set := range sets {
			shape := p.movers[i].shape
			fires := slices.ContainsFunc(slotsOf[shape], func(slot int) bool { return strengths[slot] > 0 })
			if !f.gather(set.Values, p.operands[i]) {
				defined = defined && !fires
				continue
			}
			err := set.Move()
			if err == nil && fires {
				err = set.Survey(f.machine.env)
			}
			if err != nil {
				f.machine.fail(err)
				return false
			}
			if fires {
				d.Moved(shape)
			}
		}
		return defined
	}
}

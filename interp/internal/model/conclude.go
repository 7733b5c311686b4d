package model

import (
	"math"
	"sync"

	"github.com/fzl-lang/fzl/internal/defuzz"
	"github.com/fzl-lang/fzl/internal/stdlib"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
	"github.com/fzl-lang/fzl/stdlib/value"
)

// NoRuleFires is the reason for an output whose rules all have strength 0.
const NoRuleFires = "no rule fires"

// Consequents says how the sets that rules conclude are put together.
type Consequents struct {
	Output       *Variable
	Implications []fuzzy.TNorm // one for each conclusion

	derived sync.Map
}

// Tables is [Derived] for what depends only on the sets that rules conclude. All
// the plans of a model share it, and so do bindings that leave those sets alone.
func Tables[T any](c *Consequents, key any, build func() T) T { return derive(&c.derived, key, build) }

// ConsequentsOf returns the consequents of an output that rules conclude.
func ConsequentsOf(output *Variable) *Consequents {
	c := &Consequents{Output: output}
	for _, said := range output.Inference.Conclusions {
		c.Implications = append(c.Implications, said.Rule.Block.Implication)
	}
	return c
}

// Layout returns the aggregation of sets, one for each conclusion, and the slot
// that takes each one's strength. Under max, conclusions that agree share a slot,
// which takes the greatest.
func (c *Consequents) Layout(sets []*value.Set) (output fuzzy.Output, slotOf []int) {
	u, inference := c.Output.Universe, c.Output.Inference
	output = fuzzy.Output{
		Low: u.Range.Low, High: u.Range.High,
		Aggregation: inference.Aggregation, Method: inference.Method, Samples: inference.Samples,
	}
	shapes := make(map[*value.Set]int)
	slots := make(map[fuzzy.Slot]int)
	slotOf = make([]int, len(sets))
	for i, set := range sets {
		shape, seen := shapes[set]
		if !seen {
			shape = len(output.Shapes)
			shapes[set], output.Shapes = shape, append(output.Shapes, set.AsShape())
		}
		slot := fuzzy.Slot{Shape: shape, Implication: c.Implications[i]}
		if slotOf[i], seen = slots[slot]; !seen || output.Aggregation != fuzzy.Max {
			slotOf[i] = len(output.Slots)
			slots[slot], output.Slots = slotOf[i], append(output.Slots, slot)
		}
	}
	return output, slotOf
}

// accumulate adds the i-th conclusion, of a finite set, to the aggregate in grades.
func (c *Consequents) accumulate(grades []float64, i int, strength float64, set *value.Set) {
	implication, aggregation := c.Implications[i], c.Output.Inference.Aggregation
	for k, grade := range set.Grades {
		if grade > 0 {
			grades[k] = aggregation.Apply(grades[k], implication.Apply(strength, grade))
		}
	}
}

// side is the strengths of some conclusions, and what each concludes.
type side struct {
	strengths []float64
	values    []value.Value
}

// conclude applies an operation whose arguments are pairs of a strength and a
// value. The value of a rule that does not fire may be undefined.
func conclude(env *stdlib.Env, e *Expr, args []value.Value) (value.Value, error) {
	sides := make([]side, 1)
	if e.Op == OpReduce {
		sides = make([]side, 2)
	}
	var needed []value.Value
	fires := false
	for i := 0; i < len(args); i += 2 {
		s := &sides[i/2%len(sides)]
		strength := value.Float(args[i])
		s.strengths, s.values = append(s.strengths, strength), append(s.values, args[i+1])
		needed = append(needed, args[i])
		if strength > 0 {
			needed = append(needed, args[i+1])
			fires = true
		}
	}
	if undefined, found := firstUndefined(needed, e.Op == OpEvidence); found {
		return undefined, nil
	}
	if !fires {
		return value.Undefined{Reason: NoRuleFires}, nil
	}
	switch e.Op {
	case OpEvidence:
		return e.Fusion.fuse(env, sides[0])
	case OpWeighted:
		low, high := e.Hull()
		return value.NumberOf(min(max(stdlib.Finite(sides[0].weighted(e.IsSum)), low), high)), nil
	case OpReduce:
		return reduce(e.Consequents, sides[0], sides[1]), nil
	}
	c := e.Consequents
	if e.Op == OpAggregate {
		return c.aggregate(sides[0]), nil
	}
	if x := defuzz.Once(c.gather(sides[0])); !math.IsNaN(x) {
		return value.Number(x), nil
	}
	return emptyAggregate, nil
}

var emptyAggregate = value.Undefined{Reason: "the rules that fire conclude nothing inside its range"}

func (s side) weighted(sum bool) float64 {
	if !sum {
		fuzzy.LiftFaint(s.strengths)
	}
	total, weight := 0.0, 0.0
	for i, strength := range s.strengths {
		if strength > 0 {
			total += strength * value.Float(s.values[i])
			weight += strength
		}
	}
	if sum {
		return total
	}
	return total / weight
}

// sets returns what s concludes, with an empty set for one that is undefined.
func (c *Consequents) sets(s side) []*value.Set {
	sets := make([]*value.Set, len(s.values))
	for i, v := range s.values {
		if sets[i], _ = v.(*value.Set); sets[i] == nil {
			sets[i] = &value.Set{Shape: fuzzy.Constant(0)}
		}
	}
	return sets
}

func (c *Consequents) gather(s side) (fuzzy.Output, []float64) {
	output, slotOf := c.Layout(c.sets(s))
	strengths := make([]float64, len(output.Slots))
	for i, slot := range slotOf {
		strengths[slot] = max(strengths[slot], s.strengths[i])
	}
	return output, strengths
}

func (c *Consequents) aggregate(s side) value.Value {
	u := c.Output.Universe
	if !u.IsFinite() {
		output, strengths := c.gather(s)
		return &value.Set{Universe: u, Shape: output.Set(strengths)}
	}
	grades := make([]float64, u.Len())
	for i, set := range c.sets(s) {
		c.accumulate(grades, i, s.strengths[i], set)
	}
	return &value.Set{Universe: u, Grades: grades}
}

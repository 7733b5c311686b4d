package numeric

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

func (c *congruence) membershipForm(shape fuzzy.Shape, n *Node) *Form {
	x, low, high := c.first(n.Args[0]), math.Inf(-1), math.Inf(1)
	if input, is := x.Op.(Input); is && input.Variable.Universe.IsBounded() {
		low, high = input.Variable.Universe.Range.Low, input.Variable.Universe.Range.High
	}
	formula := c.formulas[n]
	if formula == nil {
		return &Form{Head: "is", Operands: []Operand{{c.shapes.nameOf(shape, low, high), []*Node{x}}}}
	}
	return &Form{Head: "is", Operands: []Operand{c.concluded(x, shape, formula, low, high)}}
}

// concluded returns the operand of a node and a set on low..high, given as its shape, if that is constant, and as its degree at Position.
func (c *congruence) concluded(n *Node, shape fuzzy.Shape, degree *Node, low, high float64) Operand {
	if _, isPlain := degree.Op.(Membership); shape != nil && (isPlain || corners(shape, low, high) != "") {
		return c.operand(c.shapes.nameOf(shape, low, high), n)
	}
	return c.operand("", n, degree)
}

// asAverage returns the arguments of the [Weighted] that a centroid of singletons comes to, or nil for any other output.
func (c *congruence) asAverage(o fuzzy.Output, strengths []*Node) (pairs []*Node) {
	if o.Method != fuzzy.Centroid || o.Samples != nil || slices.Contains(o.Shapes, nil) {
		return nil
	}
	taken := make(map[float64]bool)
	for i, slot := range o.Slots {
		pieces := slices.DeleteFunc(o.Shapes[slot.Shape].Pieces(o.Low, o.High), func(p fuzzy.Piece) bool { return p.IsEmpty() })
		if len(pieces) != 1 || !pieces[0].IsPoint() || pieces[0].Left != 1 || taken[pieces[0].Lo] && o.Aggregation != fuzzy.Sum {
			return nil
		}
		taken[pieces[0].Lo], pairs = true, append(pairs, strengths[i], c.constant(pieces[0].Lo))
	}
	return pairs
}

func headOf(o fuzzy.Output) string {
	return fmt.Sprint("defuzzify ", o.Low, o.High, o.Aggregation, o.Method, o.Samples == nil, o.Samples)
}

// slots returns an operand for each slot of an output, given the arguments of its [Defuzzifier].
func (c *congruence) slots(o fuzzy.Output, args []*Node) (operands []Operand) {
	for i, slot := range o.Slots {
		operand := c.concluded(args[i], o.Shapes[slot.Shape], args[len(o.Slots)+slot.Shape], o.Low, o.High)
		operand.Tag += " by " + slot.Implication.String()
		operands = append(operands, operand)
	}
	return operands
}

// shapeNames lists the distinct curved shapes that have been named, by their type and one degree.
type shapeNames map[string][]fuzzy.Shape

// nameOf returns a name that two shapes share only if they are the same on low..high.
func (names shapeNames) nameOf(shape fuzzy.Shape, low, high float64) string {
	if name := corners(shape, low, high); name != "" {
		return name
	}
	key := fmt.Sprintf("%T %v", shape, shape.At(0.3))
	i := slices.IndexFunc(names[key], func(other fuzzy.Shape) bool { return reflect.DeepEqual(shape, other) })
	if i < 0 {
		i, names[key] = len(names[key]), append(names[key], shape)
	}
	return fmt.Sprint(key, " ", i)
}

// corners spells a shape that is straight on low..high, and returns "" for any other.
func corners(shape fuzzy.Shape, low, high float64) (text string) {
	const farthest = 1e150
	var last fuzzy.Piece
	for i, p := range shape.Pieces(max(low, -farthest), min(high, farthest)) {
		if !p.Linear {
			return ""
		} else if i == 0 || !p.IsFlat() || !last.IsFlat() || p.Left != last.Left {
			text += fmt.Sprint(" ", digitsOf(p.Lo), " ", p.IsPoint(), " ", digitsOf(p.Left), " ", digitsOf(p.Right))
		}
		last = p
	}
	return text
}

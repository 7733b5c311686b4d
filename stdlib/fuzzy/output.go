package fuzzy

import "slices"

// An Output describes how the conclusions about one variable become a number.
type Output struct {
	Low, High   float64 // the range, at which the sets are cut
	Shapes      []Shape
	Slots       []Slot
	Aggregation SNorm
	Method      Method

	// Samples, unless nil, are the only positions at which the aggregate is
	// evaluated. They reproduce tools that sample.
	Samples []float64
}

// A Slot is a conclusion that awaits a strength.
type Slot struct {
	Shape       int // an index into Output.Shapes
	Implication TNorm
}

const (
	// Faint is the total below which strengths lose digits when they are multiplied.
	Faint = 0x1p-1000
	// Lift is a factor that lets faint strengths keep their digits in a weighted average.
	Lift = 0x1p128
)

// LiftFaint multiplies strengths by [Lift] if their total is below [Faint], and returns that total.
func LiftFaint(strengths []float64) (total float64) {
	for _, strength := range strengths {
		total += strength
	}
	for i := 0; total < Faint && i < len(strengths); i++ {
		strengths[i] *= Lift
	}
	return total
}

// An Aggregate is the set that the slots of an output conclude together.
type Aggregate struct {
	Output
	Strengths []float64 // one for each slot
}

// Set returns the [Aggregate] of the slots, given a strength for each.
func (o Output) Set(strengths []float64) Shape { return &Aggregate{o, slices.Clone(strengths)} }

// At implements [Shape].
func (a *Aggregate) At(x float64) float64 {
	degree := constant(0).At(x)
	for i, slot := range a.Slots {
		if a.Strengths[i] != 0 {
			term := slot.Implication.Operand(a.Shapes[slot.Shape])
			degree = a.Aggregation.Apply(degree, slot.Implication.Apply(a.Strengths[i], term.At(x)))
		}
	}
	return degree
}

// Pieces implements [Shape].
func (a *Aggregate) Pieces(lo, hi float64) []Piece {
	var implied []Shape
	for i, slot := range a.Slots {
		if a.Strengths[i] != 0 {
			implied = append(implied, Intersect(slot.Implication, Constant(a.Strengths[i]), a.Shapes[slot.Shape]))
		}
	}
	return unionOf(a.Aggregation, implied).Pieces(lo, hi)
}

// unionOf joins the shapes in a balanced tree, so that finding its pieces takes
// few passes.
func unionOf(n SNorm, shapes []Shape) Shape {
	switch len(shapes) {
	case 0:
		return Constant(0)
	case 1:
		return shapes[0]
	}
	half := len(shapes) / 2
	return Union(n, unionOf(n, shapes[:half]), unionOf(n, shapes[half:]))
}

package defuzz

import (
	"slices"

	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// chooseSolver returns the quickest way that serves the output.
func (d *Defuzzifier) chooseSolver() Solver {
	o, terms := &d.output, d.terms()
	switch {
	case o.Samples != nil:
		return d.byPoints
	case o.Method.SeeksMaxima() && o.Aggregation == fuzzy.Max:
		return d.byHighestTerms
	case o.Aggregation == fuzzy.NilpotentMax && !d.moving:
		return d.nilpotentSolver()
	case !d.hasTables():
	case o.Aggregation == fuzzy.BoundedSum && !o.Method.SeeksMaxima():
		return d.boundedSolver()
	case !slices.ContainsFunc(terms, func(t term) bool { return t.bulk > 0 }):
		return d.byPoints
	case !o.Method.SeeksMaxima():
		return d.areaSolver()
	}
	return d.byIntegration
}

// An areaTable serves both of the methods that need areas.
type areaTable interface {
	centroid(strengths []float64, s *Scratch) float64
	bisector(strengths []float64, s *Scratch) float64
}

// areaSolver chooses among the tables for a centroid or a bisector that can have them.
func (d *Defuzzifier) areaSolver() Solver {
	isCentroid := d.output.Method == fuzzy.Centroid
	switch l := d.levels(); {
	case l != nil && isCentroid:
		return l.centroid
	case l != nil:
		return newLevelTree(l).bisector
	case isCentroid && d.isLineEnvelope():
		return d.lineEnvelope().centroid
	case isCentroid && d.hasNilpotentLevels():
		return newNilpotentLevels(d, fuzzy.Max).centroid
	}
	switch t := d.chooseAreaTable(); {
	case t == nil:
		return d.byIntegration
	case isCentroid:
		return t.centroid
	default:
		return t.bisector
	}
}

func (d *Defuzzifier) chooseAreaTable() areaTable {
	if e := d.curveEnvelope(); e != nil {
		return e
	} else if e := newHyperbolaEnvelope(d); e != nil {
		return e
	} else if t := newNodeTable(d); t != nil {
		return t
	} else if t := newSweepTable(d); t != nil {
		return t
	}
	return nil
}

// hasTables reports whether the terms stay as they are, and are defined throughout.
func (d *Defuzzifier) hasTables() bool {
	return !d.moving && !slices.ContainsFunc(d.terms(), func(t term) bool { return t.undefined })
}

// isTabularMax reports whether the aggregation is Max, each slot has a term of its
// own, and few enough of those overlap for a table.
func (d *Defuzzifier) isTabularMax() bool {
	return d.output.Aggregation == fuzzy.Max && len(d.terms()) == len(d.termOf) && greatestOverlap(d.terms()) <= mostCurves
}

// isLineEnvelope reports whether the aggregate is an upper envelope of scaled straight terms that a table serves.
func (d *Defuzzifier) isLineEnvelope() bool {
	return d.isTabularMax() && d.impliesOnly(fuzzy.Product) && d.isStraight()
}

// boundedSolver serves BoundedSum, which is Sum unless the strengths add up to more than 1.
func (d *Defuzzifier) boundedSolver() Solver {
	o := d.output
	o.Aggregation = fuzzy.Sum
	underSum, saturating := New(o), d.areaSolver()
	return func(strengths []float64, s *Scratch) float64 {
		total := 0.0
		for _, w := range strengths {
			total += w
		}
		if total <= 1 {
			return underSum.Value(strengths, s.second())
		}
		return saturating(strengths, s)
	}
}

// impliesOnly reports whether every slot has one of the given implications.
func (d *Defuzzifier) impliesOnly(implications ...fuzzy.TNorm) bool {
	return !slices.ContainsFunc(d.output.Slots, func(s fuzzy.Slot) bool { return !slices.Contains(implications, s.Implication) })
}

func (d *Defuzzifier) isStraight() bool {
	return !slices.ContainsFunc(d.terms(), func(t term) bool { return !t.straight })
}

// Package defuzz turns the strengths of an output's rules into its value, without
// sampling and without allocating.
//
// There are two ways. The general method serves every shape, norm and method, at
// every strength, and terms that move from one evaluation to the next. It finds
// the breakpoints of the aggregate and integrates adaptively between them.
// aggregate.go explains it, and bisector.go, maxima.go and type2.go read its result.
//
// The operators that most models use have closed forms over tables, which are
// built once:
//
//   - a centroid under Min implication and Max, or Min or Product and Sum (levels.go)
//   - a centroid under Max and Product, Einstein or Hamacher implication, or Łukasiewicz
//     implication on curves (envelope_lines.go, envelope_hyperbolas.go, envelope_curves.go)
//   - a centroid of curves under Nilpotent implication and Max (levels_nilpotent.go)
//   - a centroid of straight terms under a smooth implication and a smooth sum, or of
//     curves under the Hamacher pair (nodes.go)
//   - a centroid of straight terms under an implication that clips them and any sum, or under Product
//     and a sum that is cut off (sweep.go)
//   - most of the way to a bisector, from most of those tables (slabs.go)
//   - maxima under Max (highest.go)
//   - samples, and terms without width (points.go)
//
// BoundedSum and NilpotentMax use those of Sum and Max while their rules are too weak to
// saturate. NilpotentMax does so beyond that on curves and under Min, where a table finds the
// saturated intervals (nilpotent.go). batch.go reads the tables of straight terms for many rows at a time.
// A closed form hands an aggregate that is too low for its tables to the general method.
// enclose.go bounds a value over intervals of strengths.
package defuzz

package defuzz

import (
	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// A line is a straight graph over some interval, by its degrees at the ends.
type line struct{ left, right float64 }

// at takes a share of the interval.
func (l line) at(t float64) float64 { return (1-t)*l.left + t*l.right }

// highest returns the line that is on top at the left end.
func highest(lines []line) line {
	top := lines[0]
	for _, l := range lines[1:] {
		if l.left > top.left || l.left == top.left && l.right > top.right {
			top = l
		}
	}
	return top
}

// overtaker returns the first of the lines to rise above top, and at what share
// of the interval, no less than from. If none does, it returns top and 1.
func overtaker(lines []line, top line, from float64) (next line, t float64) {
	next, t = top, 1
	for _, l := range lines {
		if l.right <= top.right {
			continue
		}
		behind := maxDegree(top.left-l.left, 0)
		if at := behind / (behind + (l.right - top.right)); at < t || at == t && l.right > next.right {
			next, t = l, at
		}
	}
	return next, maxDegree(t, from)
}

// The operators that keep straight terms straight between breakpoints.
var (
	linearImplications = []fuzzy.TNorm{fuzzy.Min, fuzzy.Product, fuzzy.Lukasiewicz, fuzzy.Nilpotent, fuzzy.Drastic}
	linearAggregations = []fuzzy.SNorm{fuzzy.Max, fuzzy.Sum, fuzzy.BoundedSum, fuzzy.DrasticSum, fuzzy.NilpotentMax}
)

// addPolyline is integrate for straight terms under those operators. Every
// conclusion is then a line between two edges, and needs no samples.
func (a *aggregate) addPolyline(s *stretch, edges []float64) {
	for i, hi := range edges[1:] {
		lo, sum, count := edges[i], line{s.base, s.base}, 0
		a.lines = append(a.lines[:0], sum)
		for k := range s.groups {
			if g := &s.groups[k]; hi <= g.lo || g.hi <= lo {
				continue
			} else if l, n := g.line(lo, hi); n > 0 {
				a.lines, sum, count = append(a.lines, l), line{sum.left + l.left, sum.right + l.right}, count+n
			}
		}
		switch {
		case a.maxima && a.aggregation != fuzzy.DrasticSum && !a.mayBeHighest(maxDegree(sum.left, sum.right)):
		case a.aggregation == fuzzy.Max && count > 0 && (count > 1 || s.base > 0):
			a.addEnvelope(lo, hi)
		case a.aggregation == fuzzy.NilpotentMax && count > 0 && (count > 1 || s.base > 0):
			a.addNilpotentEnvelope(lo, hi)
		case a.aggregation == fuzzy.DrasticSum && count > 0 && (count > 1 || s.base > 0):
			a.addLine(lo, 1, hi, 1)
		case a.aggregation == fuzzy.BoundedSum:
			if calculus.OppositeSigns(sum.left-1, sum.right-1) {
				x := calculus.Interpolate(sum.left, lo, sum.right, hi, 1)
				a.addLine(lo, min(sum.left, 1), x, 1)
				lo, sum.left = x, 1
			}
			a.addLine(lo, min(sum.left, 1), hi, min(sum.right, 1))
		default:
			a.addLine(lo, sum.left, hi, sum.right)
		}
	}
}

// degreesOn returns a straight term between two neighbouring breakpoints, and whether it is on a
// slope. It drops the spans before them, so they must come in order.
func (g *group) degreesOn(lo, hi float64) (degrees line, sloped bool) {
	for len(g.spans) > 0 && g.spans[0].Hi < hi {
		g.spans = g.spans[1:]
	}
	if hi <= g.lo || g.hi <= lo || len(g.spans) == 0 || lo < g.spans[0].Lo {
		return line{}, false
	}
	s := &g.spans[0]
	if s.IsFlat() {
		return line{s.Left, s.Right}, false
	}
	return line{calculus.Interpolate(s.Lo, s.Left, s.Hi, s.Right, lo), calculus.Interpolate(s.Lo, s.Left, s.Hi, s.Right, hi)}, true
}

// line returns the sum of the group's conclusions between two neighbouring
// breakpoints, and how many of them are above 0.
func (g *group) line(lo, hi float64) (sum line, count int) {
	degrees, sloped := g.degreesOn(lo, hi)
	left, right := degrees.left, degrees.right
	// The middle says which formula holds. The ends cannot, since a weak rule's
	// breakpoint rounds to the foot or the peak.
	middle := (left + right) / 2
	if middle == 0 {
		return sum, 0
	} else if sloped {
		middle = minDegree(middle, belowOne)
	}
	sum, count = line{float64(g.copies) * left, float64(g.copies) * right}, g.copies
	concluding := g.strengths
	if g.shrinks {
		concluding = concluding[g.firstUncut(middle):]
	}
	for _, w := range concluding {
		l := line{minDegree(left, w.value), minDegree(right, w.value)}
		switch {
		case g.implication == fuzzy.Product:
			l = line{w.value * left, w.value * right}
		case g.implication == fuzzy.Lukasiewicz:
			l = line{maxDegree(l.left-(1-maxDegree(left, w.value)), 0), maxDegree(l.right-(1-maxDegree(right, w.value)), 0)}
		case middle > w.value:
			l = line{w.value, w.value}
		}
		sum, count = line{sum.left + float64(w.count)*l.left, sum.right + float64(w.count)*l.right}, count+w.count
	}
	return line{g.gain * sum.left, g.gain * sum.right}, count
}

// addEnvelope adds the upper envelope of a.lines.
func (a *aggregate) addEnvelope(lo, hi float64) {
	x := lo
	for top, from := highest(a.lines), 0.0; from < 1; {
		next, to := overtaker(a.lines, top, from)
		end := max(x, hi-(1-to)*(hi-lo))
		a.addLine(x, top.at(from), end, top.at(to))
		top, from, x = next, to, end
	}
}

// addNilpotentEnvelope adds 1 where two of a.lines add up to that, which is at one
// end or both, and their upper envelope elsewhere.
func (a *aggregate) addNilpotentEnvelope(lo, hi float64) {
	const one = 1 - calculus.Roundoff
	from, to := 0.0, 1.0
	for i, first := range a.lines {
		for _, second := range a.lines[:i] {
			switch left, right := first.left+second.left, first.right+second.right; {
			case left >= one && right >= one:
				from = 1
			case left > 1:
				from = max(from, (left-1)/(left-right))
			case right > 1:
				to = min(to, (1-left)/(right-left))
			}
		}
	}
	if from >= to {
		a.addLine(lo, 1, hi, 1)
		return
	}
	for i, l := range a.lines {
		a.lines[i] = line{l.at(from), l.at(to)}
	}
	start, end := calculus.Interpolate(0, lo, 1, hi, from), calculus.Interpolate(0, lo, 1, hi, to)
	a.addLine(lo, 1, start, 1)
	a.addEnvelope(start, end)
	a.addLine(end, 1, hi, 1)
}

package defuzz

import (
	"math"

	"github.com/fzl-lang/fzl/internal/calculus"
	"github.com/fzl-lang/fzl/stdlib/fuzzy"
)

// HamacherFamily gives the parameter γ that makes each smooth sum (a + b + (γ-2)ab) / (1 + (γ-1)ab).
var HamacherFamily = map[fuzzy.SNorm]float64{fuzzy.HamacherSum: 0, fuzzy.ProbabilisticSum: 1, fuzzy.EinsteinSum: 2}

// odds is a degree as a ratio of it to its complement. In this form a sum of Hamacher's
// family needs no division, and no subtraction that could cancel.
type odds struct{ pro, contra float64 }

// with joins one more degree.
func (o odds) with(degree, gamma float64) odds { return o.plus(odds{degree, 1 - degree}, gamma) }

func (o odds) plus(p odds, gamma float64) odds {
	if o.pro+o.contra < 0x1p-400 { // Hamacher's own sum shrinks both with each degree, and only their ratio counts
		o.pro *= 0x1p400
		o.contra *= 0x1p400
	}
	return odds{o.pro*(p.contra+gamma*p.pro) + p.pro*o.contra, o.contra * p.contra}
}

// withCopies joins a degree so many times. Hamacher's own sum adds odds, and the others go by doubling.
func (o odds) withCopies(degree float64, copies int, gamma float64) odds {
	if gamma == 0 {
		return o.plus(odds{float64(copies) * degree, 1 - degree}, 0)
	}
	p := odds{degree, 1 - degree}
	for ; copies > 1; copies, p = copies/2, p.plus(p, gamma) {
		if copies%2 == 1 {
			o = o.plus(p, gamma)
		}
	}
	return o.plus(p, gamma)
}

// degree is 1 where two degrees of 1 have made Hamacher's sum 0/0.
func (o odds) degree() float64 { return (o.pro + 0x1p-1000) / (o.pro + o.contra + 0x1p-1000) }

func (o odds) complement() float64 { return o.contra / (o.pro + o.contra) }

// A smoothSum is a sum of Hamacher's family, of a level and some lines.
//
// That is a ratio of polynomials. Its poles lie at least as far away as it takes the lines to change by 1 in
// all, and under Hamacher's own sum also just past where one would reach 1. That says how many nodes it needs.
type smoothSum struct {
	gamma float64
	level odds
	lines []repeatedLine
	count int     // of the lines, with their copies
	rise  float64 // of all of those together
}

type repeatedLine struct {
	left, slope float64
	copies      int
}

func (l *repeatedLine) extremes(from, to float64) (bottom, top float64) {
	left, right := l.left+l.slope*from, l.left+l.slope*to
	return minDegree(left, right), maxDegree(left, right)
}

func (s *smoothSum) clear() { s.level, s.lines, s.count, s.rise = odds{0, 1}, s.lines[:0], 0, 0 }

// add joins so many copies of a line.
func (s *smoothSum) add(l line, copies int) {
	if slope := l.right - l.left; slope == 0 {
		s.level = s.level.withCopies(l.left, copies, s.gamma)
	} else {
		s.lines, s.count, s.rise = append(s.lines, repeatedLine{l.left, slope, copies}), s.count+copies, s.rise+float64(copies)*math.Abs(slope)
	}
}

// shortRules has each rule with the greatest steepness that it serves.
var shortRules = [...]struct {
	*lobatto
	steepness float64
}{{newLobatto(4), 0.01}, {newLobatto(6), 0.16}, {ruleWith(8), 0.55}, {ruleWith(12), 1.8}, {ruleWith(16), 3.5}}

// moments returns those of the sum on from..to, or NaN if a pole is too near.
func (s *smoothSum) moments(from, to float64) calculus.Moments {
	var mean, skew float64
	switch {
	case s.count == 0 || s.level.contra == 0:
		mean = s.level.degree()
	case s.count == 1 || len(s.lines) == 1 && s.gamma == 0:
		l := s.lines[0]
		left, right := s.level.withCopies(l.left, l.copies, s.gamma), s.level.withCopies(l.left+l.slope, l.copies, s.gamma)
		if s.gamma == 1 {
			return calculus.Line(from, to-from, left.pro, right.pro)
		}
		mean, skew = hyperbola{line{left.pro, right.pro}, line{left.pro + left.contra, right.pro + right.contra}}.integrate()
	default:
		mean, skew = s.integrate(0, 1)
	}
	return calculus.Moments{Area: mean, First: mean*from + (mean+skew)/2*(to-from)}.Times(to - from)
}

// steepness returns the width of a part of the interval over its distance from the nearest pole, or more.
func (s *smoothSum) steepness(from, to float64) float64 {
	rise := s.rise * (to - from)
	if s.gamma == 1 { // a polynomial, which has none, but is no worse than such a ratio
		return rise / 4
	} else if s.gamma > 0 {
		return rise
	}
	// The poles are where the odds add up to -1. A line must pass 1 by enough to outweigh the
	// others, or else the lines together must change their odds by as much as those are above -1.
	const gap = 1e-9
	least := 1 + s.level.pro/(s.level.contra+0x1p-1000)
	most, change, nearOne := least, 0.0, 0.0
	for _, l := range s.lines {
		bottom, top := l.extremes(from, to)
		copies, inverse := float64(l.copies), 1/maxDegree(1-top, gap)
		least, most, change = least+copies*bottom, most+copies*top*inverse, change+copies*(top-bottom)*inverse*inverse
	}
	for _, l := range s.lines {
		bottom, top := l.extremes(from, to)
		copies := float64(l.copies)
		others := most - copies*top/maxDegree(1-top, gap)
		nearOne = maxDegree(nearOne, (top-bottom)*others/((1-top)*others+0.5))
	}
	return max(nearOne, min(rise, 2*nearOne+change/least))
}

// ruleFor returns the shortest rule that serves a steepness, or that is exact for the probabilistic sum, or else nil.
func (s *smoothSum) ruleFor(steepness float64) *lobatto {
	for _, r := range &shortRules {
		if steepness <= r.steepness || s.gamma == 1 && s.count+4 <= 2*len(r.nodes) {
			return r.lobatto
		}
	}
	return nil
}

// integrate returns the mean of the sum between two shares of the interval, and that of u times it.
func (s *smoothSum) integrate(from, to float64) (mean, skew float64) {
	r, middle, gamma := s.ruleFor(s.steepness(from, to)), (from+to)/2, s.gamma
	if r == nil && to-from < 0x1p-12 {
		return math.NaN(), math.NaN()
	} else if r == nil {
		leftMean, leftSkew := s.integrate(from, middle)
		rightMean, rightSkew := s.integrate(middle, to)
		return (leftMean + rightMean) / 2, (leftSkew + rightSkew + rightMean - leftMean) / 4
	}
	for i, p := range r.pairs {
		offset := (to - from) / 2 * r.nodes[len(r.pairs)+i]
		left, right := s.level, s.level
		for _, l := range s.lines {
			a, b := l.left+l.slope*(middle-offset), l.left+l.slope*(middle+offset)
			if copies := float64(l.copies); l.copies == 1 || gamma == 0 {
				left, right = left.plus(odds{copies * a, 1 - a}, gamma), right.plus(odds{copies * b, 1 - b}, gamma)
			} else {
				left, right = left.withCopies(a, l.copies, gamma), right.withCopies(b, l.copies, gamma)
			}
		}
		a, b := left.degree(), right.degree()
		mean, skew = mean+p.mean*(a+b), skew+p.skew*(b-a)
	}
	return mean, skew
}

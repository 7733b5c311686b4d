package calculus

import (
	"cmp"
	"slices"
)

// MergeIntervals sorts intervals in place and joins those that touch.
func MergeIntervals(intervals [][2]float64) [][2]float64 {
	if len(intervals) < 2 {
		return intervals
	}
	slices.SortFunc(intervals, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
	merged := intervals[:1]
	for _, next := range intervals[1:] {
		if last := &merged[len(merged)-1]; next[0] <= last[1] {
			last[1] = max(last[1], next[1])
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// IntersectIntervals returns what two lists of disjoint, ascending intervals have in common.
func IntersectIntervals(a, b [][2]float64) (common [][2]float64) {
	for len(a) > 0 && len(b) > 0 {
		if from, to := max(a[0][0], b[0][0]), min(a[0][1], b[0][1]); from <= to {
			common = append(common, [2]float64{from, to})
		}
		if a[0][1] < b[0][1] {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return common
}

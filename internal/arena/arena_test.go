package arena

import (
	"slices"
	"testing"
)

func TestSlicesDoNotOverlap(t *testing.T) {
	var a Arena[int]
	var all [][]int
	for i := range 500 {
		taken := a.Clone(slices.Repeat([]int{i}, i*i%7+i/499*1000))
		all = append(all, taken)
		_ = append(taken, -1)
		if fresh := a.New(); *fresh != 0 {
			t.Fatalf("a new value is %d", *fresh)
		}
	}
	for i, got := range all {
		if want := slices.Repeat([]int{i}, i*i%7+i/499*1000); !slices.Equal(got, want) {
			t.Errorf("slice %d is %v, want %v", i, got, want)
		}
	}
}

package defuzz

import (
	"math"
	"math/bits"
)

// A sorter sorts numbers by their bits, with few branches that depend on them. The lists here are
// in no order that a processor could predict. On dozens or more it takes under half the time of slices.Sort.
type sorter struct {
	keys   []int64
	counts []int32
}

// fewKeys is how many are quicker to sort by insertion.
const fewKeys = 20

// sort needs xs to hold no NaN.
func (s *sorter) sort(xs []float64) {
	s.keys = resized(s.keys, 2*len(xs))
	keys, spare := s.keys[:len(xs)], s.keys[len(xs):]
	flipNegative := func(bits int64) int64 { return bits ^ bits>>63&math.MaxInt64 }
	for i, x := range xs {
		keys[i] = flipNegative(int64(math.Float64bits(x)))
	}
	if len(keys) > fewKeys {
		s.distribute(keys, spare)
		finishSort(keys)
	} else {
		sortFew(keys)
	}
	for i, key := range keys {
		xs[i] = math.Float64frombits(uint64(flipNegative(key)))
	}
}

// distribute is a radix sort from the most significant digit in which the keys differ. It
// stops at buckets that have few keys, so each ends within fewKeys of its place.
func (s *sorter) distribute(keys, spare []int64) {
	least, most := keys[0], keys[0]
	for _, key := range keys {
		least, most = min(least, key), max(most, key)
	}
	if least == most {
		return
	}
	shift := max(bits.Len64(uint64(most-least))-bits.Len(uint(len(keys))), 0) & 63
	bucket := func(key int64) int { return int(uint64(key-least) >> shift) }
	s.counts = resized(s.counts, bucket(most)+1)
	starts, fullest := s.counts, int32(0)
	clear(starts)
	for i, key := range keys {
		spare[i] = key
		starts[bucket(key)]++
	}
	for i, sum := 0, int32(0); i < len(starts); i++ {
		sum, fullest = sum+starts[i], max(fullest, starts[i])
		starts[i] = sum
	}
	for _, key := range spare[:len(keys)] {
		starts[bucket(key)]--
		keys[starts[bucket(key)]] = key
	}
	for i := 0; fullest > fewKeys && i+fewKeys < len(keys); {
		start, first := i, bucket(keys[i])
		if i++; bucket(keys[start+fewKeys]) == first {
			for i < len(keys) && bucket(keys[i]) == first {
				i++
			}
			s.distribute(keys[start:i], spare)
		}
	}
}

// finishSort is an insertion sort for keys that are near their places.
func finishSort(keys []int64) {
	for i, key := range keys {
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i] = keys[i-1]
		}
		keys[i] = key
	}
}

// sortFew is one that makes every comparison, and so needs no branch.
func sortFew(keys []int64) {
	for i, key := range keys {
		for j, other := range keys[:i] {
			keys[j], key = min(key, other), max(key, other)
		}
		keys[i] = key
	}
}

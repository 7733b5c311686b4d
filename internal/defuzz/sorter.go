package defuzz

import "math"

// A sorter sorts numbers by merging, on integer keys so that no branch depends on them. The
// lists here are in no order that a processor could predict, and it takes half the time of slices.Sort.
type sorter struct{ keys []int64 }

// sort needs xs to hold no NaN.
func (s *sorter) sort(xs []float64) {
	s.keys = resized(s.keys, len(xs)+len(xs)/2)
	keys, spare := s.keys[:len(xs)], s.keys[len(xs):]
	flipNegative := func(bits int64) int64 { return bits ^ bits>>63&math.MaxInt64 }
	for i, x := range xs {
		keys[i] = flipNegative(int64(math.Float64bits(x)))
	}
	mergeSort(keys, spare)
	for i, key := range keys {
		xs[i] = math.Float64frombits(uint64(flipNegative(key)))
	}
}

func mergeSort(keys, spare []int64) {
	if len(keys) <= 20 { // by insertion
		for i, key := range keys {
			for j, other := range keys[:i] {
				keys[j], key = min(key, other), max(key, other)
			}
			keys[i] = key
		}
		return
	}
	left, right := spare[:len(keys)/2], keys[len(keys)/2:]
	mergeSort(keys[:len(left)], spare)
	mergeSort(right, spare)
	copy(left, keys)
	i, j := 0, 0
	for i < len(left) && j < len(right) {
		fromRight := int(bit(right[j] < left[i]))
		keys[i+j] = min(left[i], right[j])
		i, j = i+1-fromRight, j+fromRight
	}
	copy(keys[i+j:], left[i:])
}

// Package arena allocates many small values together. That suits values that all live as long as
// each other, such as the parts of one model, and spares the collector most of its work on them.
package arena

// An Arena hands out zero values of one type. Its own zero value is ready to use.
type Arena[T any] struct {
	free []T
	used int
}

// New returns one value.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns n values. Appending to them leaves their neighbours alone.
func (a *Arena[T]) Slice(n int) []T {
	const longest = 128 // chunks grow with use, so that a small model wastes little
	if a.used += n; n > len(a.free) {
		a.free = make([]T, max(n, min(a.used/2, longest)))
	}
	taken := a.free[:n:n]
	a.free = a.free[n:]
	return taken
}

// Clone returns a copy of some values.
func (a *Arena[T]) Clone(values []T) []T { return append(a.Slice(len(values))[:0], values...) }

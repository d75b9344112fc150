// Package slab allocates small objects in blocks, for those that die together.
package slab

// Of hands out values of a type. The zero Of is ready. One value that is still
// in use keeps its whole block alive.
type Of[T any] struct {
	block []T
	used  int
}

// New returns a pointer to a zero value.
func (s *Of[T]) New() *T {
	if s.used == len(s.block) {
		s.grow(1)
	}
	s.used++
	return &s.block[s.used-1]
}

// Make returns n zero values, to which append adds nothing in place.
func (s *Of[T]) Make(n int) []T {
	if s.used+n > len(s.block) {
		s.grow(n)
	}
	s.used += n
	return s.block[s.used-n : s.used : s.used]
}

// grow starts small, so that a slab that is hardly used costs little.
func (s *Of[T]) grow(least int) {
	const firstBlock, largestBlock = 4, 64
	s.block, s.used = make([]T, max(least, firstBlock, min(2*len(s.block), largestBlock))), 0
	// A new page that is read before it is written, as by a test for nil, faults twice.
	clear(s.block)
}

package model

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// sharedNodes is the table for hash-consing: it finds the node, if there is one, that
// already applies an operation to some arguments. It uses open addressing with linear probing,
// since a Go map cannot take a list of arguments as its key.
type sharedNodes struct {
	entries []sharedNode // a power of two of them, at most half in use
	count   int

	details  map[Detail]*Detail
	last     *Detail // the one that was interned last
	lastHash uint64
}

type sharedNode struct {
	hash uint64
	node *Expr
}

func newSharedNodes() sharedNodes {
	return sharedNodes{entries: make([]sharedNode, 16), details: map[Detail]*Detail{{}: noDetail}}
}

var seed = maphash.MakeSeed()

// intern returns the one copy of a detail, so that nodes stay small and compare by pointer, and its hash.
func (s *sharedNodes) intern(detail *Detail) (*Detail, uint64) {
	if s.last == nil || *detail != *s.last {
		if s.last = s.details[*detail]; s.last == nil {
			s.last = new(*detail)
			s.details[*detail] = s.last
		}
		s.lastHash = maphash.Comparable(seed, s.last)
	}
	return s.last, s.lastHash
}

// hashOf returns that of a node, given that of its detail.
func hashOf(op Op, detail uint64, args []*Expr) uint64 {
	const golden = 0x9e3779b97f4a7c15
	hash := detail + uint64(op)
	for _, arg := range args {
		hash = bits.RotateLeft64(hash*golden, 32) + uint64(arg.ID)
	}
	return bits.RotateLeft64(hash*golden, 32)
}

// find returns the node with a hash whose formula matches, or nil.
func (s *sharedNodes) find(hash uint64, matches func(*Expr) bool) *Expr {
	for i := hash; ; i++ {
		entry := &s.entries[i&uint64(len(s.entries)-1)]
		if entry.node == nil || entry.hash == hash && matches(Formula(entry.node)) {
			return entry.node
		}
	}
}

func (s *sharedNodes) add(hash uint64, e *Expr) {
	if s.count++; 2*s.count > len(s.entries) {
		old := s.entries
		s.entries = make([]sharedNode, 4*len(old))
		for _, entry := range slices.DeleteFunc(old, func(n sharedNode) bool { return n.node == nil }) {
			s.place(entry)
		}
	}
	s.place(sharedNode{hash, e})
}

func (s *sharedNodes) place(entry sharedNode) {
	i, mask := entry.hash, uint64(len(s.entries)-1)
	for s.entries[i&mask].node != nil {
		i++
	}
	s.entries[i&mask] = entry
}

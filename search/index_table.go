package search

import (
	"iter"
	"slices"
)

// A table entry is one word: the top of a key's hash, then a record's ordinal. Keys are not stored.
// A collision only fetches a record too many, and every record is checked once it is read.
const (
	ordinalBits = 26
	maxOrdinal  = 1<<ordinalBits - 1
)

// hash has its ordinal bits clear.
type hash uint64

// ordinal is a record's place in the scan.
type ordinal uint32

// table is a one-to-many map from hashes to records, in eight bytes a pair.
type table []uint64

func (t *table) add(key hash, record ordinal) {
	*t = append(*t, uint64(key)|uint64(record))
}

// seal makes the table searchable, and gives back what append reserved.
func (t *table) seal() {
	slices.Sort(*t)
	*t = slices.Clone(slices.Compact(*t))
}

// under is the part of a sealed table that has the key.
func (t table) under(key hash) table {
	from, _ := slices.BinarySearch(t, uint64(key))
	length, _ := slices.BinarySearch(t[from:], uint64(key)|maxOrdinal)
	return t[from : from+length]
}

func (t table) all() iter.Seq2[hash, ordinal] {
	return func(yield func(hash, ordinal) bool) {
		for _, entry := range t {
			if !yield(hash(entry&^maxOrdinal), ordinal(entry&maxOrdinal)) {
				return
			}
		}
	}
}

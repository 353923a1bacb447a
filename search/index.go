package search

import (
	"fmt"
	"hash/maphash"
	"iter"
	"math"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/merge"
)

// twinIndex says which records to ask the engine for. It holds no name and no price: those are read
// live. It has no pointers but its few slices, so the garbage collector never walks it, and it is
// not changed once built.
type twinIndex struct {
	seed    maphash.Seed
	handles []byte
	records []indexedRecord
	groups  int

	members table // by merge key
	rivals  table // by merge key: anchors elsewhere that hold the barcode of one of its twins
	codes   table // by storedCodes.keys
	starts  table // by storedCodes.spacedStarts
	names   table // by normalised name, with and without the pack
	ids     table // by ERP id
}

type indexedRecord struct {
	group     hash // zero for a record that joins none
	id        hash
	handleEnd uint32
}

// rivalsKept bounds the rivals of one barcode. One is enough to keep a twin out; the other is a
// spare in case that one has changed since the scan.
const rivalsKept = 2

func hashOf[T comparable](seed maphash.Seed, key T) hash {
	return hash(max(maphash.Comparable(seed, key)&^maxOrdinal, maxOrdinal+1))
}

type indexBuilder struct {
	*twinIndex
	policy                       merge.Policy
	suffixes                     suffixes
	anchorBarcodes, twinBarcodes table
	keys                         []string // scratch
}

func buildIndex(seed maphash.Seed, connection *config.Connection, scan iter.Seq2[merge.Record, error]) (*twinIndex, error) {
	b := indexBuilder{twinIndex: &twinIndex{seed: seed}, policy: connection.Policy(), suffixes: newSuffixes(connection.SKUSuffixes)}
	for record, err := range scan {
		if err != nil {
			return nil, err
		}
		if !record.Deleted {
			if err := b.add(&record); err != nil {
				return nil, err
			}
		}
	}
	b.handles, b.records = slices.Clone(b.handles), slices.Clone(b.records)
	for _, t := range []*table{&b.members, &b.codes, &b.starts, &b.names, &b.ids, &b.anchorBarcodes} {
		t.seal()
	}
	b.findRivals()
	previous := hash(0)
	for group := range b.members.all() {
		if group != previous {
			previous = group
			b.groups++
		}
	}
	return b.twinIndex, nil
}

func (b *indexBuilder) add(r *merge.Record) error {
	b.handles = append(b.handles, r.Handle...)
	count, end := len(b.records), len(b.handles)
	if count >= maxOrdinal || end > math.MaxUint32 {
		return fmt.Errorf("a connection holds at most %d records", maxOrdinal)
	}
	self, key := ordinal(count), b.policy.Key(r)
	entry := indexedRecord{id: hashOf(b.seed, r.ID), handleEnd: uint32(end)}
	b.ids.add(entry.id, self)
	if key.Name != "" {
		entry.group = hashOf(b.seed, key)
		b.members.add(entry.group, self)
		b.names.add(hashOf(b.seed, key.Name), self)
		if r.Pack != "" {
			b.names.add(hashOf(b.seed, merge.NormalizeName(r.Name)), self)
		}
	}
	b.records = append(b.records, entry)

	codes := codesOf(r)
	b.keys = codes.keys(b.keys[:0], b.suffixes)
	for _, code := range b.keys {
		b.codes.add(hashOf(b.seed, code), self)
	}
	for _, start := range codes.spacedStarts(b.keys[:0]) {
		b.starts.add(hashOf(b.seed, start), self)
	}
	if r.IsAnchor() {
		b.addBarcodes(&b.anchorBarcodes, key.Scope, r.Barcodes(), self)
	} else if key.Name != "" {
		b.addBarcodes(&b.twinBarcodes, key.Scope, gtin.Equals(gtin.Canonical(r.UPC)), self)
	}
	return nil
}

func (b *indexBuilder) addBarcodes(t *table, scope merge.Scope, barcodes []string, record ordinal) {
	for _, barcode := range barcodes {
		t.add(hashOf(b.seed, merge.Key{Scope: scope, Name: barcode}), record)
	}
}

func (b *indexBuilder) findRivals() {
	for barcode, twin := range b.twinBarcodes.all() {
		anchors, group := b.anchorBarcodes.under(barcode), b.records[twin].group
		if len(anchors) == 0 || b.oversized(group) {
			continue
		}
		kept := 0
		for _, anchor := range anchors.all() {
			if b.records[anchor].group != group {
				b.rivals.add(group, anchor)
				if kept++; kept == rivalsKept {
					break
				}
			}
		}
	}
	b.rivals.seal()
}

func (x *twinIndex) oversized(group hash) bool {
	return len(x.members.under(group)) > merge.MaxGroup
}

func (x *twinIndex) handle(record ordinal) string {
	start := uint32(0)
	if record > 0 {
		start = x.records[record-1].handleEnd
	}
	return string(x.handles[start:x.records[record].handleEnd])
}

// find lists the records that one of the index's tables holds under any of the keys.
func (x *twinIndex) find(t table, keys ...string) []ordinal {
	var found []ordinal
	for _, key := range keys {
		for _, record := range t.under(hashOf(x.seed, key)).all() {
			found = append(found, record)
		}
	}
	return found
}

// hitsFor guesses how many hits make so many goods, so that one read usually fills a page.
func (x *twinIndex) hitsFor(goods int) int {
	const mostPerGood, margin = 3, 1.1
	perGood := float64(len(x.members)+1) / float64(x.groups+1)
	return int(float64(goods) * min(perGood*margin, mostPerGood))
}

func (x *twinIndex) bytes() int64 {
	const recordBytes, entryBytes = 24, 8
	entries := cap(x.members) + cap(x.rivals) + cap(x.codes) + cap(x.starts) + cap(x.names) + cap(x.ids)
	return int64(cap(x.handles) + recordBytes*cap(x.records) + entryBytes*entries)
}

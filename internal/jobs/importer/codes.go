package importer

import (
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// code is an id, SKU or barcode, in one spelling for all of its own.
type code struct {
	text string
	// isBeside marks a code that a row has beside its key. It only finds a record that is stored under a code.
	isBeside bool
}

func foldCase(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// rowCodes are those under which a row's record may be stored.
func rowCodes(key rowKey, row *merge.Record) []code {
	codes := append(make([]code, 0, 4), code{text: foldCase(row.ID)}, code{text: foldCase(row.Imported.ID)})
	switch key {
	case byBarcode:
		return append(codes, code{text: gtin.Canonical(row.ID)})
	case byOwnID:
		codes = append(codes, code{foldCase(row.SKU), true})
	}
	for barcode := range row.AllUPCs() {
		codes = append(codes, code{gtin.Canonical(barcode), true})
	}
	return codes
}

// storedCodes are those by which a row may mean a stored record.
func storedCodes(stored *merge.Record, withBarcodes bool) []code {
	sku := foldCase(stored.SKU)
	codes := append(make([]code, 0, 8), code{text: foldCase(stored.ID)}, code{text: sku}, code{text: foldCase(stored.Imported.ID)})
	if isUnderBarcode(stored) {
		codes = append(codes, code{sku, true}, code{gtin.Canonical(stored.ID), true})
	} else if isUnderSKU(stored) {
		codes = append(codes, code{sku, true})
	}
	if withBarcodes {
		for barcode := range stored.AllUPCs() {
			for _, form := range gtin.Equals(gtin.Canonical(barcode)) {
				codes = append(codes, code{text: form})
			}
		}
	}
	return codes
}

// codeIndex finds the rows that may have a code. It holds only hashes, so what it finds must be checked.
type codeIndex struct {
	seed    maphash.Seed
	entries []codeEntry
	rows    int
}

type codeEntry struct{ code, source, row uint32 }

func compareEntries(a, b codeEntry) int {
	return cmp.Compare(uint64(a.code)<<32|uint64(a.source), uint64(b.code)<<32|uint64(b.source))
}

// indexCodes leaves out the rows that have found their record already.
func (s *staging) indexCodes() (*codeIndex, error) {
	index := &codeIndex{seed: maphash.MakeSeed()}
	expected := 0
	for i := range s.rows {
		if s.rows[i].outcome == notStored {
			index.rows++
			expected += bits.OnesCount16(uint16(s.rows[i].given & (feed.SKU | feed.UPC | feed.UPCCase)))
			if key := s.rows[i].key; key == byOwnID || key == byBarcode {
				expected++
			}
		}
	}
	// A slice that grows is held twice for a moment, which at a million rows would be the import's peak.
	index.entries = make([]codeEntry, 0, expected)
	for i := range s.rows {
		if s.rows[i].outcome != notStored {
			continue
		}
		row, err := s.spool.get(s.rows[i].record)
		if err != nil {
			return nil, err
		}
		for _, c := range rowCodes(s.rows[i].key, &row) {
			if c.text != "" {
				entry := index.entryOf(c, row.Source)
				entry.row = uint32(i)
				index.entries = append(index.entries, entry)
			}
		}
	}
	slices.SortFunc(index.entries, compareEntries)
	return index, nil
}

// entryOf hashes no source as zero, so that it sorts first.
func (x *codeIndex) entryOf(c code, source string) codeEntry {
	entry := codeEntry{code: uint32(maphash.Comparable(x.seed, c))} //nolint:gosec // half of the hash is enough
	if source != "" {
		entry.source = uint32(maphash.String(x.seed, source)) | 1 //nolint:gosec // likewise
	}
	return entry
}

// rowsWith lists the rows that have one of the codes, and this source or none. No source stands for any.
func (x *codeIndex) rowsWith(codes []code, source string) (rows []uint32) {
	for _, c := range codes {
		if c.text == "" {
			continue
		}
		for _, wanted := range slices.Compact([]codeEntry{x.entryOf(c, ""), x.entryOf(c, source)}) {
			start, _ := slices.BinarySearchFunc(x.entries, wanted, compareEntries)
			for _, entry := range x.entries[start:] {
				if entry.code != wanted.code || source != "" && entry.source != wanted.source {
					break
				}
				rows = append(rows, entry.row)
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

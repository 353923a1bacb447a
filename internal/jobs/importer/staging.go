package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/ground/text/gtin"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// identity stands for a merge.Ref in less memory, and with no pointer for the collector to follow.
type identity [12]byte

func identityOf(ref merge.Ref) identity {
	text := binary.AppendUvarint(make([]byte, 0, 64), uint64(len(ref.Source)))
	sum := sha256.Sum256(append(append(text, ref.Source...), ref.ID...))
	return identity(sum[:12])
}

// outcome is what the comparison has found for a row so far. A later one overrules an earlier one.
type outcome uint8

const (
	notStored outcome = iota
	unchanged
	updated
	rejected
)

// rowKey is what a row's id was read from.
type rowKey uint8

const (
	byOwnID rowKey = iota
	bySKU
	// byItemNumber is a SKU from a column that another file may have given as the id.
	byItemNumber
	byBarcode
)

func (k rowKey) noun() string {
	return [...]string{"id", "SKU", "SKU", "barcode"}[k]
}

// stagedRow is a good row, and the first with its identity. There may be millions, so it is small
// and holds no pointer.
type stagedRow struct {
	// record holds the row's other id, if it has one, as Imported.ID.
	record  spooled
	line    uint32
	given   feed.Fields
	outcome outcome
	key     rowKey
	// isInactive and lacksOptions are the entry's.
	isInactive, lacksOptions bool
	// idIsTaken says that a stored record has the row's identity, so the row cannot become a new one.
	idIsTaken bool
	// paddedMark has room for a three-letter code, and for any sign that is shared.
	paddedMark [3]byte
}

func (r *stagedRow) mark() feed.Mark {
	return feed.Mark(strings.TrimRight(string(r.paddedMark[:]), "\x00"))
}

// staging is the checked input.
type staging struct {
	spool *spool
	rows  []stagedRow
	index map[identity]uint32
	// barcodeRows is the index for the rows that are keyed by barcode, under one spelling of it.
	barcodeRows    map[identity]uint32
	hasBarcodeRows bool
	// missingNames holds, for each file, the fault if no column gives names although one looks like them.
	missingNames []error
	// fileStarts is the index of each file's first row.
	fileStarts []int

	digest     hash.Hash
	formerKeys bool
	// countsDiffered says that the rows of some record gave different units per case.
	countsDiffered bool

	// sources are those that the rows name, with the first currency mark that was seen in each.
	sources map[string]feed.Mark
	// spared are the identities of rejected rows, which a snapshot therefore does not lack.
	spared map[identity]bool
	// sparedCodes are those rows' codes, each with their sources.
	sparedCodes map[code][]string
	// unidentified counts the rejected rows that might stand for any record.
	unidentified int
}

func newStaging(spool *spool) *staging {
	return &staging{
		spool: spool, index: map[identity]uint32{}, digest: sha256.New(),
		sources: map[string]feed.Mark{}, spared: map[identity]bool{}, sparedCodes: map[code][]string{}, barcodeRows: map[identity]uint32{},
	}
}

func barcodeIdentity(record *merge.Record) identity {
	return identityOf(merge.Ref{Source: record.Source, ID: cmp.Or(gtin.Canonical(record.ID), record.ID)})
}

// earlier finds the row that has a record's identity already.
func (s *staging) earlier(id identity, key rowKey, record *merge.Record) (row uint32, found bool) {
	if row, found = s.index[id]; !found && key == byBarcode {
		row, found = s.barcodeRows[barcodeIdentity(record)]
	}
	return row, found
}

func (s *staging) spare(id identity, key rowKey, record *merge.Record) {
	s.spared[id] = true
	for _, c := range rowCodes(key, record) {
		if c.text = strings.Clone(c.text); c.text != "" && !slices.Contains(s.sparedCodes[c], record.Source) {
			s.sparedCodes[c] = append(s.sparedCodes[c], strings.Clone(record.Source))
		}
	}
}

func (s *staging) add(id identity, key rowKey, entry *feed.Entry) error {
	row, err := s.stage(key, entry)
	if err != nil {
		return err
	}
	index := uint32(len(s.rows)) //nolint:gosec // memory runs out long before four billion rows
	s.index[id] = index
	if key == byBarcode {
		s.barcodeRows[barcodeIdentity(&entry.Record)], s.hasBarcodeRows = index, true
	}
	s.rows = append(s.rows, row)
	return nil
}

func (s *staging) stage(key rowKey, entry *feed.Entry) (stagedRow, error) {
	at, err := s.spool.put(&entry.Record)
	s.digest.Write(binary.BigEndian.AppendUint16(s.spool.buffer, uint16(entry.Given)))
	// Further barcodes may be stored unindexed, as former keys are, and then only a catalog view finds them.
	s.formerKeys = s.formerKeys || len(entry.Record.FormerKeys)+len(entry.Record.MoreUPCs)+len(entry.Record.MoreUPCCases) > 0
	row := stagedRow{record: at, given: entry.Given, key: key, line: uint32(entry.Line)} //nolint:gosec // memory runs out long before four billion rows
	row.isInactive, row.lacksOptions = entry.Inactive, entry.LacksOptions
	copy(row.paddedMark[:], entry.Mark)
	return row, err
}

// fileOf is the index of the file that a row came from.
func (s *staging) fileOf(row uint32) int {
	file := len(s.fileStarts) - 1
	for s.fileStarts[file] > int(row) {
		file--
	}
	return file
}

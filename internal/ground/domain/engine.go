package domain

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"iter"

	"github.com/onepart/onepart/merge"
)

// Engine stores records and finds candidates. It ranks words; it does not decide what a code means
// or what merges. No method ever yields a record of another connection, and a failure is always an
// error, never an empty result. Records come back with their Handle, and with ids and codes trimmed.
// One that its connection's Only or Except leaves out comes back as merge.Record.Exclude leaves it.
type Engine interface {
	// Search answers each query, in order, in as few round trips as it can. Hits are live records.
	Search(ctx context.Context, connection string, queries []Query) ([]Hits, error)
	// Get returns the records with these handles, deleted ones too, in any order. It skips those
	// that are gone.
	Get(ctx context.Context, connection string, handles []string) ([]merge.Record, error)
	// Scan yields every record of the connection, deleted ones too. A scan that was cut short ends
	// in an error.
	Scan(ctx context.Context, connection string) iter.Seq2[merge.Record, error]
	// Write stores each record under its Handle, or under NewHandle if it has none, and leaves alone
	// any stored field that onepart does not know. A caller that replaces a record passes its Handle.
	Write(ctx context.Context, connection string, records []merge.Record) error
	// Ping reports whether the engine can answer.
	Ping(ctx context.Context) error
}

// Query asks for candidates in one of three ways: by Codes, by Words or by Terms. With none of them
// it lists the connection. Its text is as the user typed it, and no character is an operator.
//
// An engine may return more than was asked for, since each hit is checked against its real values.
type Query struct {
	Codes Codes
	// Words must all be in the name, search fields, pack or description, best hits first and the name above
	// the others. The last may be a prefix. A word with no digit may have a typo from four letters and
	// two from seven, which are only tried when the word as typed finds nothing.
	Words []string
	// NoTypos says that the caller knows of nothing that a typo in Words would find. An engine may
	// then spare itself the search for one.
	NoTypos bool
	// Terms must all be in the name, pack or description, without typos, in any stable order.
	// A Service never asks for them, so an engine that only serves one may leave them out.
	Terms []Term

	// Limit is the most hits to read. It may be several thousand.
	Limit int
	// Cursor is the Next of the same query's earlier Hits, or empty for the start.
	Cursor string
}

// Codes finds the records that hold any one of its values, letter case and separators aside.
type Codes struct {
	IDs  []string
	SKUs []string
	// Barcodes have no leading zeros, and find a UPC or case UPC under any padding up to 14 digits. An
	// engine that can index only the first of each leaves the others to the catalog view.
	Barcodes []string
	// SKUPrefixes find the SKUs that start with one, or are one.
	SKUPrefixes []string
	// BarcodePrefixes find the UPCs and case UPCs that start with one as stored, zeros included.
	BarcodePrefixes []string
}

// IsZero reports whether there is no code to look for.
func (c *Codes) IsZero() bool {
	return len(c.IDs)+len(c.SKUs)+len(c.Barcodes)+len(c.SKUPrefixes)+len(c.BarcodePrefixes) == 0
}

// Term is a word that a record has if it has any of the spellings.
type Term struct {
	Whole    []string // each a whole word
	Prefixes []string // each the start of a word
}

// Hits is a stretch of one query's hits. Their order is the same whatever the limits were.
type Hits struct {
	// Records may be fewer than the limit, or none, while Next is still set.
	Records []merge.Record
	// Next continues the query. It is empty once every hit has been read.
	Next string
	// Remaining estimates the unread hits. It is zero where it might count another connection's.
	Remaining int
	// Truncated says that the engine may have cut a prefix short.
	Truncated bool
}

// NewHandle is the handle of a record that is stored for the first time. Each part of the identity
// is hashed behind its length, so that no two identities run together.
func NewHandle(connection, source, id string) string {
	identity := make([]byte, 0, 128)
	for _, part := range [...]string{connection, source, id} {
		identity = append(binary.BigEndian.AppendUint64(identity, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(identity)
	return hex.EncodeToString(sum[:16])
}

// Package view holds one connection's catalog in memory, without its prices. A view answers which
// records a code, a name or some words mean, and which others the merge must see beside them.
//
// The records that it gives out are outlines: they have what finds and groups a record, and nothing
// else. A caller reads the real ones by their handles, and checks them with [View.Compare].
package view

import (
	"hash/maphash"
	"iter"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/query"
	"github.com/onepart/onepart/merge"
)

// View is never changed, so any number of lookups can read it with no lock. [View.With] makes the
// next one, which shares nearly all of its memory.
type View struct {
	*rules
	// layers are the segments, largest and oldest first. A handle is current in at most one.
	layers []layer
	links  Links
}

// rules are what shapes a connection's keys.
type rules struct {
	seed     maphash.Seed
	policy   merge.Policy
	suffixes query.Suffixes
}

// layer is a segment, less the records that were changed or removed since it was built.
type layer struct {
	*segment
	replaced bitset
	kept     int // the entries that are not replaced
}

// Empty is the view of a connection with no records.
func Empty(connection *config.Connection) *View {
	return &View{rules: &rules{maphash.MakeSeed(), connection.Policy(), query.NewSuffixes(connection.SKUSuffixes)}}
}

// Build makes the view of a scan, or returns the scan's error.
func Build(connection *config.Connection, scan iter.Seq2[merge.Record, error]) (*View, error) {
	var entries []entry
	for record, err := range scan {
		if err != nil {
			return nil, err
		}
		entries = append(entries, entryOf(&record))
	}
	return Empty(connection).withLayer(entries)
}

// Reads are records as the engine held them, by handle. One that was gone is nil.
type Reads map[string]*merge.Record

// NewReads notes the records, and that any other of the handles is gone.
func NewReads(handles []string, records []merge.Record) Reads {
	reads := make(Reads, max(len(handles), len(records)))
	for _, handle := range handles {
		reads[handle] = nil
	}
	for i := range records {
		reads[records[i].Handle] = &records[i]
	}
	return reads
}

// Difference is how a record in the engine differs from the view's.
type Difference int

// The differences. A price is none of them.
const (
	Same     Difference = iota
	Edited              // it has other text or codes, or has become or ceased to be deleted or folded
	Gone                // the engine has no such handle
	Unknown             // the view has no such handle
	Replaced            // the handle now stands for a record with another id or source
)

// Compare sets what the engine holds under a handle, which may be nil, against the view.
func (v *View) Compare(handle string, live *merge.Record) Difference {
	at, held := v.locate(handle)
	switch {
	case !held && live == nil:
		return Same
	case !held:
		return Unknown
	case live == nil:
		return Gone
	}
	known := v.entry(at)
	if known.describes(live) {
		return Same
	}
	if outline := known.outline(); outline.ID != live.ID || outline.Source != live.Source {
		return Replaced
	}
	return Edited
}

// Differing picks the reads that the view does not agree with.
func (v *View) Differing(reads Reads) Reads {
	differing := Reads{}
	for handle, live := range reads {
		if v.Compare(handle, live) != Same {
			differing[handle] = live
		}
	}
	return differing
}

// With returns the view after these reads. Over time it costs in step with their number, not with the catalog.
func (v *View) With(reads Reads) (*View, error) {
	changes := v.Differing(reads)
	if len(changes) == 0 {
		return v, nil
	}
	next := &View{rules: v.rules, layers: slices.Clone(v.layers), links: v.links}
	copied := make([]bool, len(v.layers))
	var entries []entry
	for handle, live := range changes {
		if at, held := v.locate(handle); held {
			l := &next.layers[at.layer]
			if !copied[at.layer] {
				l.replaced, copied[at.layer] = slices.Clone(l.replaced), true
			}
			l.replaced.add(at.ordinal)
			l.kept--
		}
		if live != nil {
			entries = append(entries, entryOf(live))
		}
	}
	// Folding in each layer that is not much larger keeps the layers few, and rebuilds a large one rarely.
	const growth = 8
	for n := len(next.layers); n > 0 && next.layers[n-1].kept <= growth*len(entries); n-- {
		entries, next.layers = next.layers[n-1].appendKept(entries), next.layers[:n-1]
	}
	next.layers = slices.Clone(next.layers) // lets go of the layers that were folded in
	return next.withLayer(entries)
}

func (v *View) withLayer(entries []entry) (*View, error) {
	if len(entries) == 0 {
		return v, nil
	}
	s, err := newSegment(v.rules, entries)
	if err != nil {
		return nil, err
	}
	v.layers = append(v.layers, layer{segment: s, replaced: newBitset(s.size()), kept: s.size()})
	return v, nil
}

func (l *layer) appendKept(entries []entry) []entry {
	for o := range ordinalOf(l.size()) {
		if !l.replaced.has(o) {
			entries = append(entries, l.entry(o))
		}
	}
	return entries
}

// Records counts the records, those that are flagged as deleted too.
func (v *View) Records() (count int) {
	for _, l := range v.layers {
		count += l.kept
	}
	return count
}

// Bytes is the memory that the view holds.
func (v *View) Bytes() (bytes int64) {
	for _, l := range v.layers {
		bytes += int64(l.bytes() + 8*len(l.replaced))
	}
	return bytes
}

// HasAllText reports whether every description and search text was short enough to be held whole.
func (v *View) HasAllText() bool {
	return !slices.ContainsFunc(v.layers, func(l layer) bool { return l.hasCutText })
}

// place is where a record is in a view.
type place struct {
	layer   int
	ordinal ordinal
}

func (v *View) entry(at place) entry {
	return v.layers[at.layer].entry(at.ordinal)
}

// under yields the current records that have a key, and rarely one whose key only hashes alike.
func (v *View) under(key hash) iter.Seq[place] {
	return func(yield func(place) bool) {
		for i := range v.layers {
			l := &v.layers[i]
			for o := range l.keys.under(key) {
				if !l.replaced.has(o) && !yield(place{i, o}) {
					return
				}
			}
		}
	}
}

func (v *View) locate(handle string) (place, bool) {
	for at := range v.under(v.textHash(handleKey, handle)) {
		if v.entry(at).handle() == handle {
			return at, true
		}
	}
	return place{}, false
}

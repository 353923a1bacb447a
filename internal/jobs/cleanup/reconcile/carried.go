package reconcile

import (
	"encoding/json"
	"slices"

	"github.com/onepart/onepart/merge"
)

// The carried fields are the tier prices and the search fields. They are the only ones in a record's
// Extra that a run writes in place.

// differingCarried names the carried fields that both records know of, and in which they differ.
func differingCarried(a, b *merge.Record) []string {
	known := b.Uses.Carried()
	return slices.DeleteFunc(a.Uses.Carried(), func(name string) bool {
		return !slices.Contains(known, name) || merge.SameExtra(a.Extra[name], b.Extra[name])
	})
}

// withExtraAsStored is wanted, with all of Extra as it is stored but for the carried fields that it changes.
func withExtraAsStored(wanted, stored *merge.Record) *merge.Record {
	next := *wanted
	next.Extra, next.Uses = stored.WithExtraOf(wanted, differingCarried(stored, wanted)).Extra, stored.Uses
	return &next
}

// carriedValues is what a journal keeps of these fields. Null stands for one that the record lacks.
func carriedValues(r *merge.Record, names []string) map[string]json.RawMessage {
	values := map[string]json.RawMessage{}
	for _, name := range names {
		values[name] = r.Extra[name]
	}
	return values
}

// withCarried is the inverse of carriedValues. The record knows of no other carried field, so those may
// change without standing in the way of an undo.
func withCarried(r merge.Record, values map[string]json.RawMessage) merge.Record {
	if len(values) == 0 {
		return r
	}
	r.Uses, r.Extra = &merge.Uses{}, map[string]json.RawMessage{}
	for name, value := range values {
		r.Uses.Prices = append(r.Uses.Prices, name)
		if string(value) != "null" {
			r.Extra[name] = value
		}
	}
	return r
}

// unreadCarried names the fields that a journal's edit changed, and that the settings no longer list.
func (now stored) unreadCarried(e *edit) []string {
	record := now[e.before.Handle]
	if record == nil {
		return nil
	}
	read := record.Uses.Carried()
	return slices.DeleteFunc(slices.Sorted(slices.Values(e.before.Uses.Carried())), func(name string) bool { return slices.Contains(read, name) })
}

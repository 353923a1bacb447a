package catalog

import (
	"slices"
	"strings"
	"sync"

	"github.com/onepart/onepart/merge"
)

// Names writes and reads the ids of live records. An id that repeats across sources is written
// "source:id", or ":id" for a record with no source. An id may itself hold a colon.
type Names struct {
	policy merge.Policy
	// plain says that there is one source and no colon, so that every id stands for itself.
	plain bool
	byID  func() map[string][]*merge.Record
}

// NewNames names the live ones among the records.
func NewNames(records []merge.Record, policy merge.Policy) Names {
	return newNames([][]merge.Record{records}, policy)
}

func newNames(batches [][]merge.Record, policy merge.Policy) Names {
	n, count := Names{policy: policy, plain: true}, 0
	for r := range each(batches) {
		n.plain = n.plain && r.Source == batches[0][0].Source && !strings.Contains(r.ID, ":")
		count++
	}
	n.byID = sync.OnceValue(func() map[string][]*merge.Record {
		byID := make(map[string][]*merge.Record, count)
		for r := range each(batches) {
			if id := strings.TrimSpace(r.ID); !r.Deleted {
				byID[id] = append(byID[id], r)
			}
		}
		return byID
	})
	return n
}

// Of is the shortest text that names the record alone.
func (n *Names) Of(r *merge.Record) string {
	if n.plain {
		return strings.TrimSpace(r.ID)
	}
	ref := n.policy.Ref(r)
	if n.repeats(ref) || len(n.qualified(ref.ID)) > 0 {
		return ref.Source + ":" + ref.ID
	}
	return ref.ID
}

// Find returns one record for each identity that the text may stand for.
func (n *Names) Find(text string) []*merge.Record {
	text = strings.TrimSpace(text)
	found := n.qualified(text)
	// A record that can be written in no other way has the first right to the text.
	if len(found) == 1 && n.Of(found[0]) == text {
		return found
	}
	for _, r := range n.byID()[text] {
		if !slices.ContainsFunc(found, func(other *merge.Record) bool { return n.policy.Ref(other) == n.policy.Ref(r) }) {
			found = append(found, r)
		}
	}
	return found
}

// Lookup returns a live record with the identity, or nil.
func (n *Names) Lookup(ref merge.Ref) *merge.Record {
	ref.Source, _ = n.policy.CanonicalSource(ref.Source)
	for _, r := range n.byID()[ref.ID] {
		if n.policy.Ref(r) == ref {
			return r
		}
	}
	return nil
}

func (n *Names) repeats(ref merge.Ref) bool {
	holders := n.byID()[ref.ID]
	return len(holders) > 1 && slices.ContainsFunc(holders, func(r *merge.Record) bool { return n.policy.Ref(r) != ref })
}

func (n *Names) qualified(text string) []*merge.Record {
	var found []*merge.Record
	for _, ref := range qualifiedRefs(text) {
		if r := n.Lookup(ref); r != nil {
			found = append(found, r)
		}
	}
	return found
}

// qualifiedRefs lists the readings of a text as "source:id", one for each of its colons.
func qualifiedRefs(text string) []merge.Ref {
	var refs []merge.Ref
	for at := range len(text) {
		if text[at] == ':' {
			refs = append(refs, merge.Ref{Source: text[:at], ID: strings.TrimSpace(text[at+1:])})
		}
	}
	return refs
}

// Package channels finds the records that a marketplace cannot tell apart once it has cut their
// SKUs and names short, and proposes names that survive the cut.
package channels

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/merge"
)

// The fields that a channel may cut.
const (
	SKU  = "sku"
	Name = "name"
)

// Report has one entry for each field that each channel cuts.
type Report struct {
	Channels []Outcome `json:"channels"`
}

// Cut is a channel's limit on one field, in characters.
type Cut struct {
	Channel string `json:"name"`
	Field   string `json:"field"`
	Length  int    `json:"length"`
}

// Outcome is what one cut does to the catalog.
type Outcome struct {
	Cut
	// Unindexed is how many records an index would lose in which the last write wins.
	Unindexed  int         `json:"unindexed"`
	Collisions []Collision `json:"collisions"`
	Reorder    []Reorder   `json:"reorder"`
	// NoReorder lists the records whose names would still collide after every Reorder.
	NoReorder []Unsolved `json:"noReorder"`
}

// Collision is a set of records with one key.
type Collision struct {
	Key string   `json:"key"`
	IDs []string `json:"ids"`
}

// Reorder is a name with its distinguishing part moved to the front.
type Reorder struct {
	ID   string `json:"id"`
	From string `json:"from"`
	To   string `json:"to"`
}

// Unsolved is a set of records that no reorder tells apart.
type Unsolved struct {
	IDs    []string `json:"ids"`
	Reason string   `json:"reason"`
}

// Keys holds the keys of a connection's live records.
type Keys struct {
	cuts     []Cut
	listings []listing // by id
}

// listing is a record as a channel gets it.
type listing struct {
	id, sku, name string
	isAnchor      bool
}

// New takes the records of the connection, and leaves out the deleted ones.
func New(connection *config.Connection, records []merge.Record) *Keys {
	keys := &Keys{cuts: Cuts(connection), listings: make([]listing, 0, len(records))}
	names := catalog.NewNames(records, connection.Policy())
	for i := range records {
		if r := &records[i]; !r.Deleted {
			keys.listings = append(keys.listings, listing{names.Of(r), fullKey(r.SKU), fullKey(r.Name), r.IsAnchor()})
		}
	}
	slices.SortFunc(keys.listings, func(a, b listing) int {
		if a.id != b.id {
			return strings.Compare(a.id, b.id)
		}
		return cmp.Or(strings.Compare(a.sku, b.sku), strings.Compare(a.name, b.name))
	})
	return keys
}

// fullKey is composed, so that an accented letter counts as one character.
func fullKey(text string) string {
	return norm.NFC.String(strings.TrimSpace(text))
}

// Cuts lists the connection's cuts by channel, the SKU before the name.
func Cuts(connection *config.Connection) []Cut {
	var cuts []Cut
	for _, name := range slices.Sorted(maps.Keys(connection.Channels)) {
		channel := connection.Channels[name]
		cuts = append(cuts, Cut{name, SKU, channel.SKULength}, Cut{name, Name, channel.NameLength})
	}
	return slices.DeleteFunc(cuts, func(c Cut) bool { return c.Length == 0 })
}

// shorten is what the channel keeps of the text.
func (c Cut) shorten(text string) string {
	characters := 0
	for at := range text {
		if characters++; characters > c.Length {
			return text[:at]
		}
	}
	return text
}

func (c Cut) key(l *listing) string {
	if c.Field == SKU {
		return c.shorten(l.sku)
	}
	return c.shorten(l.name)
}

// Report finds the collisions of every cut.
func (k *Keys) Report() Report {
	report := Report{Channels: make([]Outcome, len(k.cuts))}
	for i, cut := range k.cuts {
		report.Channels[i] = k.outcome(cut)
	}
	return report
}

func (k *Keys) outcome(cut Cut) Outcome {
	holders := make(map[string][]*listing, len(k.listings))
	var shared []string
	for i := range k.listings {
		if key := cut.key(&k.listings[i]); key != "" {
			if holders[key] = append(holders[key], &k.listings[i]); len(holders[key]) == 2 {
				shared = append(shared, key)
			}
		}
	}
	slices.Sort(shared)

	outcome := Outcome{Cut: cut, Collisions: []Collision{}, Reorder: []Reorder{}, NoReorder: []Unsolved{}}
	for _, key := range shared {
		outcome.Collisions = append(outcome.Collisions, Collision{key, ids(holders[key])})
		outcome.Unindexed += len(holders[key]) - 1
	}
	if cut.Field == Name {
		outcome.propose(holders)
	}
	return outcome
}

func ids(listings []*listing) []string {
	list := make([]string, len(listings))
	for i, l := range listings {
		list[i] = l.id
	}
	return list
}

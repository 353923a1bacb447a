// Package discover finds the connections in a collection, and says what the merge would do to each.
package discover

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

// Report is what a collection holds.
type Report struct {
	Connections []Connection `json:"connections"`
	Warnings    []string     `json:"warnings"`
	// Config is YAML for the connections that are not in the config yet, or empty.
	Config string `json:"config"`
	// ConfigWithDefaults covers them too, by connection_defaults and the exceptions to those.
	ConfigWithDefaults string `json:"configWithDefaults"`
}

// Connection is one connection's size, and what the merge would do to it.
type Connection struct {
	ID         string `json:"id"`
	Configured bool   `json:"configured"`
	// Records counts the live ones. They are Goods + Absorbed + Hidden.
	Records  int `json:"records"`
	Deleted  int `json:"deleted"`
	Goods    int `json:"goods"`
	Absorbed int `json:"absorbed"`
	Hidden   int `json:"hidden"`
	// PricesGained counts the goods that take their price from a twin, and Unpriced those left with none.
	PricesGained int `json:"pricesGained"`
	Unpriced     int `json:"unpriced"`
	// Doubts counts the goods whose prices conflict, or that have a twin which could not be placed.
	Doubts  int      `json:"doubts"`
	Sources []string `json:"sources"`
}

// Count reads every document of a collection, and counts them by their connection's id as it is
// stored. Those with none count under the empty id. Of a collection for each connection it reads only
// the names and sizes.
func Count(ctx context.Context, settings config.Typesense) (map[string]int, error) {
	client, err := collection.New(settings)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	if settings.HasCollectionPerConnection() {
		return client.CountByCollection(ctx, &settings)
	}
	layout := collection.NewLayout(settings.Fields, nil)
	counts, err := client.CountByConnection(ctx, layout)
	if err != nil {
		return nil, err
	}
	if counts[""] > 0 && len(counts) == 1 {
		return nil, fmt.Errorf("no document has a value in %q: name the connection's field in typesense.fields.connection_id", layout.Name(collection.Connection))
	}
	return counts, nil
}

// Survey merges catalogs to see what would happen. It writes nothing.
type Survey struct {
	Engine domain.Engine
	Links  catalog.LinkStore
	// Configured are the listed connections, and those that take connection_defaults.
	Configured []*config.Connection
	// Progress, if set, is told of the documents that have been dealt with.
	Progress func(documents int)
}

// Run surveys the configured connections and those that were counted, one at a time.
func (s *Survey) Run(ctx context.Context, counts map[string]int) (*Report, error) {
	report := &Report{Connections: []Connection{}, Warnings: []string{}}
	usable, contested := s.usable(counts, report)
	for _, connection := range usable {
		merged, err := catalog.Load(ctx, s.Engine, s.Links, connection)
		if collection.IsAbsent(err) {
			report.warnf("%s is left out: %v.", connection.ID, err)
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("connection %s: %w", connection.ID, err)
		}
		found := measure(merged)
		found.ID, found.Configured = connection.ID, slices.Contains(s.Configured, connection)
		report.Connections = append(report.Connections, found)
		if len(found.Sources) > 1 && len(connection.Sources) == 0 {
			report.warnf("%s has records from %d sources, which merge as one market. If they are not one, list them under its sources.",
				found.ID, len(found.Sources))
		}
		if s.Progress != nil {
			s.Progress(counts[connection.ID])
		}
	}
	report.Config, report.ConfigWithDefaults = configFor(report.Connections), configWithDefaults(report.Connections, contested)
	return report, nil
}

// usable lists by id the connections that can stand in one config, and warns of the others. Of ids
// that collide it takes the configured one, or else the largest, which is then contested.
func (s *Survey) usable(counts map[string]int, report *Report) (usable []*config.Connection, contested map[string]bool) {
	usable, contested = slices.Clone(s.Configured), map[string]bool{}
	byFoldedID, isConfigured := map[string]*config.Connection{}, map[string]bool{}
	for _, connection := range s.Configured {
		byFoldedID[config.FoldID(connection.ID)], isConfigured[connection.ID] = connection, true
	}
	largestFirst := func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(counts), largestFirst) {
		connection := &config.Connection{ID: id}
		switch taken := byFoldedID[config.FoldID(id)]; {
		case isConfigured[id]:
		case id == "":
			report.warnf("Documents with no connection id (%d) are never returned.", counts[id])
		case connection.Validate() != nil:
			report.warnf("%.100q (documents: %d) cannot be a connection, whose id is at most 64 letters, digits, - and _. Rename it in the collection.",
				id, counts[id])
		case taken == nil:
			byFoldedID[config.FoldID(id)], usable = connection, append(usable, connection)
		default:
			contested[taken.ID] = true
			report.warnf("%q (documents: %d) is left out, since it differs from %q only in letter case or punctuation. Rename one of them in Typesense.",
				id, counts[id], taken.ID)
		}
	}
	slices.SortFunc(usable, func(a, b *config.Connection) int { return strings.Compare(a.ID, b.ID) })
	return usable, contested
}

func (r *Report) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func measure(merged *catalog.Catalog) Connection {
	c, sources := Connection{Sources: []string{}}, map[string]bool{}
	for record := range merged.Records() {
		if record.Deleted {
			c.Deleted++
		} else {
			c.Records++
			sources[merged.Policy.Ref(record).Source] = true
		}
	}
	delete(sources, "")
	c.Sources = slices.AppendSeq(c.Sources, maps.Keys(sources))
	slices.Sort(c.Sources)

	for i := range merged.Goods {
		good := &merged.Goods[i]
		if c.Absorbed += len(good.Absorbed); good.Intermediate == merge.Hide {
			c.Hidden++
			continue
		}
		c.Goods++
		if _, wasPriced := good.Kept.Price(); !good.Price.IsPositive() {
			c.Unpriced++
		} else if !wasPriced {
			c.PricesGained++
		}
		if good.Has(merge.PriceConflict) || good.Has(merge.AmbiguousTwin) {
			c.Doubts++
		}
	}
	return c
}

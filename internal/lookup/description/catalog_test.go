package description_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/lookup/description"
	"github.com/onepart/onepart/internal/lookup/view"
	"github.com/onepart/onepart/merge"
)

type catalog struct {
	connection *config.Connection
	view       *view.View
	byName     map[string]*merge.Record
}

func newCatalog(tb testing.TB, names ...string) *catalog {
	tb.Helper()
	records := make([]merge.Record, len(names))
	for i, name := range names {
		records[i].Name = name
	}
	return catalogOf(tb, records...)
}

func catalogOf(tb testing.TB, records ...merge.Record) *catalog {
	tb.Helper()
	c := &catalog{connection: &config.Connection{ID: "c"}, byName: map[string]*merge.Record{}}
	var err error
	c.view, err = view.Build(c.connection, func(yield func(merge.Record, error) bool) {
		for i := range records {
			r := &records[i]
			r.Handle, r.ID, c.byName[r.Name] = "h"+strconv.Itoa(i), strconv.Itoa(i), r
			yield(*r, nil)
		}
	})
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func (c *catalog) matcher() *description.Matcher { return description.NewMatcher(c.view, c.connection) }

func (c *catalog) good(name string) *merge.Good { return &merge.Good{Kept: c.byName[name]} }

func firstName(candidates []description.Candidate) string {
	if len(candidates) == 0 {
		return ""
	}
	return candidates[0].Record.Name
}

// verdict is empty for a line that is booked unseen.
func verdict(f description.Finding) string {
	var reasons []string
	if len(f.Better) > 0 {
		reasons = append(reasons, "better: "+firstName(f.Better))
	}
	if f.FitsNothing {
		reasons = append(reasons, "fits nothing")
	}
	if f.Size != nil {
		reasons = append(reasons, f.Size.Given+" is not "+f.Size.Stored)
	}
	return strings.Join(reasons, "; ")
}

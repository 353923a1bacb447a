package doctor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/extra"
	"github.com/onepart/onepart/merge"
)

const allLeftOut = "only and except leave out every record that was read"

func (t *typesenseCheck) checkSearchField(name string) {
	switch subject := "field " + name; {
	case slices.ContainsFunc(pathsTo(name), t.isUnstored):
		t.Warn(subject, "has store: false, so its words find nothing", storeAdvice)
	case t.isInNoDocument(name):
		t.Warn(subject, "is in search_fields, but in none of the documents read", "Check its spelling.")
	case len(t.schema.Searchable(name)) == 0 && len(t.sample) > 0:
		t.Warn(subject, "is in search_fields but is no indexed text, so with the merge off its words are only tried when nothing else is found",
			"Ask the collection's owner to add it to the schema, as an indexed string.")
	}
}

func (t *typesenseCheck) checkPriceField(name string) {
	if obstacle, isUnreadable := t.obstacleTo(name); isUnreadable {
		t.Warn("field "+name, obstacle.detail+", so no part has that price", obstacle.advice)
	} else if t.isInNoDocument(name) {
		t.Warn("field "+name, "is in price_fields, but in none of the documents read", "Check its spelling.")
	}
}

func (t *typesenseCheck) isInNoDocument(name string) bool {
	return len(t.sample) > 0 && !slices.ContainsFunc(t.sample, func(document gjson.Result) bool { return len(extra.ValuesIn(document, name)) > 0 })
}

// checkConditions tries each connection's only and except on those of its documents that were read.
func (t *typesenseCheck) checkConditions(connections config.ConnectionSource) {
	fields, keepsAny := map[string]bool{}, map[string]bool{}
	for _, raw := range t.sample {
		document := t.schema.Read(raw)
		id := document.Text(collection.Connection)
		if pattern := &t.settings.Typesense; pattern.HasCollectionPerConnection() {
			id, _ = pattern.ConnectionOf(t.name)
		}
		connection, found := connections.Get(id)
		if !found || document.Record().Deleted {
			continue
		}
		for _, name := range connection.ConditionFields() {
			fields[name] = true
		}
		keepsAny[id] = keepsAny[id] || !extra.LeavesOut(connection, func(name string) []gjson.Result { return extra.ValuesIn(raw, name) }, "")
	}
	// A few documents may all be inactive by chance, so that alone is no fault.
	report := t.Warn
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if slices.ContainsFunc(pathsTo(name), t.isUnstored) {
			t.Fail("field "+name, "has store: false, so only and except take it for missing", storeAdvice)
		} else if t.isInNoDocument(name) {
			t.Warn("field "+name, "is in only or except, but in none of the documents read", "Check its spelling.")
			report = t.Fail
		}
	}
	maps.DeleteFunc(keepsAny, func(_ string, keeps bool) bool { return keeps })
	tellAllLeftOut(report, slices.Sorted(maps.Keys(keepsAny)), "Compare their names and values with a stored document.")
}

// CheckEmbeddedConditions finds the connections whose only and except leave no record.
func (r *Report) CheckEmbeddedConditions(ctx context.Context, engine domain.Engine, connections []*config.Connection) {
	var emptied []string
	for _, connection := range connections {
		if len(connection.ConditionFields()) > 0 && leavesOutAll(ctx, engine, connection.ID) {
			emptied = append(emptied, connection.ID)
		}
	}
	tellAllLeftOut(r.Fail, emptied, "An import stores only the fields that the settings name at that time. Check the names and values, and import the catalog again.")
}

// leavesOutAll reports false for an engine that fails, which CheckEmbedded tells of.
func leavesOutAll(ctx context.Context, engine domain.Engine, connection string) (leftOutAny bool) {
	for record, err := range engine.Scan(ctx, connection) {
		if err != nil || !record.Deleted {
			return false
		}
		leftOutAny = leftOutAny || record.Exclusion == merge.ExcludedLive
	}
	return leftOutAny
}

func tellAllLeftOut(report func(subject, detail, advice string), ids []string, advice string) {
	const shown = 5
	switch {
	case len(ids) == 1:
		report("connection "+ids[0], allLeftOut, advice)
	case len(ids) > 1:
		report("connections", fmt.Sprintf("%s, in %d of them, such as %s", allLeftOut, len(ids), strings.Join(ids[:min(len(ids), shown)], ", ")), advice)
	}
}

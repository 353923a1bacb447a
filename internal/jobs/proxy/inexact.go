package proxy

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// inexact is a reason why only the hits on the page are merged.
type inexact domain.Warning

func (i inexact) Error() string { return i.Message }

var (
	errTooManyHits  = inexact{Code: "too_many_hits", Message: "The search has too many hits to go through."}
	errGrouped      = inexact{Code: "group_by", Message: "Groups are of documents, not of goods."}
	errVector       = inexact{Code: "vector_search", Message: "A vector search has no fixed set of hits."}
	errJoin         = inexact{Code: "join", Message: "A join goes by documents, not by goods."}
	errUnion        = inexact{Code: "union", Message: "A union is paged by documents, not by goods."}
	errModel        = inexact{Code: "model", Message: "A model takes part in this search, so it cannot be run again."}
	errPreset       = inexact{Code: "preset_unreadable", Message: "onepart's key cannot read this search's preset."}
	errFixedByKey   = inexact{Code: "fixed_by_key", Message: "The key fixes a parameter that onepart would have to change."}
	errIDsHidden    = inexact{Code: "ids_hidden", Message: "The key hides the documents' ids, so nothing was merged."}
	errOddID        = inexact{Code: "odd_id", Message: "A document's id cannot be written in a filter."}
	errSort         = inexact{Code: "sort", Message: "This sort mixes a price with a value whose ties cannot be seen."}
	errConnections  = inexact{Code: "no_single_connection", Message: "The search is not held to one connection."}
	errFilterSyntax = inexact{Code: "filter_unreadable", Message: "onepart could not read the filter."}
	errChanging     = inexact{Code: "catalog_changing", Message: "The hits changed while they were being read."}
	errIncomplete   = inexact{Code: "incomplete", Message: "Typesense failed or cut off a search that the merge needs."}
	errNoTwins      = inexact(domain.NewWarning(domain.TwinsUnavailable))
)

func reasonOf(err error) inexact {
	if reason, isReason := errors.AsType[inexact](err); isReason {
		return reason
	}
	return errIncomplete
}

// obstacle says why a search cannot be exact, whatever it finds.
func (m *merger) obstacle() error {
	p := m.search.Params
	isSet := func(name string) bool { return p[name] != "" && p[name] != "false" }
	isFixed := func(name string) bool { return m.search.Key.Fixed[name] != "" }
	isVector := func(name string) bool {
		return slices.ContainsFunc(m.schema.vectors, func(field string) bool { return searchapi.Covers(name, field) })
	}
	joins := func(name string) bool {
		return slices.ContainsFunc(searchapi.SplitList(p[name]), func(item string) bool { return strings.HasPrefix(item, "$") })
	}
	switch {
	case m.search.hasUnreadPreset:
		return errPreset
	case isSet("group_by"):
		return errGrouped
	case isSet("vector_query"), strings.Contains(p["sort_by"], "_vector_"), !m.isBrowse() && slices.ContainsFunc(searchapi.SplitList(p["query_by"]), isVector):
		return errVector
	case slices.ContainsFunc([]string{"conversation", "nl_query", "voice_query", "personalization_model_id"}, isSet):
		return errModel
	case m.hasJoinFilter, slices.ContainsFunc([]string{"sort_by", "facet_by", "include_fields"}, joins):
		return errJoin
	case slices.ContainsFunc([]string{
		"q", "page", "offset", "sort_by", "facet_by", "facet_query", "preset", "pinned_hits", "hidden_hits", "filter_curated_hits",
	}, isFixed):
		return errFixedByKey
	case m.own.isCutOff:
		return errIncomplete
	}
	return nil
}

// withVerdict adds to a result whether it is exact, which it is if nothing speaks against that.
func (e *exchange) withVerdict(ctx context.Context, result string, reasons ...inexact) string {
	outcome := attribute.String("onepart.proxy.outcome", "exact")
	if len(reasons) > 0 {
		outcome = outcome.Key.String(reasons[len(reasons)-1].Code)
	}
	e.outcomes.Add(ctx, 1, metric.WithAttributes(outcome))
	trace.SpanFromContext(ctx).SetAttributes(outcome)

	out := edit(result)
	if gjson.Get(result, "search_time_ms").Exists() {
		out = out.set("search_time_ms", time.Since(e.began).Milliseconds())
	}
	return string(out.set("onepart", struct {
		Exact    bool      `json:"exact"`
		Warnings []inexact `json:"warnings"`
	}{len(reasons) == 0, append([]inexact{}, reasons...)}))
}

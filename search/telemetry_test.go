package search_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/search"
)

func TestEachMergeOnThePageIsRecorded(t *testing.T) {
	var logged bytes.Buffer
	spans, meter := tracetest.NewSpanRecorder(), metric.NewManualReader()
	f := newFixture(t, enginetest.Embedded(t), search.Options{
		Logger:         slog.New(slog.NewJSONHandler(&logged, nil)),
		TracerProvider: trace.NewTracerProvider(trace.WithSpanProcessor(spans)),
		MeterProvider:  metric.NewMeterProvider(metric.WithReader(meter)),
	})
	// The second good merges too, but on the next page.
	f.write(kraut[0], kraut[1], `"erp_product_id": "3", "name": "Beet", "sku": "1616RGB"`, `"erp_product_id": "4", "name": "Beet"`)
	f.search(search.Request{Query: "1616RG", Limit: 1})

	var names []string
	for _, span := range spans.Ended() {
		names = append(names, span.Name())
	}
	if diff := cmp.Diff([]string{"search.twins", "merge.good", "merge.duplicate_goods"}, names); diff != "" {
		t.Fatal(diff)
	}
	good, parent := spans.Ended()[1], spans.Ended()[2]
	if good.Parent().SpanID() != parent.SpanContext().SpanID() {
		t.Error("merge.good is not under merge.duplicate_goods")
	}
	attributes := object{}
	for _, attribute := range good.Attributes() {
		attributes[string(attribute.Key)] = attribute.Value.AsInterface()
	}
	checkFields(t, "span", object{
		"onepart.connection.id": "ck", "onepart.merge.mode": "on", "onepart.merge.rule": "single_anchor", "onepart.merge.kept_id": "775252",
		"onepart.merge.absorbed_ids": []any{"109031"}, "onepart.merge.price": 18.0, "onepart.merge.price_from": "109031",
	}, attributes)
	checkFields(t, "log", object{"msg": "merged duplicate goods", "kept_id": "775252", "price": 18.0, "price_from": "109031"}, json.RawMessage(logged.Bytes()))

	checkFields(t, "metrics", object{
		"onepart.merge.goods": 1.0, "onepart.merge.grafted_prices": 1.0, "onepart.merge.price_conflicts": nil, "onepart.twin_index.records": 4.0,
	}, collect(t, meter))
}

func TestOnlyAnEmptyFirstPageIsAMiss(t *testing.T) {
	var missed []string
	f := newFixture(t, enginetest.Embedded(t), search.Options{OnMiss: func(_, query string) { missed = append(missed, query) }})
	f.write(kraut...)
	for _, request := range []search.Request{{Query: "kraut"}, {Query: "kraut please"}, {Query: " wrench "}, {Query: "wrench", Page: 2}} {
		f.search(request)
	}
	if diff := cmp.Diff([]string{"wrench"}, missed); diff != "" {
		t.Error(diff)
	}
}

func TestAnOrderIsCountedOnce(t *testing.T) {
	var unmatched []string
	meter := metric.NewManualReader()
	f := newFixture(t, enginetest.Embedded(t), search.Options{
		MeterProvider: metric.NewMeterProvider(metric.WithReader(meter)),
		OnUnmatched:   func(_ string, texts []string) { unmatched = append(unmatched, texts...) },
	})
	f.write(kraut[0], kraut[1], `"erp_product_id": "puree", "name": "Dill-Puree", "sku": "D-P"`)
	order := search.Order{Lines: []search.Line{
		{SKU: "1616RG"}, {UPC: "869982000053"}, {SKU: "1616RG", Price: "1"}, {SKU: "Z9", Name: "Wrench"}, {Name: "Pliers"}, {SKU: "D-P"}, {},
		{Name: "Saw", Pick: &search.Pick{PartID: "775252"}},
	}}
	for _, order.IsRecheck = range []bool{false, true} {
		if _, err := f.service.MatchOrder(t.Context(), f.scope, order); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff([]string{"Z9", "Pliers"}, unmatched); diff != "" {
		t.Error(diff)
	}
	checkFields(t, "metrics", object{
		"onepart.orders.lines unseen": 2.0, "onepart.orders.lines review": 1.0, "onepart.orders.lines unmatched": 3.0,
		"onepart.orders.lines invalid": 1.0, "onepart.orders.lines picked": 1.0, "onepart.orders.unseen_share": 0.25,
	}, collect(t, meter))
}

// collect gives each metric's first value, or its value for each outcome.
func collect(t *testing.T, meter metric.Reader) object {
	t.Helper()
	var collected metricdata.ResourceMetrics
	if err := meter.Collect(t.Context(), &collected); err != nil {
		t.Fatal(err)
	}
	values := object{}
	for _, m := range collected.ScopeMetrics[0].Metrics {
		switch data := m.Data.(type) {
		case metricdata.Sum[int64]:
			values[m.Name] = data.DataPoints[0].Value
			for _, point := range data.DataPoints {
				if outcome, has := point.Attributes.Value("onepart.orders.outcome"); has {
					values[m.Name+" "+outcome.AsString()] = point.Value
				}
			}
		case metricdata.Histogram[float64]:
			values[m.Name] = data.DataPoints[0].Sum
		case metricdata.Gauge[int64]:
			values[m.Name] = data.DataPoints[0].Value
		}
	}
	return values
}

package main

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

// measureIdle counts what onepart reads from Typesense while nobody searches.
func measureIdle(ctx context.Context, o options) (*table, error) {
	o.embedded = false
	return onSite(ctx, o, func(s *site) (*table, error) {
		queries, err := s.writeShops(ctx, o.connections, o.documents/o.connections)
		if err != nil {
			return nil, err
		}
		t := newTable(fmt.Sprintf("%d documents in %d connections.", o.documents, o.connections), s.onTypesense().name)
		return t, measureTraffic(ctx, s, queries, t, func(label, cell string) { t.row(label, cell) })
	})
}

// measureTraffic takes a server of its own through a cold start, use and idleness, behind the proxy.
func measureTraffic(ctx context.Context, s *site, queries []query, t *table, row func(label, cell string)) error {
	proxy, err := startProxy(s.typesense.Nodes[0])
	if err != nil {
		return err
	}
	defer proxy.Close()
	with := s.onTypesense()
	with.typesense.Nodes = []string{proxy.URL}
	if with.metrics, err = freeAddress(); err != nil {
		return err
	}
	onepart, err := s.serve(ctx, with, queries, len(s.ids))
	if err != nil {
		return err
	}
	defer onepart.server.stop()
	firstLoad := float64(proxy.sent.Load())
	row("Most scans at once, at a cold start", strconv.Itoa(proxy.mostScansAtOnce()))
	row("Read from Typesense, first load", fmt.Sprintf("%.2f MB", firstLoad/1e6))

	// The use lasts a while, so that work which is due a whole period after the load falls inside the idle time.
	use := measureLatency(ctx, []*side{onepart}, roundsOf(queries, everydayKinds...), s.idle/6)
	before := proxy.sent.Load()
	select {
	case <-time.After(s.idle):
	case <-ctx.Done():
		return ctx.Err()
	}
	idle := float64(proxy.sent.Load() - before)
	// A server that has died reads nothing, so it must still answer.
	if _, err := onepart.search(ctx, queries[0].request(bySKU)); err != nil {
		return err
	}
	row(fmt.Sprintf("Read from Typesense, idle for %.0f s", s.idle.Seconds()), t.cell("%.2f MB", figure{idle / 1e6, use.failure()}))
	row("Idle, against the first load", t.cell("%.3f×", figure{idle / firstLoad, use.failure()}))
	row("Memory for a record", t.cell("%.0f bytes", bytesPerRecord(ctx, onepart, with.metrics)))
	return nil
}

// bytesPerRecord is by the server's own account.
func bytesPerRecord(ctx context.Context, onepart *side, address string) figure {
	metrics, _, err := onepart.call(ctx, http.MethodGet, "http://"+address+"/metrics", nil)
	if err != nil {
		return figure{err: err}
	}
	size, records := sumOf("onepart_twin_index_size_bytes", metrics), sumOf("onepart_twin_index_records", metrics)
	if size == 0 || records == 0 {
		return figure{err: fmt.Errorf("/metrics shows %.0f bytes for %.0f records", size, records)}
	}
	return figure{value: size / records}
}

// sumOf adds up a gauge over its labels, in Prometheus's text format.
func sumOf(gauge string, metrics []byte) (sum float64) {
	for _, match := range regexp.MustCompile(`(?m)^`+gauge+`\{.*\} (\S+)$`).FindAllSubmatch(metrics, -1) {
		value, _ := strconv.ParseFloat(string(match[1]), 64)
		sum += value
	}
	return sum
}

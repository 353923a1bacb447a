// Command sidebyside measures a running `onepart serve` against a plain Typesense search, on a catalog
// that it invents. docs/performance.md gives the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/onepart/onepart/config"
)

type options struct {
	typesense   config.Typesense
	binary      string
	documents   int
	connections int
	clients     int
	latency     time.Duration
	throughput  time.Duration
	embedded    bool
}

func main() {
	var o options
	url := flag.String("typesense", os.Getenv("ONEPART_TEST_TYPESENSE_URL"), "`URL` of a Typesense, on which a collection is made and dropped")
	flag.StringVar(&o.typesense.APIKey, "key", "", "its admin `key` (default: ONEPART_TEST_TYPESENSE_KEY, or xyz)")
	flag.StringVar(&o.binary, "bin", "", "the onepart `binary` (default: build ./cmd/onepart)")
	flag.IntVar(&o.documents, "documents", 107_000, "documents in all")
	flag.IntVar(&o.connections, "connections", 8, "connections that share them")
	flag.IntVar(&o.clients, "clients", 16, "clients for throughput")
	flag.DurationVar(&o.latency, "latency", 90*time.Second, "how long latency is measured; twin indexes refresh after 60s at the soonest")
	flag.DurationVar(&o.throughput, "throughput", 12*time.Second, "how long each side's throughput is measured")
	flag.BoolVar(&o.embedded, "embedded", true, "measure the embedded engine too")
	limit := flag.Duration("timeout", 45*time.Minute, "give up after this long")
	flag.Parse()
	if *url == "" || flag.NArg() > 0 || o.connections < 1 || o.clients < 1 || o.documents < 100*o.connections {
		fmt.Fprintln(os.Stderr, "sidebyside needs -typesense, a client, and 100 documents or more for each connection")
		flag.Usage()
		os.Exit(2)
	}
	o.typesense.Nodes = []string{*url}
	o.typesense.APIKey = cmp.Or(o.typesense.APIKey, os.Getenv("ONEPART_TEST_TYPESENSE_KEY"), "xyz")

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	ctx, cancel := context.WithTimeout(ctx, *limit)
	err := run(ctx, o, os.Stdout, os.Stderr)
	cancel()
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "sidebyside:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, out, log io.Writer) (err error) {
	start := time.Now()
	step := func(name string) { fmt.Fprintf(log, "%4.0fs %s\n", time.Since(start).Seconds(), name) }
	folder, err := os.MkdirTemp("", "sidebyside-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if o.binary == "" {
		step("building onepart")
		o.binary = filepath.Join(folder, "onepart")
		build := exec.CommandContext(ctx, "go", "build", "-o", o.binary, "github.com/onepart/onepart/cmd/onepart") //nolint:gosec // The path is this run's own.
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), log
		if err := build.Run(); err != nil {
			return fmt.Errorf("building onepart: %w", err)
		}
	}

	step("loading the catalog")
	site, err := newSite(ctx, o, folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, site.close()) }()
	queries, err := site.load(ctx)
	if err != nil {
		return err
	}

	step("plain search alone")
	r := results{options: o}
	alone := []*side{site.plain()}
	if err := measureLatency(ctx, alone, queries, o.latency/10); err != nil {
		return err
	}
	r.alone = alone[0]

	step("starting onepart")
	if r.sides, err = site.start(ctx, queries); err != nil {
		return err
	}
	step("latency")
	if err := measureLatency(ctx, r.sides, queries, o.latency); err != nil {
		return err
	}
	step("throughput")
	if err := measureThroughput(ctx, r.sides, queries, o.clients, o.throughput); err != nil {
		return err
	}
	return r.print(out)
}

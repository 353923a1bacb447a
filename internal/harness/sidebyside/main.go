// Command sidebyside measures a running `onepart serve` against a plain Typesense search, on catalogs
// that it invents. docs/performance.md gives the method.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/onepart/onepart/config"
)

// scenario returns an error if it cannot be set up. A request that fails is reported in the table.
type scenario func(context.Context, options) (*table, error)

var scenarios = map[string]scenario{
	"speed": measureSpeed, "idle": measureIdle, "order": measureOrder, "pages": measurePages, "fleet": measureFleet,
	"descriptions": measureDescriptions, "proxy": measureProxy,
}

type options struct {
	scenarios []string
	typesense config.Typesense
	binary    string
	embedded  bool

	documents, connections, clients int
	shared, records, fleet          int
	latency, throughput, idle       time.Duration
}

func main() {
	var o options
	all := strings.Join(slices.Sorted(maps.Keys(scenarios)), ",")
	chosen := flag.String("scenario", "speed", "`names` of what to measure, from "+all+"; or all")
	url := flag.String("typesense", os.Getenv("ONEPART_TEST_TYPESENSE_URL"), "`URL` of a Typesense, on which collections are made and dropped")
	flag.StringVar(&o.typesense.APIKey, "key", "", "its admin `key` (default: ONEPART_TEST_TYPESENSE_KEY, or xyz)")
	flag.StringVar(&o.binary, "bin", "", "the onepart `binary` (default: build ./cmd/onepart)")
	flag.BoolVar(&o.embedded, "embedded", true, "speed, order, descriptions, pages: measure the embedded engine too")
	flag.IntVar(&o.documents, "documents", 107_000, "speed, idle, proxy: documents in all; descriptions: in the larger catalog")
	flag.IntVar(&o.connections, "connections", 8, "speed, idle, proxy: connections that share them; descriptions: how much smaller the other is")
	flag.IntVar(&o.clients, "clients", 16, "speed: clients for throughput")
	flag.IntVar(&o.shared, "shared", 3000, "order: records that share the barcode; three times as many are measured too")
	flag.IntVar(&o.records, "records", 50_000, "pages: records in the one connection")
	flag.IntVar(&o.fleet, "fleet", 200, fmt.Sprintf("fleet: connections, of %d documents each", fleetCatalogSize))
	flag.DurationVar(&o.latency, "latency", 90*time.Second, "speed, pages, fleet, proxy: how long latency is measured")
	flag.DurationVar(&o.throughput, "throughput", 12*time.Second, "speed: how long each side's throughput is measured")
	flag.DurationVar(&o.idle, "idle", time.Minute, "idle, fleet: how long the server is left alone")
	limit := flag.Duration("timeout", 45*time.Minute, "give up after this long")
	flag.Parse()
	if *chosen == "all" {
		*chosen = all
	}
	o.scenarios = strings.Split(*chosen, ",")
	o.typesense.Nodes = []string{*url}
	o.typesense.APIKey = cmp.Or(o.typesense.APIKey, os.Getenv("ONEPART_TEST_TYPESENSE_KEY"), "xyz")
	if err := o.validate(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "sidebyside:", err)
		flag.Usage()
		os.Exit(2)
	}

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

func (o *options) validate(args []string) error {
	for _, name := range o.scenarios {
		if scenarios[name] == nil {
			return fmt.Errorf("there is no scenario %q", name)
		}
	}
	switch {
	case len(args) > 0:
		return fmt.Errorf("%q is not a flag", args[0])
	case o.typesense.Nodes[0] == "":
		return errors.New("-typesense is required")
	case min(o.connections, o.clients, o.fleet) < 1:
		return errors.New("-connections, -clients and -fleet must be 1 or more")
	case min(o.documents/o.connections, o.shared, o.records) < 100:
		return errors.New("each connection needs 100 documents or more")
	}
	return nil
}

// run prints a table for each scenario, and then returns whatever failed in any of them.
func run(ctx context.Context, o options, out, log io.Writer) error {
	start := time.Now()
	step := func(name string) { fmt.Fprintf(log, "%4.0fs %s\n", time.Since(start).Seconds(), name) }
	if o.binary == "" {
		step("building onepart")
		folder, err := os.MkdirTemp("", "sidebyside-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		o.binary = filepath.Join(folder, "onepart")
		build := exec.CommandContext(ctx, "go", "build", "-o", o.binary, "github.com/onepart/onepart/cmd/onepart") //nolint:gosec // The path is this run's own.
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), log
		if err := build.Run(); err != nil {
			return fmt.Errorf("building onepart: %w", err)
		}
	}

	fmt.Fprintf(out, "%d cores, %s/%s\n", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	var failures []error
	for _, name := range o.scenarios {
		step(name)
		result, err := scenarios[name](ctx, o)
		if ctx.Err() != nil {
			return errors.Join(append(failures, ctx.Err())...)
		}
		if result != nil {
			fmt.Fprintf(out, "\n## %s\n\n%s", name, result.text.String())
			err = errors.Join(append(result.failures, err)...)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

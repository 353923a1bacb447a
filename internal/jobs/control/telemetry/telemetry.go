// Package telemetry sets up traces, metrics and logs from the standard OTEL_* variables.
// Nothing leaves the process unless they ask for it.
package telemetry

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/contrib/bridges/otelslog"
	"go.opentelemetry.io/contrib/exporters/autoexport"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/metric/noop"
	"go.opentelemetry.io/otel/propagation"
	sdklog "go.opentelemetry.io/otel/sdk/log"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"
)

const (
	scope = "github.com/onepart/onepart"
	// flushTimeout is all that a dead or slow collector can add to the process's exit.
	flushTimeout = 3 * time.Second
)

// Options is what the environment does not say.
type Options struct {
	// Log takes JSON lines of Level or above.
	Log        io.Writer
	Level      slog.Level
	Version    string
	Prometheus bool
}

// Telemetry is where a process sends its logs, spans and metrics.
type Telemetry struct {
	Logger         *slog.Logger
	TracerProvider trace.TracerProvider
	MeterProvider  metric.MeterProvider
	// Prometheus answers scrapes. It is nil unless the options ask for it.
	Prometheus http.Handler

	local    *slog.Logger // never exported, so that a failed export cannot cause another
	flushers []func(context.Context) error
}

// Start starts the exporters that the environment asks for, and installs its providers as
// OpenTelemetry's defaults. The caller closes it.
func Start(ctx context.Context, options Options) (*Telemetry, error) {
	t := &Telemetry{MeterProvider: noop.NewMeterProvider()}
	t.local = slog.New(slog.NewJSONHandler(options.Log, &slog.HandlerOptions{Level: options.Level}))
	t.Logger = slog.New(tracedHandler{t.local.Handler()})

	complaints := rate.Sometimes{Interval: time.Minute}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		complaints.Do(func() { t.local.Warn("telemetry failed", "error", err) })
	}))

	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "onepart"), attribute.String("service.version", options.Version)),
		resource.WithTelemetrySDK(), resource.WithHost(), resource.WithFromEnv())
	if err == nil {
		err = errors.Join(t.startTraces(ctx, service), t.startMetrics(ctx, service, options.Prometheus), t.startLogs(ctx, service, options.Level))
	}
	if err != nil {
		t.Close()
		return nil, fmt.Errorf("telemetry: %w", err)
	}
	otel.SetTracerProvider(t.TracerProvider)
	otel.SetMeterProvider(t.MeterProvider)
	otel.SetTextMapPropagator(propagation.TraceContext{})
	return t, nil
}

// Close sends what is still buffered, and gives up on a collector that does not take it in time.
func (t *Telemetry) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
	defer cancel()
	var flushing sync.WaitGroup
	for _, flush := range t.flushers {
		flushing.Go(func() {
			if err := flush(ctx); err != nil {
				t.local.Warn("telemetry was not flushed", "error", err)
			}
		})
	}
	flushing.Wait()
}

// requested reports whether the environment asks for a signal. Left alone, autoexport would send
// every signal to localhost.
func requested(signal string) bool {
	exporter := os.Getenv("OTEL_" + signal + "_EXPORTER")
	if strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || exporter == "none" {
		return false
	}
	return exporter != "" || os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT") != "" ||
		os.Getenv("OTEL_EXPORTER_OTLP_"+signal+"_ENDPOINT") != ""
}

func (t *Telemetry) startTraces(ctx context.Context, service *resource.Resource) error {
	if !requested("TRACES") {
		// Unsampled spans cost next to nothing, and still give log lines their trace ids.
		t.TracerProvider = sdktrace.NewTracerProvider(sdktrace.WithSampler(sdktrace.NeverSample()))
		return nil
	}
	exporter, err := autoexport.NewSpanExporter(ctx)
	if err != nil {
		return fmt.Errorf("OTEL_TRACES_EXPORTER: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithResource(service), sdktrace.WithBatcher(exporter))
	t.TracerProvider, t.flushers = provider, append(t.flushers, provider.Shutdown)
	return nil
}

func (t *Telemetry) startMetrics(ctx context.Context, service *resource.Resource, scraped bool) error {
	var readers []sdkmetric.Option
	if requested("METRICS") {
		reader, err := autoexport.NewMetricReader(ctx)
		if err != nil {
			return fmt.Errorf("OTEL_METRICS_EXPORTER: %w", err)
		}
		readers = append(readers, sdkmetric.WithReader(reader))
	}
	if scraped {
		registry := prometheus.NewRegistry()
		reader, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
		if err != nil {
			return err
		}
		readers = append(readers, sdkmetric.WithReader(reader))
		t.Prometheus = promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
	}
	if len(readers) == 0 {
		return nil
	}
	// These two come from the Host header, with which any client could make series without end.
	withoutHost := sdkmetric.NewView(sdkmetric.Instrument{Name: "http.server.*"},
		sdkmetric.Stream{AttributeFilter: attribute.NewDenyKeysFilter("server.address", "server.port")})
	provider := sdkmetric.NewMeterProvider(append(readers, sdkmetric.WithResource(service), sdkmetric.WithView(withoutHost))...)
	t.MeterProvider, t.flushers = provider, append(t.flushers, provider.Shutdown)
	return observeRuntime(provider.Meter(scope))
}

func (t *Telemetry) startLogs(ctx context.Context, service *resource.Resource, level slog.Level) error {
	if !requested("LOGS") {
		return nil
	}
	exporter, err := autoexport.NewLogExporter(ctx)
	if err != nil {
		return fmt.Errorf("OTEL_LOGS_EXPORTER: %w", err)
	}
	provider := sdklog.NewLoggerProvider(sdklog.WithResource(service), sdklog.WithProcessor(sdklog.NewBatchProcessor(exporter)))
	t.flushers = append(t.flushers, provider.Shutdown)
	exported := leveledHandler{otelslog.NewHandler(scope, otelslog.WithLoggerProvider(provider)), level}
	t.Logger = slog.New(slog.NewMultiHandler(t.Logger.Handler(), exported))
	return nil
}

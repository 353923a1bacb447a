package telemetry

import (
	"context"
	"errors"
	"runtime"
	"runtime/metrics"

	"go.opentelemetry.io/otel/metric"
)

// observeRuntime reports the two figures in which a leak shows.
func observeRuntime(meter metric.Meter) error {
	_, goroutinesErr := meter.Int64ObservableUpDownCounter("go.goroutine.count",
		metric.WithUnit("{goroutine}"), metric.WithDescription("Live goroutines"),
		metric.WithInt64Callback(func(_ context.Context, observer metric.Int64Observer) error {
			observer.Observe(int64(runtime.NumGoroutine()))
			return nil
		}))
	_, memoryErr := meter.Float64ObservableUpDownCounter("go.memory.used",
		metric.WithUnit("By"), metric.WithDescription("Memory that the Go runtime holds"),
		metric.WithFloat64Callback(func(_ context.Context, observer metric.Float64Observer) error {
			samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
			metrics.Read(samples)
			observer.Observe(float64(samples[0].Value.Uint64() - samples[1].Value.Uint64()))
			return nil
		}))
	return errors.Join(goroutinesErr, memoryErr)
}

package embedded

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

func TestLookupsPastTheLimitWaitAndScansDoNot(t *testing.T) {
	engine, err := Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	if err := engine.Write(t.Context(), "ck", []merge.Record{{ID: "1", Name: "Kraut"}}); err != nil {
		t.Fatal(err)
	}
	lookups := map[string]func(context.Context) error{
		"Search": func(ctx context.Context) error {
			_, err := engine.Search(ctx, "ck", []domain.Query{{Limit: 1}})
			return err
		},
		"Get": func(ctx context.Context) error {
			_, err := engine.Get(ctx, "ck", []string{"1"})
			return err
		},
	}

	release := holdEveryReader(t, engine)
	for name, lookUp := range lookups {
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		if err := lookUp(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s with no reader free: %v", name, err)
		}
		cancel()
	}
	scanned := 0
	for _, err := range engine.Scan(t.Context(), "ck") {
		if err == nil {
			scanned++
		}
	}
	if scanned != 1 {
		t.Errorf("scanned %d records with no reader free", scanned)
	}

	release()
	for name, lookUp := range lookups {
		if err := lookUp(t.Context()); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func holdEveryReader(t *testing.T, engine *Engine) (release func()) {
	var running sync.WaitGroup
	released := make(chan struct{})
	for range max(minReaders, runtime.GOMAXPROCS(0)) {
		held := make(chan error, 2)
		running.Go(func() {
			held <- engine.read(t.Context(), "ck", func(*snapshot) error {
				held <- nil
				<-released
				return nil
			})
		})
		if err := <-held; err != nil {
			t.Error(err)
		}
	}
	return func() {
		close(released)
		running.Wait()
	}
}

package api

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"time"

	"github.com/onepart/onepart/search"
)

//go:embed openapi.yaml
var specification []byte

const pingTimeout = 2 * time.Second

func getHealth(c *call) error {
	keepPrivate(c.exchange.Response().Header())
	return c.answer(http.StatusOK, object{"status": "ok"})
}

// getReadiness leaves the store out, since users can search without it.
func (s *server) getReadiness(c *call) error {
	// Anyone may ask, so those who ask together share one call to the engine.
	_, err, _ := s.pings.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), pingTimeout)
		defer cancel()
		return nil, s.Engine.Ping(ctx)
	})
	if err != nil {
		return fmt.Errorf("%w: %v", search.ErrEngine, err) //nolint:errorlint // not ready is 503, also after a time-out
	}
	return getHealth(c)
}

func getSpecification(c *call) error {
	return c.exchange.Blob(http.StatusOK, "application/yaml", specification)
}

func serveFiles(files http.Handler) func(*call) error {
	return func(c *call) error {
		files.ServeHTTP(c.exchange.Response(), c.request())
		return nil
	}
}

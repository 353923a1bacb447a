package main

import (
	"context"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/proxy"
	"github.com/onepart/onepart/search"
)

// newProxy returns the service behind the Typesense routes. It is closed with the app.
func (a *app) newProxy(service *search.Service, mode func(context.Context, *config.Connection) config.Mode) (*proxy.Service, error) {
	front, err := proxy.New(a.config, proxy.Options{Lookups: service.Lookups(), Connections: a.connections, Mode: mode, Logger: a.logger})
	if err == nil {
		a.closers = append(a.closers, func() error {
			front.Close()
			return nil
		})
	}
	return front, err
}

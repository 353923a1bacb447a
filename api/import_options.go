package api

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/feed"
)

// An import holds a few dozen bytes for each row, and the cause of each bad one.
const (
	maxImportRows     = 2_000_000
	maxImportRejected = 100_000
)

// importOptions reads the parameters, over the saved mapping that they name.
func (s *server) importOptions(c *call, connection *config.Connection) (importer.Options, error) {
	options := importer.Options{
		Read: c.fileOptions(), Source: c.text("source"), SkipBad: c.boolean("skipBad"), Full: c.boolean("full"), Force: c.boolean("force"),
		MaxRows: maxImportRows, MaxRejected: maxImportRejected,
	}
	options.Read.IsUpload, options.Read.System, options.Read.Set = true, c.text("system"), map[string]string{}
	for _, pair := range c.query["set"] {
		field, constant, ok := strings.Cut(pair, "=")
		if !ok {
			c.refuse("set", "must be FIELD=VALUE")
		}
		options.Read.Set[field] = constant
	}
	if most := c.number("maxDeleted", -1, 0, unbounded); most >= 0 {
		options.MaxDeleted = &most
	}
	if options.Force && !options.Full {
		c.refuse("force", "only has a meaning with full")
	}
	name := c.text("mapping")
	if c.fault != nil || name == "" {
		return options, c.fault
	}
	saved, err := s.mappings.Get(c.ctx, connection.ID, name)
	return overMapping(options, saved), explainMissingMapping(err)
}

func overMapping(options importer.Options, saved mappings.Mapping) importer.Options {
	options.Read, options.Source = saved.Under(options.Read), cmp.Or(options.Source, saved.Source)
	return options
}

// logUpload writes the file and how it is to be read to the access log.
func (s *server) logUpload(c *call, connection *config.Connection, file *feed.File) error {
	const longest = 2000
	parameters := maps.Clone(c.query)
	delete(parameters, "") // which is what an empty query string gives
	return s.logAccess(c, connection.ID, shorten(strings.TrimSpace(fmt.Sprintf("%q, %d bytes %s", file.Name, file.Size, parameters.Encode())), longest))
}

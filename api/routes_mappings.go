package api

import (
	"errors"
	"net/http"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
)

func explainMissingMapping(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return &problem{Status: http.StatusNotFound, Detail: "the connection has no saved mapping of that name"}
	}
	return err
}

// mappingsFor lists the saved mappings that have the file's header.
func (s *server) mappingsFor(c *call, connection *config.Connection, file *feed.File, given feed.Options) ([]mappings.Mapping, error) {
	saved, err := s.mappings.List(c.ctx, connection.ID)
	if err != nil {
		return nil, err
	}
	return mappings.Matching(c.ctx, saved, file, given)
}

func (s *server) listMappings(c *call, connection *config.Connection) error {
	saved, err := s.mappings.List(c.ctx, connection.ID)
	return c.answerOr(err, http.StatusOK, object{"mappings": saved})
}

func (s *server) saveMapping(c *call, connection *config.Connection) error {
	var mapping mappings.Mapping
	if err := c.decode(&mapping); err != nil {
		return err
	}
	mapping.SavedBy = c.who.Subject
	if err := s.logAccess(c, connection.ID, shorten(mapping.Name, maxShownName)); err != nil {
		return err
	}
	return c.answerEmptyOr(s.mappings.Save(c.ctx, connection.ID, mapping))
}

func (s *server) deleteMapping(c *call, connection *config.Connection) error {
	name := c.text("name")
	if name == "" {
		c.refuse("name", "is required")
	}
	if c.fault != nil {
		return c.fault
	}
	if err := s.logAccess(c, connection.ID, shorten(name, maxShownName)); err != nil {
		return err
	}
	return c.answerEmptyOr(explainMissingMapping(s.mappings.Delete(c.ctx, connection.ID, name)))
}

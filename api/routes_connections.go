package api

import (
	"net/http"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/search"
)

type connectionView struct {
	ID string `json:"id"`
	flags.Decision
	Settings   *config.Connection `json:"settings"`
	Overridden []string           `json:"overridden,omitempty"`
}

func (s *server) viewOf(c *call, connection *config.Connection) connectionView {
	return connectionView{connection.ID, s.Flags.Decide(c.ctx, connection), connection, s.Connections.Overridden(connection.ID)}
}

// answerChanged also starts to load the catalog view that the connection may need from now on.
func (s *server) answerChanged(c *call, err error, status int, connection *config.Connection) error {
	if err != nil {
		return err
	}
	view := s.viewOf(c, connection)
	s.Search.Warm(search.Scope{Connection: connection, Mode: view.Mode})
	return c.answer(status, view)
}

func (s *server) listConnections(c *call) error {
	views := []connectionView{}
	for _, connection := range s.Connections.List() {
		views = append(views, s.viewOf(c, connection))
	}
	return c.answer(http.StatusOK, object{"connections": views})
}

func (s *server) getConnection(c *call, connection *config.Connection) error {
	return c.answer(http.StatusOK, s.viewOf(c, connection))
}

func (s *server) createConnection(c *call) error {
	var settings config.Connection
	if err := c.decode(&settings); err != nil {
		return err
	}
	created, err := s.Connections.Create(c.ctx, c.who.Actor(), settings)
	return s.answerChanged(c, err, http.StatusCreated, created)
}

func (s *server) changeConnection(c *call, connection *config.Connection) error {
	var settings config.Connection
	if err := c.decode(&settings); err != nil {
		return err
	}
	if settings.ID != connection.ID {
		return badInput("id", "must be %q, as in the path", connection.ID)
	}
	changed, err := s.Connections.Change(c.ctx, c.who.Actor(), settings)
	return s.answerChanged(c, err, http.StatusOK, changed)
}

func (s *server) setMergeMode(c *call, connection *config.Connection) error {
	var request struct {
		Mode   config.Mode `json:"mode"`
		Reason string      `json:"reason"`
	}
	if err := c.decode(&request); err != nil {
		return err
	}
	err := s.Flags.Set(c.ctx, c.who.Actor(), connection, request.Mode, request.Reason)
	return s.answerChanged(c, err, http.StatusOK, connection)
}

func (s *server) clearMergeMode(c *call, connection *config.Connection) error {
	reason := c.text("reason")
	if c.fault != nil {
		return c.fault
	}
	return s.answerChanged(c, s.Flags.Clear(c.ctx, c.who.Actor(), connection, reason), http.StatusOK, connection)
}

func (s *server) getMergeHistory(c *call, connection *config.Connection) error {
	history, err := s.Flags.History(c.ctx, connection.ID)
	return c.answerOr(err, http.StatusOK, object{"history": history})
}

func (s *server) getKillSwitch(c *call) error {
	history, err := s.Flags.KillSwitchHistory(c.ctx)
	return c.answerOr(err, http.StatusOK, object{"engaged": s.Flags.KillSwitchEngaged(), "history": history})
}

func (s *server) setKillSwitch(c *call) error {
	var request struct {
		Engaged *bool  `json:"engaged"`
		Reason  string `json:"reason"`
	}
	if err := c.decode(&request); err != nil {
		return err
	}
	if request.Engaged == nil {
		return badInput("engaged", "is required")
	}
	if err := s.Flags.SetKillSwitch(c.ctx, c.who.Actor(), *request.Engaged, request.Reason); err != nil {
		return err
	}
	return s.getKillSwitch(c)
}

func (s *server) getShadow(c *call, connection *config.Connection) error {
	shadow, err := s.Tally.Shadow(c.ctx, connection.ID)
	return c.answerOr(err, http.StatusOK, shadow)
}

func (s *server) resetShadow(c *call, connection *config.Connection) error {
	return c.answerEmptyOr(s.Tally.ResetShadow(c.ctx, connection.ID))
}

func (s *server) listMisses(c *call, connection *config.Connection) error {
	limit := c.number("limit", 100, 1, 1000)
	if c.fault != nil {
		return c.fault
	}
	misses, err := s.Tally.Misses(c.ctx, connection.ID, limit)
	return c.answerOr(err, http.StatusOK, object{"misses": misses})
}

func (s *server) dismissMiss(c *call, connection *config.Connection) error {
	query := c.text("q")
	if query == "" {
		c.refuse("q", "is required")
	}
	if c.fault != nil {
		return c.fault
	}
	return c.answerEmptyOr(s.Tally.DismissMiss(c.ctx, connection.ID, query))
}

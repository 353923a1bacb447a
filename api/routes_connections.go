package api

import (
	"net/http"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/flags"
	"github.com/onepart/onepart/search"
)

type connectionAnswer struct {
	ID string `json:"id"`
	flags.Decision
	Settings   *config.Connection `json:"settings"`
	Overridden []string           `json:"overridden,omitempty"`
	// FollowsDefaults says that nobody listed the connection, so its settings are connection_defaults.
	FollowsDefaults bool       `json:"followsDefaults,omitempty"`
	View            viewHealth `json:"view"`
}

// describeConnection reads only memory, so a whole fleet is listed without a call to the engine or the store.
func (s *server) describeConnection(connection *config.Connection, decision flags.Decision) connectionAnswer {
	return connectionAnswer{
		ID: connection.ID, Decision: decision, Settings: connection, Overridden: s.Connections.Overridden(connection.ID),
		FollowsDefaults: !s.Connections.IsListed(connection.ID), View: viewHealthOf(s.Search.Lookups().ViewStatus(connection.ID)),
	}
}

// answerChanged also starts to load the catalog view that the connection may need from now on.
func (s *server) answerChanged(c *call, err error, status int, connection *config.Connection) error {
	if err != nil {
		return err
	}
	decision := s.Flags.Decide(c.ctx, connection)
	s.Search.Warm(search.Scope{Connection: connection, Mode: decision.Mode})
	return c.answer(status, s.describeConnection(connection, decision))
}

func (s *server) listConnections(c *call) error {
	connections := s.Connections.List()
	answers := make([]connectionAnswer, len(connections))
	for i, decision := range s.Flags.DecideAll(c.ctx, connections) {
		answers[i] = s.describeConnection(connections[i], decision)
	}
	return c.answer(http.StatusOK, object{"connections": answers})
}

func (s *server) getConnection(c *call, connection *config.Connection) error {
	return c.answer(http.StatusOK, s.describeConnection(connection, s.Flags.Decide(c.ctx, connection)))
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

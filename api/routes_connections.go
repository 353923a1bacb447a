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
	// OwnMode and OwnDecidedBy are what the decision is while the kill switch is released.
	OwnMode      config.Mode        `json:"ownMode"`
	OwnDecidedBy flags.Source       `json:"ownDecidedBy"`
	Settings     *config.Connection `json:"settings"`
	// ETag repeats the header, which a proxy may drop.
	ETag       string   `json:"etag"`
	Overridden []string `json:"overridden,omitempty"`
	// FollowsDefaults says that nobody listed the connection, so its settings are connection_defaults.
	FollowsDefaults bool       `json:"followsDefaults,omitempty"`
	View            viewHealth `json:"view"`
}

// describeConnection reads only memory, so a whole fleet is listed without a call to the engine or the store.
func (s *server) describeConnection(c *call, connection *config.Connection, decision flags.Decision) connectionAnswer {
	own := decision
	if decision.DecidedBy == flags.KillSwitch {
		own = s.Flags.Own(c.ctx, connection)
	}
	return connectionAnswer{
		ID: connection.ID, Decision: decision, OwnMode: own.Mode, OwnDecidedBy: own.DecidedBy,
		Settings: connection, ETag: etagOf(connection), Overridden: s.Connections.Overridden(connection.ID),
		FollowsDefaults: !s.Connections.IsListed(connection.ID), View: viewHealthOf(s.Search.Lookups().ViewStatus(connection.ID)),
	}
}

func (s *server) answerConnection(c *call, status int, connection *config.Connection, decision flags.Decision) error {
	answer := s.describeConnection(c, connection, decision)
	c.exchange.Response().Header().Set("ETag", answer.ETag)
	return c.answer(status, answer)
}

// answerChanged also starts to load the catalog view that the connection may need from now on.
func (s *server) answerChanged(c *call, err error, status int, connection *config.Connection) error {
	if err != nil {
		return err
	}
	decision := s.Flags.Decide(c.ctx, connection)
	s.Search.Warm(search.Scope{Connection: connection, Mode: decision.Mode})
	return s.answerConnection(c, status, connection, decision)
}

// latest is the connection with the settings that have arrived since the request began.
func (s *server) latest(connection *config.Connection) *config.Connection {
	if current, found := s.Connections.Get(connection.ID); found {
		return current
	}
	return connection
}

func (s *server) listConnections(c *call) error {
	connections := s.Connections.List()
	answers := make([]connectionAnswer, len(connections))
	for i, decision := range s.Flags.DecideAll(c.ctx, connections) {
		answers[i] = s.describeConnection(c, connections[i], decision)
	}
	return c.answer(http.StatusOK, object{"connections": answers})
}

func (s *server) getConnection(c *call, connection *config.Connection) error {
	return s.answerConnection(c, http.StatusOK, connection, s.Flags.Decide(c.ctx, connection))
}

func (s *server) createConnection(c *call) error {
	settings, request, err := c.decodeSettings()
	if err != nil {
		return err
	}
	created, err := s.Connections.Create(c.ctx, c.who.Actor(), settings, s.Flags.ReviewSettings(c.who.Actor(), request))
	return s.answerChanged(c, err, http.StatusCreated, created)
}

func (s *server) changeConnection(c *call, connection *config.Connection) error {
	settings, request, err := c.decodeSettings()
	if err != nil {
		return err
	}
	if err := checkPathID(&settings, connection.ID); err != nil {
		return err
	}
	changed, err := s.Connections.Change(c.ctx, c.who.Actor(), settings, c.requireIfMatch, s.Flags.ReviewSettings(c.who.Actor(), request))
	return s.answerChanged(c, err, http.StatusOK, changed)
}

func (c *call) decodeSettings() (settings config.Connection, request flags.Request, err error) {
	if err := c.decode(&settings); err != nil {
		return settings, request, err
	}
	request, err = c.modeRequest()
	return settings, request, err
}

func checkPathID(settings *config.Connection, id string) error {
	if settings.ID != id {
		return badInput("id", "must be %q, as in the path", id)
	}
	return nil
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

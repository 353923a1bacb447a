package api

import (
	"net/http"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/jobs/control/flags"
)

// modeRequest reads the parameters of a change that may alter a mode.
func (c *call) modeRequest() (flags.Request, error) {
	request := flags.Request{Reason: c.text("reason"), Confirmation: c.text("confirmation")}
	return request, c.fault
}

// decodeModeRequest is modeRequest for a route whose body has the reason, which decoding puts into *reason.
func (c *call) decodeModeRequest(body any, reason *string) (flags.Request, error) {
	if err := c.decode(body); err != nil {
		return flags.Request{}, err
	}
	c.supply("reason", *reason)
	return c.modeRequest()
}

func (s *server) setMergeMode(c *call, connection *config.Connection) error {
	var body struct {
		Mode   config.Mode `json:"mode"`
		Reason string      `json:"reason"`
	}
	request, err := c.decodeModeRequest(&body, &body.Reason)
	if err != nil {
		return err
	}
	err = s.Flags.SetConfirmed(c.ctx, c.who.Actor(), connection, body.Mode, request)
	return s.answerChanged(c, err, http.StatusOK, s.latest(connection))
}

func (s *server) clearMergeMode(c *call, connection *config.Connection) error {
	request, err := c.modeRequest()
	if err != nil {
		return err
	}
	err = s.Flags.Clear(c.ctx, c.who.Actor(), connection, request)
	return s.answerChanged(c, err, http.StatusOK, s.latest(connection))
}

// modeChange has the body of one of the four requests that can change a connection's mode.
type modeChange struct {
	Mode     config.Mode        `json:"mode"`
	Clear    bool               `json:"clear"`
	Settings *config.Connection `json:"settings"`
	Create   *config.Connection `json:"create"`
}

func (s *server) previewMergeMode(c *call) error {
	var change modeChange
	if err := c.decode(&change); err != nil {
		return err
	}
	effect, err := s.effectOf(c, change)
	return c.answerOr(err, http.StatusOK, struct {
		flags.Effect
		Confirmation string `json:"confirmation"`
	}{effect, effect.Confirmation()})
}

func (s *server) effectOf(c *call, change modeChange) (none flags.Effect, _ error) {
	id := c.param("id")
	before, found := s.Connections.Get(id)
	var after *config.Connection
	var check func(*config.Connection) error
	switch {
	case countTrue(change.Mode != "", change.Clear, change.Settings != nil, change.Create != nil) != 1:
		return none, badInput("body", "must have one of mode, clear, settings and create")
	case change.Create != nil:
		after, check = change.Create, s.Connections.CheckNew
	case !found:
		return none, connections.ErrNotFound
	case change.Settings != nil:
		after, check = change.Settings, connections.Validate
	default:
		return s.Flags.EffectOfMode(c.ctx, before, change.Mode)
	}
	if err := checkPathID(after, id); err != nil {
		return none, err
	}
	if err := check(after); err != nil {
		return none, err
	}
	return s.Flags.EffectOfSettings(c.ctx, before, after), nil
}

func countTrue(conditions ...bool) (count int) {
	for _, holds := range conditions {
		if holds {
			count++
		}
	}
	return count
}

func (s *server) getMergeHistory(c *call, connection *config.Connection) error {
	history, err := s.Flags.History(c.ctx, connection.ID)
	return c.answerOr(err, http.StatusOK, object{"history": history})
}

func (s *server) getKillSwitch(c *call) error {
	confirmation, err := s.Flags.KillSwitchConfirmation(c.ctx)
	if err != nil {
		return err
	}
	history, err := s.Flags.KillSwitchHistory(c.ctx)
	return c.answerOr(err, http.StatusOK, object{
		"engaged": s.Flags.KillSwitchEngaged(), "configured": s.Flags.KillSwitchConfigured(), "confirmation": confirmation, "history": history,
	})
}

func (s *server) setKillSwitch(c *call) error {
	var body struct {
		Engaged *bool  `json:"engaged"`
		Reason  string `json:"reason"`
	}
	request, err := c.decodeModeRequest(&body, &body.Reason)
	switch {
	case err != nil:
	case body.Engaged == nil:
		err = badInput("engaged", "is required")
	case *body.Engaged:
		err = s.Flags.SetKillSwitch(c.ctx, c.who.Actor(), true, request.Reason)
	default:
		err = s.Flags.ReleaseKillSwitch(c.ctx, c.who.Actor(), request)
	}
	if err != nil {
		return err
	}
	return s.getKillSwitch(c)
}

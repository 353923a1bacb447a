package api

import (
	"net/http"

	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/feed"
)

func (s *server) getCaller(c *call) error {
	reachable, grants, err := s.Guard.Reach(c.ctx, c.who)
	return c.answerOr(err, http.StatusOK, object{"subject": c.who.Subject, "role": c.who.Role, "connections": reachable, "grants": grants})
}

func (s *server) listGrants(c *call) error {
	filter := access.GrantFilter{Subject: c.text("subject"), ConnectionID: c.text("connectionId"), All: c.boolean("all")}
	if c.fault != nil {
		return c.fault
	}
	grants, err := s.Guard.Grants(c.ctx, filter)
	return c.answerOr(err, http.StatusOK, object{"grants": grants})
}

func (s *server) createGrant(c *call) error {
	var request access.GrantRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	grant, err := s.Guard.Grant(c.ctx, c.who, request)
	return c.answerOr(err, http.StatusCreated, grant)
}

func (s *server) extendGrant(c *call) error {
	var request access.ExtendRequest
	if err := c.decode(&request); err != nil {
		return err
	}
	grant, err := s.Guard.Extend(c.ctx, c.who, c.param("grantId"), request)
	return c.answerOr(err, http.StatusOK, grant)
}

func (s *server) revokeGrant(c *call) error {
	return c.answerEmptyOr(s.Guard.Revoke(c.ctx, c.who, c.param("grantId")))
}

func (s *server) readAccessLog(c *call) error {
	filter := access.LogFilter{
		ConnectionID: c.text("connectionId"), Subject: c.text("subject"), Action: c.text("action"), GrantID: c.text("grantId"),
		Since: c.time("since"), Until: c.time("until"),
	}
	days := access.Days{From: c.text("from"), To: c.text("to"), TimeZone: c.text("timeZone")}
	cursor, limit, csv := c.text("cursor"), c.number("limit", 100, 1, 1000), c.wantsCSV()
	if c.fault != nil {
		return c.fault
	}
	filter, err := days.Narrow(filter)
	if err != nil {
		return err
	}
	if csv {
		return s.exportAccessLog(c, filter)
	}
	page, err := s.Guard.Log(c.ctx, filter, cursor, limit)
	answer := object{"entries": page.Entries, "next": nil}
	if page.Next != "" {
		answer["next"] = page.Next
	}
	return c.answerOr(err, http.StatusOK, answer)
}

func (s *server) exportAccessLog(c *call, filter access.LogFilter) error {
	if err := s.logAccess(c, filter.ConnectionID, c.request().URL.RawQuery); err != nil {
		return err
	}
	return s.Guard.WriteCSV(c.ctx, filter, feed.NewCSVWriter(c.download("access-log.csv")))
}

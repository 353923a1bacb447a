package api

import (
	"testing"
	"time"
)

func TestExtendingAndRevokingOverlappingGrants(t *testing.T) {
	s := newSite(t)
	const grants, more = "/api/support/grants", `{"reason": "still looking", "seconds": 3600}`
	older := s.do(s.admin, "POST "+grants, `{"subject": "sam", "connectionId": "ck", "reason": "ticket 7", "ttlSeconds": 28800}`).want(201).field("id").Str
	newer := s.do(s.admin, "POST "+grants, `{"subject": "sam", "connectionId": "ck", "reason": "ticket 8", "ttlSeconds": 60}`).want(201).field("id").Str
	s.get(s.support, "/api/me").want(200, "grants.#.id", list{newer, older}, "grants.#(inForce==true)#.id", list{newer})
	s.get(s.support, parts+"1616RG").want(200)

	s.do(s.admin, "POST "+grants+"/"+older+"/extend", more).want(400, "parameter", "seconds")
	s.do(s.admin, "POST "+grants+"/none/extend", more).want(404)
	end := s.do(s.admin, "POST "+grants+"/"+newer+"/extend", more).want(200, "reason", "ticket 8").field("expiresAt").Str
	s.get(s.support, "/api/me").want(200, "grants.0.expiresAt", end)

	s.do(s.admin, "DELETE "+grants+"/"+older, "").want(204)
	s.get(s.support, parts+"1616RG").want(403)
	s.do(s.admin, "POST "+grants+"/"+newer+"/extend", more).want(409)
	s.get(s.admin, "/api/admin/access-log?grantId="+newer[len(newer)-8:]).want(200,
		"entries.#.action", list{"revoke", "extend", "search", "grant"}, "entries.0.detail", "from sam, along with the grant "+older)
}

func TestTheAccessLogIsFilteredByDays(t *testing.T) {
	s := newSite(t)
	const log = "/api/admin/access-log?action=search&"
	s.get(s.admin, parts+"kraut").want(200)
	at := s.get(s.admin, log).want(200).field("entries.0.at").Time()
	// These zones are a day and an hour apart, so they never share a date.
	day := at.In(time.FixedZone("", 14*3600)).Format(time.DateOnly)
	oneDay := log + "from=" + day + "&to=" + day
	s.get(s.admin, oneDay+"&timeZone=Pacific/Kiritimati").want(200, "entries.#.query", list{"kraut"})
	s.get(s.admin, oneDay+"&timeZone=Pacific/Pago_Pago").want(200, "entries", list{})
	s.get(s.admin, oneDay+"&timeZone=Pacific/Kiritimati&format=csv").want(200).wantText(",kraut,")
	s.get(s.admin, log+"from=yesterday&format=csv").want(400, "parameter", "from")
}

// wantLoggedActionsListed checks that the console's filter offers each action that is in the log.
func (s *site) wantLoggedActionsListed() {
	offered := s.get("", "/assets/console/log-actions.js").want(200)
	for _, action := range s.get(s.admin, "/api/admin/access-log?limit=1000").want(200).field("entries.#.action").Array() {
		offered.wantText(" " + action.Str + `: "`)
	}
}

package api

import "testing"

func TestAnAdminSeesAChangeOnAnotherReplicaAtOnce(t *testing.T) {
	one := newSite(t)
	other := one.replica()
	other.get(other.user, parts+"1202BX").want(200, "merge", "on", "parts.0.price", nil)

	one.do(one.admin, "POST "+ck+"/links", `{"kind": "same", "first": "777002", "second": "111001"}`).want(201)
	other.get(other.admin, parts+"1202BX").want(200, "parts.0.price", 14.4)

	one.do(one.admin, "POST "+ck+"/pointers", `{"text": "OLD-77", "partId": "775252"}`).want(201)
	other.get(other.admin, parts+"OLD-77").want(200, "parts.0.id", "775252")

	one.do(one.admin, "PUT "+ck+"/merge", `{"mode": "shadow"}`).want(200)
	other.get(other.admin, ck).want(200, "mode", "shadow")

	one.do(one.admin, "PUT /api/admin/kill-switch", `{"engaged": true}`).want(200)
	other.get(other.admin, "/api/admin/kill-switch").want(200, "engaged", true)

	one.do(one.admin, "POST /api/admin/connections", `{"id": "acme", "currency": "CAD"}`).want(201)
	other.get(other.admin, "/api/admin/connections/acme").want(200, "settings.currency", "CAD")
}

func TestAnAdminSeesTheLastKnownModeWhileTheStoreIsDown(t *testing.T) {
	s := newSite(t)
	s.do(s.admin, "PUT "+ck+"/merge", `{"mode": "shadow"}`).want(200)
	if err := s.Store.Close(); err != nil {
		t.Fatal(err)
	}
	s.get(s.admin, "/api/admin/connections").want(200, "connections.0.mode", "shadow")
}

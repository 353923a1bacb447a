package api

import "testing"

func TestOnlyAndExceptInSettings(t *testing.T) {
	s := newSite(t)
	const change = "PUT /api/admin/connections/ck"
	s.do(s.admin, change, `{"id": "ck", "only": {"is_active": true}, "except": {"status": ["Inactive", 9]}}`).want(200)
	s.do(s.admin, change, `{"id": "ck", "only": {"item": {"active": true}}}`).want(400, "parameter", "only.item")
	s.do(s.admin, change, `{"id": "ck", "except": ["Inactive"]}`).want(400).wantText("must be an object")
	s.get(s.admin, "/api/admin/connections/ck").want(200, "settings.only.is_active", true, "settings.except.status", list{"Inactive", 9})
}

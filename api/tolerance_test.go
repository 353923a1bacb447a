package api

import "testing"

func TestPriceToleranceInSettings(t *testing.T) {
	s := newSite(t)
	const change = "PUT /api/admin/connections/new"
	s.do(s.admin, "POST /api/admin/connections", `{"id": "new", "price_tolerance": "1%"}`).want(201, "settings.price_tolerance", "1%")
	s.do(s.admin, change, `{"id": "new", "price_tolerance": 0.05}`).want(200, "settings.price_tolerance", "0.05")
	s.do(s.admin, change, `{"id": "new", "price_tolerance": -1}`).want(400).wantText("cannot be negative")
	s.get(s.admin, "/api/admin/connections/new").want(200, "settings.price_tolerance", "0.05")
}

package api

import (
	"testing"
)

const (
	hardware   = "/api/admin/connections/hardware"
	killSwitch = "/api/admin/kill-switch"
)

func TestSettingsThatChangeTheModeAreRecorded(t *testing.T) {
	s := newSite(t)
	s.do(s.admin, "PUT "+hardware, `{"id": "hardware", "currency": "CAD"}`).want(200, "mode", "off")
	s.do(s.admin, "PUT "+hardware+"?reason=Moved+ERP", `{"id": "hardware", "type": "wherefour"}`).want(200, "mode", "on")
	s.do(s.admin, "PUT "+hardware, `{"id": "hardware", "type": "wherefour", "merge": "shadow"}`).want(200, "mode", "shadow")
	s.do(s.admin, "PUT "+hardware+"/merge", `{"mode": "off"}`).want(200)
	s.do(s.admin, "PUT "+hardware, `{"id": "hardware", "merge": "on"}`).want(200, "mode", "off")
	s.do(s.admin, "DELETE "+hardware+"/merge", "").want(200, "mode", "on")

	s.get(s.admin, hardware+"/merge/history").want(200,
		"history.#.mode", list{"cleared", "off", "shadow", "on"},
		"history.#.from", list{"off", "shadow", "on", "off"},
		"history.#.to", list{"on", "off", "shadow", "on"},
		"history.#.source", list{"runtime", "runtime", "settings", "settings"},
		"history.#.reason", list{"", "", "its setting merge is shadow", "Moved ERP"},
		"history.3.subject", "ada")
	s.get(s.admin, "/api/admin/access-log?action=flag").want(200, "entries.3.detail", "on: Moved ERP")
}

func TestAConnectionThatStartsOnIsRecorded(t *testing.T) {
	s := newSite(t)
	const all = "/api/admin/connections"
	s.do(s.admin, "POST "+all, `{"id": "quiet"}`).want(201)
	s.get(s.admin, all+"/quiet/merge/history").want(200, "history", list{})
	s.do(s.admin, "POST "+all, `{"id": "loud", "type": "Wherefour"}`).want(201, "mode", "on")
	s.get(s.admin, all+"/loud/merge/history").want(200, "history.#.source", list{"created"}, "history.0.to", "on", "history.0.from", nil)
}

func TestAPreviewStoresNothingAndRefusesAsTheChangeWould(t *testing.T) {
	s := newSite(t)
	const preview = "POST " + hardware + "/merge/preview"
	s.do(s.admin, preview, `{"settings": {"id": "hardware", "type": "wherefour"}}`).want(200, "from", "off", "to", "on", "decidedBy", "type")
	s.do(s.admin, preview, `{"mode": "shadow"}`).want(200, "to", "shadow", "decidedBy", "runtime", "killSwitch", false)
	s.do(s.admin, "POST /api/admin/connections/new/merge/preview", `{"create": {"id": "new", "merge": "on"}}`).want(200, "from", nil, "to", "on")
	s.get(s.admin, hardware).want(200, "mode", "off")
	s.get(s.admin, "/api/admin/connections/new").want(404)

	s.do(s.admin, preview, `{}`).want(400, "parameter", "body")
	s.do(s.admin, preview, `{"mode": "on", "clear": true}`).want(400, "parameter", "body")
	s.do(s.admin, preview, `{"mode": "maybe"}`).want(400, "parameter", "mode")
	s.do(s.admin, preview, `{"settings": {"id": "ck"}}`).want(400, "parameter", "id")
	s.do(s.admin, preview, `{"settings": {"id": "hardware", "currency": "dollars"}}`).want(400, "parameter", "currency")
	s.do(s.admin, preview, `{"create": {"id": "hardware"}}`).want(409)
	s.do(s.admin, "POST /api/admin/connections/new/merge/preview", `{"clear": true}`).want(404)
}

func TestAConfirmationHoldsOnlyForTheEffectThatWasShown(t *testing.T) {
	const typed = `{"id": "hardware", "type": "wherefour"}`
	for name, test := range map[string]struct{ preview, meanwhile, meanwhileBody, request, body string }{
		"set":      {`{"mode": "on"}`, "PUT " + hardware + "/merge", `{"mode": "off"}`, "PUT " + hardware + "/merge", `{"mode": "on"}`},
		"clear":    {`{"clear": true}`, "PUT " + hardware, typed, "DELETE " + hardware + "/merge", ""},
		"settings": {`{"settings": ` + typed + `}`, "DELETE " + hardware + "/merge", "", "PUT " + hardware, typed},
		"killed":   {`{"mode": "on"}`, "PUT " + killSwitch, `{"engaged": true}`, "PUT " + hardware + "/merge", `{"mode": "on"}`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.do(s.admin, "PUT "+hardware+"/merge", `{"mode": "shadow"}`).want(200)
			confirmed := func() string {
				return test.request + "?confirmation=" + s.do(s.admin, "POST "+hardware+"/merge/preview", test.preview).want(200).field("confirmation").Str
			}
			stale := confirmed()
			s.do(s.admin, test.meanwhile, test.meanwhileBody).want(200)
			before := s.get(s.admin, hardware).field("ownMode").Str
			s.do(s.admin, stale, test.body).want(412)
			s.get(s.admin, hardware).want(200, "ownMode", before)
			s.do(s.admin, confirmed(), test.body).want(200, "ownMode", "on")
		})
	}
}

func TestTheKillSwitchShowsOwnModesAndIsReleasedOnWhatWasSeen(t *testing.T) {
	s := newSite(t)
	stale := killSwitch + "?confirmation=" + s.do(s.admin, "PUT "+killSwitch, `{"engaged": true}`).field("confirmation").Str
	s.get(s.admin, ck).want(200, "mode", "off", "decidedBy", "kill_switch", "ownMode", "on", "ownDecidedBy", "type")
	s.do(s.admin, "PUT "+hardware+"/merge", `{"mode": "shadow"}`).want(200, "mode", "off", "ownMode", "shadow", "ownDecidedBy", "runtime")
	s.get(s.admin, "/api/admin/connections").want(200, `connections.#(id=="hardware").ownMode`, "shadow")

	s.do(s.admin, "PUT "+stale, `{"engaged": false}`).want(412)
	fresh := s.do(s.admin, "PUT "+stale, `{"engaged": true}`).want(200, "engaged", true).field("confirmation").Str
	s.do(s.admin, "PUT "+killSwitch+"?confirmation="+fresh, `{"engaged": false}`).want(200, "engaged", false)
}

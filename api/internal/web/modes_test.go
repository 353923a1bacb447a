package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/onepart/onepart/config"
)

const (
	connectionsAPI = "/api/admin/connections"
	ckAPI          = connectionsAPI + "/ck"
	hardwareAPI    = connectionsAPI + "/hardware"
	killSwitchAPI  = "/api/admin/kill-switch"
)

func (p *tab) manage(id string) {
	p.t.Helper()
	p.run(`location.hash = "#/connections?connection=" + %s`, id)
	p.seeExactly(".subject", id)
}

func (s *site) wantMode(id string, want config.Mode) {
	s.t.Helper()
	if answer := s.call(http.MethodGet, connectionsAPI+"/"+id, ""); !strings.Contains(answer, `"mode":"`+string(want)+`"`) {
		s.t.Errorf("%s is not %s: %.100s", id, want, answer)
	}
}

func TestFollowingTheSettingsAgainIsConfirmedAndRecorded(t *testing.T) {
	site, page := asAdmin(t)
	page.manageCK()
	page.setMode("shadow", "Trying it out")
	page.click("button", "Follow the settings again")
	page.see(".ask", "ck goes from shadow to on")
	page.click(".ask .primary", "")
	page.see(`.ask [name="reason"]:invalid`)
	site.wantMode("ck", config.Shadow)

	page.confirmWith("The trial went well")
	page.see("#mode", "Merge mode on", "Its type decided this")
	page.see("#mode tr", "on Follows the settings again, was shadow", "ada", "The trial went well")
	page.see(`#mode [value="on"]:checked`)
}

func TestATypeThatChangesTheModeIsConfirmedAndRecorded(t *testing.T) {
	site, page := asAdmin(t)
	page.manage("hardware")
	page.fill(`[name="type"]`, "another-erp")
	page.saveSettings()

	page.fill(`[name="type"]`, "Wherefour")
	page.press(kb.Enter)
	page.see(".ask", "hardware goes from off to on")
	page.click(".ask button", "Cancel")
	page.seeExactly(`[name="type"]`, "Wherefour")
	site.wantMode("hardware", config.Off)

	page.click("button", "Save the settings")
	page.confirmWith("Moved to Wherefour")
	page.see("#mode tr", "on Settings saved, was off", "ada", "Moved to Wherefour")
	page.count("#mode tbody tr", 1)
	site.wantMode("hardware", config.On)
}

func TestATypeIsConfirmedIfTheModeWasClearedWhileItWasSaved(t *testing.T) {
	site, page := asAdmin(t)
	site.call(http.MethodPut, hardwareAPI+"/merge", `{"mode": "off"}`)
	page.manage("hardware")
	page.fill(`[name="type"]`, "wherefour")
	site.overtake(page, "PUT "+hardwareAPI, "Save the settings", func() { site.callAs("grace", http.MethodDelete, hardwareAPI+"/merge", "") })
	page.see(".ask", "hardware goes from off to on")
	site.wantMode("hardware", config.Off)
}

func TestAConfirmationIsAskedAgainAfterAnotherAdminsChange(t *testing.T) {
	site, page := asAdmin(t)
	site.call(http.MethodPut, hardwareAPI+"/merge", `{"mode": "shadow"}`)
	page.manage("hardware")
	page.click("button", "Follow the settings again")
	page.see(".ask", "goes from shadow to off")
	site.callAs("grace", http.MethodPut, hardwareAPI, `{"id": "hardware", "merge": "on"}`)
	page.fill(`.ask [name="reason"]`, "Trial over")
	page.press(kb.Enter)
	page.see(".ask", "goes from shadow to on", "yours was not made")
	site.wantMode("hardware", config.Shadow)
	page.submit()
	page.see("#mode tr", "on", "Trial over")
}

func TestAddingAConnectionThatStartsOnTakesAReason(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Connections")
	page.click("button", "Add a connection")
	page.fill(`.ask [name="id"]`, "..")
	page.press(kb.Enter)
	page.see(".ask .fault", "Id: may have only letters")
	page.fill(`.ask [name="id"]`, "acme")
	page.fill(`.ask [name="type"]`, "wherefour")
	page.press(kb.Enter)
	page.see(".ask", "acme starts in mode on", "Nothing is added yet")
	if _, found := site.services.Connections.Get("acme"); found {
		t.Error("it was added before it was confirmed")
	}
	page.inspectIfAble("add-connection")
	page.confirmWith("New customer")
	page.see("#mode tr", "on Connection added", "ada", "New customer")
}

func TestTheKillSwitchLeadsThePageAndHidesNoMode(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Connections")
	page.see(".content > :first-child", "Kill switch Released")
	page.click("#kill-switch", "")
	page.confirmWith("Wrong prices reported")
	page.see(".content > :first-child", "Kill switch Engaged", "by ada", "Wrong prices reported")
	page.see("tr", "ck wherefour off Own mode: on Its type")
	site.wantMode("ck", config.Off)

	page.manage("ck")
	page.see(".content > :first-child", "Kill switch Engaged")
	page.see("#mode", "Merge mode off", "Its own mode is on")
	page.see(`#mode [value="on"]:checked`)
	page.inspectIfAble("connection-killed")
	page.click("#kill-switch", "")
	page.see(".ask", "1 connection will merge again: ck.")
	site.callAs("grace", http.MethodPut, hardwareAPI+"/merge", `{"mode": "on"}`)
	page.fill(`.ask [name="reason"]`, "False alarm")
	page.press(kb.Enter)
	page.see(".ask", "2 connections will merge again: ck, hardware.", "yours was not made")
	site.wantMode("ck", config.Off)
	page.submit()
	page.see("#mode tr", "released Kill switch", "False alarm")
	site.wantMode("ck", config.On)
}

func TestAKillSwitchThatTheConfigHoldsHasNoButton(t *testing.T) {
	needBrowser(t)
	page := newSite(t, func(c *config.Config) { c.Flags.KillSwitch = true }).signIn("admin", "ada")
	page.visit("Connections")
	page.see("#kill-switch-card", "Engaged", "config holds the switch")
	page.count("#kill-switch", 0)
}

func TestOpenPagesFollowTheMode(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Connections")
	page.resize(390, 800)
	page.see(".table.stacked")
	page.fill("#query", "hard")
	page.run(`first('[aria-label="Manage hardware"]').focus()`)
	site.callAs("grace", http.MethodPut, hardwareAPI+"/merge", `{"mode": "shadow"}`)
	page.see("tr", "hardware", "shadow An admin")
	page.until(`document.activeElement.ariaLabel === "Manage hardware"`)
	page.seeExactly(listedIDs, "hardware")
	page.see(".table.stacked")

	page.manage("hardware")
	site.callAs("grace", http.MethodPut, hardwareAPI+"/merge", `{"mode": "on", "reason": "Reviewed"}`)
	page.catchUp()
	page.see("#mode tr", "grace", "Reviewed")
	page.see(`#mode [value="on"]:checked`)

	page.click(`#mode .choice:has([value="off"])`, "")
	site.callAs("grace", http.MethodPut, hardwareAPI+"/merge", `{"mode": "shadow"}`)
	site.callAs("grace", http.MethodPut, killSwitchAPI, `{"engaged": true}`)
	page.catchUp()
	page.see("#kill-switch-card", "Engaged", "grace")
	page.see("#mode", "Its own mode is shadow")
	page.see(`#mode [value="off"]:checked`)
	if log := site.call(http.MethodGet, "/api/admin/access-log?subject=ada", ""); strings.Count(log, `"action"`) != 1 {
		t.Errorf("an open page fills the access log: %s", log)
	}
}

func TestAnUnknownConnectionIsNamed(t *testing.T) {
	_, page := asAdmin(t)
	page.run(`location.hash = "#/connections?connection=nobody"`)
	page.see(".state", "There is no connection “nobody”", "All connections")
}

func TestAModeCanBeSetWhileShadowResultsCannotBeRead(t *testing.T) {
	site, page := asAdmin(t)
	site.refuse(ckAPI + "/shadow")
	page.manage("ck")
	page.see("#shadow", "The results could not be read")
	page.setMode("off", "Wrong prices")
	site.wantMode("ck", config.Off)
	site.refuse("")
	page.click("#shadow button", "Update")
	page.count("#shadow .fault", 0)
}

func TestShadowResultsNameEachGoodOnceAndMarkConflicts(t *testing.T) {
	site, page := asAdmin(t)
	page.manageCK()
	page.setMode("shadow", "Trying it out")
	page.see("#shadow", "No search has been counted yet", "An admin’s own lookups on the Lookup page are not counted")
	for _, query := range []string{"86998200005", "86998200005", "kvass"} {
		site.search(query)
	}
	site.awaitListed(page, ckAPI+"/shadow", `"searches":3`)
	page.click("#shadow button", "Update")
	page.see("#shadow", "Searches 3", "Goods merged 2", "Prices gained 2", "Price conflicts 1")
	page.see("#shadow tr", "86998200005", "16 oz Pack (109031) into", "16 oz Pack (775252), at $18.00")
	page.see(`#shadow [data-label="Conflicts"]`, "Price conflict")
	page.count(`#shadow [data-label="Would have"] .badge`, 1)
	page.inspectIfAble("shadow")

	page.click("#shadow button", "Reset")
	page.submit()
	page.see("#shadow", "No search has been counted yet")
}

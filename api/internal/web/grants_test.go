package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/onepart/onepart/internal/jobs/control/access"
)

const grantsPath = "/api/support/grants"

// grantSam is the admin bob's grant, made past the browser.
func (s *site) grantSam(connection, reason string, length time.Duration) (grant access.Grant) {
	s.t.Helper()
	body := fmt.Sprintf(`{"subject": "sam", "connectionId": %q, "reason": %q, "ttlSeconds": %.0f}`, connection, reason, length.Seconds())
	s.must(json.Unmarshal([]byte(s.callAs("bob", http.MethodPost, grantsPath, body)), &grant))
	return grant
}

func (s *site) extend(grant access.Grant, more time.Duration) {
	s.t.Helper()
	s.callAs("bob", http.MethodPost, grantsPath+"/"+grant.ID+"/extend", fmt.Sprintf(`{"reason": "Still open", "seconds": %.0f}`, more.Seconds()))
}

// moveClock moves the page's wall clock alone, as sleep or a wrong setting does.
func (p *tab) moveClock(by time.Duration) {
	p.t.Helper()
	p.run(`((now) => { Date.now = () => now() + %s })(Date.now)`, json.Number(fmt.Sprint(by.Milliseconds())))
}

// goOffline fails the page's requests, and waits until the page has noticed.
func (s *site) goOffline(page *tab) {
	s.t.Helper()
	s.refuse(http.MethodGet)
	page.catchUp()
	page.see(".stale-notice")
}

// catchUp spares the test the wait for the page's next look at the server.
func (p *tab) catchUp() {
	p.t.Helper()
	p.run(`dispatchEvent(new Event("online"))`)
}

func TestAGrantFromStartToRevocation(t *testing.T) {
	site, admin := asAdmin(t)
	admin.visit("Grants")
	admin.click("button", "Grant access")
	admin.fill(`[name="subject"]`, "sam")
	admin.fill(`[name="reason"]`, "Ticket 4417")
	admin.submit()
	admin.see("tr", "sam", "ck", "Ticket 4417", "min left")

	support := site.signIn("support", "sam", "hardware")
	support.seeExactly("nav a", "Lookup", "Order check", "Customers")
	support.seeExactly("#connection", "ck")
	support.see(".grant-banner", "ck’s catalog", "granted by ada", "Ticket 4417", "min left")
	support.lookUp("1616RG")
	support.seeExactly(".rows .part-price", "$18.00")

	admin.click("button", "Revoke")
	admin.see("tr", "sam", "Revoked")
	support.see(".state", "No access to ck", "Ask an admin for a grant")
	support.count(".part, .grant-banner", 0)

	admin.click("td a", "Log")
	admin.see("tr", "sam", "search", "ck", "1616RG")
	admin.fill(`[name="subject"]`, "sam")
	admin.press(kb.Enter)
	admin.until(`all('[data-label="Who"]').map(textOf).every((who) => who === "sam")`)
	if log := admin.download("Download CSV", "access log.csv"); !strings.Contains(log, "1616RG") || strings.Contains(log, ",ada,") {
		t.Errorf("the download is not the filtered log: %s", log)
	}
}

func TestOverlappingGrantsAreNamedAlikeAndRevokedTogether(t *testing.T) {
	site, admin := asAdmin(t)
	site.grantSam("ck", "Ticket 1", 4*time.Hour)
	newer := site.grantSam("ck", "Ticket 2", time.Hour)
	support := site.signIn("support", "sam")
	support.see(".grant-banner", "Ticket 2", "An earlier grant then keeps you in until")
	support.lookUp("1616RG")
	if log := site.call(http.MethodGet, "/api/admin/access-log?grantId="+newer.ID, ""); !strings.Contains(log, "1616RG") {
		t.Errorf("the lookup is not logged under the banner's grant: %s", log)
	}
	support.inspectIfAble("grants-banner")

	admin.visit("Grants")
	admin.see("tr", "Ticket 2", "In force. Revoke ends both.")
	admin.see("tr", "Ticket 1", "Behind a newer grant")
	admin.inspectIfAble("grants-overlapping")
	admin.click("button", "Revoke")
	admin.see(".toasts", "sam no longer has access to ck")
	admin.seeExactly(`[data-label="Status"]`, "Revoked by ada", "Revoked by ada")
	support.catchUp()
	support.see(".state", "No access to ck")
}

func TestRevokeSaysWhatAnotherAdminHasGrantedMeanwhile(t *testing.T) {
	site, admin := asAdmin(t)
	first := site.grantSam("ck", "Ticket 1", time.Hour)
	admin.visit("Grants")
	held := site.hold("DELETE " + grantsPath + "/" + first.ID)
	admin.click("button", "Revoke")
	awaitClosed(t, held.arrived, "the revocation")
	site.callAs("bob", http.MethodDelete, grantsPath+"/"+first.ID, "")
	site.grantSam("ck", "Ticket 2", time.Hour)
	held.release()
	admin.see(".toasts", "sam still has access to ck", "bob", "Ticket 2")
	admin.see("tr", "Ticket 2", "left")
}

func TestExtendingAGrant(t *testing.T) {
	site, admin := asAdmin(t)
	grant := site.grantSam("ck", "Ticket 1", 90*time.Minute)
	admin.visit("Grants")
	admin.click("button", "Extend")
	admin.fill(`.ask [name="reason"]`, "The price is still wrong")
	admin.inspectIfAble("grants-extend")
	admin.submit()
	admin.see("tr", "Ticket 1", "2 h")
	if log := site.call(http.MethodGet, "/api/admin/access-log?action=extend", ""); !strings.Contains(log, "The price is still wrong") {
		t.Errorf("the log has %s", log)
	}

	admin.click("button", "Extend")
	admin.fill(`.ask [name="reason"]`, "Longer")
	admin.choose(`.ask [name="seconds"]`, "14400")
	site.extend(grant, 5*time.Hour)
	admin.press(kb.Enter)
	admin.see(".ask .fault", "Add", "at most 8 hours in all", "30 minutes")

	site.callAs("bob", http.MethodDelete, grantsPath+"/"+grant.ID, "")
	admin.click(".ask .primary", "")
	admin.see(".ask .fault", "has ended, so it cannot be extended")
}

func TestTheListOfGrantsFollowsOtherAdminsAndTheClock(t *testing.T) {
	site, admin := asAdmin(t)
	admin.visit("Grants")
	admin.click("button", "Grant access")
	admin.fill(`.ask [name="reason"]`, "Half typed")

	revoked := site.grantSam("hardware", "Ticket 1", time.Hour)
	site.grantSam("ck", "Ticket 2", 150*time.Minute)
	admin.see("tr", "Ticket 2", "2 h")
	site.callAs("bob", http.MethodDelete, grantsPath+"/"+revoked.ID, "")
	admin.catchUp()
	admin.see("tr", "Ticket 1", "Revoked by bob")

	site.goOffline(admin)
	admin.moveClock(time.Hour)
	admin.see("tr", "Ticket 2", "1 h")
	admin.moveClock(90 * time.Minute)
	admin.see("tr", "Ticket 2", "Expired")
	admin.count("td button", 0)
	admin.seeExactly(`.ask [name="reason"]`, "Half typed")
	if log := site.call(http.MethodGet, "/api/admin/access-log?subject=ada", ""); !strings.Contains(log, `"entries":[]`) {
		t.Errorf("an open page writes to the log: %s", log)
	}
}

func TestAWrongBrowserClockChangesNoGrant(t *testing.T) {
	site, admin := asAdmin(t)
	support := site.signIn("support", "sam")
	admin.moveClock(5 * time.Hour)
	support.moveClock(5 * time.Hour)
	site.grantSam("ck", "Ticket 1", 150*time.Minute)
	admin.visit("Grants")
	admin.see("tr", "Ticket 1", "2 h")
	support.catchUp()
	support.see(".grant-banner", "2 h")

	// A clock that is set back must not keep the rows up either.
	support.moveClock(-10 * time.Hour)
	support.visit("Customers")
	support.see(".grant-banner", "2 h")
	site.goOffline(support)
	support.moveClock(150 * time.Minute)
	support.see(".state", "No access to ck")
}

package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const killSwitchRoute = "/api/admin/kill-switch"

// engageSlowly sends Engage, and returns the request that the server holds.
func (s *site) engageSlowly(page *tab) *heldSearch {
	s.t.Helper()
	page.visit("Connections")
	page.click("button", "Engage the kill switch")
	page.fill(`.ask [name="reason"]`, "Prices look wrong")
	held := s.hold("PUT " + killSwitchRoute)
	page.press(kb.Enter)
	awaitClosed(s.t, held.arrived, "Engage")
	return held
}

func TestBackClosesDialogs(t *testing.T) {
	_, page := asAdmin(t)
	page.visit("Pointers")
	page.click("button", "Add a pointer")
	page.click("parts-search", "")
	page.count("dialog", 2)
	page.run("history.back()")
	page.see("h1", "Lookup")
	page.count("dialog", 0)
	page.lookUp("1616RG")
	page.see(".part", "1616RG")
}

func TestWhatWasSentCannotSeemCancelled(t *testing.T) {
	site, page := asAdmin(t)
	held := site.engageSlowly(page)
	page.see(".ask", "can no longer be cancelled")
	page.click(".ask button", "Cancel")
	page.press(strings.Repeat(kb.Escape, 3))
	if !eval[bool](page, `Boolean(first(".ask")?.open)`) {
		t.Fatal("the dialog closed as if the request had been called back")
	}
	held.release()
	page.count(".ask", 0)
	page.see("button", "Release the kill switch")
}

func TestARequestThatOutlastsItsPageSaysHowItEnded(t *testing.T) {
	site, page := asAdmin(t)
	held := site.engageSlowly(page)
	page.run("history.back()")
	page.see("h1", "Lookup")
	page.fill(`[aria-label="Customer"]`, "acme")
	page.run(`window.typedInto = document.activeElement`)
	held.release()
	page.see(".toasts", "“Engage” had already been sent, and it went through.")
	page.until(`typedInto.isConnected`)
}

func TestAFailedRequestGivesCancelBack(t *testing.T) {
	site, page := asAdmin(t)
	page.visit("Connections")
	page.click("button", "Engage the kill switch")
	page.fill(`.ask [name="reason"]`, "Prices look wrong")
	site.refuse(http.MethodPut)
	page.press(kb.Enter)
	page.see(".ask .fault", "502", "“Engage” may have gone through")
	page.click(".ask button", "Cancel")
	page.count(".ask", 0)
}

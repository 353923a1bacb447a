package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

func TestADoubleClickRevokesOneGrant(t *testing.T) {
	site, page := asAdmin(t)
	site.grantSam("hardware", "Ticket 1", time.Hour)
	site.grantSam("ck", "Ticket 2", time.Hour)
	page.visit("Grants")
	page.click("button", "Revoke")
	page.see("tr", "Ticket 2", "Revoked")

	// The other grant has moved up to where the pointer is.
	page.click("button", "Revoke", chromedp.ClickCount(2))
	page.count("td [aria-disabled]", 0)
	if live := site.call(http.MethodGet, grantsPath, ""); !strings.Contains(live, "Ticket 1") {
		t.Errorf("the second click revoked another grant: %s", live)
	}
}

func TestADoubleClickLeavesTheFocusInTheDialog(t *testing.T) {
	_, page := asAdmin(t)
	page.visit("Grants")
	page.click("button", "Grant access")
	page.see(`[name="subject"]:focus`)
	page.click("button", "Grant access", chromedp.ClickCount(2))
	page.press("sam")
	page.seeExactly(`[name="subject"]`, "sam")
}

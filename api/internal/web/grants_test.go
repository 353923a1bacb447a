package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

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

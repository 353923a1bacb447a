package web_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/jobs/control/access"
)

// asSupport signs sam in under a grant for ck of 90 minutes.
func asSupport(t *testing.T) (*site, *tab, access.Grant) {
	t.Helper()
	needBrowser(t)
	site := newSite(t)
	grant := site.grantSam("ck", "Ticket 1", 90*time.Minute)
	return site, site.signIn("support", "sam"), grant
}

func TestNewAndExtendedGrantsLeaveSupportsTypingAlone(t *testing.T) {
	site, page, grant := asSupport(t)
	page.lookUp("1616RG")
	page.run(`first("#query").id = "typed"`)
	site.grantSam("hardware", "Ticket 2", time.Hour)
	page.see("#connection", "ck", "hardware")
	site.extend(grant, time.Hour)
	page.catchUp()
	page.see(".grant-banner", "Ticket 1", "2 h")
	site.grantSam("ck", "Ticket 3", 4*time.Hour)
	page.catchUp()
	page.see(".grant-banner", "Ticket 3")
	page.seeExactly("#typed", "1616RG")
	page.seeExactly(".rows .part-price", "$18.00")
}

func TestRowsGoAtExpiryWithNoServerToAsk(t *testing.T) {
	site, page, _ := asSupport(t)
	site.grantSam("ck", "Ticket 2", 15*time.Minute)
	page.catchUp()
	page.see(".grant-banner", "Ticket 2")
	page.lookUp("1616RG")
	site.goOffline(page)

	page.moveClock(15 * time.Minute)
	page.see(".grant-banner", "Ticket 1", "1 h")
	page.seeExactly(".rows .part-price", "$18.00")
	page.moveClock(75 * time.Minute)
	page.see(".state", "No access to ck")
	page.until(`!document.querySelector(".part, .grant-banner")`)

	// By the server's clock the grant is still live.
	site.refuse("")
	page.catchUp()
	page.see(".grant-banner", "Ticket 2")
	page.see("#query")
}

func TestTheModalClosesAtExpiry(t *testing.T) {
	site, page, _ := asSupport(t)
	page.visit("Order check")
	page.checkOrder("", "sku,quantity\nNO-SUCH,1\n")
	page.inLine(2, "Find the part")
	page.fill("dialog input", "kraut")
	page.see("dialog .part")
	site.goOffline(page)
	page.moveClock(90 * time.Minute)
	page.see(".state", "No access to ck")
	page.count("dialog, .part", 0)
}

func TestAHiddenTabAsksBeforeItGivesUpItsPage(t *testing.T) {
	site, page, grant := asSupport(t)
	page.lookUp("1616RG")
	page.run(`first("#query").id = "typed"`)
	page.run(`Object.defineProperty(document, "hidden", { value: true })`)
	site.extend(grant, time.Hour)
	page.moveClock(90 * time.Minute)
	page.see(".grant-banner", "2 h")
	page.seeExactly("#typed", "1616RG")

	site.refuse(http.MethodGet)
	page.moveClock(150 * time.Minute)
	page.see(".state", "No access to ck")
}

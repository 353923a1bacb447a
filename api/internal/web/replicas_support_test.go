package web_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestOnReplicasAGrantIsUsedExtendedRevokedAndLogged(t *testing.T) {
	onReplicas(t, func(t *testing.T, site *site) {
		support := site.signIn("support", "sam")
		admin := site.signIn("admin", "ada")
		admin.visit("Grants")
		admin.click("button", "Grant access")
		admin.fill(`[name="subject"]`, "sam")
		admin.confirmWith("Ticket 4417")
		admin.see("tr", "sam", "ck", "Ticket 4417", "min left")

		support.catchUp()
		support.see(".grant-banner", "ck’s catalog", "granted by ada", "Ticket 4417")
		support.lookUp("1616RG")
		support.seeExactly(".rows .part-price", "$18.00")

		admin.click("button", "Extend")
		admin.confirmWith("The price is still wrong")
		admin.see("tr", "sam", "1 h")
		support.catchUp()
		support.see(".grant-banner", "1 h")

		admin.click("button", "Revoke")
		admin.see("tr", "sam", "Revoked by ada")
		for range replicas {
			if answer := site.send(site.token("support", "sam"), http.MethodGet, "/api/erp/parts?connectionId=ck", ""); answer.Code != http.StatusForbidden {
				t.Errorf("after the revocation, a replica answers %d", answer.Code)
			}
		}
		support.catchUp()
		support.see(".state", "No access to ck")
		support.count(".part, .grant-banner", 0)

		admin.click("td a", "Log")
		for _, entry := range [][]string{{"ada", "grant"}, {"sam", "search", "1616RG"}, {"ada", "extend", "still wrong"}, {"ada", "revoke"}} {
			admin.see("tr", entry...)
		}
		admin.fill(`[name="subject"]`, "sam")
		if log := admin.download("Download CSV", "access log.csv"); !strings.Contains(log, "1616RG") || strings.Contains(log, ",ada,") {
			t.Errorf("the download is not the filtered log: %s", log)
		}
	})
}

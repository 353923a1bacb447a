package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// brokenWords lists the words that a table draws on more than one line. Over 36 characters with no space fit no phone.
const brokenWords = `all(".table td").flatMap((cell) => {
	const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT), broken = [];
	while (walker.nextNode()) {
		const text = walker.currentNode.data.replace(/\S{37,}/g, (run) => " ".repeat(run.length));
		for (const { 0: word, index } of text.matchAll(/\p{L}+/gu)) {
			const range = new Range();
			range.setStart(walker.currentNode, index);
			range.setEnd(walker.currentNode, index + word.length);
			if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
		}
	}
	return broken;
})`

const cutOffControls = `all(".table :is(a, button)")
	.filter((control) => control.getBoundingClientRect().right > control.closest(".card").getBoundingClientRect().right).map(textOf)`

func TestTablesFitAtEveryWidth(t *testing.T) {
	site, page := asAdmin(t)
	const admin, connection = "catalog.administration@example.com", "northwestern_wholesale"
	reason := "Ticket 4417: discontinued assortments look wrong " + strings.Repeat("x", 200)
	site.callAs(admin, http.MethodPost, "/api/admin/connections", fmt.Sprintf(`{"id": %q}`, connection))
	site.callAs(admin, http.MethodPost, "/api/support/grants",
		fmt.Sprintf(`{"subject": "secondline.support@example.com", "connectionId": %q, "reason": %q, "ttlSeconds": 3600}`, connection, reason))
	site.callAs(admin, http.MethodPost, "/api/admin/connections/ck/links", `{"kind": "same", "first": "776182", "second": "110182", "reason": "Renamed"}`)
	site.callAs(admin, http.MethodPost, "/api/admin/connections/ck/pointers", fmt.Sprintf(`{"text": "Sauerkrautspezialitäten", "partId": "775252", "reason": %q}`, reason))

	for _, title := range []string{"Links", "Pointers", "Connections", "Grants", "Access log"} {
		page.visit(title)
		page.see("tbody tr")
		for _, width := range []int64{390, 640, 761, 820, 1060, 1061, 1280} {
			page.resizeAndSettle(width)
			if cut := eval[[]string](page, cutOffControls); len(cut) > 0 {
				t.Errorf("%s at %d px cuts off %q", title, width, cut)
			}
			if broken := eval[[]string](page, brokenWords); len(broken) > 0 {
				t.Errorf("%s at %d px breaks %q", title, width, broken)
			}
		}
	}
}

package api

import (
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/harness/workbooktest"
)

func TestAWorkbookThatSwellsIsRefused(t *testing.T) {
	s := newSite(t)
	for _, book := range workbooktest.SwollenBooks {
		got := s.do(s.user, "POST "+match, string(book.Bytes()), "Content-Type", "application/octet-stream")
		got.request += " with " + book.Name
		// An order has tighter limits than other uploads, and may meet one of those first.
		if detail := got.want(400).field("detail").String(); !strings.Contains(detail, book.Refusal) && !strings.Contains(detail, "the limit of") {
			t.Errorf("%s gave %q", book.Name, detail)
		}
	}
}

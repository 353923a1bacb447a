package api

import (
	"slices"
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

func TestEveryUploadOfAWorkbookIsBound(t *testing.T) {
	s, book := newSite(t), workbooktest.Book{Strings: "<si><t>" + strings.Repeat("x", 120_000) + "</t></si>"}
	rows := slices.Repeat([][]any{{"A", "B", "same", workbooktest.Cell(`<c t="s"><v>0</v></c>`), "1616RG"}}, 1000)
	book.Sheets = []string{workbooktest.Sheet(append([][]any{{"anchor_id", "twin_id", "decision", "reason", "part_sku"}}, rows...))}
	for _, request := range []string{"PUT /api/erp/customers/north/parts?connectionId=ck", "POST /api/admin/connections/ck/links/bulk"} {
		got := s.do(s.admin, request, string(book.Bytes()), "Content-Type", "application/octet-stream")
		if detail := got.want(400).field("detail").String(); !strings.Contains(detail, "text is over the limit of 16 MiB") {
			t.Errorf("%s gave %q", request, detail)
		}
	}
}

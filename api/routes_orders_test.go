package api

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"mime/multipart"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// form returns a multipart body and its media type.
func form(fileName, content string, fields ...string) (body, mediaType string) {
	var buffer bytes.Buffer
	w := multipart.NewWriter(&buffer)
	if fileName != "" {
		must(must(w.CreateFormFile("file", fileName)).Write([]byte(content)))
	}
	for i := 0; i < len(fields); i += 2 {
		must(must(w.CreateFormField(fields[i])).Write([]byte(fields[i+1])))
	}
	_ = w.Close()
	return buffer.String(), w.FormDataContentType()
}

func TestAnOrderInEveryFormat(t *testing.T) {
	s := newSite(t)
	book := excelize.NewFile()
	for i, row := range []list{{"SKU", "UPC", "Qty"}, {"1616RG", nil, 2}, {nil, 859774007100, 1}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	const (
		lines = `{"sku": "1616RG", "quantity": 2}` + "\n" + `{"upc": 859774007100, "quantity": 1}`
		table = "SKU,UPC,Qty\r\n1616RG,,2\r\n,859774007100,1\r\n"
	)
	object := `{"lines": [` + strings.Replace(lines, "\n", ",", 1) + `]}`
	for _, file := range []struct{ name, mediaType, content string }{
		{"order.json", "application/json; charset=utf-8", object},
		{"order.json", "application/x-www-form-urlencoded", "\uFEFF" + object},
		{"order.jsonl", "application/x-ndjson", lines},
		{"order.csv", "text/csv", "\uFEFF" + table},
		{"order.csv", "application/vnd.ms-excel", strings.ReplaceAll(table, ",", ";")},
		{"order.tsv", "text/tab-separated-values", strings.ReplaceAll(table, ",", "\t")},
		{"order.txt", "text/plain", strings.ReplaceAll(table, ",", "\t")},
		{"order.xlsx", "application/octet-stream", must(book.WriteToBuffer()).String()},
	} {
		body, mediaType := form(file.name, file.content, "connectionId", "ck")
		for _, got := range []reply{
			s.do(s.user, "POST "+match, file.content, "Content-Type", file.mediaType),
			s.do(s.user, "POST /api/erp/parts/match", body, "Content-Type", mediaType),
			s.do(s.user, "POST "+match, body, "Content-Type", mediaType),
		} {
			got.request += " with " + file.name + " as " + file.mediaType
			got.want(200, "results.#.part.id", list{"775252", "775251"}, "results.#.part.price", list{18, 26}, "results.#.needsReview", list{false, false})
		}
	}
	s.do(s.user, "POST "+match, table, "Content-Type", "text/csv").
		want(200, "results.0.line", map[string]any{"row": 2, "sku": "1616RG", "quantity": 2})
	s.do(s.user, "POST "+match+"&map=sku=Unsere+Nr&encoding=windows-1252", "Unsere Nr,Gr\xf6\xdfe\n1616RG,x\n", "Content-Type", "text/csv").
		want(200, "results.0.part.id", "775252")
}

func TestAMalformedLineGetsItsOwnResult(t *testing.T) {
	s := newSite(t)
	const order = `{"lines": [{"sku": "1616RG", "ref": {"po": 7}}, 5, null, {}, {"sku": ["a"], "ref": "x"}, {"sku": "1616RG", "price": "lots"}, {"sku": "105GRG"}]}`
	s.do(s.user, "POST "+match, order).want(200,
		"results.#.status", list{"matched", "unmatched", "unmatched", "unmatched", "unmatched", "unmatched", "matched"},
		`results.#(status=="unmatched")#.warnings.0.code`, list{"invalid_line", "invalid_line", "invalid_line", "invalid_line", "invalid_line"},
		"results.0.ref", map[string]int{"po": 7}, "results.4.ref", "x")
	if rows := must(csv.NewReader(s.do(s.user, "POST "+match+"&format=csv", order).want(200).Body).ReadAll()); len(rows) != 8 {
		t.Errorf("as CSV: %q", rows)
	}
	s.do(s.user, "POST "+match, `{"lines": []}`).want(200, "results", list{})
}

func TestAnOrderComesBackAsCSV(t *testing.T) {
	s := newSite(t)
	const table = "SKU,Note\n1616RG,=1+1\n"
	for _, got := range []reply{
		s.do(s.user, "POST "+match+"&format=csv", table, "Content-Type", "text/csv"),
		s.do(s.user, "POST "+match, table, "Content-Type", "text/csv", "Accept", "text/csv"),
	} {
		got.want(200).wantHeader("Content-Disposition", "attachment; filename=order.csv").wantText("1616RG,'=1+1,matched,false,775252")
	}
}

func TestABadOrderIsRefusedWithItsCause(t *testing.T) {
	s := newSite(t)
	linesOf := func(count int) string {
		return `{"lines": [` + strings.Repeat(`{"sku": "1616RG"},`, count-1) + `{}]}`
	}
	s.do(s.user, "POST "+match, linesOf(1000)).want(200, "results.#", 1000)
	s.do(s.user, "POST "+match, `{"lines": []}`+strings.Repeat(" ", 1<<20-13)).want(200)

	noFile, noFileType := form("", "", "connectionId", "ck")
	whole, wholeType := form("order.csv", "SKU\n1616RG\n105GRG\n")
	cut, _, _ := strings.Cut(whole, "105GRG")
	for _, test := range []struct {
		body, mediaType string
		status          int
		parameter, text string
	}{
		{linesOf(1001), "application/json", 400, "lines", "1000"},
		{"SKU\n" + strings.Repeat("1616RG\n", 1001), "text/csv", 400, "file", "1000"},
		{`{"lines": []}` + strings.Repeat(" ", 1<<20), "application/json", 413, "body", "1 MiB"},
		{"", "application/json", 400, "body", "required"},
		{`{"lines": [`, "application/json", 400, "body", "JSON"},
		{`[]`, "application/json", 400, "body", "object"},
		{`{}`, "application/json", 400, "lines", "list"},
		{`{"lines": null}`, "application/json", 400, "lines", "list"},
		{`{"lines": "1616RG"}`, "application/json", 400, "lines", "list"},
		{`{"connectionId": 7, "lines": []}`, "application/json", 400, "connectionId", "text"},
		{`{"connectionId": "hardware", "lines": []}`, "application/json", 400, "connectionId", "more than once"},
		{"Colour\nred\n", "text/csv", 400, "map", "sku"},
		{"PK\x03\x04 and no more", "application/octet-stream", 400, "file", ""},
		{noFile, noFileType, 400, "file", "required"},
		{cut, wholeType, 400, "body", "multipart"},
	} {
		got := s.do(s.user, "POST "+match, test.body, "Content-Type", test.mediaType)
		got.request += fmt.Sprintf(" with %.40q", test.body)
		got.want(test.status, "parameter", test.parameter).wantText(test.text)
	}
}

func TestAHugeUploadIsToldTheLimit(t *testing.T) {
	s := newSite(t)
	server := httptest.NewServer(s.handler)
	defer server.Close()
	huge := strings.Repeat("x", 20<<20)
	for name, rest := range map[string]string{
		"sent whole before reading": fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(huge), huge),
		"sent in chunks":            fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", len(huge), huge),
		"only announced":            "Content-Length: 1000000000\r\n\r\n",
		"awaiting leave":            "Content-Length: 1000000000\r\nExpect: 100-continue\r\n\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			client := must(net.Dial("tcp", server.Listener.Addr().String()))
			defer client.Close()
			_ = client.SetDeadline(time.Now().Add(time.Minute))
			if _, err := fmt.Fprintf(client, "POST %s HTTP/1.1\r\nHost: onepart\r\nAuthorization: Bearer %s\r\n%s", match, s.user, rest); err != nil {
				t.Fatal(err)
			}
			answer, err := http.ReadResponse(bufio.NewReader(client), nil)
			if err != nil {
				t.Fatal(err)
			}
			defer answer.Body.Close()
			if answer.StatusCode != http.StatusRequestEntityTooLarge {
				t.Error(answer.Status)
			}
		})
	}
}

package api

import (
	"strings"
	"testing"
)

func TestPicksGoToTheirLines(t *testing.T) {
	s := newSite(t)
	send := func(query, picks string) reply {
		body, mediaType := form("order.csv", "SKU,Qty\n1616RG,2\nNOPE,3\n", "picks", picks, "customerId", "corner")
		return s.do(s.user, "POST "+match+query, body, "Content-Type", mediaType)
	}
	send("&recheck=true", `{"1": {"partId": "775251", "quantity": 4}}`).
		want(200, "results.1.line.pick", map[string]any{"partId": "775251", "quantity": 4}, "skipped", list{})
	send("&format=csv", `{"1": {"partId": "775251", "quantity": 4}}`).want(200).wantText("NOPE,3,picked,false,775251,", ",4,pail,26\n")
	s.do(s.user, "POST "+match+"&format=csv", `{"lines": [{"sku": "NOPE", "quantity": 3, "pick": {"partId": "775251"}}]}`).
		want(200).wantText(",picked,false,775251,", ",3,pail,26\n")
	damaged, mediaType := form("order.csv", "SKU,Qty\n7.1E+11,2\n", "picks", `{"0": {"partId": "775251"}}`)
	s.do(s.user, "POST "+match, damaged, "Content-Type", mediaType).want(200, "results.0.booking.quantity", 2, "results.0.needsReview", false)
	for picks, text := range map[string]string{
		`[]`:                                       "JSON object",
		`{"2": {"leaveOut": true}}`:                `\"2\" is no index`,
		`{"-1": {"leaveOut": true}}`:               `\"-1\" is no index`,
		`{"01": {"leaveOut": true}}`:               `\"01\" is no index`,
		`{"1": null}`:                              `\"1\": must be an object`,
		`{"1": {}}`:                                `\"1\": needs partId or leaveOut`,
		`{"1": {"partId": 7}}`:                     "partId must be text",
		`{"1": {"partId": "7", "factor": 0}}`:      "factor must be a number above zero",
		`{"1": {"partId": "7", "quantity": 1e99}}`: "quantity must be a number above zero",
		`{"1": {"partId": "7", "qty": 1}}`:         `\"qty\" is not a known field`,
	} {
		for _, query := range []string{"", "&format=csv"} {
			send(query, picks).want(400, "parameter", "picks").wantText(text)
		}
	}
	s.do(s.user, "POST "+match, `{"lines": [{"sku": "1616RG", "pick": {"partId": 7}}]}`).
		want(200, "results.0.warnings.0.code", "invalid_line").wantText("pick: partId must be text")
	s.do(s.user, "POST "+match, `{"customerId": " x", "lines": []}`).want(400, "parameter", "customerId")
	s.do(s.user, "POST "+match+"&recheck=perhaps", `{"lines": []}`).want(400, "parameter", "recheck")
}

func TestTextAndX12AreToldByTheirContent(t *testing.T) {
	s := newSite(t)
	const (
		mail = "[External] Hello,\n4 x 1616RG @ $18.00/cs\nand the usual\n"
		x12  = "ST*850*1~BEG*00*SA*1~PO1*1*4*CA*1800*HP*VN*1616RG*BP*55012~CTT*2~SE*5*1~"
	)
	for _, mediaType := range []string{"text/plain", "text/csv", "application/edi-x12", "application/json", "application/x-www-form-urlencoded"} {
		s.do(s.user, "POST "+match, mail, "Content-Type", mediaType).want(200,
			"results.#.booking.quantity", list{4}, "results.0.needsReview", false, "skipped.#.row", list{1, 3}, "skipped.#.needsReview", list{false, true},
			"results.0.line", map[string]any{
				"row": 2, "sku": "1616RG", "quantity": 4, "price": 18, "priceUnit": "case", "currency": "$", "text": "4 x 1616RG @ $18.00/cs",
			})
		s.do(s.user, "POST "+match, x12, "Content-Type", mediaType).want(200,
			"results.#.booking.unitPrice", list{18}, "results.0.needsReview", false, "results.0.line.customerSku", "55012", "skipped.#.text", list{"CTT*2"})
	}
	s.do(s.user, "POST "+match+"&format=csv", mail, "Content-Type", "text/plain").want(200).wantText("3,and the usual,,,,,,,,,,,,,skipped,true,")
	s.do(s.user, "POST "+match, strings.Repeat("4 x 1616RG\n", 1001), "Content-Type", "text/plain").want(400, "parameter", "file").wantText("1000")
}

func TestAFilesFaultNamesTheParameterAndNoFlag(t *testing.T) {
	s := newSite(t)
	for _, test := range []struct{ query, content, parameter, text string }{
		{"", "SKU,Name\nA,Gr\xf6\xdfe\n", "encoding", "set the encoding"},
		{"&encoding=morse", "SKU\nA\n", "encoding", "is unknown"},
		{"", "Tuote,Määrä\nA,1\n", "map", "name the columns"},
		{"", "SKU,sku\nA,B\n", "map", "could both be sku"},
		{"&map=sku=Nr", "SKU\nA\n", "map", `no column \"Nr\"`},
		{"&map=colour=SKU", "SKU\nA\n", "map", "is no field"},
		{"&decimal=dot", "SKU\nA\n", "decimal", "point or comma"},
	} {
		got := s.do(s.user, "POST "+match+test.query, test.content, "Content-Type", "text/csv")
		if strings.Contains(got.Body.String(), "--") {
			t.Errorf("a flag is named: %s", got.Body)
		}
		got.want(400, "parameter", test.parameter).wantText(test.text)
	}
	s.do(s.user, "POST "+match, `{"lines": [{"sku": "1616RG", "price": "1,800"}]}`).want(200).wantText("set the decimal mark")
	s.do(s.user, "POST "+match, "SKU;Price\n1616RG;1,800\n", "Content-Type", "text/csv").want(200).wantText("set the decimal mark")
}

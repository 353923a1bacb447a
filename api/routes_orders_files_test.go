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

func TestAFilesFaultNamesTheParameterAndNoFlag(t *testing.T) {
	s := newSite(t)
	for _, test := range []struct{ query, content, parameter, text string }{
		{"", "SKU,Name\nA,Gr\xf6\xdfe\n", "encoding", "set the encoding"},
		{"&encoding=morse", "SKU\nA\n", "encoding", "is unknown"},
		{"", "Artikel,Menge\nA,1\n", "map", "name the columns"},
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
}

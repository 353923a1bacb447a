package api

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/customers"
)

const (
	customerList = "/api/erp/customers?connectionId=ck"
	north        = "/api/erp/customers/north/parts?connectionId=ck"
	threeEntries = `{"parts": [
		{"customerSku": 1001, "partId": 109031},
		{"name": "=the red one", "partId": "775251", "price": 4.125},
		{"customerSku": "0078", "name": "Kraut, pallet", "partId": "775252", "unit": "pallet", "factor": 40, "price": 700.50}]}`
)

func TestEntriesAreSavedListedAndLogged(t *testing.T) {
	s := newSite(t)
	s.do(s.user, "PUT "+north, threeEntries).want(200, "saved", 3)
	listed := s.get(s.user, north).want(200, "next", nil,
		"parts.#.[customerSku,partId,part.id,partUnit,partCurrency,author]", list{
			list{"0078", "775252", "775252", "case", "USD", "uma"}, list{"1001", "109031", "775252", "case", "USD", "uma"}, list{"775251", "775251", "pail", "USD", "uma"},
		}, "parts.0.[unit,factor,price,part.price]", list{"pallet", 40, 700.5, 18})
	s.get(s.admin, "/api/admin/access-log?action=remember").want(200, "entries.#.[subject,role,connectionId,query,detail]", list{list{
		"uma", "user", "ck", "north", `customerSku="0078" name="Kraut, pallet" partId="775252" unit="pallet" factor=40 price=700.5; ` +
			`customerSku="1001" partId="109031"; name="=the red one" partId="775251" price=4.125`,
	}})

	s.get(s.user, north+"&q=RED+O").want(200, "parts.#.partId", list{"775251"})
	s.get(s.user, north+"&name=%3DThe+RED+one").want(200, "parts.#.part.id", list{"775251"})
	s.get(s.user, north+"&name=Kraut,+pallet").want(200, "parts", list{})
	s.get(s.user, north+"&customerSku=0078&name=other").want(200, "parts.#.unit", list{"pallet"})
	next := s.get(s.user, north+"&limit=2").want(200, "parts.#", 2).field("next").Str
	s.get(s.user, north+"&limit=2&cursor="+next).want(200, "parts.#.partId", list{"775251"}, "next", nil)
	s.get(s.user, north+"&cursor=AA").want(400, "parameter", "cursor")
	s.get(s.user, "/api/erp/customers/North/parts?connectionId=ck").want(200, "parts", list{})
	s.get(s.user, "/api/erp/customers/north/parts?connectionId=hardware").want(200, "parts", list{})

	sentBack := strings.Replace(listed.field("parts.0").Raw, `"partUnit":"case"`, `"partUnit":"ton"`, 1)
	s.do(s.admin, "PUT /api/erp/customers/north/parts", `{"connectionId": "ck", "parts": [`+sentBack+`]}`).want(200, "saved", 1)
	s.get(s.user, north).want(200, "parts.#.author", list{"ada", "uma", "uma"}, "parts.0.partUnit", "ton")
	s.do(s.user, "PUT "+north, `{"parts": []}`).want(200, "saved", 0)
}

func TestACustomersIDIsAnyText(t *testing.T) {
	s := newSite(t)
	ids := []string{"50% off", "a%2Fb", "a/b parts", "北 店"}
	for _, id := range ids {
		s.do(s.user, "PUT /api/erp/customers/"+url.PathEscape(id)+"/parts?connectionId=ck", threeEntries).want(200)
	}
	next := s.get(s.user, customerList+"&limit=3").want(200, "customers.#.id", ids[:3], "customers.0.entries", 3).field("next").Str
	s.get(s.user, customerList+"&cursor="+next).want(200, "customers.#.id", ids[3:], "next", nil)
	s.get(s.user, customerList+"&q=%25+O").want(200, "customers.#.id", ids[:1])
	for _, id := range []string{"%20a", "a%00", "%FF", strings.Repeat("a", 129)} {
		for _, method := range []string{"GET ", "PUT ", "DELETE "} {
			s.do(s.user, method+"/api/erp/customers/"+id+"/parts?connectionId=ck", threeEntries).want(400, "parameter", "customerId")
		}
	}
}

func TestABadEntryIsNamedAndNothingIsSaved(t *testing.T) {
	s := newSite(t)
	for entry, cause := range map[string]string{
		`{"partId": "775252"}`:                                             "needs the customer's number",
		`{"name": "?!", "partId": "775252"}`:                               "with a letter or digit",
		`{"name": "x"}`:                                                    "needs the good's id",
		`{"name": "x", "partId": "nope"}`:                                  "no good has the id",
		`{"name": "x", "partId": "5000"}`:                                  "no good has the id",
		`{"name": "x", "partId": "774263"}`:                                "not for sale",
		`{"name": "x", "partId": "775252", "source": "other"}`:             "in the source",
		`{"name": "x", "partId": "775252", "factor": 2}`:                   "needs the unit",
		`{"name": "x", "partId": "775252", "unit": "u", "factor": 0}`:      "factor is 0",
		`{"name": "x", "partId": "775252", "unit": "u", "factor": 1e7}`:    "to 1000000",
		`{"name": "x", "partId": "775252", "price": -1}`:                   "price is -1",
		`{"name": "x", "partId": "775252", "price": 1e999999}`:             "over the limit",
		`{"name": "x", "partId": "775252", "price": "cheap"}`:              "not a number",
		`{"name": "x", "partId": "775252", "price": "€3"}`:                 "sold in USD",
		`{"name": "x", "partId": "775252", "prise": 3}`:                    "not a known field",
		`{"name": "x\u0007", "partId": "775252"}`:                          "control character",
		`{"name": ["x"], "partId": "775252"}`:                              "a list or an object",
		`{"name": "` + strings.Repeat("長", 513) + `", "partId": "775252"}`: "512 characters",
		`{"customerSku": "A1", "partId": "775251"}`:                        "parts[0] has customerSku",
		`{"customerSku": "a1", "partId": "775252", "price": 1}`:            "with another price",
		`null`: "a JSON object is expected",
	} {
		s.do(s.user, "PUT "+north, `{"parts": [{"customerSku": "a1", "partId": "775252"}, `+entry+`]}`).want(400, "parameter", "parts[1]").wantText(cause)
	}
	for _, body := range []string{`{}`, `{"parts": null}`, `{"parts": {"name": "x", "partId": "775252"}}`} {
		s.do(s.user, "PUT "+north, body).want(400, "parameter", "parts")
	}
	s.do(s.user, "PUT "+north, `{"connectionId": "hardware", "parts": []}`).want(400, "parameter", "connectionId")
	s.do(s.user, "PUT "+north, `{"customerId": "south", "parts": []}`).want(400, "parameter", "customerId")
	s.do(s.user, "PUT "+north, "Customer SKU,SKU\n1,1616RG\n2,1616R\n3,\n", "Content-Type", "text/csv").
		want(400, "detail", `file: line 3: no good has the SKU "1616R" (and 1 more)`)
	s.do(s.user, "PUT "+north, "Customer,Name,SKU\nsouth,x,1616RG\n", "Content-Type", "text/csv").want(400).wantText("line 2: the row is for the customer")
	s.do(s.user, "PUT "+north, "Name,Part ID\n"+strings.Repeat("x,775252\n", customers.MaxEntries+1), "Content-Type", "text/csv").
		want(400).wantText("at most 10000 entries")
	s.get(s.user, customerList).want(200, "customers", list{})
	s.get(s.admin, "/api/admin/access-log?action=remember").want(200, "entries", list{})
}

func TestADownloadImportsAgainUnchanged(t *testing.T) {
	s := newSite(t)
	s.do(s.user, "PUT "+north, threeEntries).want(200)
	before := s.get(s.user, north).Body.String()
	download := s.get(s.user, north+"&format=csv&limit=1").want(200)
	download.wantText("\n,'=the red one,775251,,,,4.1250,105GRG,Roasted Garlic Kraut 5 gallon pail,pail,USD,uma,")

	s.do(s.admin, "PUT "+north, download.Body.String(), "Content-Type", "text/csv").want(200, "saved", 3, "notes", nil)
	s.get(s.user, north).wantText(before)

	const south, terms = "/api/erp/customers/south/parts", "parts.#.[customerSku,name,partId,unit,factor,price]"
	form := "--b\r\nContent-Disposition: form-data; name=connectionId\r\n\r\nck\r\n" +
		"--b\r\nContent-Disposition: form-data; name=file; filename=north.csv\r\n\r\n" + download.Body.String() + "\r\n--b--\r\n"
	s.do(s.user, "PUT "+south, form, "Content-Type", "multipart/form-data; boundary=b").want(200, "saved", 3)
	s.get(s.user, south+"?connectionId=ck").want(200, terms, s.get(s.user, north).field(terms).Value())
}

func TestAColumnThatIsNotReadIsNamed(t *testing.T) {
	s := newSite(t)
	const file = "Ihre Nr;Vendor SKU;Preis\n7;1616RG;1.700,50\n"
	s.do(s.user, "PUT "+north+"&map=customer_sku=Ihre+Nr", file, "Content-Type", "text/csv").
		want(200, "saved", 1, "notes", list{`these columns are not read: "Preis"`})
	s.do(s.user, "PUT "+north+"&map=customer_sku=Ihre+Nr&map=price=Preis", file, "Content-Type", "text/csv").want(200, "notes", nil)
	s.get(s.user, north).want(200, "parts.#.[customerSku,partId,price]", list{list{"7", "775252", 1700.5}})
}

func TestNoSlipForgetsAllOfACustomer(t *testing.T) {
	s := newSite(t)
	s.do(s.user, "PUT "+north, threeEntries).want(200)
	s.do(s.user, "PUT /api/erp/customers/south/parts?connectionId=ck", threeEntries).want(200)
	for _, query := range []string{"&customerSku=", "&customerSku", "&name=+", "&sku=1001", "&q=red", "&=1001", "&all=false", "&all=", "&all=true&name=x", "&name=x&name=y"} {
		s.do(s.user, "DELETE "+north+query, "").want(400)
	}
	for _, body := range []string{`{"parts": null}`, `{"parts": [{}]}`, `{"parts": [{"sku": "1001"}]}`, `{"part": []}`, `{"customerId": "south"}`, `{"customerSku": "1001"}`, `[]`, `null`, `1001`} {
		s.do(s.user, "DELETE "+north, body).want(400)
	}
	s.do(s.user, "DELETE "+north+"&all=true", `{"parts": []}`).want(400)
	s.do(s.user, "DELETE "+north, `{"parts": []}`).want(200, "forgotten", 0)
	s.do(s.user, "DELETE "+north+"&name=Kraut,+pallet", "").want(200, "forgotten", 0)
	s.get(s.user, north).want(200, "parts.#", 3)

	s.do(s.user, "DELETE "+north+"&name=%3DTHE+RED+ONE", "").want(200, "forgotten", 1)
	s.do(s.user, "DELETE "+north, `{"parts": [{"customerSku": 1001}, {"customerSku": "78"}]}`).want(200, "forgotten", 1)
	s.do(s.user, "DELETE /api/erp/customers/north/parts", `{"connectionId": "ck"}`).want(200, "forgotten", 1)
	s.get(s.user, customerList).want(200, "customers.#.[id,entries]", list{list{"south", 3}})
	s.get(s.admin, "/api/admin/access-log?action=forget&limit=3").want(200, "entries.0.[subject,query]", list{"uma", "north"},
		"entries.#.detail", list{"all", `customerSku="1001"; customerSku="78"`, `name="=THE RED ONE"`})
}

func TestTheLogHoldsEveryEntryOfALongList(t *testing.T) {
	s := newSite(t)
	var file strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&file, `{"customerSku": "n%d", "partId": "775252"}`+"\n", i)
	}
	s.do(s.user, "PUT "+north, file.String(), "Content-Type", "application/x-ndjson").want(200, "saved", 1500)
	if logged := strings.Count(s.get(s.admin, "/api/admin/access-log?action=remember").Body.String(), "partId="); logged != 1500 {
		t.Errorf("%d entries are in the log", logged)
	}
	if lines := strings.Count(s.get(s.user, north+"&format=csv").Body.String(), "\n"); lines != 1501 {
		t.Errorf("the download has %d lines", lines)
	}
}

func TestAListedOriginMayChangeEntries(t *testing.T) {
	const erp = "https://erp.example.com"
	s := newSite(t, func(c *config.Config) { c.CORS.Origins = []string{erp} })
	preflight := s.do("", "OPTIONS "+north, "", "Origin", erp, "Access-Control-Request-Method", "PUT").want(204).wantHeader("Access-Control-Allow-Origin", erp)
	for _, method := range []string{"GET", "PUT", "DELETE"} {
		if allowed := preflight.Header().Get("Access-Control-Allow-Methods"); !strings.Contains(allowed, method) {
			t.Errorf("%s is not among %s", method, allowed)
		}
	}
}

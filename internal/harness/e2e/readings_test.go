package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

const (
	readingsConfig = "connections: [{id: ck, merge: on, sku_suffixes: [AB, R], channels: {shop: {sku_length: 20}}}]\n"
	// Every good has its price on a twin, so a lookup that skips the merge shows.
	readingsCatalog = `ID,Name,SKU,UPC,Case UPC,Price
775252,Roasted Garlic Kraut,1616RG,869982000053,,0
pipe,Copper Pipe,PX-20-B,,,0
pipe-twin,Copper Pipe,,,,21
oil,Olive Oil,OIL,712345000125,10712345000122,0
oil-twin,Olive Oil,,,,22
mints,Mints,MINTS,041200000353,,0
mints-twin,Mints,,,,23
lamp,Desk Lamp,B0QK7T2M9XABRR,,,0
lamp-twin,Desk Lamp,,,,24
cover,Travel Wallet,passport-cover-standard-red,,,0
cover-twin,Travel Wallet,,,,25
hinge,Brass Hinge,0058214,,,0
hinge-twin,Brass Hinge,,,,26
cola,Cola Can,COLA,04963406,,0
cola-twin,Cola Can,,,,27
syrup,Tonic Syrup,700000000412,,,0
syrup-twin,Tonic Syrup,,,,28
atlas,Atlas of Moss,BK-1,9781234567811,,0
atlas-twin,Atlas of Moss,,,,29
pears,Loose Pears,PEAR,2100042000001,,0
pears-twin,Loose Pears,,,,30
vodka,Harbor Vodka 6/1750ml,HV,,,0
vodka-twin,Harbor Vodka 6/1750ml,,,,31
diode,Zener Diode,4410-QZX55C6V8TR-ND,,,0
diode-twin,Zener Diode,,,,32
ham,Smoked Ham,00412,,,0
ham-twin,Smoked Ham,,,,33
`
	// This twin is folded away before the rest arrive.
	foldedCatalog = `ID,Name,SKU,UPC,Price
109031,Roasted Garlic Kraut,,,18
775252,Roasted Garlic Kraut,1616RG,869982000053,0
`
)

type good struct{ id, price string }

// reading is an example of the manual's table of readings.
type reading struct {
	rank      int
	query     string
	good      good
	matchedBy string
}

// documentedReadings reads the table in docs/searching.md, so that no row of it goes untested.
func documentedReadings(t *testing.T) (readings []reading) {
	kraut, oil := good{"775252", "18"}, good{"oil", "22"}
	goods := map[string]good{
		"1616RG": kraut, "869982000053": kraut, "Roasted Garlic Kraut": kraut, "109031": kraut,
		"712345000125": oil, "10712345000122": oil, "PX-20-B": {"pipe", "21"}, "041200000353": {"mints", "23"},
		"B0QK7T2M9XABRR": {"lamp", "24"}, "passport-cover-standard-red": {"cover", "25"}, "0058214": {"hinge", "26"},
		"04963406": {"cola", "27"}, "700000000412": {"syrup", "28"}, "9781234567811": {"atlas", "29"}, "2100042000001": {"pears", "30"},
		"Harbor Vodka 6/1750ml": {"vodka", "31"}, "4410-QZX55C6V8TR-ND": {"diode", "32"}, "00412": {"ham", "33"},
	}
	page, err := os.ReadFile(filepath.Join(moduleRoot, "docs", "searching.md"))
	check(t, err)
	quoted := regexp.MustCompile("`([^`]+)`")
	var last reading
	for _, row := range regexp.MustCompile(`(?m)^\| (\d) \|[^|]+\|([^|]+)\|([^|]+)\|([^|]*)\|$`).FindAllStringSubmatch(string(page), -1) {
		queries, finds, matchedBy := row[2], row[3], row[4]
		last.rank, _ = strconv.Atoi(row[1])
		if strings.TrimSpace(finds) != "the same" {
			key := quoted.FindStringSubmatch(finds + queries)[1]
			if last.good = goods[key]; last.good.id == "" {
				t.Fatalf("the catalog has no good for %s", row[0])
			}
		}
		if strings.TrimSpace(matchedBy) != "" {
			last.matchedBy = matchedBy
		}
		for _, query := range quoted.FindAllStringSubmatch(queries, -1) {
			last.query = query[1]
			readings = append(readings, last)
		}
	}
	if len(readings) < 20 {
		t.Fatalf("only %d readings were found in the manual", len(readings))
	}
	return readings
}

// isAt checks the part at a path of the reply.
func (r reading) isAt(got reply, status int, path string) error {
	if by := got.at(path + ".matchedBy").Str; !strings.Contains(r.matchedBy, "`"+by+"`") {
		return fmt.Errorf("%q: matched by %q, want%s, in %v", r.query, by, r.matchedBy, got)
	}
	return got.is(status, path+".id", r.good.id, path+".price", r.good.price)
}

// isSure says whether a search marks its part so. Of the manual's examples, only the UPC-E in six digits is a guess at rank 2.
func (r reading) isSure() bool { return r.rank < 3 && r.query != "410352" }

// isResult checks an order line. Ranks 1 and 2 bind it, 3 binds it for review, and the rest only offer.
func (r reading) isResult(got reply, status, line int) error {
	result := reply{request: got.request + " " + r.query, status: got.status, body: got.at(fmt.Sprint("results.", line)).Raw, trouble: got.trouble}
	if r.rank > 3 {
		return errors.Join(result.is(status, "status", "unmatched"), r.isAt(result, status, "candidates.0"))
	}
	// So does a short number that is no SKU, since it may equal a key by chance.
	review := r.rank == 3 || regexp.MustCompile(`^\d{1,7}$`).MatchString(r.query)
	return errors.Join(result.is(status, "status", "matched", "needsReview", strconv.FormatBool(review)), r.isAt(result, status, "part"))
}

func TestEveryReadingFindsTheSameGoodEverywhere(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) {
		shop := newSite(t, e, readingsConfig)
		shop.load("ck", foldedCatalog)
		shop.run("", "reconcile", "--connection", "ck", "--apply")
		shop.load("ck", readingsCatalog)
		shop.run("", "pointer", "--connection", "ck", "add", "OLD-4471", "775252")
		s := shop.serve()
		s.awaitKraut()

		readings := documentedReadings(t)
		var lines []map[string]string
		for _, r := range readings {
			field := "sku"
			if strings.Contains(r.matchedBy, "text") {
				field = "name"
			}
			lines = append(lines, map[string]string{field: r.query})
		}
		order, err := json.Marshal(lines)
		check(t, err)
		byRoute := s.post(s.user, matchPath, `{"connectionId": "ck", "lines": `+string(order)+`}`)
		byCommand := shop.run(string(order), "match", "--connection", "ck", "--json", "-")

		for i, r := range readings {
			answer := s.get(s.user, "/api/erp/parts?connectionId=ck&q="+url.QueryEscape(r.query))
			if got := answer.at("parts.0.sure").Bool(); got != r.isSure() {
				t.Errorf("%q is sure: %t", r.query, got)
			}
			err := errors.Join(
				r.isAt(answer, 200, "parts.0"),
				r.isAt(shop.try("", "search", "--connection", "ck", "--json", r.query), 0, "parts.0"),
				r.isResult(byRoute, 200, i), r.isResult(byCommand, 0, i))
			if err != nil {
				t.Error(err)
			}
		}
	})
}

package description_test

import (
	"testing"

	"github.com/onepart/onepart/merge"
)

const (
	garlicKraut = "Roasted Garlic Kraut 6/16 oz Pack"
	plainVodka  = "Harbor 12/750 ml"
	berryVodka  = "Harbor Raspberry 12/750 ml"
	chicken     = "Hilltop Farms Boneless Skinless Chicken Breast 4/10 lb"
	oldRye      = "Old Mill Rye 18YR 12/750 ml"
	bolt        = "Hex Bolt Zinc M8 x 20 mm"
)

var stock = []string{
	garlicKraut, "Roasted Garlic Kraut 12/16 oz Pack", "Caraway Kraut 6/16 oz Pack", "Caraway Kraut 5 gallon pail",
	"Half Sour Pickle Spears 6/24 oz", "Habanero Pickle Spears 6/24 oz", "Dill Pickle Chips 6/24 oz", "Dill Pickle Spears 6/24 oz",
	plainVodka, berryVodka, "Harbor 6/1.75 l", "Harbor Dry Gin 80 Proof 12/750 ml", oldRye, "Kettle One Peach 750 ml",
	chicken, "Hilltop Farms Chicken Thighs Bone In 4/10 lb", "TRKY BRST SMKD SLCD 2 LB", "Beef Jerky 3 oz",
	"Green Valley Extra Virgin Olive Oil 1 l", "Green Valley Sweet Cream Unsalted Butter 1 lb", "Green Valley Whole Milk Gallon",
	"Green Valley Cut Beans without Salt 15 oz", "Blackberry Jam 12 oz", "Apple Juice 1/2 gal", "Peach Nectar 1 l", "Fizz Cola 24/12 fl oz",
	bolt, "Hex Bolt Zinc M10 x 20 mm", "Brass Reducer 3/4 x 1/2 in", "Wall Tile White 4 in x 6 in", "Pine Board 2x4",
	"Alkaline Battery AAA 4 pk", "Nitrile Gloves Blue XL", "Vitamin D Tablets 100 ct", "Tone KX-TS3282W Two Line Desk Phone",
	"Bergkäse gerieben würzig 200 g", "Crème fraîche épaisse 20 cl", "Молоко топлёное 1 л", "有机绿茶 250g", "有机红茶 250g",
}

type judged struct{ text, good, want string }

func checkAll(t *testing.T, c *catalog, lines []judged) {
	t.Helper()
	m := c.matcher()
	for _, line := range lines {
		if got := verdict(m.Check(line.text, c.good(line.good))); got != line.want {
			t.Errorf("%q with the code of %q: got %q, want %q", line.text, line.good, got, line.want)
		}
	}
}

func TestRightLinesPass(t *testing.T) {
	var lines []judged
	for good, texts := range map[string][]string{
		garlicKraut: {
			"RSTD GARLIC KRAUT 16OZ", "garlic kraut", "KRAUT, GRLC RST 1 LB", "Roasted Garlic Kr", "GARLICKRAUT 6-16Z",
			"raosted garlick krauts", "kraut", "garlic kraut 6/16", "garlic kraut jars, new label please", "6/16 oz", "garlic kraut 6/16 oz (6 lb)", "",
		},
		"Dill Pickle Chips 6/24 oz": {"the dill one", "DILL PKL CHPS", "dill pickle 24 fl oz"},
		plainVodka:                  {"HARBOR .75L", "Harbor Vodka 75cl", "harbor 750", "HRBR 12 x 750ML", "HARBOR 12PK", "HARBOR 75"},
		berryVodka:                  {"HRBR RSPBRY 750ML", "raspberry", "HARBOR RASP BERRY"},
		oldRye:                      {"OLD MILL 18 YEAR RYE", "OM RYE 18"},
		"Kettle One Peach 750 ml":   {"KO PEACH"},
		chicken:                     {"CHKN BRST BNLS", "HF CHIX BRST B/S 10#", "CHKNBRST BNLS SKLS", "CHX BREAST", "HlltpFrmsChknBrstBnlsSkls"},
		"TRKY BRST SMKD SLCD 2 LB":  {"sliced smoked turkey breast", "turkey breast 32 oz"},
		"Apple Juice 1/2 gal":       {"PPL JC 64OZ"},
		bolt:                        {"HEX BLT M8X20 ZN", "M8 hex bolts 2 cm"},

		"Green Valley Extra Virgin Olive Oil 1 l":   {"GV EVOO 1LT", "XTR VRGN LV OIL", "olive oil xtra virgin liter"},
		"Green Valley Whole Milk Gallon":            {"GV WHL MILK 1 GAL", "milk 128 oz"},
		"Green Valley Cut Beans without Salt 15 oz": {"CUT BEANS W/O SALT", "cut beans no salt", "cut beans"},
		"Fizz Cola 24/12 fl oz":                     {"FIZZ COLA 4/6/12OZ", "fizz cola 355 ml, case of 24", "fizz cola 2 doz"},
		"Brass Reducer 3/4 x 1/2 in":                {`BRS RDCR 3/4" X 1/2"`, "reducer 3/4x1/2"},
		"Nitrile Gloves Blue XL":                    {"nitrile gloves extra large"},
		"Tone KX-TS3282W Two Line Desk Phone":       {"Corded telephone with speaker KXTS3282", "2 line phone"},
		"Bergkäse gerieben würzig 200 g":            {"BERGKAESE GER. 200GR", "Bergk. würz. 0,2 kg"},
		"Crème fraîche épaisse 20 cl":               {"CR FRAICHE EP 200ML"},
		"Молоко топлёное 1 л":                       {"МОЛ ТОПЛ 1000 мл"},
		"有机绿茶 250g":                                 {"绿茶"},
	} {
		for _, text := range texts {
			lines = append(lines, judged{text, good, ""})
		}
	}
	checkAll(t, newCatalog(t, stock...), lines)
}

func TestABetterGoodHoldsTheLine(t *testing.T) {
	checkAll(t, newCatalog(t, stock...), []judged{
		{"Habanero Pickle Spears", "Half Sour Pickle Spears 6/24 oz", "better: Habanero Pickle Spears 6/24 oz; fits nothing"},
		{"HARBOR 750ML", berryVodka, "better: " + plainVodka},
		{"HARBOR RSPBRY 750ML", plainVodka, "better: " + berryVodka},
		{"HARBOR 1750", plainVodka, "better: Harbor 6/1.75 l; 1750 is not 750 ml"},
		{"HEX BOLT M10", bolt, "better: Hex Bolt Zinc M10 x 20 mm; fits nothing"},
		{"garlic kraut 12/16oz", garlicKraut, "better: Roasted Garlic Kraut 12/16 oz Pack; 12 ct is not 6 ct"},
		{"红茶", "有机绿茶 250g", "better: 有机红茶 250g; fits nothing"},
	})
}

func TestAContradictionHoldsTheLineThoughNothingFitsBetter(t *testing.T) {
	var lines []judged
	for good, texts := range map[string][]string{
		garlicKraut:                 {"Beet Red Kraut", "Widget 6/16 oz Pack", "16 oz Pack", "misc item", "Roasted Onion Kraut 16 oz"},
		"Blackberry Jam 12 oz":      {"Orange Jam 12 oz"},
		oldRye:                      {"Old Mill Rye 12YR", "OLD MILL BOURBON 18YR"},
		"Beef Jerky 3 oz":           {"Beet Jerky"},
		"Peach Nectar 1 l":          {"Pear Nectar"},
		"Apple Juice 1/2 gal":       {"Pineapple Juice"},
		"Fizz Cola 24/12 fl oz":     {"Fizz Diet Cola"},
		"Alkaline Battery AAA 4 pk": {"Alkaline Battery AA"},
		"Nitrile Gloves Blue XL":    {"Nitrile Gloves Blue XXL", "Nitrile Gloves Blue M", "NITRILE GLOVES BLK XL"},
		"Vitamin D Tablets 100 ct":  {"Vitamin C Tablets", "Vitamin A Tablets"},

		"Harbor Dry Gin 80 Proof 12/750 ml":             {"HARBOR DRY GIN 100 PRF"},
		"Green Valley Whole Milk Gallon":                {"Green Valley 2% Milk Gallon"},
		"Green Valley Sweet Cream Unsalted Butter 1 lb": {"Green Valley Sweet Cream Salted Butter"},
		"Green Valley Cut Beans without Salt 15 oz":     {"GREEN VALLEY CUT BEANS W/SALT"},
		"Tone KX-TS3282W Two Line Desk Phone":           {"Tone KX-TS3292W Two Line Desk Phone", "Tone KX-TS3282B Desk Phone"},
	} {
		for _, text := range texts {
			lines = append(lines, judged{text, good, "fits nothing"})
		}
	}
	checkAll(t, newCatalog(t, stock...), lines)
}

func TestTheTradesShorthandTellsSiblingsApart(t *testing.T) {
	const left, right, salted, small, capacitor = "Left Door Hinge", "Right Door Hinge", "Butter Salted", "T-Shirt White S", "Capacitor 220uF"
	checkAll(t, newCatalog(t, append([]string{left, right, salted, small, "T-Shirt White M", capacitor}, stock...)...), []judged{
		{"HINGE DOOR LH", left, ""},
		{"HINGE DOOR LH", right, "better: " + left},
		{"TSHIRT WHT SMALL", small, ""},
		{"CAP 220µF", capacitor, ""},
		{"BUTTER NO SALT", salted, "fits nothing"},
	})
}

func TestAnotherSizeHoldsTheLine(t *testing.T) {
	checkAll(t, newCatalog(t, stock...), []judged{
		{"HARBOR RASPBERRY 1,75L", berryVodka, "1.75 l is not 750 ml"},
		{"HARBOR RASPBERRY 70cl", berryVodka, "70 cl is not 750 ml"},
		{"HARBOR RASPBERRY 1.75", berryVodka, "1.75 is not 750 ml"},
		{"HARBOR RASPBERRY 6 x 750", berryVodka, "6 is not 12 ct"},
		{"HARBOR RASPBERRY 1L 12/750ml", berryVodka, "1 l is not 750 ml"},
		{"HARBOR RASPBERRY 6PK", berryVodka, "6 ct is not 12 ct"},
		{"HARBOR RASPBERRY 6/1L", berryVodka, "1 l is not 750 ml"},
		{"Roasted Garlic Kraut 5 gallon pail", garlicKraut, "5 gal is not 16 oz"},
		{"apple juice 2 gal", "Apple Juice 1/2 gal", "2 gal is not 0.5 gal"},
		{"apple juice gallon", "Apple Juice 1/2 gal", "1 gal is not 0.5 gal"},
		{"whole milk half gallon", "Green Valley Whole Milk Gallon", "0.5 gal is not 1 gal"},
		{`wall tile 4" x 4"`, "Wall Tile White 4 in x 6 in", "4 in is not 6 in"},
		{`brass reducer 3/8" x 1/2"`, "Brass Reducer 3/4 x 1/2 in", "0.375 in is not 0.75"},
		{"hex bolt zinc M8x30", bolt, "30 is not 20 mm"},
		{"pine board 4x4", "Pine Board 2x4", "fits nothing; 4 is not 2"},
	})
}

func TestAllThatAGoodsRecordsSayCounts(t *testing.T) {
	records := []merge.Record{
		{Name: "Harbor Vodka", Pack: "750ml", SKU: "HV-7501", UnitsPerCase: 12, Description: "Charcoal filtered wheat spirit"},
		{Name: "Quayside Classic"},
		{Name: "Harbor Vodka", Pack: "750ml", Unit: "each"},
	}
	c := catalogOf(t, records...)
	linked := &merge.Good{Kept: &records[0], Absorbed: []*merge.Record{&records[1]}}
	for text, want := range map[string]string{
		"HARBOR VODKA 12/750ML":  "",
		"HV7501 vodka":           "",
		"wheat spirit":           "",
		"quayside classic 0.75l": "",
		"quayside classic 1l":    "1 l is not 750 ml",
		"HARBOR VODKA 6/750ML":   "6 ct is not 12 ct",
	} {
		if got := verdict(c.matcher().Check(text, linked)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestADescriptionsOnlySizeIsTheGoods(t *testing.T) {
	c := catalogOf(t,
		merge.Record{Name: "Harbor Gin", Description: "A dry gin in a 750 ml bottle"},
		merge.Record{Name: "Oat Bar", Description: "9 g of protein and 4 g of sugar"},
	)
	checkAll(t, c, []judged{
		{"harbor gin 75cl", "Harbor Gin", ""},
		{"harbor gin 1.75l", "Harbor Gin", "1.75 l is not 750 ml"},
		{"oat bar 40g", "Oat Bar", ""},
	})
}

func TestTheConnectionsSynonymsFit(t *testing.T) {
	c := newCatalog(t, "Aubergine Dip", "Spring Onion Dip", "Onion Rings")
	checkAll(t, c, []judged{{"eggplant dip", "Aubergine Dip", "fits nothing"}})
	c.connection.Synonyms = [][]string{{"eggplant", "aubergine"}, {"scallion", "spring onion"}}
	checkAll(t, c, []judged{
		{"eggplant dip", "Aubergine Dip", ""},
		{"EGGPLNT DIP", "Aubergine Dip", ""},
		{"scallions", "Spring Onion Dip", ""},
		{"scallion dip", "Aubergine Dip", "better: Spring Onion Dip; fits nothing"},
	})
}

package feed

import (
	"strings"
	"testing"
)

func TestAPriceForManyUnits(t *testing.T) {
	for _, c := range []struct{ per, unit, want string }{
		{"100", "PC", "0.042"}, {"1", "PC", "4.2"}, {"0", "PC", "4.2"}, {"", "PC", "4.2"}, {`"1,000"`, "PC", "0.0042"}, {"1.000", "PC", "4.2"},
		{"100.00", "", "0.042"}, {"per 100", "EA", "0.042"}, {"/100", "EA", "0.042"}, {"100 ST", "Stück", "0.042"}, {"100 m", "M", "0.042"},
		{"C", "EA", "0.042"}, {"c", "", "0.042"}, {"M", "FT", "0.0042"}, {"M", "", "0.0042"}, {"M", "metre", "4.2"}, {"C", "C", "4.2"},
		{"E", "FT", "4.2"}, {"each", "PCS", "4.2"}, {"CS", "case", "4.2"}, {"kg", "", "4.2"}, {"9", "", "0.466666666667"},
		{"CS", "EA", "not for the row's unit"}, {"100 g", "kg", "not for the row's unit"}, {"2.5", "EA", "no whole number"}, {"2.00", "", "no whole number"},
		{"24", "CS", "how many one case holds"}, {"100", "box", "0.042"}, {"m", "", "a metre or a thousand"}, {"m", "EA", "0.0042"}, {"h", "", "4.2"}, {"Net", "EA", "4.2"}, {"#N/A", "", "spreadsheet's error"},
	} {
		entry := firstEntry(t, "sku,price,Per,uom\nA,4.20,"+c.per+","+c.unit+"\n", Extras{}, Options{})
		if got := entry.Record.ListPrice.String(); entry.Fault == "" && got != c.want || entry.Fault != "" && !strings.Contains(entry.Fault, c.want) {
			t.Errorf("per %s of %q: %s, fault %q; want %s", c.per, c.unit, got, entry.Fault, c.want)
		}
	}
}

func TestThePriceUnitGoesByTheFilesDecimalMark(t *testing.T) {
	wantEntries(t, "Artikelnummer;Preis;Preiseinheit\nA;4,20;1.000\n", Options{}, "A | name kept | sku A | price 0.0042")
	wantEntries(t, "sku,price,price unit\nA,4,1.000\n", Options{}, `line 2: column "price unit": "1.000" could be…`)
}

func TestMAmongMeasuresIsNotGuessed(t *testing.T) {
	wantEntries(t, "sku,price,per\nA,4,m\nB,4,kg\n", Options{}, `line 2: column "per": "m" could be a metre or a thousand…`, "B | name kept | sku B | price 4")
	wantEntries(t, "sku,price,per\nA,4,M\nB,4,lb\nC,4,C\n", Options{},
		"A | name kept | sku A | price 0.004", "B | name kept | sku B | price 4", "C | name kept | sku C | price 0.04")
}

func TestEveryPriceOfARowIsDivided(t *testing.T) {
	record := firstEntry(t, "sku,price,price1,price2,per\nA,4,3,2,C\n", Extras{Prices: []string{"price2"}}, Options{}).Record
	if record.Price1.String() != "0.03" || string(record.Extra["price2"]) != "0.02" {
		t.Errorf("price1 is %s, and price2 %s", record.Price1, record.Extra["price2"])
	}
}

func TestACountInThePricesHeader(t *testing.T) {
	for header, want := range map[string]string{
		"Price per 100": "0.04", "List Price/C": "0.04", "Preis je 1000 Stück": "0.004", "Price (per 100 pcs)": "0.04",
		"Price per 100 g": "0", "Price per M": "0", "Cost per 100": "0",
	} {
		if got := firstEntry(t, "sku;"+header+"\nA;4\n", Extras{}, Options{}).Record.ListPrice.String(); got != want {
			t.Errorf("%s: %s, want %s", header, got, want)
		}
	}
	wantEntries(t, "sku,Price per 100,Price\nA,4,0.05\n", Options{}, "A | name kept | sku A | price 0.05")
}

package demo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/merge"
)

func kitchenRecords() []merge.Record {
	return slices.Concat(roastedGarlicKraut(), productRange(), oddities())
}

// roastedGarlicKraut is the textbook case: four goods stored twice each, and two intermediates.
func roastedGarlicKraut() []merge.Record {
	const name = "Roasted Garlic Kraut"
	return []merge.Record{
		{ID: "109031", Name: name + " 6/16 oz Pack", UPC: "086998200005", Unit: "case", ListPrice: cents(1800)},
		{ID: "775252", Name: name + " 6/16 oz Pack", SKU: "1616RG", UPC: "869982000053", UPCCase: "10869982000050", Unit: "case", UnitsPerCase: 6},
		{ID: "109030", Name: name + " 5 gallon pail", Unit: "pail", ListPrice: cents(2600)},
		{ID: "775251", Name: name + " 5 gallon pail", SKU: "105GRG", UPC: "859774007100", Unit: "pail"},
		{ID: "109029", Name: name + " 2 gallon pail", Unit: "pail", ListPrice: cents(2550)},
		{ID: "775250", Name: name + " 2 gallon pail", SKU: "102GRG", UPC: "859774007094", Unit: "pail"},
		{ID: "348311", Name: name + " 1/16 oz pouch", Unit: "each"},
		{ID: "775249", Name: name + " 1/16 oz pouch", SKU: "0116RG", Unit: "each"},
		{ID: "774263", Name: name + "-Puree", SKU: "RG-P", Unit: "lb"},
		{ID: "775253", Name: name + "-Drained", SKU: "RG-D", Unit: "lb"},
	}
}

type flavor struct {
	name, code string
	// oldName is how the priced series spells the flavor, where it differs. Such twins do not merge
	// by themselves.
	oldName string
}

func flavors() []flavor {
	return []flavor{
		{name: "Classic Caraway Kraut", code: "CC"},
		{name: "Beet Red Kraut", code: "BR"},
		{name: "Curry Turmeric Kraut", code: "CT"},
		{name: "Smoked Jalapeño Kraut", code: "SJ"},
		{name: "Juniper Apple Kraut", code: "JA", oldName: "Juniper & Apple Sauerkraut"},
		{name: "Lemon Dill Kraut", code: "LD"},
		{name: "Fennel Pear Kraut", code: "FP"},
		{name: "Horseradish Leek Kraut", code: "HL"},
		{name: "Napa Kimchi", code: "NK"},
		{name: "Mild White Kimchi", code: "WK", oldName: "White Kimchi, Mild"},
		{name: "Daikon Radish Kimchi", code: "DK"},
		{name: "Cucumber Kimchi", code: "CK"},
		{name: "Classic Dill Pickle Chips", code: "DC"},
		{name: "Bread and Butter Pickle Chips", code: "BB", oldName: "Bread & Butter Chips"},
		{name: "Half Sour Pickle Spears", code: "HS"},
		{name: "Habanero Pickle Spears", code: "HP"},
		{name: "Pickled Red Onions", code: "PO"},
		{name: "Pickled Golden Beets", code: "GB"},
		{name: "Ginger Carrot Slaw", code: "GC", oldName: "Ginger Carrot Coleslaw"},
		{name: "Salvadoran Curtido", code: "SC"},
		{name: "Miso Sesame Dressing", code: "MS"},
		{name: "Green Goddess Dressing", code: "GG"},
		{name: "Fresno Chili Sauce", code: "FC"},
		{name: "Giardiniera Mix", code: "GM"},
	}
}

type pack struct {
	name, skuPrefix, unit string
	perCase, cents        int
}

func packs() []pack {
	return []pack{
		{"6/16 oz Pack", "1616", "case", 6, 1725},
		{"12/8 oz Pack", "1208", "case", 12, 2160},
		{"5 gallon pail", "105G", "pail", 0, 4400},
		{"2 gallon pail", "102G", "pail", 0, 2350},
		{"1/16 oz pouch", "0116", "each", 0, 329},
	}
}

// productRange stores every flavor in every pack twice: an old record with the price, and a new
// one with the codes.
func productRange() []merge.Record {
	var records []merge.Record
	for f, flavor := range flavors() {
		for p, pack := range packs() {
			serial := 10*f + p
			item := fmt.Sprintf("4127300%04d", 1000+serial)
			anchor := merge.Record{
				ID: strconv.Itoa(776000 + serial), Name: flavor.name + " " + pack.name,
				SKU: pack.skuPrefix + flavor.code, UPC: withCheckDigit(item), Unit: pack.unit, UnitsPerCase: pack.perCase,
			}
			if pack.unit == "case" {
				anchor.UPCCase = withCheckDigit("10" + item)
			}
			twin := merge.Record{
				ID: strconv.Itoa(110000 + serial), Name: anchor.Name, Unit: pack.unit,
				ListPrice: cents(pack.cents + f*7%9*(pack.cents/400*25+10)),
			}
			switch {
			case flavor.oldName != "":
				twin.Name = flavor.oldName + " " + strings.NewReplacer("gallon", "gal", " oz", "oz").Replace(pack.name)
			case f%5 == 2:
				twin.Name = strings.ToUpper(twin.Name)
			}
			if p == 0 && f%2 == 1 {
				twin.UPC = item // the old series dropped the check digit
			}
			records = append(records, twin, anchor)
		}
		if f%6 == 0 {
			records = append(records, merge.Record{
				ID: strconv.Itoa(774300 + f), Name: flavor.name + "-Drained", SKU: flavor.code + "-D", Unit: "lb",
			})
		}
	}
	return records
}

// oddities are the faults that an audit finds, a few records for each. Most state no units per case.
func oddities() []merge.Record {
	upc := func(serial int) string { return withCheckDigit(fmt.Sprintf("4127300%04d", serial)) }
	return []merge.Record{
		// A twin that could belong to either of two SKUs.
		{ID: "111001", Name: "Brine Shot 12/2 oz Pack", Unit: "case", ListPrice: cents(1440)},
		{ID: "777001", Name: "Brine Shot 12/2 oz Pack", SKU: "1202BS", UPC: upc(9001), Unit: "case"},
		{ID: "777002", Name: "Brine Shot 12/2 oz Pack", SKU: "1202BX", UPC: upc(9002), Unit: "case"},
		// Two prices for one good.
		{ID: "111003", Name: "Beet Kvass 6/12 oz Pack", Unit: "case", ListPrice: cents(1950)},
		{ID: "111004", Name: "Beet Kvass 6/12 oz Pack", Unit: "CS", ListPrice: cents(2100)},
		{ID: "777003", Name: "Beet Kvass 6/12 oz Pack", SKU: "0612KV", UPC: upc(9003), Unit: "case"},
		// A twin with an outdated barcode.
		{ID: "111005", Name: "Preserved Lemons 6/12 oz Pack", UPC: upc(8005), Unit: "case", ListPrice: cents(3300)},
		{ID: "777005", Name: "Preserved Lemons 6/12 oz Pack", SKU: "0612PL", UPC: upc(9005), Unit: "case"},
		// A case and its single under one barcode.
		{ID: "777006", Name: "Stone Ground Mustard", Pack: "12/9 oz", SKU: "1209SM", UPC: upc(9006), Unit: "case", UnitsPerCase: 12, ListPrice: cents(3840)},
		{ID: "777007", Name: "Stone Ground Mustard", Pack: "9 oz jar", SKU: "0109SM", UPC: upc(9006), Unit: "each", ListPrice: cents(375)},
		// A mistyped check digit.
		{ID: "777008", Name: "Sweet Corn Relish 6/12 oz Pack", SKU: "0612CR", UPC: "412730090081", Unit: "case", ListPrice: cents(2280)},
		// A SKU that was registered again, with a suffix.
		{ID: "777009", Name: "Tepache Pineapple Soda 12/12 oz Pack", SKU: "1212TPAB", UPC: upc(9009), Unit: "case", ListPrice: cents(2700)},
		// SKUs and names that a marketplace cuts to the same text.
		{ID: "777010", Name: "Holiday Sampler Gift Box with Crock, Small", SKU: "GIFT-HOLIDAY-SAMPLER-SM", Unit: "each", ListPrice: cents(4500)},
		{ID: "777011", Name: "Holiday Sampler Gift Box with Crock, Large", SKU: "GIFT-HOLIDAY-SAMPLER-LG", Unit: "each", ListPrice: cents(7900)},
		// A price with no SKU, a SKU with no price, and a deleted record.
		{ID: "111012", Name: "Pallet Deposit", Unit: "each", ListPrice: cents(1200)},
		{ID: "777013", Name: "Rhubarb Chutney 6/12 oz Pack", SKU: "0612RC", UPC: upc(9013), Unit: "case"},
		{ID: "777014", Name: "Pumpkin Spice Kraut 6/16 oz Pack", SKU: "1616PS", Unit: "case", ListPrice: cents(1800), Deleted: true},
	}
}

package x12

import "strings"

// table maps each of the codes in a key, which spaces part, to the key's value.
func table[T any](rows map[string]T) map[string]T {
	byCode := map[string]T{}
	for codes, value := range rows {
		for code := range strings.FieldsSeq(codes) {
			byCode[code] = value
		}
	}
	return byCode
}

// units are the codes that would be misread, or not read, as words. Others stay as they are.
var units = map[string]string{
	"CA": "case", "CT": "carton", "PL": "pallet", "CL": "cylinder", "PH": "pack", "ST": "set", "KT": "kit", "SH": "sheet",
	"GR": "g", "FO": "fl oz", "GA": "gal", "LT": "l", "MR": "m", "LF": "ft",
}

// measures are the units of which "each" means one, as in a price for each yard.
var measures = table(map[string]bool{"LB KG GR OZ FO GA QT PT LT ML FT LF YD MR IN CM MM SF SY SM TN": true})

// basis is what a price is for. An empty unit is the line's.
type basis struct{ per, unit string }

var bases = table(map[string]basis{
	"PE TE QE LE RE WE": {unit: "each"},
	"PN":                {per: "10"},
	"PD TD LD RD WD":    {unit: "dozen"},
	"HP TC QH LC RC WC": {per: "100"},
	"TP TM QS LM RM WM": {per: "1000"},
	"TT":                {per: "10000"},
	"HT":                {per: "100000"},
	"HF":                {"100", "ft"},
	"TF":                {"1000", "ft"},
	"PP":                {unit: "lb"},
	"PK":                {unit: "kg"},
	"PF":                {unit: "ft"},
	"PY":                {unit: "yd"},
	"UM CA CT NT QT NC": {},
})

// The qualifiers of a line's ids, the preferred one first.
var (
	sellersIDs = []string{"VN", "VP", "VC"}
	buyersIDs  = []string{"BP", "IN", "PI", "CB"}
	makersIDs  = []string{"MG", "MN"}
	// These do not say whose number they are.
	anyonesIDs = []string{"SK", "PN", "ST", "VA"}
	barcodeIDs = []string{"UP", "EN", "UI", "UD", "EO", "UK", "UA"}
	// These name a good that is not the one ordered, or may not be.
	otherGoodsIDs = []string{"SS", "RP", "RR", "SR"}
)

// uncheckedDigits is the length of the barcodes that are sent without their check digit.
var uncheckedDigits = map[string]int{"UI": 11, "UA": 12, "UD": 12}

var purposes = map[string]string{
	"01": "a cancellation", "03": "a deletion", "04": "a change", "05": "a replacement", "06": "a confirmation",
	"07": "a duplicate", "22": "a copy for information",
}

const freeText = "a message"

// otherSegments says what the segments of an 850 hold that no line is read from.
var otherSegments = table(map[string]string{
	"N1 N2 N3 N4 NX2 PER":                             "a name, an address or a contact",
	"REF N9 CN1 SPI PWK SI LM LQ":                     "a reference",
	"DTM SCH LDT":                                     "a date or a schedule",
	"FOB TD1 TD3 TD4 TD5 PKG MAN SDQ":                 "shipping details",
	"ITD DIS INC CSH IT8 TAX TXI SAC ITA TC2 PAM AMT": "terms, charges or totals",
	"CTP CUR CTB ADV FA1 FA2 PCT":                     "pricing details",
	"MEA PO3 PO4 PID QTY LS LE":                       "details of goods",
	"MSG MTX NTE":                                     freeText,
})

package feed

import (
	"strings"
	"testing"
)

func TestEveryBarcodeOfARow(t *testing.T) {
	const upc, ean = "700000000313", "4000000000327"
	for _, c := range []struct{ header, cells, want string }{
		{"UPC,EAN", "," + ean, ean},
		{"UPC,EAN", upc + "," + ean, upc + " " + ean},
		{"EAN,UPC", ean + "," + upc, upc + " " + ean},
		{"UPC,EAN", upc + ",0" + upc, upc},
		{"UPC,EAN", "0," + ean, ean},
		{"UPC,EAN", upc + ",N/A", upc},
		{"Barcode,Barcode", upc + "," + ean, upc + " " + ean},
		{"Barcode,Barcode 2,Alternate UPC", upc + ",," + ean, upc + " " + ean},
		{"UPC", `"` + upc + ", " + ean + `"`, upc + " " + ean},
		{"UPC", upc + ";" + ean, upc + " " + ean},
		{"UPC", upc + " / " + ean, upc + " " + ean},
		{"UPC", upc + " " + ean, upc + " " + ean},
		{"UPC", `"` + upc + "\n" + ean + `"`, upc + " " + ean},
	} {
		entry := firstEntry(t, "sku,"+c.header+"\nA,"+c.cells+"\n", Extras{}, Options{})
		all := append([]string{entry.Record.UPC}, entry.Record.MoreUPCs...)
		if got := strings.Join(all, " "); got != c.want || entry.Fault != "" {
			t.Errorf("%s = %s: %q, fault %q; want %s", c.header, c.cells, all, entry.Fault, c.want)
		}
	}
}

func TestWhichCellsHoldSeveralBarcodes(t *testing.T) {
	for text, want := range map[string]int{
		"7 00000 00031 3": 0, "4 000000 000327": 0, "9780201379624 51299": 0, "869982000053,0": 0, "N/A": 0, "1234567 7654321": 0,
		"96385074 73513537": 2, "7 00000 00031 3|4 000000 000327": 2, "700000000313, 4000000000327 96385074": 3, "700000000313;": 0,
	} {
		if got := splitBarcodes(text); len(got) != want {
			t.Errorf("%q gives %q, want %d", text, got, want)
		}
	}
}

func TestADamagedSecondBarcodeIsNamed(t *testing.T) {
	wantEntries(t, "sku,UPC,EAN\nA,700000000313,4.0E+12\n", Options{}, "A | name kept | sku A | upc 700000000313", `note: column "EAN" has barcodes that are damaged…`)
	wantEntries(t, "sku,UPC,EAN\nA,,4.0E+12\n", Options{}, `line 2: column "EAN": "4.0E+12" is in scientific notation…`)
	wantEntries(t, "sku,UPC,EAN\nA,700000000313,4.0E+12\n", Options{Map: map[string]string{"upc": "UPC"}}, "A | name kept | sku A | upc 700000000313")
}

func TestABarcodeAsTheKey(t *testing.T) {
	wantEntries(t, "EAN,Name\n4000000000327,Jam\n0,Tea\n", Options{}, "4000000000327 | Jam | upc 4000000000327", "line 3: the row has neither…")
	wantEntries(t, "SKU,EAN,Name\n,4000000000327,Jam\n,4000000000228,\n", Options{}, "4000000000327 | Jam | upc 4000000000327", "line 3: the row has neither…")
	wantEntries(t, "ID,EAN,Name\n,4000000000327,Jam\n", Options{}, "line 2: the row has neither…")
}

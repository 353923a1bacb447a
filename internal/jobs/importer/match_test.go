package importer

import (
	"errors"
	"testing"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

func TestASKUInOtherLetterCase(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.settles("SKU,Name,Price\nLMP-40A,Desk Lamp,20\nÖL-1,Olive Oil,3", Options{}, "2/0/0/0")
		f.tells(f.settles("SKU,Price\nlmp-40a,17\nöl-1,4", Options{Full: true}, "0/2/0/0"), `2 rows found a stored record under another id`)
		f.settles("ID,Price\nLmp-40a,16", Options{}, "0/1/0/0")
		f.settles("Item Number,SKU,Price\nöL-1,öL-1,5", Options{}, "0/1/0/0")
		f.holds("LMP-40A Desk Lamp LMP-40A 16", "ÖL-1 Olive Oil ÖL-1 5")

		f.refuses("SKU,Price\nlmp-40a,1\nLmp-40a,2", Options{}, `3 line 2 means the same stored record, "LMP-40A", and differs in list_price (1 -> 2)`)
		f.settles("SKU,Price\nlmp-40a,1\nLmp-40a,1", Options{}, "0/1/1/0")

		f.settles("SKU,Price\nlmp-40a,call us\nÖL-1,5", Options{Full: true, SkipBad: true}, "0/0/1/1")
		f.holds("LMP-40A Desk Lamp LMP-40A 1", "ÖL-1 Olive Oil ÖL-1 5")
		f.settles("SKU\nöl-1", Options{Full: true}, "0/0/1/0")
		f.holds("LMP-40A Desk Lamp LMP-40A 1 deleted", "ÖL-1 Olive Oil ÖL-1 5")
		f.settles("SKU,Price\nlmp-40a,2", Options{}, "0/1/0/0")
		f.holds("LMP-40A Desk Lamp LMP-40A 2", "ÖL-1 Olive Oil ÖL-1 5")
	})
}

func TestSKUsThatDifferOnlyInLetterCase(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("SKU,Name,Price\nAB-1,Bolt,1", Options{}, "1/0/0/0")
		f.settles("SKU,Name,Price\nab-1,Bolt,2\nAB-1,Bolt,1\ncd-1,Nut,3\nCD-1,Nut,4", Options{}, "3/0/1/0")
		f.settles("SKU,Price\nab-1,5", Options{}, "0/1/0/0")
		f.refuses("SKU,Price\nAb-1,6", Options{}, `could mean any of the stored records "AB-1", "ab-1"`)
		f.settles("SKU,Price\nAb-1,6\ncd-1,3", Options{Full: true, SkipBad: true}, "0/0/1/1")
		f.settles("SKU,Price\nCD-1,7", Options{}, "0/1/0/0")
		f.holds("AB-1 Bolt AB-1 1", "ab-1 Bolt ab-1 5", "cd-1 Nut cd-1 3", "CD-1 Nut CD-1 7")
	})
}

func TestAnIDOfItsOwnKeepsItsLetterCase(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,SKU,Name\n01tA0,K1,Kraut", Options{}, "1/0/0/0")
		f.tells(f.settles("ID,SKU,Name\n01ta0,K2,Kraut", Options{}, "1/0/0/0"), `1 new record will stand beside a stored one that shares a code with it, as "01ta0" for "01tA0"`)
		f.holds("01tA0 Kraut K1", "01ta0 Kraut K2")
	})
}

func TestAPriceListBySKU(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(monday+"3,Kimchi,T3,7,\n4,Kimchi,T3,0,\n", Options{}, "4/0/0/0")
		f.settles("SKU,Price\nK1,20\nb2,6\nN1,3", Options{}, "1/2/0/0")
		f.refuses("SKU,Price\nT3,8", Options{}, `its SKU, "T3", could mean any of the stored records "3", "4": add the id`)
		f.imports("ID,Deleted\n4,yes", Options{}, "0/1/0/0")
		f.settles("SKU,Price\nT3,8\nK1,20\nB2,6", Options{Full: true}, "0/1/2/0")
		f.holds("1 Kraut K1 20 brand=Hill", "2 Beets B2 6", "3 Kimchi T3 8", "4 Kimchi T3 deleted", "N1 N1 3 deleted")

		f.imports("ID,SKU,Name\n5,N1,Miso", Options{}, "1/0/0/0")
		f.settles("SKU,Price\nN1,4", Options{}, "0/1/0/0")
		f.imports("ID,Deleted\n2,yes", Options{}, "0/1/0/0")
		f.settles("SKU,Name\nB2,Garden Hose", Options{}, "1/0/0/0")
		f.holds("1 Kraut K1 20 brand=Hill", "2 Beets B2 6 deleted", "B2 Garden Hose B2", "3 Kimchi T3 8", "4 Kimchi T3 deleted", "N1 N1 3 deleted", "5 Miso N1 4")
	})
}

func TestASKUThatIsAnotherRecordsID(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,SKU,Name\n100,200,Kraut\n200,300,Beets", Options{}, "2/0/0/0")
		f.settles("SKU,Price\n200,1\n300,2", Options{}, "0/2/0/0")
		f.refuses("SKU,Price\n100,3", Options{}, `is the id of another stored record, "Kraut" with the SKU "200"`)
		f.refuses("Item Number,Price\n200,3", Options{}, `"200" is the id of one stored record and the SKU of another, "100"`)
		f.settles("Item Number,Price\n100,4", Options{}, "0/1/0/0")
		f.settles("Item Number,Price\n200,5", Options{Read: feed.Options{Map: map[string]string{"erp_product_id": "Item Number"}}}, "0/1/0/0")
		f.holds("100 Kraut 200 4", "200 Beets 300 5")
	})
}

func TestIDsForACatalogThatHadNone(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("SKU,Name,UOM,Price\nK1,Kraut,case,1\nB2,Beets,case,2\nM3,Miso,case,3\n7,Dill,case,4", Options{}, "4/0/0/0")
		f.refuses("ID,SKU,Name\n7,K1,Kraut", Options{}, `the id "7" is the SKU under which "Dill case" is stored`)
		f.settles("ID,SKU,Name,UOM,Price\n10,K1,Kraut,each,5\n11,K1,Kraut,case,6\n12,b2,Beets,case,7\n13,B2,Beets,case,8", Options{}, "2/2/0/0")
		f.settles("ID,Price\n11,9", Options{}, "0/1/0/0")
		f.settles("ID,SKU,Name,UOM\n14,K1,Kraut,case", Options{}, "1/0/0/0")
		f.tells(f.settles("ID,SKU,Name\n15,M3,Garden Hose", Options{}, "1/0/0/0"), `as "15" for "M3"`)
		f.settles("ID,SKU\n13,B9", Options{}, "0/1/0/0")
		f.holds("K1 Kraut K1 case 9", "10 Kraut K1 each 5", "14 Kraut K1 case", "B2 Beets B9 case 8", "12 Beets b2 case 7",
			"M3 Miso M3 case 3", "15 Garden Hose M3", "7 Dill 7 case 4")
		f.imports(f.export("out.jsonl"), Options{Full: true}, "0/0/8/0")
	})
}

func TestTwinsStayTwoRecords(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,SKU,Name\n1,K1,Kraut\nB2,B2,Beets\nM3,M3,Miso", Options{}, "3/0/0/0")
		f.settles("ID,SKU,Name\n2,K1,Kraut", Options{}, "1/0/0/0")
		f.settles("ID,SKU,Name\n3,B2,Beets\nM3,M3,Miso", Options{}, "1/0/1/0")
		f.settles("ID,SKU,Name\n4,M3,Miso\nM3,M3,Miso", Options{}, "1/0/1/0")
	})
}

func TestARowThatGainsOrSharesASKU(t *testing.T) {
	const header = "Token,Item Name,Variation Name,SKU,Price\n"
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(header+"TK1,Cup,Ranch,,1\nTK2,Cup,Mango,M,2", Options{}, "2/0/0/0")
		ranch, mango := f.named("Ranch"), f.named("Mango")
		f.settles(header+"TK1,Cup,Ranch,R,3\nTK2,Cup,Mango,M,2", Options{Full: true}, "0/1/1/0")
		f.settles(header+"TK1,Cup,Ranch,M,3\nTK2,Cup,Mango,M,4", Options{Full: true}, "0/2/0/0")
		f.holds("TK1 "+ranch.Name+" M 3", "M "+mango.Name+" M 4")
	})
}

func TestAListByBarcode(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.refuses("UPC,Name,Price\n012345678905,Gin,1\n12345678905,Gin,2", Options{}, "line 2 has the same id")
		f.settles("UPC,Name,Price\n012345678905,Gin,1\n0012345678905,Gin,1\n036000291452,Rum,2", Options{}, "2/0/1/0")
		f.settles("UPC,Name,Price\n0 12345 67890 5,Dry Gin,3\n03600029145,Rum,4", Options{Full: true}, "0/2/0/0")
		f.holds("012345678905 Dry Gin 3", "036000291452 Rum 4")
		if upc := f.named("Gin").UPC; upc != "012345678905" {
			f.Errorf("the barcode is now %s", upc)
		}
		f.settles("SKU,UPC,Name\nG1,12345678905,Dry Gin", Options{}, "0/1/0/0")
		f.settles("ID,UPC,Name\n8,36000291452,Rum", Options{}, "0/1/0/0")
		f.settles("ID,SKU,Price\n8,R1,5\n9,G1,6", Options{}, "0/2/0/0")
		f.holds("012345678905 Dry Gin G1 6", "036000291452 Rum R1 5")
	})
}

func TestAListByBarcodeAgainstACatalogWithIDs(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.put(
			merge.Record{ID: "1", SKU: "B1", Name: "Plum Brandy 750 ml", UPC: "700000000719", UPCCase: "10700000000716"},
			merge.Record{ID: "2", Name: "Rye", UPC: "700000000214"}, merge.Record{ID: "3", Name: "Rye", UPC: "0700000000214"},
			merge.Record{ID: "4011", Name: "Cider"},
		)
		f.settles("SKU,UPC,Name,Price\n,0700000000719,Plum Brandy 0.75 l,19", Options{}, "0/1/0/0")
		f.settles("UPC,Price\n10700000000716,20", Options{}, "0/1/0/0")
		if brandy := f.named("Brandy"); brandy.UPC != "700000000719" || brandy.UPCCase != "10700000000716" {
			f.Errorf("its barcodes changed: %+v", brandy)
		}
		f.refuses("UPC,Name,Price\n700000000719,Garden Hose,1", Options{}, `leads to the stored record "1"`)
		f.refuses("UPC,Name,Price\n700000000719,Plum Brandy 1.75 l,1", Options{}, `leads to the stored record "1"`)
		f.refuses("UPC,Price\n700000000214,1", Options{}, `could mean any of the stored records "2", "3"`)
		f.refuses("UPC,Price\n700000000719,1\n10700000000716,6", Options{}, "line 2 means the same stored record")
		f.refuses("UPC,Price\n4011,1", Options{}, "is the id of another stored record")
		f.holds("1 Plum Brandy 0.75 l B1 20", "2 Rye", "3 Rye", "4011 Cider")
	})
}

func TestAnInterruptedUpdateFindsTheSameRecords(t *testing.T) {
	const update = "ID,SKU,Name,Source,Price\n9,N1,Natto,erp,9\n1,K1,Kraut,erp,1\n2,K1,Kraut,erp,2\n3,B2,Beets,erp,3\n4,m3,Miso,erp,4"
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("SKU,Name\nK1,Kraut\nB2,Beets\nM3,Miso\nD4,Dill", Options{}, "4/0/0/0")
		engine := f.Engine
		f.Engine = halfWriter{engine}
		if _, err := f.try(Options{Full: true}, update); !errors.Is(err, errDown) {
			f.Fatal(err)
		}
		f.Engine = engine
		f.settles(update, Options{Full: true}, "2/0/3/0")
		f.holds("K1 Kraut K1 1", "erp:2 Kraut K1 2", "B2 Beets B2 3", "M3 Miso M3 4", "erp:9 Natto N1 9", "D4 Dill D4 deleted")
	})
}

func TestNamelessRecordsAreRefusedWhereAColumnLooksLikeNames(t *testing.T) {
	const unread = "SKU,Blurb,Price\nK1,Garlic Kraut,1\nB2,Pickled Beets,2\n"
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.refuses(unread, Options{SkipBad: true}, `no column is read as the name, though "Blurb" could hold it`)
		f.imports(unread, Options{Read: feed.Options{Map: map[string]string{"name": "Blurb"}}}, "2/0/0/0")
		f.refuses(unread+"M3,White Miso,3\nN4,Natto,4\nD5,Dill Spears,5", Options{}, "no column is read as the name")
		f.imports(unread+"M3,White Miso,3", Options{}, "1/0/2/0")
	})
}

func TestAnExportCutDownToItsPricesKeepsTheOptions(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.settles("Token,Item Name,Variation Name,Price\nT1,Cup,Ranch,1\nT2,Cup,Mango,1\nT3,Pie,Regular,4", Options{}, "3/0/0/0")
		f.settles("Token,Item Name,Price\nT1,Cup,2\nT2,Cup,1\nT3,Tart,4", Options{}, "0/2/1/0")
		f.holds("T1 Cup - Ranch 2", "T2 Cup - Mango 1", "T3 Tart 4")
		f.settles("Token,Item Name,Variation Name\nT1,Cup,Regular", Options{}, "0/1/0/0")
		f.holds("T1 Cup 2", "T2 Cup - Mango 1", "T3 Tart 4")
	})
}

func TestAnotherGoodUnderASKUInOtherLetterCase(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("SKU,Name\na,Desk Lamp\nb,Olive Oil 500 ml\nc,Hex Bolt M6\nd,Rock Salt", Options{}, "4/0/0/0")
		f.tells(f.settles("SKU,Name\nA,Garden Hose\nB,Olive Oil 5 l\nC,Hex Bolt M8\nD,Rock Salt 25 kg", Options{}, "3/1/0/0"), "3 new records will stand beside")
		f.holds("a Desk Lamp a", "b Olive Oil 500 ml b", "c Hex Bolt M6 c", "d Rock Salt 25 kg d", "A Garden Hose A", "B Olive Oil 5 l B", "C Hex Bolt M8 C")
	})
}

func TestATwinTakesNothingFromARecordUnderItsSKU(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,SKU,Name,Price\nK1,K1,Kettle,10", Options{}, "1/0/0/0")
		f.settles("ID,SKU,Name,Price\n900,K1,Kettle,0", Options{}, "1/0/0/0")
		f.settles("ID,SKU,Name,Price,Status\n901,K1,Kettle,25,Inactive", Options{}, "1/0/0/0")
		f.holds("K1 Kettle K1 10", "900 Kettle K1", "901 Kettle K1 25 inactive")
	})
}

func TestAPriceListBySKURevivesNoRecordWithAnotherID(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.put(merge.Record{ID: "501", SKU: "K1", Name: "Kettle", Deleted: true})
		f.tells(f.settles("SKU,Price\nK1,11", Options{}, "0/1/0/0"), "will stay off sale")
		f.holds("501 Kettle K1 11 deleted")
		f.settles("SKU,Name\nK1,Kettle", Options{}, "0/1/0/0")
		f.holds("501 Kettle K1 11")
	})
}

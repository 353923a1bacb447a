package importer

import "testing"

func TestASnapshotDeletesWhatItLacksOfItsOwnSources(t *testing.T) {
	onEachEngine(t, marketsConnection(), func(f fixture) {
		f.imports("ID,Price,Source\n1,1,shop_id\n2,2,shop_id\n3,3,shop_id\n3,4,shop_my", Options{}, "4/0/0/0")
		snapshot := Options{Source: "shop_id", Full: true, SkipBad: true}
		if report := f.imports("ID,Price\n1,1\n2,call us", snapshot, "0/0/1/1"); *report.Deleted != 1 {
			f.Errorf("%d deleted, want 1", *report.Deleted)
		}
		f.holds("shop_id:1 1", "shop_id:2 2", "shop_id:3 3 deleted", "shop_my:3 4")
		if report := f.imports("ID\n1\n2", snapshot, "0/0/2/0"); *report.Deleted != 0 {
			f.Errorf("%d deleted a second time", *report.Deleted)
		}
		f.imports(`{"id": 1}`+"\n"+`{"id": 2, "price": 2}`+"\n"+`{"id": 3, "price": 5}`, snapshot, "0/2/1/0")
		f.holds("shop_id:1", "shop_id:2 2", "shop_id:3 5", "shop_my:3 4")
	})
}

func TestSnapshotGuards(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports(catalogCSV(0, 10), Options{}, "10/0/0/0")
		full := Options{Full: true, SkipBad: true}
		f.refuses(catalogCSV(0, 4), full, "would delete 6 of the 10 live records of ck")
		f.refuses(catalogCSV(10, 20), full, "would delete 10 of the 10")
		f.refuses(catalogCSV(0, 9)+"9,Cut sh", full, "cannot tell whether 1 bad row stood for any")
		full.Force = true
		f.refuses("", full, "the file is empty")
		f.refuses("[]", full, "no empty snapshot")
		f.refuses(catalogCSV(0, 0), full, "no empty snapshot")
		f.refuses("ID,Price\n1,x", full, "no empty snapshot")
		if report := f.imports(catalogCSV(0, 4), full, "0/0/4/0"); *report.Deleted != 6 {
			f.Errorf("%d deleted, want 6", *report.Deleted)
		}
	})
}

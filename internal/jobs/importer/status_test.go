package importer

import (
	"testing"

	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

func TestOnlyAStatusUndoesAStatus(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		if report := f.settles("ID,SKU,Name,Status\n1,K1,Kraut,Active\n2,K1,Kraut,Inactive\n3,B3,Beets,Inactive", Options{}, "3/0/0/0"); report.Inactive != 2 {
			f.Errorf("%d inactive, want 2", report.Inactive)
		}
		f.tells(f.settles("SKU,Price\nK1,1\nb3,3", Options{Full: true}, "0/2/0/0"), "1 inactive record will stay off sale")
		f.settles("ID,Price\n2,2", Options{}, "0/1/0/0")
		f.holds("1 Kraut K1 1", "2 Kraut K1 2 inactive", "3 Beets B3 3 inactive")

		f.tells(f.settles("SKU,Price,Status\nK1,1,Inactive", Options{}, "0/1/0/0"), "takes 1 of the 1 live record off sale")
		f.settles("ID,Status\n3,Active", Options{}, "0/1/0/0")
		f.holds("1 Kraut K1 1 inactive", "2 Kraut K1 2 inactive", "3 Beets B3 3")
	})
}

func TestAFirstImportWithNothingForSale(t *testing.T) {
	const content = "ID,Name,Status\n1,Kraut,Inactive"
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.tells(f.imports(content, Options{}, "1/0/0/0"), "NOTHING IS FOR SALE")
		f.imports(content, Options{Read: feed.Options{Set: map[string]string{"for_sale": "yes", "not_for_sale": "no"}}}, "0/1/0/0")
		f.holds("1 Kraut")
	})
}

func TestAPipelineThatSetsAnInactiveRecordLiveWins(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		marks := merge.ImportMarks{Inactive: true}
		f.put(merge.Record{ID: "1", Imported: marks}, merge.Record{ID: "2", Imported: marks})
		f.settles("ID,Price\n1,1", Options{Full: true}, "0/1/0/0")
		f.holds("1 1", "2 deleted")
		f.settles("ID,Price\n2,2", Options{}, "0/1/0/0")
		f.holds("1 1", "2 2")
	})
}

func TestACopyThatRekeyFoldedDoesNotComeBackForAnInactiveOne(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.put(merge.Record{Handle: "a", ID: "1", Deleted: true}, merge.Record{Handle: "b", ID: "1"})
		f.settles("ID,Status\n1,Inactive", Options{}, "0/1/0/0")
		f.settles("ID,Price\n1,5", Options{}, "0/1/0/0")
		f.holds("1 deleted", "1 5 inactive")
	})
}

func TestAPipelinesDocumentIsAsItWasOnceItIsActiveAgain(t *testing.T) {
	c := collectiontest.New(t, collectiontest.Pipeline)
	c.Put(`{"id": "doc 7", "connection_id": "ck", "erp_product_id": "1", "name": "Kraut", "delete_flag": false, "aisle": 12}`)
	before, f := c.Document("doc 7"), openTypesense(t, c)
	f.imports("ID,Status\n1,Inactive", Options{}, "0/1/0/0")
	f.holds("1 Kraut inactive")
	f.imports("ID,Status\n1,Active", Options{}, "0/1/0/0")
	if after := c.Document("doc 7"); after != before {
		t.Errorf("the document was %s and is %s", before, after)
	}
}

func TestAnActiveRowGoesBeforeAnInactiveOneWithItsSKU(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.settles("SKU,Name,Price,Status\nA,Old Jam,1,Inactive\nA,Jam,2,Active\nB,Tea,3,Active\nB,Old Tea,4,Inactive", Options{}, "2/0/2/0")
		f.holds("A Jam A 2", "B Tea B 3")
		f.refuses("ID,Status\nA,Active\nA,Inactive", Options{}, "line 2 has the same id")
	})
}

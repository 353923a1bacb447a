package importer

import "testing"

func TestAnUpdateWithNoSource(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,SKU,Name,Source\n1,S1,Rock Salt,a\n2,C2,Cane Sugar,a\n3,F3,Flour,a\n3,Y3,Yeast,b\n4,R4,Rice,b\n5,,Oats,c", Options{}, "6/0/0/0")
		f.settles("ID,Name,Price\n1,Coarse Rock Salt,25", Options{}, "0/1/0/0")
		f.settles("SKU,Price\nr4,2", Options{}, "0/1/0/0")
		f.refuses("ID,Name,Price\n3,Flour,1", Options{}, `several sources hold "3": pass --source with one of: a, b`)
		f.settles("ID,Price\n3,1", Options{Source: "b"}, "0/1/0/0")
		f.tells(f.settles("SKU\nS1\nC2", Options{Full: true}, "0/0/2/0"), "--full leaves 3 records alone")
		f.tells(f.settles("ID,Name\n5,Garden Hose", Options{}, "1/0/0/0"), `as "5" for "c:5"`)
		// There is now a feed with no source, so a name that is only akin no longer says which feed a row is of.
		f.settles("ID,Name\n4,Rice Cakes", Options{}, "1/0/0/0")
		f.holds("a:1 Coarse Rock Salt S1 25", "a:2 Cane Sugar C2", "a:3 Flour F3 deleted", "b:3 Yeast Y3 1", "b:4 Rice R4 2", "c:5 Oats",
			"5 Garden Hose", "4 Rice Cakes")
	})
}

func TestAnUpdateWithASourceForRecordsWithNone(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("ID,Name\n1,Rock Salt\n2,Cane Sugar\n3,Flour\n4,Rice", Options{}, "4/0/0/0")
		f.settles("ID,Name,Source,Price\n1,Rock Salt,a,1", Options{}, "0/1/0/0")
		f.settles("ID,Source,Price\n2,a,2", Options{}, "0/1/0/0")
		f.settles("ID,Name,Source,Price\n1,Rock Salt,b,3", Options{}, "1/0/0/0")
		f.tells(f.settles("ID,Name,Source\n3,Rye Flour,b", Options{}, "1/0/0/0"), `as "b:3" for "3"`)
		f.tells(f.settles("ID,Name\n4,Rice", Options{Source: "c"}, "1/0/0/0"), `as "c:4" for "4"`)
		f.refuses("ID,Source,Price\n4,b,5", Options{}, `the source "b" has no record "4"`)
		f.settles("ID,Source\n1,a", Options{Full: true}, "0/0/1/0")
		f.holds("1 Rock Salt 1", "2 Cane Sugar 2 deleted", "3 Flour", "4 Rice", "b:1 Rock Salt 3", "b:3 Rye Flour", "c:4 Rice")
	})
}

func TestListedSourcesNeverReachEachOther(t *testing.T) {
	onEachEngine(t, marketsConnection(), func(f fixture) {
		f.imports("ID,SKU,Name\n1,S1,Shirt", Options{Source: "shop_id"}, "1/0/0/0")
		f.settles("SKU,Price\ns1,79", Options{Source: "shop_my"}, "1/0/0/0")
		f.settles("SKU,Price\ns1,5000", Options{Source: "shop_id_new"}, "0/1/0/0")
		f.holds("shop_id:1 Shirt S1 5000 raw=shop_id_new", "shop_my:s1 s1 79")
	})
}

func TestAnUpdateWithNoSourceBesideARecordWithNone(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		f.imports("SKU,Name,Source\nA,Rock Salt,a\nB,Sugar,\nC,Olive Oil 500 ml,a", Options{}, "3/0/0/0")
		f.settles("SKU,Name,Price\nA,Rock Salt 25 kg,3\nC,Olive Oil 5 l,4", Options{}, "1/1/0/0")
		f.holds("a:A Rock Salt 25 kg A 3", "B Sugar B", "a:C Olive Oil 500 ml C", "C Olive Oil 5 l C 4")
	})
}

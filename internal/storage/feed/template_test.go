package feed

import "testing"

func TestAFieldFromSeveralColumns(t *testing.T) {
	const text = "Style,Size,Brand,Title,Pack,Volume\nS1,M,Harbor,Vodka,6,1750\nS2,,,Gin,,750\nS3,L,Mill,,12,\nS4,S,,,,\nS5,S,#N/A,Rum,1,1\n1.2E+11,S,,Rye,1,1\n"
	mapping := map[string]string{"sku": "{Style}-{Size}", "name": "{brand} {Title} ({Size})", "pack": "{Pack}/{Volume} ml"}
	wantEntries(t, text, Options{Map: mapping, Set: map[string]string{"uom": "case", "price": "9.50"}},
		"S1-M | Harbor Vodka (M) | sku S1-M | price 9.5 | unit case | pack 6/1750 ml",
		"S2 | Gin | sku S2 | price 9.5 | unit case | pack 750 ml",
		"S3-L | Mill (L) | sku S3-L | price 9.5 | unit case | pack 12",
		"S4-S | (S) | sku S4-S | price 9.5 | unit case",
		`line 6: column "{brand} {Title} ({Size})": "#N/A" is a spreadsheet's error…`,
		`line 7: column "{Style}-{Size}": "1.2E+11" is in scientific notation…`,
	)
}

func TestAColumnMayHaveBracesInItsName(t *testing.T) {
	wantEntries(t, "sku,{label},label\nA,Right,Wrong\n", Options{Map: map[string]string{"name": "{label}"}}, "A | Right | sku A")
}

func TestATemplateReachesIntoJSON(t *testing.T) {
	file := textFile("items.jsonl", `{"sku":"A","box":{"count":6,"ml":330}}`+"\n"+`{"sku":"B"}`)
	catalog, err := OpenCatalog(file, nil, Options{Map: map[string]string{"pack": "{box.count} x {box.ml} ml"}})
	must(t, err)
	entries, err := catalog.firstEntries(2)
	must(t, err)
	if pack := entries[0].Record.Pack; pack != "6 x 330 ml" || entries[1].Given&Pack != 0 {
		t.Errorf("the first pack is %q, and the second row gives %b", pack, entries[1].Given)
	}
}

func TestMappingsThatCannotBeUsed(t *testing.T) {
	file := textFile("items.csv", "sku,Pack,Size,Size\nA,6,1,2\n")
	for want, options := range map[string]Options{
		`--map pack: there is no column "Volume"`: {Map: map[string]string{"pack": "{Pack}/{Volume}"}},
		"could both be pack":                      {Map: map[string]string{"pack": "{Pack}/{Size}"}},
		`--set: "colour" is no field`:             {Set: map[string]string{"colour": "red"}},
		"sku tells the rows apart":                {Set: map[string]string{"sku": "A"}},
		"pack has both a column and a constant":   {Map: map[string]string{"pack": "Pack"}, Set: map[string]string{"pack": "6"}},
	} {
		wantError(t, file, options, want)
	}
}

func TestAConstantDoesNotMakeARecordOfTheTotals(t *testing.T) {
	wantEntries(t, "sku,name,price\nA,Jam,2\nTotal,,2\n", Options{Set: map[string]string{"unit_of_measure": "jar"}},
		"A | Jam | sku A | price 2 | unit jar", "note: line 3 holds totals and is not read")
}

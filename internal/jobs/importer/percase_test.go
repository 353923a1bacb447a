package importer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/merge"
	"github.com/onepart/onepart/search/typesense"
)

// counts wants each record's units per case, by id.
func (f fixture) counts(want string) {
	f.Helper()
	byID := map[string]int{}
	for _, r := range f.stored() {
		byID[r.ID] = r.UnitsPerCase
	}
	if got := strings.Trim(fmt.Sprint(byID), "map[]"); got != want {
		f.Errorf("the counts are %s, want %s", got, want)
	}
}

func (f fixture) notes(report *Report, want string) {
	f.Helper()
	if !strings.Contains(strings.Join(report.Notes, "\n"), want) {
		f.Errorf("the notes are %q, want %q", report.Notes, want)
	}
}

func TestUnitsPerCase(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		const file = "ID,Name,Case Qty\n1,Kraut,6.0\n2,Beets,12\n3,Dill,0\n"
		f.imports(file, Options{}, "3/0/0/0")
		f.imports(file, Options{}, "0/0/3/0")
		f.imports("ID,Price\n1,18", Options{}, "0/1/0/0")
		f.counts("1:6 2:12 3:0")
		for _, name := range []string{".csv", ".jsonl", ".xlsx"} {
			copied := newFixture(f.TB, f.Engine, plainConnection())
			copied.Connection.ID = name[1:]
			copied.imports(f.export(name), Options{}, "3/0/0/0")
			copied.counts("1:6 2:12 3:0")
		}

		report := f.imports("ID,Units per case\n1,2.5\n2,\n3,#N/A", Options{}, "0/2/1/0")
		f.notes(report, `column "Units per case": "2.5" on line 2 is not a plain whole number above zero`)
		f.counts("1:0 2:0 3:0")
		if exported := f.export(".csv") + f.export(".jsonl"); strings.Contains(exported, "units_per_case") {
			f.Errorf("records with no count are exported as %s", exported)
		}
	})
}

func TestRowsThatDifferOnlyInTheirCount(t *testing.T) {
	f := newFixture(t, enginetest.Embedded(t), plainConnection())
	f.imports("ID,Case Qty\n1,6\n2,6", Options{}, "2/0/0/0")
	f.notes(f.imports("ID,Case Qty\n1,6\n1,12\n1,6\n2,6\n2,6", Options{}, "0/1/4/0"), `line 3 repeats the id "1" with another units_per_case`)
	f.counts("1:0 2:6")
}

func TestAReconciledCountDoesNotOutliveItsPack(t *testing.T) {
	onEachEngine(t, plainConnection(), func(f fixture) {
		for _, id := range []string{"1", "2", "3"} {
			f.put(merge.Record{ID: id, Name: "Kraut 6/16 oz", UnitsPerCase: 6, FormerKeys: []string{"old" + id}})
		}
		f.imports(`{"id": 1, "name": "Kraut 12/16 oz"}
			{"id": 2, "name": "Sauerkraut 6/16 oz"}
			{"id": 3, "name": "Kraut 6/12 oz", "units_per_case": 6}`, Options{}, "0/3/0/0")
		f.counts("1:0 2:6 3:6")
	})
}

func TestUnitsPerCaseAsAPassThroughField(t *testing.T) {
	passed := []string{"units_per_case"}
	check := func(t *testing.T, engine domain.Engine) {
		f := newFixture(t, engine, plainConnection())
		f.PassThrough = passed
		exports := func(want ...string) {
			t.Helper()
			for i, line := range strings.Split(strings.TrimSpace(f.export(".jsonl")), "\n") {
				if !strings.HasSuffix(line, `"delete_flag":false`+want[i]+"}") {
					t.Errorf("exported %s, want it to end in %s", line, want[i])
				}
			}
		}
		const file = "ID,units_per_case\n1,6\n2,2.5\n3,\n"
		f.imports(file, Options{}, "3/0/0/0")
		f.imports(file, Options{}, "0/0/3/0")
		f.imports(f.export(".csv"), Options{}, "0/0/3/0")
		f.counts("1:6 2:0 3:0")
		exports(`,"units_per_case":"6"`, `,"units_per_case":"2.5"`, "")

		f.imports("ID,units_per_case\n1,\n2,4\n3,bulk\n", Options{}, "0/3/0/0")
		f.put(f.stored()...)
		f.counts("1:0 2:4 3:0")
		exports("", `,"units_per_case":"4"`, `,"units_per_case":"bulk"`)
	}
	t.Run("embedded", func(t *testing.T) { check(t, enginetest.Embedded(t)) })
	t.Run("typesense", func(t *testing.T) {
		engine, err := typesense.New(collectiontest.Missing(t).Typesense, passed)
		if err != nil {
			t.Fatal(err)
		}
		defer engine.Close()
		check(t, engine)
	})
}

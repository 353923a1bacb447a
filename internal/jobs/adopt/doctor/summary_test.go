package doctor

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEqualFindingsAreSummedUp(t *testing.T) {
	var report Report
	report.Pass("node a:1", "is healthy")
	report.Pass("node a:2", "is healthy")
	for i := range 200 {
		var found Report
		id := fmt.Sprint("c", i)
		switch {
		case i < 2:
			found.warnEmpty(id)
		case i < 10:
			found.Fail(subjectOf(id), fmt.Sprintf("has no records, but %q has", "C"+id), "")
			found.Warn("field price", fmt.Sprintf(`holds "$%d"`, i), "")
		default:
			found.Pass(subjectOf(id), "has records")
			found.Warn("field name", "is not split", "")
		}
		if i == 199 {
			found.Fail("field name", "is missing", "")
		}
		report.take(id, &found)
	}
	var got []string
	for _, check := range report.Summary() {
		got = append(got, fmt.Sprintf("%s | %s | %s", check.Status, check.Subject, check.Detail))
	}
	want := []string{
		"ok | node a:1 | is healthy",
		"ok | node a:2 | is healthy",
		"warning | connection c0 | has no records, so every search finds nothing",
		"warning | connection c1 | has no records, so every search finds nothing",
		`fault | 8 connections | c2, c3, c4 and 5 more: for example, c2 has no records, but "Cc2" has`,
		`warning | field price | in c2, c3, c4 and 5 more; for example in c2: holds "$2"`,
		"ok | 190 connections | c10, c11, c12 and 187 more: each has records",
		"warning | field name | in c10, c11, c12 and 187 more: is not split",
		"fault | field name | in c199: is missing",
	}
	if diff := cmp.Diff(want, got); diff != "" || report.Faults != 9 || report.Warnings != 200 {
		t.Errorf("%d faults, %d warnings\n%s", report.Faults, report.Warnings, diff)
	}
}

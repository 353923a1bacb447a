package audit_test

import (
	"fmt"
	"testing"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/jobs/cleanup/audit"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog/catalogtest"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

// BenchmarkAudit includes the audit's own scan. Two in five records are twins, and a third of the
// goods end as findings.
func BenchmarkAudit(b *testing.B) {
	for _, records := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint("embedded/records=", records), func(b *testing.B) { benchmarkAudit(b, enginetest.Embedded(b), records) })
	}
	b.Run("typesense/records=100000", func(b *testing.B) { benchmarkAudit(b, enginetest.Typesense(b), 100_000) })
}

func benchmarkAudit(b *testing.B, engine domain.Engine, records int) {
	state, connection := storetest.Open(b, ""), &config.Connection{ID: "bench"}
	catalogtest.Write(b, engine, connection.ID, catalogtest.Synthetic(records*3/5, records*2/5, 0))
	catalogtest.AgainstScan(b, engine, connection.ID, func() {
		merged, err := catalog.Load(b.Context(), engine, state, connection)
		if err != nil {
			b.Fatal(err)
		}
		if report := audit.Run(merged); report.Before.Records != records {
			b.Fatalf("audited %d records of %d", report.Before.Records, records)
		}
	})
}

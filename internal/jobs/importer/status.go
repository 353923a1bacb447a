package importer

import (
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// applyStatus settles whether a row leaves its record for sale. A row says that its record exists, so one that
// was deleted comes back, but only a status undoes what a status did.
func applyStatus(next, stored, row *merge.Record, key rowKey, given feed.Fields) {
	staysInactive := stored.IsInactive() && (row.Deleted || given&feed.Status == 0)
	// A bare price that only a SKU or barcode leads to a deleted record says nothing of whether it is sold.
	isStrayPrice := key != byOwnID && row.Name == "" && given&feed.Status == 0 && !strings.EqualFold(row.ID, stored.ID)
	staysDeleted := staysInactive || isStrayPrice && stored.Deleted && stored.ReconciledInto == ""
	next.Deleted, next.Imported.Inactive = row.Deleted || staysDeleted, row.Imported.Inactive || staysInactive
}

func (r *run) noteStatuses() {
	imported := 0
	for i := range r.rows {
		if row := &r.rows[i]; row.outcome != rejected {
			imported++
			if row.isInactive {
				r.report.Inactive++
			}
		}
	}
	switch inactive, live := r.report.Inactive, r.liveRecords(); {
	case inactive == 0:
	case inactive == imported && live == 0:
		r.notef("NOTHING IS FOR SALE: every row is inactive, so no search will find any. If the status is misread, %s", r.word(overruleStatus))
	case r.takenOffSale*2 > live:
		r.notef("the status takes %d of the %s off sale, which is over half. If it is misread, %s",
			r.takenOffSale, count(live, "live record"), r.word(overruleStatus))
	default:
		r.notef("%s: stored, but not for sale", count(inactive, "inactive row"))
	}
	if r.leftInactive > 0 {
		r.notef("%s will stay off sale until a file's status says otherwise", count(r.leftInactive, "inactive record"))
	}
}

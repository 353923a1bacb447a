package merge

// Exclusion says that a record counts as deleted because its connection leaves it out, and what its own
// delete flag is. It is never stored.
type Exclusion uint8

// The exclusions.
const (
	NotExcluded Exclusion = iota
	ExcludedLive
	ExcludedDeleted
)

// Exclude makes the record count as deleted. It then lends no price, even if a reconcile folded it.
func (r *Record) Exclude() {
	switch {
	case r.Exclusion != NotExcluded:
	case r.Deleted:
		r.Exclusion = ExcludedDeleted
	default:
		r.Deleted, r.Exclusion = true, ExcludedLive
	}
}

// AsStored takes back Exclude. Only this form of a record may be written.
func (r *Record) AsStored() Record {
	stored := *r
	stored.Deleted, stored.Exclusion = r.Deleted && r.Exclusion != ExcludedLive, NotExcluded
	return stored
}

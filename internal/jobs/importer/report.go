package importer

import (
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// shownChanges is how many changes of each kind a report describes.
const shownChanges = 20

// Report says what an import did, or would do. Once it has run to its end, every row that was read
// is created, updated, unchanged or rejected.
type Report struct {
	Read      int `json:"read"`
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	// Inactive counts the imported rows, among those above, whose status says that they are not for sale.
	Inactive int `json:"inactive,omitempty"`
	// Deleted counts the records that a snapshot lacks. It is nil for any other import.
	Deleted  *int        `json:"deleted,omitempty"`
	Rejected []Rejection `json:"rejected"`

	// Changes are the first few of each kind.
	Changes []Change `json:"-"`
	Notes   []string `json:"-"`
}

// Rejection is a row that is not imported. File is set where there are several.
type Rejection struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

// Change is what an import does to one record.
type Change struct {
	Action Action
	Ref    merge.Ref
	Name   string
	// Fields describe an update, and Differences say the same as text.
	Fields      []FieldChange
	Differences []string
}

// FieldChange is a field's value before and after, each as JSON that may be cut short.
type FieldChange struct {
	Field string `json:"field"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// Action is a kind of change.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Delete Action = "delete"
)

func (r *run) tally() error {
	nameless := 0
	for i := range r.rows {
		switch row := &r.rows[i]; row.outcome {
		case unchanged:
			r.report.Unchanged++
		case updated:
			r.report.Updated++
		case notStored:
			if r.report.Created++; row.given&feed.Name == 0 {
				nameless++
			}
			if r.shows(Create) {
				record, err := r.spool.get(row.record)
				if err != nil {
					return err
				}
				r.show(Create, &record, nil)
			}
		}
	}
	if nameless > 0 {
		r.notef("no name was given for %s, which only a code can find: if they are meant as updates, check their ids", count(nameless, "new record"))
	}
	if r.Full {
		r.report.Deleted = new(len(r.deletions))
	}
	return nil
}

func (r *run) shows(action Action) bool { return r.shown[action] < shownChanges }

func (r *run) show(action Action, record *merge.Record, fields []FieldChange) {
	r.shown[action]++
	r.report.Changes = append(r.report.Changes, Change{
		Action: action, Ref: r.policy.Ref(record), Name: record.Name, Fields: fields, Differences: describe(fields),
	})
}

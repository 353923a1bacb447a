package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/merge"
)

// maxRejections is where the check gives up on a file that will not be imported anyway.
const maxRejections = 1000

// check reads every row of every file into the staging.
func (r *run) check(ctx context.Context) error {
	if r.Source != "" {
		if _, fault := r.resolveSource(r.Source); fault != "" {
			return refusef("%s%s", r.word(sourceFlag), fault)
		}
	}
	for i, file := range r.files {
		r.fileStarts = append(r.fileStarts, len(r.rows))
		err := r.checkFile(ctx, i)
		if fault, isFault := errors.AsType[*feed.Error](err); isFault {
			if r.Read.IsUpload && fault.Flagless != "" {
				fault.Reason = fault.Flagless
			}
			r.reject(i, fault.Line, fault.Reason)
			return refusef("%s: %w", file.Name, err)
		} else if err != nil {
			return err
		}
	}
	return r.stopAtBadRows()
}

func (r *run) stopAtBadRows() error {
	if bad := len(r.report.Rejected); bad > 0 && !r.SkipBad {
		first := r.report.Rejected[0]
		return refusef("%s, from line %d on: %s", count(bad, "bad row"), first.Line, r.word(mendOrSkip))
	}
	return nil
}

func (r *run) checkFile(ctx context.Context, index int) error {
	file := r.files[index]
	catalog, err := feed.OpenCatalogWith(file, r.extras, r.Read)
	if err != nil {
		return err
	}
	defer catalog.Close()
	catalog.Whole = r.Full
	if r.OnColumns != nil {
		r.OnColumns(file, catalog)
	}
	if len(r.policy.Sources) > 0 && r.Source == "" && !catalog.Has("source") {
		return &feed.Error{Reason: "the file has no source column, so " + r.askForSource(r.allowedSources())}
	}
	r.noteAbsentConditions(file, catalog)
	stage, rows := "checking "+file.Name, 0
	for entry, err := range catalog.Entries() {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if catalog.Sheet == "" {
			r.progress(stage, rows, min(entry.Offset, file.Size), file.Size)
		} else {
			r.progress(stage, rows, int64(rows), -1)
		}
		rows++
		if err := r.checkEntry(index, entry); err != nil {
			return err
		}
		if err := r.checkLimits(); err != nil {
			return err
		}
	}
	for _, note := range catalog.Notes {
		r.notef("%s: %s", file.Name, note)
	}
	if rows == 0 && r.Full {
		return &feed.Error{Reason: "the file has no rows, and " + r.word(noEmptySnapshot)}
	} else if rows == 0 {
		r.notef("%s has no rows", file.Name)
	}
	return nil
}

func (r *run) checkLimits() error {
	switch bad := len(r.report.Rejected); {
	case bad == maxRejections && !r.SkipBad:
		return refusef("the check stopped at %d bad rows: %s", maxRejections, r.word(mendOrSkip))
	case r.MaxRejected > 0 && bad > r.MaxRejected:
		return refusef("over %d rows are bad: mend the file", r.MaxRejected)
	case r.MaxRows > 0 && r.report.Read > r.MaxRows:
		return refusef("the file has over %d rows: split it, or import it at the command line", r.MaxRows)
	}
	return nil
}

func (r *run) checkEntry(file int, entry *feed.Entry) (err error) {
	r.report.Read++
	record := &entry.Record
	sourceFault := r.assignSource(record)
	key := identityOf(merge.Ref{Source: record.Source, ID: record.ID})
	fault := cmp.Or(entry.Fault, sourceFault)
	if fault == "" {
		fault = r.checkCurrencyMark(entry)
	}
	if fault == "" {
		first, repeated := r.index[key]
		if !repeated {
			return r.add(key, entry)
		}
		if fault, err = r.compareRepeat(first, file, entry); fault == "" {
			r.report.Unchanged++
			return err
		}
	}
	if record.ID == "" || sourceFault != "" {
		r.unidentified++
	} else if r.Full {
		r.spared[key] = true
	}
	if entry.Item > 0 {
		fault = fmt.Sprintf("item %d: %s", entry.Item, fault)
	}
	r.reject(file, entry.Line, fault)
	return nil
}

// compareRepeat gives no fault for a row that says what the first with its identity said.
func (r *run) compareRepeat(index uint32, file int, entry *feed.Entry) (fault string, err error) {
	row := r.rows[index]
	first, err := r.spool.get(row.record)
	if err != nil {
		return "", err
	}
	first.RawSource = entry.Record.RawSource // one feed may come under several names
	differing := differences(&first, &entry.Record)
	if len(differing) == 0 {
		return "", nil
	}
	recounted := entry.Record
	if recounted.UnitsPerCase = first.UnitsPerCase; sameContent(&first, &recounted) {
		return "", r.dropCount(index, first, entry)
	}
	place := fmt.Sprintf("line %d", row.line)
	if other := r.fileOf(index); other != file {
		place += " of " + r.files[other].Name
	}
	return fmt.Sprintf("%s has the same id, %q, and differs in %s", place, r.policy.Ref(&first), strings.Join(differing, ", ")), nil
}

// dropCount is for a record whose rows differ in nothing but their units per case. Neither count is taken.
func (r *run) dropCount(index uint32, record merge.Record, repeat *feed.Entry) (err error) {
	if !r.countsDiffered {
		r.notef("line %d repeats the id %q with another units_per_case, so that record has none, nor has any other whose rows differ so",
			repeat.Line, r.policy.Ref(&record))
	}
	record.UnitsPerCase, r.countsDiffered = 0, true
	r.rows[index].given |= feed.UnitsPerCase
	r.rows[index].record, err = r.spool.put(&record)
	r.digest.Write(r.spool.buffer)
	return err
}

func (r *run) reject(file, line int, reason string) {
	rejection := Rejection{Line: line, Reason: reason}
	if len(r.files) > 1 {
		rejection.File = r.files[file].Name
	}
	r.report.Rejected = append(r.report.Rejected, rejection)
}

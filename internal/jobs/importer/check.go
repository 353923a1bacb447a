package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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
	for i := range r.files {
		r.fileStarts = append(r.fileStarts, len(r.rows))
		if err := r.checkFile(ctx, i); err != nil {
			return r.refuseFile(i, err)
		}
	}
	r.barcodeRows = nil
	return r.stopAtBadRows()
}

// refuseFile makes a refusal of an error for which the file is to blame.
func (r *run) refuseFile(index int, err error) error {
	fault, isFault := errors.AsType[*feed.Error](err)
	if !isFault {
		return err
	}
	if r.Read.IsUpload && fault.Flagless != "" {
		fault.Reason = fault.Flagless
	}
	r.reject(index, fault.Line, fault.Reason)
	return refusef("%s: %w", r.files[index].Name, err)
}

// stopAtNameless lets a price list by, whose rows mostly have their names in the store.
func (r *run) stopAtNameless() error {
	ends := append(slices.Clone(r.fileStarts[min(1, len(r.fileStarts)):]), len(r.rows))
	for i, fault := range r.missingNames {
		rows, nameless := r.rows[r.fileStarts[i]:ends[i]], 0
		for _, row := range rows {
			if row.outcome == notStored && row.given&feed.Name == 0 {
				nameless++
			}
		}
		if fault != nil && nameless > 0 && (r.liveRecords() == 0 || nameless*2 > len(rows)) {
			return r.refuseFile(i, fault)
		}
	}
	return nil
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
	r.missingNames = append(r.missingNames, catalog.MissingNames())
	skuKey := r.skuKeyOf(catalog)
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
		if err := r.checkEntry(index, keyOf(entry, skuKey), entry); err != nil {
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

// skuKeyOf tells a column that is surely of SKUs from one such as Item Number.
func (r *run) skuKeyOf(catalog *feed.Catalog) rowKey {
	saysSKU := func(c feed.Column) bool {
		return c.Field == "sku" && strings.Contains(strings.ToLower(c.Header), "sku")
	}
	if r.Read.Map["sku"] != "" || slices.ContainsFunc(catalog.Columns, saysSKU) {
		return bySKU
	}
	return byItemNumber
}

func keyOf(entry *feed.Entry, skuKey rowKey) rowKey {
	switch {
	case entry.IDIsBarcode:
		return byBarcode
	case entry.IDIsSKU:
		return skuKey
	}
	return byOwnID
}

func (r *run) checkEntry(file int, key rowKey, entry *feed.Entry) (err error) {
	r.report.Read++
	record := &entry.Record
	sourceFault := r.assignSource(record)
	record.Imported = merge.ImportMarks{Inactive: entry.Inactive, ID: entry.OtherID}
	id := identityOf(merge.Ref{Source: record.Source, ID: record.ID})
	fault := cmp.Or(entry.Fault, sourceFault)
	if fault == "" {
		fault = r.checkCurrencyMark(entry)
	}
	if fault == "" {
		first, repeated := r.earlier(id, key, record)
		if !repeated {
			return r.add(id, key, entry)
		}
		// With no id to tell them apart, an inactive row is the forerunner of the active one that has its code.
		if key != byOwnID && r.rows[first].isInactive != entry.Inactive && r.fileOf(first) == file {
			r.report.Unchanged++
			if !entry.Inactive {
				r.rows[first], err = r.stage(key, entry)
			}
			return err
		}
		if fault, err = r.compareRepeat(first, file, entry); fault == "" {
			r.report.Unchanged++
			return err
		}
	}
	if record.ID == "" || sourceFault != "" {
		r.unidentified++
	} else {
		r.spare(id, key, record)
	}
	if entry.Item > 0 {
		fault = fmt.Sprintf("item %d: %s", entry.Item, fault)
	}
	r.reject(file, entry.Line, fault)
	return nil
}

// compareRepeat gives no fault for a row that says what the first with its identity said.
func (r *run) compareRepeat(index uint32, file int, entry *feed.Entry) (fault string, err error) {
	first, err := r.spool.get(r.rows[index].record)
	if err != nil {
		return "", err
	}
	first.RawSource = entry.Record.RawSource // one feed may come under several names
	if entry.IDIsBarcode {
		respellBarcode(&entry.Record, &first)
	}
	differing := differences(&first, &entry.Record)
	if len(differing) == 0 {
		return "", nil
	}
	recounted := entry.Record
	if recounted.UnitsPerCase = first.UnitsPerCase; sameContent(&first, &recounted) {
		return "", r.dropCount(index, first, entry)
	}
	return fmt.Sprintf("%s has the same id, %q, and differs in %s", r.placeOf(index, file), r.policy.Ref(&first), strings.Join(differing, ", ")), nil
}

// respellBarcode writes a row's key as an earlier row with that barcode does.
func respellBarcode(row, first *merge.Record) {
	if row.UPC == row.ID && first.UPC == first.ID {
		row.UPC = first.UPC
	}
	if row.UPCCase == row.ID && first.UPCCase == first.ID {
		row.UPCCase = first.UPCCase
	}
	row.ID = first.ID
}

// placeOf names a row for a message about the given file.
func (r *run) placeOf(index uint32, file int) string {
	place := fmt.Sprintf("line %d", r.rows[index].line)
	if other := r.fileOf(index); other != file {
		place += " of " + r.files[other].Name
	}
	return place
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

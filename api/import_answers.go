package api

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/feed"
)

// The bounds on what an answer repeats of a file. Lengths are in characters.
const (
	previewRows        = 8
	maxShownName       = feed.MaxCodeLength
	maxShownCell       = 120
	maxShownMessage    = 2000
	maxShownRejections = 200
	maxShownListed     = 100 // notes or sheets
)

func shorten(text string, longest int) string {
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		return short + "…"
	}
	return text
}

// shortenAll is never nil, so that it is a list in JSON.
func shortenAll(texts []string, most, longest int) []string {
	short := make([]string, min(len(texts), most))
	for i := range short {
		short[i] = shorten(texts[i], longest)
	}
	return short
}

func columnNames(names []string) []string { return shortenAll(names, feed.MaxColumns, maxShownName) }

// fileFault says why a file cannot be imported as it is read now. Parameter is the one that would help, if any.
type fileFault struct {
	Detail    string `json:"detail"`
	Parameter string `json:"parameter,omitempty"`
}

func fileFaultOf(err error) *fileFault {
	if fault, ok := errors.AsType[*feed.Error](err); ok {
		flagless := feed.Error{Line: fault.Line, Reason: cmp.Or(fault.Flagless, fault.Reason)}
		return &fileFault{Detail: shorten(flagless.Error(), maxShownMessage), Parameter: fault.Option}
	}
	return &fileFault{Detail: shorten(strings.TrimPrefix(err.Error(), importer.ErrRefused.Error()+": "), maxShownMessage)}
}

type previewAnswer struct {
	System   string            `json:"system"`
	Sheet    string            `json:"sheet"`
	Sheets   []string          `json:"sheets"`
	Header   []string          `json:"header"`
	Rows     [][]string        `json:"rows"`
	Fields   []previewField    `json:"fields"`
	Mappable []string          `json:"mappable"`
	Records  []previewRecord   `json:"records"`
	Notes    []string          `json:"notes"`
	Fault    *fileFault        `json:"fault"`
	Saved    *mappings.Mapping `json:"savedMapping,omitempty"`
	// SavedDoubt says why no mapping was used, although some have the header.
	SavedDoubt string `json:"savedMappingDoubt,omitempty"`
}

type previewField struct {
	Field    string   `json:"field"`
	Columns  []string `json:"columns"`
	Map      string   `json:"map"`
	Constant string   `json:"constant"`
	Rivals   []string `json:"rivals"`
}

type previewRecord struct {
	Line int `json:"line"`
	// Values are text, so that a price keeps its digits. A field with no value is left out.
	Values map[string]string `json:"values"`
	Fault  string            `json:"fault,omitempty"`
}

func previewAnswerOf(preview *feed.Preview, source string) *previewAnswer {
	answer := &previewAnswer{
		System: preview.System, Sheet: shorten(preview.Sheet, maxShownName), Sheets: shortenAll(preview.Sheets, maxShownListed, maxShownName),
		Header: columnNames(preview.Header), Mappable: columnNames(preview.Mappable), Notes: shortenAll(preview.Notes, maxShownListed, maxShownMessage),
		Rows: [][]string{}, Fields: []previewField{}, Records: []previewRecord{},
	}
	for _, row := range preview.Rows {
		answer.Rows = append(answer.Rows, shortenAll(row, len(answer.Header), maxShownCell))
	}
	for _, f := range preview.Fields {
		answer.Fields = append(answer.Fields, previewField{
			Field: f.Field, Columns: columnNames(f.Columns), Map: shorten(f.Map, maxShownMessage), Constant: f.Constant, Rivals: columnNames(f.Rivals),
		})
	}
	for _, entry := range preview.Entries {
		answer.Records = append(answer.Records, previewRecordOf(entry, source))
	}
	if preview.Problem != nil {
		answer.Fault = fileFaultOf(preview.Problem)
	}
	return answer
}

func previewRecordOf(entry *feed.Entry, source string) previewRecord {
	shown := previewRecord{Line: entry.Line, Values: map[string]string{}, Fault: shorten(entry.Fault, maxShownMessage)}
	if entry.Fault != "" {
		return shown
	}
	record := entry.Record
	record.Source, record.Currency = cmp.Or(record.Source, source), cmp.Or(record.Currency, entry.Mark.Code())
	for name, value := range gjson.ParseBytes(feed.AppendRecord(nil, &record)).Map() {
		text := value.Raw
		if value.Type == gjson.String {
			text = value.Str
		}
		if text != "" && value.Raw != "0" && value.Raw != "false" && value.Raw != "null" {
			shown.Values[name] = shorten(text, maxShownCell)
		}
	}
	return shown
}

type importReport struct {
	Read      int `json:"read"`
	Created   int `json:"created"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	Inactive  int `json:"inactive"`
	Deleted   int `json:"deleted"`
	Rejected  int `json:"rejected"`

	Rejections []importer.Rejection `json:"rejections"`
	Changes    []importChange       `json:"changes"`
	Notes      []string             `json:"notes"`
	// Refusal says why nothing is written.
	Refusal  *fileFault   `json:"refusal"`
	Accepted *links.Batch `json:"acceptedSure,omitempty"`
}

type importChange struct {
	Action importer.Action        `json:"action"`
	ID     string                 `json:"id"`
	Name   string                 `json:"name"`
	Fields []importer.FieldChange `json:"fields,omitempty"`
}

func importReportOf(report *importer.Report, refusal error) *importReport {
	rejected := report.Rejected
	if errors.As(refusal, new(*feed.Error)) && len(rejected) > 0 {
		rejected = rejected[:len(rejected)-1] // the refusal itself tells of the last
	}
	answer := &importReport{
		Read: report.Read, Created: report.Created, Updated: report.Updated, Unchanged: report.Unchanged, Inactive: report.Inactive,
		Deleted: *cmp.Or(report.Deleted, new(0)), Rejected: len(rejected),
		Rejections: []importer.Rejection{}, Changes: []importChange{}, Notes: shortenAll(report.Notes, maxShownListed, maxShownMessage),
	}
	for _, row := range rejected[:min(len(rejected), maxShownRejections)] {
		answer.Rejections = append(answer.Rejections, importer.Rejection{Line: row.Line, Reason: shorten(row.Reason, maxShownMessage)})
	}
	for _, change := range report.Changes {
		answer.Changes = append(answer.Changes, importChange{
			Action: change.Action, ID: shorten(change.Ref.String(), maxShownName), Name: shorten(change.Name, maxShownCell), Fields: change.Fields,
		})
	}
	if refusal != nil {
		answer.Refusal = fileFaultOf(refusal)
	}
	return answer
}

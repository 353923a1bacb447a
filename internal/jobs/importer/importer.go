// Package importer brings catalogs into an engine without making duplicates, and takes them out again.
//
// An import checks every row, compares the rows with what is stored, and writes the difference. It
// never skips a row on the word of an earlier run, so a rerun, an overlap and a resumed run are all
// the same case. Records wait in temporary files: memory holds a few dozen bytes for each.
package importer

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// ErrRefused marks the errors for which the input is to blame. Nothing was written, and the report
// says what was found.
var ErrRefused = errors.New("nothing was written")

func refusef(format string, args ...any) error {
	return fmt.Errorf("%w: %w", ErrRefused, fmt.Errorf(format, args...))
}

// Importer works on one connection.
type Importer struct {
	Engine     domain.Engine
	Store      *store.Store
	Connection *config.Connection
	// PassThrough, SearchFields and PriceFields go into a record's Extra, with the fields of the connection's
	// only and except.
	PassThrough, SearchFields, PriceFields []string
	// OwnFields are the engine's names for a record's own fields, where those are not onepart's.
	OwnFields []string
	// UsualLag is how long to wait after the connection's last writer, before anything is read.
	UsualLag time.Duration

	// OnColumns, if set, hears how each file is read, before its rows are.
	OnColumns func(*feed.File, *feed.Catalog)
	// OnProgress, if set, hears how far a stage has come. A total that is not known is -1.
	OnProgress func(stage string, done, total int64)
	// OnWait, if set, hears what else is writing to the connection, while that must be waited for.
	OnWait func(task string)
	// BeforeWrite, if set, is called once nothing can refuse the files any more, and never on a dry run.
	// The report says what is about to be written. An error stops the import with nothing written.
	BeforeWrite func(context.Context, *Report) error
}

// Options are one import's.
type Options struct {
	Read feed.Options
	// Source is the source of the rows that name none.
	Source  string
	SkipBad bool
	DryRun  bool
	// Full says that the files are a whole snapshot of their sources. Force lifts the guards on it.
	Full, Force bool
	// MaxRows and MaxRejected bound the memory of an import that runs inside a server. Zero is no limit.
	MaxRows, MaxRejected int
	// MaxDeleted, if set, is how many deletions someone has confirmed. Force does not lift it.
	MaxDeleted *int
}

// run is one import in progress.
type run struct {
	*Importer
	Options
	policy merge.Policy
	extras feed.Extras
	files  []*feed.File
	report *Report

	*staging
	matching
	plan
}

// Import upserts the files' rows. The report is nil unless the error is nil or ErrRefused.
func (im *Importer) Import(ctx context.Context, files []*feed.File, options Options) (*Report, error) {
	r := &run{
		Importer: im, Options: options, policy: im.Connection.Policy(), extras: im.Extras(), files: files,
		report: &Report{Rejected: []Rejection{}},
	}
	switch err := r.do(ctx); {
	case errors.Is(err, ErrRefused):
		return &Report{Read: r.report.Read, Rejected: r.report.Rejected, Notes: r.report.Notes}, err
	case err != nil:
		return nil, err
	}
	return r.report, nil
}

func (r *run) do(ctx context.Context) error {
	waiting, err := newSpool()
	if err != nil {
		return err
	}
	defer waiting.Close()
	r.staging = newStaging(waiting)
	if err := r.check(ctx); err != nil {
		return err
	}
	if r.DryRun {
		return r.compare(ctx)
	}
	// The turn covers the comparison, since what that finds must still hold when it is written.
	turn, err := r.takeTurn(ctx, "an import")
	if err != nil {
		return err
	}
	defer turn.End(ctx)
	if err := r.compare(ctx); err != nil {
		return err
	}
	if r.BeforeWrite != nil {
		if err := r.BeforeWrite(ctx, r.report); err != nil {
			return err
		}
	}
	if r.lacksCollection {
		if err := r.Engine.(collectionMaker).EnsureCollection(ctx); err != nil {
			return err
		}
	}
	// What only the comparison needed makes room for the engine's caches.
	r.matching, r.index, r.spared, r.sparedCodes, r.absent = matching{}, nil, nil, nil, nil
	debug.FreeOSMemory()
	return r.write(ctx, turn)
}

func (r *run) notef(format string, args ...any) {
	r.report.Notes = append(r.report.Notes, fmt.Sprintf(format, args...))
}

// progress passes on every so many steps of a stage, and its first.
func (im *Importer) progress(stage string, step int, done, total int64) {
	if im.OnProgress != nil && step%1024 == 0 {
		im.OnProgress(stage, done, total)
	}
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/search"
)

// mappingFlags are the import's flags for saved mappings.
type mappingFlags struct {
	Mapping     string `help:"Read the files as this saved mapping says, or with none (default: the one that has their header)." placeholder:"NAME"`
	SaveMapping string `help:"Save how the files are read, for later files with the same header."                                placeholder:"NAME"`
}

func (f *mappingFlags) checkName() error {
	if f.SaveMapping == "" {
		return nil
	}
	if fault, isFault := errors.AsType[*search.InputError](mappings.CheckName(f.SaveMapping)); isFault {
		return usageErrorf("--save-mapping: the name %s", fault.Reason)
	}
	return nil
}

// applyMapping lays the flags over the saved mapping that counts, if one does.
func (r *importRun) applyMapping(ctx context.Context) error {
	used, err := r.findMapping(ctx)
	if used == nil {
		return err
	}
	r.options.Read, r.result.Mapping = used.Under(r.options.Read), used.Name
	if r.options.Source == "" && used.Source != "" {
		r.options.Source = used.Source
		r.notef("The mapping gives the source %q. --source names another.", used.Source)
	}
	return nil
}

func (r *importRun) findMapping(ctx context.Context) (*mappings.Mapping, error) {
	service := mappings.New(r.app.store)
	if strings.EqualFold(r.Mapping, mappings.None) {
		return nil, nil
	}
	if r.Mapping != "" {
		named, err := service.Get(ctx, r.target.ID, r.Mapping)
		if err != nil {
			return nil, explainMissingMapping(err, r.target.Connection, r.Mapping)
		}
		return &named, nil
	}
	saved, err := service.List(ctx, r.target.ID)
	if err != nil {
		return nil, err
	}
	if r.SaveMapping != "" {
		// A new mapping must not take on another's settings unasked.
		saved = slices.DeleteFunc(saved, func(m mappings.Mapping) bool { return m.Name != r.SaveMapping })
	}
	found, err := r.mappingOfFiles(ctx, saved)
	if found != nil {
		r.notef("Using the saved mapping %q, which has this header. --mapping none reads without it.", found.Name)
	} else if err == nil && len(saved) > 0 && r.SaveMapping == "" {
		r.notef("note: no saved mapping has this header, so none is used; --mapping NAME uses one anyway")
	}
	return found, err
}

// mappingOfFiles refuses files that would need different mappings, since one import reads all of its files alike.
func (r *importRun) mappingOfFiles(ctx context.Context, saved []mappings.Mapping) (common *mappings.Mapping, err error) {
	describe := func(m *mappings.Mapping) string {
		if m == nil {
			return "no saved mapping"
		}
		return fmt.Sprintf("the saved mapping %q", m.Name)
	}
	for i, file := range r.files {
		matching, err := mappings.Matching(ctx, saved, file, r.options.Read)
		if err != nil {
			return nil, err
		}
		chosen, doubt := mappings.Choose(matching, r.target.Connection, r.options.Read, r.options.Source)
		if doubt != "" {
			return nil, fmt.Errorf("%w: %s: %s: choose with --mapping NAME, or pass --mapping none", importer.ErrRefused, file.Name, doubt)
		}
		if i > 0 && describe(chosen) != describe(common) {
			return nil, fmt.Errorf("%w: %s has the header of %s, and %s that of %s: import them one at a time, or choose for all with --mapping",
				importer.ErrRefused, r.files[0].Name, describe(common), file.Name, describe(chosen))
		}
		common = chosen
	}
	return common, nil
}

// mappingToSave is how the first file was read.
func (r *importRun) mappingToSave() mappings.Mapping {
	read := r.options.Read
	return mappings.Mapping{
		Name: r.SaveMapping, Header: r.readings[0].Header, Map: read.Map, Set: read.Set, System: read.System,
		Sheet: read.Sheet, Encoding: read.Encoding, Decimal: read.Decimal, Source: r.options.Source, SavedBy: operator(),
	}
}

func (r *importRun) checkMappingToSave() error {
	for i, reading := range r.readings {
		if r.SaveMapping != "" && !r.mappingToSave().HasHeader(reading.Header) {
			return fmt.Errorf("%w: --save-mapping is for one header, and %s has another than %s", importer.ErrRefused, r.files[i].Name, r.files[0].Name)
		}
	}
	return nil
}

// saveMapping saves none that has not read a single row well.
func (r *importRun) saveMapping(ctx context.Context, report *importer.Report) error {
	if r.SaveMapping == "" || r.target.isMissing || report.Read == len(report.Rejected) {
		return nil
	}
	if err := mappings.New(r.app.store).Save(ctx, r.target.ID, r.mappingToSave()); err != nil {
		return fmt.Errorf("nothing was written: --save-mapping: %w", err)
	}
	r.notef("Saved the mapping %q. A file with this header is read the same way from now on.", r.SaveMapping)
	r.result.SavedMapping = r.SaveMapping
	return nil
}

func (r *importRun) noteUnsavedMapping() {
	switch {
	case r.result.SavedMapping == r.SaveMapping:
	case r.DryRun:
		r.notef("The mapping %q was not saved, since this is a dry run.", r.SaveMapping)
	default:
		r.notef("The mapping %q was not saved, since no row was imported with it.", r.SaveMapping)
	}
}

package api

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/links"
	"github.com/onepart/onepart/internal/jobs/importer"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/search"
)

const (
	// previewTimeout and importTimeout include the upload.
	previewTimeout = catalogUploadTime + time.Minute
	importTimeout  = 30 * time.Minute
)

// getImportTarget says what an import would write to, and what a form for one may offer.
func (s *server) getImportTarget(c *call, connection *config.Connection) error {
	hits, err := s.Engine.Search(c.ctx, connection.ID, []search.Query{{Limit: 1}})
	if err != nil && !errors.Is(err, collection.ErrMissing) {
		return errors.Join(search.ErrEngine, err)
	}
	answer := object{
		"isEmpty": err != nil || len(hits[0].Records) == 0 && hits[0].Next == "", "collection": nil,
		"systems": feed.Systems(), "maxBytes": maxCatalogBytes,
	}
	if len(s.typesense.Nodes) > 0 {
		answer["collection"] = s.typesense.CollectionOf(connection.ID)
	}
	return c.answer(http.StatusOK, answer)
}

func (s *server) previewImport(c *call, connection *config.Connection) error {
	return s.withCatalogFile(c, func(file *feed.File) error {
		useSaved := c.boolean("useSaved")
		options, err := s.importOptions(c, connection)
		if err != nil {
			return err
		}
		if err := s.logUpload(c, connection, file); err != nil {
			return err
		}
		if err := s.previews.Acquire(c.ctx, 1); err != nil {
			return err
		}
		defer s.previews.Release(1)
		answer, err := s.previewFile(c, connection, file, options, useSaved)
		return c.answerOr(err, http.StatusOK, answer)
	})
}

func (s *server) previewFile(c *call, connection *config.Connection, file *feed.File, options importer.Options, useSaved bool) (*previewAnswer, error) {
	im, err := s.Importers.ImporterFor(connection)
	if err != nil {
		return nil, err
	}
	var fitting []mappings.Mapping
	if useSaved {
		if fitting, err = s.mappingsFor(c, connection, file, options.Read); err != nil {
			return nil, err
		}
	}
	saved, doubt := mappings.Choose(fitting, connection, options.Read, options.Source)
	if saved != nil {
		options = overMapping(options, *saved)
	}
	preview, err := feed.PreviewCatalog(file, im.Extras(), options.Read, previewRows)
	if err != nil {
		return nil, err
	}
	answer := previewAnswerOf(preview, options.Source)
	answer.Saved, answer.SavedDoubt = saved, doubt
	return answer, nil
}

func (s *server) dryRunImport(c *call, connection *config.Connection) error {
	return s.streamImport(c, connection, true)
}

func (s *server) runImport(c *call, connection *config.Connection) error {
	return s.streamImport(c, connection, false)
}

// streamImport ends its answer with a report or a problem. The work stops when the caller hangs up,
// as the command's does at an interrupt, and the same request finishes it.
func (s *server) streamImport(c *call, connection *config.Connection, isDryRun bool) error {
	return s.withCatalogFile(c, func(file *feed.File) error {
		options, err := s.importOptions(c, connection)
		if err != nil {
			return err
		}
		options.DryRun = isDryRun
		if err := s.logUpload(c, connection, file); err != nil {
			return err
		}
		stream := c.streamProgress("starting")
		defer stream.stop()
		report, err := s.importFile(c, connection, file, options, stream)
		if err != nil {
			stream.finish(object{"problem": s.importProblem(c, err)})
			return nil
		}
		stream.finish(object{"report": report})
		return nil
	})
}

func (s *server) importFile(c *call, connection *config.Connection, file *feed.File, options importer.Options, stream *progressStream) (*importReport, error) {
	if !s.imports.TryAcquire(1) {
		stream.begin("waiting for another import on this server")
		if err := s.imports.Acquire(c.ctx, 1); err != nil {
			return nil, err
		}
	}
	defer s.imports.Release(1)

	im, err := s.Importers.ImporterFor(connection)
	if err != nil {
		return nil, err
	}
	im.OnProgress = stream.advance
	im.OnWait = func(task string) { stream.begin("waiting for " + task + " of this connection") }
	report, err := im.Import(c.ctx, []*feed.File{file}, options)
	if report == nil {
		return nil, err
	}
	answer := importReportOf(report, err)
	if err != nil || options.DryRun {
		return answer, nil // a refusal is in the report
	}
	if connection.AcceptSure {
		stream.begin("linking sure suggestions")
		if answer.Accepted, err = s.acceptAfterImport(c, connection); err != nil {
			s.Logger.WarnContext(c.ctx, "sure suggestions were not accepted after an import", "connection", connection.ID, "error", err)
			answer.Notes = append(answer.Notes, "the import is whole, but its sure suggestions have not been linked yet")
		}
	}
	// The other replicas hear of the import from the store. This one's next lookup should already have it.
	stream.begin("loading the catalog")
	_ = s.synced(c, nil)
	_ = s.Search.AwaitScan(c.ctx, connection.ID) // a scan that takes longer goes on
	return answer, nil
}

func (s *server) acceptAfterImport(c *call, connection *config.Connection) (*links.Batch, error) {
	if err := s.scans.Acquire(c.ctx, 1); err != nil {
		return nil, err
	}
	defer s.scans.Release(1)
	return s.Acceptor.Round(c.ctx, connection)
}

// importProblem is what the route would have answered, had its status not been sent.
func (s *server) importProblem(c *call, err error) problem {
	if errors.Is(err, store.ErrTurnLost) {
		err = &problem{Status: http.StatusConflict, Detail: store.ErrTurnLost.Error()}
	}
	p := s.report(c.request(), err)
	if p.Status == http.StatusInternalServerError {
		p.Status, p.Detail = http.StatusServiceUnavailable, "the catalog, the store or a temporary file failed, as the server's log describes"
	}
	p.Type, p.Title = "about:blank", cmp.Or(p.Title, http.StatusText(p.Status))
	return p
}

package mappings

import (
	"context"

	"github.com/onepart/onepart/internal/storage/feed"
)

// ForFile returns the newest mapping that was saved for a file with this header, or nil. It holds the
// file to the limits of an upload.
func (s *Service) ForFile(ctx context.Context, connection string, file *feed.File) (*Mapping, error) {
	saved, err := s.List(ctx, connection)
	if err != nil {
		return nil, err
	}
	matching, err := Matching(ctx, saved, file, feed.Options{IsUpload: true})
	if len(matching) == 0 {
		return nil, err
	}
	return &matching[0], nil
}

// Matching keeps the mappings that have the file's header, as each would read it under the given options.
func Matching(ctx context.Context, saved []Mapping, file *feed.File, given feed.Options) (matching []Mapping, err error) {
	// A large file is slow to open, so mappings share one reading wherever it leaves no doubt.
	plainReadings := map[[2]string]*feed.Preview{}
	for _, m := range saved {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		options := m.Under(given)
		if !file.IsWorkbook() {
			options.Sheet = ""
		}
		key := [2]string{options.Encoding, options.Sheet}
		if plainReadings[key] == nil {
			plain := feed.Options{Encoding: options.Encoding, Sheet: options.Sheet, IsUpload: options.IsUpload}
			if plainReadings[key], err = feed.PreviewCatalog(file, feed.Extras{}, plain, 0); err != nil {
				return nil, err
			}
		}
		preview := plainReadings[key]
		// It may take the mapping's own columns to tell the header from a title, or its sheet from the others.
		if !m.HasHeader(preview.Header) && (preview.Problem != nil || len(preview.Sheets) > 1) {
			if preview, err = feed.PreviewCatalog(file, extrasOf(options), options, 0); err != nil {
				return nil, err
			}
		}
		if m.HasHeader(preview.Header) {
			matching = append(matching, m)
		}
	}
	return matching, nil
}

// extrasOf admits whatever fields the options name, since only the header is wanted here.
func extrasOf(options feed.Options) (extras feed.Extras) {
	for _, name := range fieldNames(options) {
		extras.PassThrough = append(extras.PassThrough, feed.CatalogField(name))
	}
	return extras
}

package api

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"time"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/storage/feed"
)

const (
	maxCatalogBytes = 128 << 20
	// maxFormBytes is for the fields and the framing of the form around a catalog.
	maxFormBytes = 64 << 10
	// maxCatalogUploads is how many catalogs a replica keeps in scratch files at a time.
	maxCatalogUploads = 8
	catalogUploadTime = 5 * time.Minute
)

var errCatalogTooLarge = &problem{
	Status: http.StatusRequestEntityTooLarge, Parameter: "file",
	Detail: fmt.Sprintf("file: must be at most %d MiB: split it, or import it at the command line", maxCatalogBytes>>20),
}

// withCatalogFile keeps the request's file on disk while work runs. It came as the body, or as the
// part of a form that is called file. A form's other fields count as parameters.
func (s *server) withCatalogFile(c *call, work func(*feed.File) error) error {
	request := c.request()
	if request.ContentLength > maxCatalogBytes+maxFormBytes {
		return errCatalogTooLarge
	}
	// The server's own deadline suits small bodies. This fails only where there is no socket.
	_ = http.NewResponseController(c.exchange.Response()).SetReadDeadline(time.Now().Add(catalogUploadTime))
	body := http.MaxBytesReader(nil, request.Body, maxCatalogBytes+maxFormBytes)
	if !s.catalogUploads.TryAcquire(1) {
		_, _ = io.Copy(io.Discard, body) // a browser reads no answer until it has sent everything
		return &problem{Status: http.StatusTooManyRequests, Detail: "too many catalogs are being uploaded or imported: try again when one has finished"}
	}
	defer s.catalogUploads.Release(1)

	file, err := c.spoolBody(body)
	if file != nil {
		defer file.Close()
	}
	switch {
	case err != nil:
		return err
	case file == nil:
		return badInput("file", "is required")
	case file.Size == 0:
		return badInput("file", "is empty")
	case file.Size > maxCatalogBytes:
		return errCatalogTooLarge
	}
	return work(file)
}

// spoolBody may return a file beside an error, and the caller closes it.
func (c *call) spoolBody(body io.Reader) (file *feed.File, err error) {
	mediaType, options, _ := mime.ParseMediaType(c.request().Header.Get("Content-Type"))
	if mediaType != "multipart/form-data" {
		return spool("", mediaType, body)
	}
	room := maxFormBytes
	for form := multipart.NewReader(body, options["boundary"]); ; {
		part, err := form.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // a form that is cut short wraps it
			// Until the body has been read to its end, the server does not notice a caller that hangs up.
			_, err = io.Copy(io.Discard, uploadReader{body})
			return file, err
		case err != nil:
			return file, explainUpload(err, "is not a well-formed multipart form")
		case part.FormName() == "file" && file != nil:
			return file, badInput("file", "is given more than once")
		case part.FormName() == "file":
			partType, _, _ := mime.ParseMediaType(part.Header.Get("Content-Type"))
			if file, err = spool(part.FileName(), partType, part); err != nil {
				return nil, err
			}
		default:
			value, err := io.ReadAll(io.LimitReader(uploadReader{part}, int64(room)+1))
			if err != nil {
				return file, err
			}
			if room -= len(part.FormName()) + len(value); room < 0 || !utf8.Valid(value) {
				return file, badInput("body", "the fields beside the file must be UTF-8, and at most %d KiB together", maxFormBytes>>10)
			}
			c.supply(part.FormName(), string(value))
		}
	}
}

// spool names a file that has no name after its media type, since the extension hints at the format.
func spool(name, mediaType string, content io.Reader) (*feed.File, error) {
	name = cmp.Or(name, (&upload{mediaType: mediaType}).open().Name)
	return feed.OpenStream(shorten(name, maxShownName), uploadReader{content})
}

// uploadReader blames its errors on the caller, which tells them from those of the disk that it is copied to.
type uploadReader struct{ io.Reader }

func (r uploadReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	if err != nil && err != io.EOF { //nolint:errorlint // a form that is cut short wraps it
		err = explainUpload(err, "was cut short")
	}
	return n, err
}

func explainUpload(err error, otherwise string) error {
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return errCatalogTooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return &problem{Status: http.StatusRequestTimeout, Parameter: "body", Detail: "body: did not arrive in time"}
	}
	return badInput("body", "%s", otherwise)
}

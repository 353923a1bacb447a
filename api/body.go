package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"reflect"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/orderfile"
)

const (
	maxBodyBytes = 1 << 20
	// maxDiscardedBytes is how much of a body that is too large is taken and thrown away.
	maxDiscardedBytes = 64 << 20
)

var byteOrderMark = []byte("\uFEFF")

func (c *call) body() ([]byte, error) { return c.bodyUpTo(maxBodyBytes) }

func (c *call) bodyUpTo(limit int64) ([]byte, error) {
	tooLarge := &problem{Status: http.StatusRequestEntityTooLarge, Parameter: "body", Detail: fmt.Sprintf("body: must be at most %d MiB (%d bytes)", limit>>20, limit)}
	if c.request().ContentLength > limit {
		return nil, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(c.request().Body, limit+1))
	switch {
	case int64(len(body)) > limit:
		return nil, tooLarge
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, &problem{Status: http.StatusRequestTimeout, Parameter: "body", Detail: "body: did not arrive in time"}
	case err != nil:
		return nil, badInput("body", "was cut short")
	case len(body) == 0:
		return nil, badInput("body", "is required")
	}
	return body, nil
}

// discardRestOfBody returns a function to call once a body has been refused as too large. Many
// clients read no answer until they have sent everything, and would report a broken connection instead.
func discardRestOfBody(w http.ResponseWriter, r *http.Request) func() {
	control := http.NewResponseController(w)
	w.Header().Set("Connection", "close")
	if control.EnableFullDuplex() != nil {
		return func() {}
	}
	return func() {
		if control.Flush() == nil {
			_, _ = io.CopyN(io.Discard, r.Body, maxDiscardedBytes) // the answer is out, whatever happens
		}
	}
}

// decode reads a JSON body, whatever type it claims to be. A field that into lacks is refused, so
// that a misspelt one is not silently lost.
func (c *call) decode(into any) error {
	body, err := c.body()
	if err != nil {
		return err
	}
	return decodeJSON(body, into)
}

func decodeJSON(body []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, byteOrderMark)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return explainJSON(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return badInput("body", "must be one JSON object, with nothing after it")
	}
	return nil
}

// explainJSON names the field at fault, and none of Go's types.
func explainJSON(err error) error {
	if quoted, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		name, _ := strconv.Unquote(quoted)
		return badInput(fmt.Sprintf("%.*s", feed.MaxCodeLength, name), "is not a known field")
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mistyped.Field == "" {
			return badInput("body", "must be a JSON object")
		}
		return badInput(mistyped.Field, "must be %s", describeType(mistyped.Type))
	}
	return badInput("body", "is not valid JSON: %v", err)
}

func describeType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "an object"
	}
	return "a whole number"
}

// upload is a file that came as the body, or as the part of a form that is called file.
type upload struct {
	content   []byte
	mediaType string
	// name is empty unless the file came in a form.
	name string
}

func (c *call) upload() (*upload, error) { return c.uploadUpTo(maxBodyBytes) }

// uploadUpTo reads the file. A form's other fields count as parameters.
func (c *call) uploadUpTo(limit int64) (*upload, error) {
	body, err := c.bodyUpTo(limit)
	if err != nil {
		return nil, err
	}
	mediaType, options, _ := mime.ParseMediaType(c.request().Header.Get("Content-Type"))
	if mediaType != "multipart/form-data" {
		return &upload{content: body, mediaType: mediaType}, nil
	}
	var file *upload
	for form := multipart.NewReader(bytes.NewReader(body), options["boundary"]); ; {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that is cut short wraps it
			break
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(part)
		}
		switch {
		case err != nil:
			return nil, badInput("body", "is not a well-formed multipart form")
		case part.FormName() != "file":
			c.supply(part.FormName(), string(content))
		case file != nil:
			return nil, badInput("file", "is given more than once")
		default:
			file = &upload{content: content, name: part.FileName()}
			file.mediaType, _, _ = mime.ParseMediaType(part.Header.Get("Content-Type"))
		}
	}
	if file == nil {
		return nil, badInput("file", "is required")
	}
	return file, nil
}

// open passes on what the name or the media type says of the format.
func (u *upload) open() *feed.File {
	extensions := map[string]string{
		"text/csv": ".csv", "text/tab-separated-values": ".tsv", "application/x-ndjson": ".jsonl", "application/jsonl": ".jsonl",
	}
	return feed.NewFile(cmp.Or(u.name, "body"+extensions[u.mediaType]), u.content)
}

// opensAsJSON tells JSON, sound or not, from a document that a client sent under JSON's media type.
func (u *upload) opensAsJSON() bool {
	text := bytes.TrimSpace(bytes.TrimPrefix(u.content, byteOrderMark))
	return len(text) == 0 || orderfile.OpensAsJSON(string(text[:min(len(text), 256)])) || json.Valid(text)
}

func (c *call) fileOptions() feed.Options {
	options := feed.Options{Encoding: c.text("encoding"), Sheet: c.text("sheet"), Decimal: c.text("decimal"), Map: map[string]string{}, IsUpload: true}
	for _, mapping := range c.query["map"] {
		field, column, ok := strings.Cut(mapping, "=")
		if !ok {
			c.refuse("map", "must be FIELD=COLUMN")
		}
		options.Map[field] = column
	}
	return options
}

// supply adds a parameter from the body. The URL may repeat it, but not contradict it.
func (c *call) supply(name, value string) {
	if value != "" && c.query.Get(name) != value {
		c.query.Add(name, value)
	}
}

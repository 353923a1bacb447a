package api

import (
	"encoding/json"
	"mime"
	"net/http"
	"strconv"
)

// object is an answer that needs no type of its own.
type object map[string]any

// keepPrivate keeps an answer out of caches, and a browser from reading it as a page.
func keepPrivate(header http.Header) {
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
}

func (c *call) answer(status int, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	c.exchange.Response().Header().Set("Content-Type", "application/json")
	send(c.exchange.Response(), status, body)
	return nil
}

func send(w http.ResponseWriter, status int, line []byte) {
	w.Header().Set("Content-Length", strconv.Itoa(len(line)+1))
	w.WriteHeader(status)
	_, _ = w.Write(append(line, '\n')) // it fails only if the caller has gone
}

// answerOr is answer for a value that has come with an error.
func (c *call) answerOr(err error, status int, value any) error {
	if err != nil {
		return err
	}
	return c.answer(status, value)
}

func (c *call) answerEmptyOr(err error) error {
	if err != nil {
		return err
	}
	return c.exchange.NoContent(http.StatusNoContent)
}

// download starts a CSV file. Nothing is sent before the first write, so an error can still be answered.
func (c *call) download(name string) http.ResponseWriter {
	header := c.exchange.Response().Header()
	header.Set("Content-Type", "text/csv; charset=utf-8")
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.exchange.Response()
}

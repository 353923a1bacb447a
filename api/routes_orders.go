package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"strconv"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/orderfile"
	"github.com/onepart/onepart/search"
)

func (s *server) matchOrder(c *call) error {
	file, err := c.upload()
	if err != nil {
		return err
	}
	csv := c.wantsCSV()
	order, isFile, err := s.readOrder(c, file, csv)
	if err != nil {
		return err
	}
	if err := applyPicks(order, c.text("picks")); err != nil {
		return err
	}
	request := order.ToMatch(c.text("customerId"))
	request.IsRecheck = c.boolean("recheck")
	attempt := access.MatchAttempt(c.text("connectionId"), request.Lines)
	if request.CustomerID != "" {
		if err := domain.CheckCustomerID(request.CustomerID); err != nil {
			return err
		}
		attempt.Detail += " customer=" + strconv.Quote(request.CustomerID)
	}
	answer, err := readCatalog(s, c, attempt, func(scope search.Scope) (*search.MatchAnswer, error) {
		return s.Search.MatchOrder(c.ctx, scope, request)
	})
	switch {
	case err != nil:
		return err
	case csv:
		return order.WriteCSV(c.download("order.csv"), answer.Results)
	case isFile:
		return c.answer(http.StatusOK, object{"results": order.Beside(answer.Results), "skipped": order.Skipped})
	}
	return c.answer(http.StatusOK, answer)
}

// readOrder takes {connectionId, lines} under any media type, since curl and fetch each claim
// another by default.
func (s *server) readOrder(c *call, file *upload, asTable bool) (_ *orderfile.Order, isFile bool, _ error) {
	var request struct {
		ConnectionID string          `json:"connectionId"`
		CustomerID   string          `json:"customerId"`
		Lines        json.RawMessage `json:"lines"`
	}
	err := json.Unmarshal(bytes.TrimPrefix(file.content, byteOrderMark), &request)
	if request.Lines == nil && (file.mediaType != "application/json" || file.name != "" || !file.opensAsJSON()) {
		order, err := s.readOrderFile(c, file, "file")
		return order, true, err
	}
	if err != nil {
		return nil, false, explainJSON(err)
	}
	c.supply("connectionId", request.ConnectionID)
	c.supply("customerId", request.CustomerID)

	var lines []json.RawMessage
	switch err := json.Unmarshal(request.Lines, &lines); {
	case err != nil || lines == nil:
		return nil, false, badInput("lines", "must be a list of order lines")
	case len(lines) > search.MaxLines:
		return nil, false, badInput("lines", "%v", orderfile.ErrTooManyLines)
	case asTable || file.name != "":
		order, err := s.readOrderFile(c, &upload{name: "lines.json", content: request.Lines}, "lines")
		return order, true, err
	}
	return orderfile.DecodeOrder(lines), false, nil
}

func (s *server) readOrderFile(c *call, file *upload, parameter string) (*orderfile.Order, error) {
	options := c.fileOptions()
	if c.fault != nil {
		return nil, c.fault
	}
	// A small workbook can unpack to a large one, so only a few are open at a time.
	if err := s.fileReaders.Acquire(c.ctx, 1); err != nil {
		return nil, err
	}
	defer s.fileReaders.Release(1)
	order, err := orderfile.Read(c.ctx, file.open(), options)
	if err != nil && !errors.Is(err, c.ctx.Err()) {
		return nil, explainFile(parameter, err)
	}
	return order, err
}

// explainFile blames the parameter that would help, or else the one that held the file.
func explainFile(parameter string, err error) error {
	if errors.As(err, new(*fs.PathError)) {
		return err // a temporary file has failed, which is not the caller's doing
	}
	if fault, ok := errors.AsType[*feed.Error](err); ok && fault.Option != "" {
		return badInput(fault.Option, "%v", &feed.Error{Line: fault.Line, Reason: fault.Flagless})
	}
	return badInput(parameter, "%v", err)
}

// applyPicks gives the lines the decisions that a JSON object holds under their indexes.
func applyPicks(order *orderfile.Order, text string) error {
	var picks map[string]json.RawMessage
	if text != "" && (json.Unmarshal([]byte(text), &picks) != nil || picks == nil) {
		return badInput("picks", `must be a JSON object, such as {"0": {"partId": "775252"}}`)
	}
	for _, key := range slices.Sorted(maps.Keys(picks)) {
		index, err := strconv.Atoi(key)
		if err != nil || strconv.Itoa(index) != key || index < 0 || index >= len(order.Lines) {
			return badInput("picks", "%s is no index of a line: the order has %d, counted from 0", feed.Quote(key), len(order.Lines))
		}
		line := &order.Lines[index]
		if line.Pick, err = orderfile.DecodePick(picks[key]); err != nil {
			return badInput("picks", "%q: %v", key, err)
		}
		if line.Pick.PartID != "" {
			line.Fault = "" // a person has read what the reader could not
		}
	}
	return nil
}

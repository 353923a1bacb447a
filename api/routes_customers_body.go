package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/onepart/onepart/internal/jobs/customers"
	"github.com/onepart/onepart/internal/storage/feed"
)

type entriesRequest struct {
	ConnectionID string          `json:"connectionId"`
	CustomerID   string          `json:"customerId"`
	Parts        json.RawMessage `json:"parts"`
}

// entriesBody is the entries of a request, still unread.
type entriesBody struct {
	file    *feed.File
	options feed.Options
	// isList is for the parts of an entriesRequest.
	isList bool
}

// entriesBody takes an entriesRequest under any media type, as the match route does, and else a file.
func (c *call) entriesBody() (*entriesBody, error) {
	file, err := c.upload()
	if err != nil {
		return nil, err
	}
	var request entriesRequest
	err = json.Unmarshal(bytes.TrimPrefix(file.content, byteOrderMark), &request)
	switch {
	case request.Parts == nil && (file.mediaType != "application/json" || file.name != "" || !file.opensAsJSON()):
		return &entriesBody{file: file.open(), options: c.fileOptions()}, nil
	case err != nil:
		return nil, explainJSON(err)
	case request.Parts == nil:
		return nil, badInput("parts", "is required")
	}
	return c.entriesList(request), nil
}

// entriesList is nil for a request with no parts.
func (c *call) entriesList(request entriesRequest) *entriesBody {
	c.supply("connectionId", request.ConnectionID)
	if request.CustomerID != "" && request.CustomerID != c.param("customerId") {
		c.refuse("customerId", "is not the same in the body as in the path")
	}
	if request.Parts == nil {
		return nil
	}
	if !bytes.HasPrefix(request.Parts, []byte("[")) {
		c.refuse("parts", "must be a list of entries")
	}
	return &entriesBody{file: feed.NewFile("parts.json", request.Parts), isList: true}
}

// readEntries gives work the body as a table, and makes the table's faults the caller's.
func readEntries[T any](s *server, c *call, body *entriesBody, customer string, work func(*customers.Source) (T, error)) (none T, err error) {
	parameter := "parts"
	if !body.isList {
		parameter = "file"
		if err := s.fileReaders.Acquire(c.ctx, 1); err != nil {
			return none, err
		}
		defer s.fileReaders.Release(1)
	}
	body.options.IsUpload = true
	table, err := customers.OpenTable(body.file, body.options)
	if err != nil {
		return none, explainFile(parameter, err)
	}
	defer table.Close()
	if body.isList {
		if err := checkEntryFields(table); err != nil {
			return none, err
		}
	}
	value, err := work(&customers.Source{Table: table, Customer: customer, IsList: body.isList})
	if faults, ok := errors.AsType[customers.Faults](err); ok {
		return none, explainFaults(faults, body.isList)
	}
	if errors.Is(err, customers.ErrTooManyEntries) || errors.As(err, new(*feed.Error)) {
		return none, explainFile(parameter, err)
	}
	return value, err
}

// checkEntryFields keeps a misspelt price from being lost without a word. An entry may come back as it was listed.
func checkEntryFields(list *feed.Table) error {
	unknown := slices.IndexFunc(list.Header, func(field string) bool { return !slices.Contains(customers.EntryFields, field) })
	if unknown < 0 {
		return nil
	}
	parameter := "parts"
	for row := range list.Rows() {
		if unknown < len(row.Cells) && row.Cells[unknown].Text != "" {
			parameter = fmt.Sprintf("parts[%d]", row.Item-1)
			break
		}
	}
	return badInput(parameter, "%.64q is not a known field", list.Header[unknown])
}

func explainFaults(faults customers.Faults, isList bool) error {
	reason := faults[0].Reason
	switch more := len(faults) - 1; {
	case len(faults) == customers.MaxFaults:
		reason += fmt.Sprintf(" (and at least %d more)", more)
	case more > 0:
		reason += fmt.Sprintf(" (and %d more)", more)
	}
	if isList {
		return badInput(faults[0].Place, "%s", reason)
	}
	return badInput("file", "%s: %s", faults[0].Place, reason)
}

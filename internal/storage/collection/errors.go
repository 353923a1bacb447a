package collection

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// ErrMissing says that the collection does not exist.
var ErrMissing = errors.New("the Typesense collection does not exist")

// Action is a permission of a Typesense key.
type Action string

// The actions that onepart's calls need.
const (
	ActionSchema Action = "collections:get"
	ActionSearch Action = "documents:search"
	ActionGet    Action = "documents:get"
	ActionExport Action = "documents:export"
	ActionImport Action = "documents:import"
	ActionCreate Action = "collections:create"
)

// Refusal is an error that Typesense answered with.
type Refusal struct {
	Action  Action
	Status  int
	Message string
}

func (r *Refusal) Error() string {
	if r.Status == http.StatusUnauthorized {
		return fmt.Sprintf("Typesense refused the key: it is wrong, or lacks %s on the collection", r.Action)
	}
	return fmt.Sprintf("Typesense answered %s with %d: %.300q", r.Action, r.Status, r.Message)
}

// Unwrap lets callers tell a time-out and a missing collection from other refusals.
func (r *Refusal) Unwrap() error {
	switch {
	case r.Status == http.StatusRequestTimeout:
		return context.DeadlineExceeded
	case r.Status == http.StatusNotFound && (r.Message == "Not found." || strings.HasPrefix(r.Message, "Collection ")):
		return ErrMissing
	}
	return nil
}

// Refused reports whether Typesense answered the call that failed with this status.
func Refused(err error, status int) bool {
	var refusal *Refusal
	return errors.As(err, &refusal) && refusal.Status == status
}

func refusalOf(action Action, status int, body string) *Refusal {
	message := gjson.Get(body, "message").Str
	if message == "" {
		message = http.StatusText(status)
	}
	return &Refusal{Action: action, Status: status, Message: message}
}

func errUnreadable(action Action) error {
	return fmt.Errorf("the answer to %s is cut short, or is not from Typesense", action)
}

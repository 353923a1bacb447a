package collection

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/typesense/typesense-go/v3/typesense"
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
	ActionAlias  Action = "aliases:get"
	ActionDebug  Action = "debug:list"

	ActionListCollections Action = "collections:list"
	ActionListAliases     Action = "aliases:list"
	ActionSynonyms        Action = "synonyms:get"
	ActionOverrides       Action = "overrides:get"
)

// Refusal is an error that Typesense answered with.
type Refusal struct {
	Action Action
	Status int
	// Message is empty if the answer is not Typesense's own, such as a proxy's page.
	Message string
}

func (r *Refusal) Error() string {
	if r.Status == http.StatusUnauthorized {
		return fmt.Sprintf("Typesense refused the key: it is wrong, or lacks %s on the collection", r.Action)
	}
	return fmt.Sprintf("Typesense answered %s with %d: %.300q", r.Action, r.Status, r.reason())
}

func (r *Refusal) reason() string { return cmp.Or(r.Message, http.StatusText(r.Status)) }

// isBusy reports whether the server asks for less load.
func isBusy(status int) bool {
	return status == http.StatusServiceUnavailable || status == http.StatusTooManyRequests
}

// Unwrap lets callers tell a time-out and a missing collection from other refusals.
func (r *Refusal) Unwrap() error {
	switch {
	case r.Status == http.StatusRequestTimeout:
		return context.DeadlineExceeded
	case r.Status != http.StatusNotFound:
	case strings.HasPrefix(r.Message, "Collection "), r.Message == "Not Found", r.Message == "Not found.":
		// Up to version 28 a search says "Not found.", and the other calls "Not Found".
		return ErrMissing
	}
	return nil
}

// Refused reports whether Typesense answered the call that failed with this status.
func Refused(err error, status int) bool {
	var refusal *Refusal
	return errors.As(err, &refusal) && refusal.Status == status
}

// IsDenied reports whether the key, or a proxy in front of Typesense, does not allow the call that failed.
func IsDenied(err error) bool {
	return Refused(err, http.StatusUnauthorized) || Refused(err, http.StatusForbidden) || Refused(err, http.StatusNotFound) && !errors.Is(err, ErrMissing)
}

// IsAbsent reports whether the name leads to no collection that may be read under it.
func IsAbsent(err error) bool {
	return errors.Is(err, ErrMissing) || errors.As(err, new(*DanglingAlias)) || errors.As(err, new(*ForeignBuild))
}

func refusalOf(action Action, status int, body string) *Refusal {
	return &Refusal{Action: action, Status: status, Message: gjson.Get(body, "message").Str}
}

// nodeError is the failure of an exchange with one node.
type nodeError struct {
	host  string
	cause error
}

func (e *nodeError) Error() string { return fmt.Sprintf("Typesense node %s: %v", e.host, e.cause) }

func (e *nodeError) Unwrap() error { return e.cause }

// errorOf replaces an error of typesense-go's, which holds the server's whole body and names no action.
func errorOf(action Action, err error) error {
	if refused, ok := errors.AsType[*typesense.HTTPError](err); ok && refused.Status >= http.StatusMultipleChoices {
		return refusalOf(action, refused.Status, string(refused.Body))
	}
	if _, ok := errors.AsType[*nodeError](err); ok || err == nil {
		return err
	}
	return errUnreadable(action)
}

func errUnreadable(action Action) error {
	return fmt.Errorf("the answer to %s is cut short, or is not from Typesense", action)
}

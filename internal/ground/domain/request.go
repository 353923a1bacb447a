// Package domain holds the types and errors that onepart's floors share. Package search exports
// most of them under the same names, so a change to one is a change to the public API.
package domain

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/onepart/onepart/config"
)

// Scope is the connection that a lookup runs in, and the mode decided for it.
type Scope struct {
	Connection *config.Connection
	Mode       config.Mode
}

// The limits of a Request.
const (
	MaxQueryLength = 512 // characters
	MaxLimit       = 100
	MaxDepth       = 10_000 // page × limit

	defaultLimit = 20
)

// Request is one search. An empty query lists the catalog; a zero Page or Limit means 1 and 20.
type Request struct {
	Query   string
	Page    int
	Limit   int
	Explain bool
	// CustomerID puts first the good that this customer knows by the query.
	CustomerID string
}

// CheckRequest returns the request with its defaults filled in, or an InputError.
func CheckRequest(r Request) (Request, error) {
	r.Page, r.Limit = cmp.Or(r.Page, 1), cmp.Or(r.Limit, defaultLimit)
	switch {
	case utf8.RuneCountInString(r.Query) > MaxQueryLength:
		return r, &InputError{"q", fmt.Sprintf("must be at most %d characters", MaxQueryLength)}
	case !utf8.ValidString(r.Query):
		return r, &InputError{"q", "must be UTF-8 text"}
	case r.Limit < 1 || r.Limit > MaxLimit:
		return r, &InputError{"limit", fmt.Sprintf("must be from 1 to %d", MaxLimit)}
	case r.Page < 1:
		return r, &InputError{"page", "must be 1 or more"}
	case r.Page > MaxDepth/r.Limit:
		return r, &InputError{"page", fmt.Sprintf("page times limit must be at most %d", MaxDepth)}
	case r.CustomerID != "":
		return r, CheckCustomerID(r.CustomerID)
	}
	return r, nil
}

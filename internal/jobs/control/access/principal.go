// Package access says who is asking and what they may do, and keeps the record of it.
package access

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/storage/store"
)

var (
	// ErrBadToken wraps why a token is refused. The text holds nothing of the token.
	ErrBadToken = errors.New("the token is not valid")
	// ErrForbidden is the same for a connection that is unknown and one that is not the caller's.
	ErrForbidden = errors.New("this token may not do that")
	// ErrUnavailable wraps a failure of the store or the identity provider, for which a request is
	// refused. The cause may name hosts, so it is not for clients.
	ErrUnavailable = errors.New("access cannot be checked and logged at the moment")
	// ErrNoGrant says that no grant has the id.
	ErrNoGrant = errors.New("no grant has this id")
	// ErrGrantEnded says that a grant has expired or was revoked.
	ErrGrantEnded = errors.New("this grant has ended, so it cannot be extended: make a new one")
)

// Role is what a token may do.
type Role string

const (
	// User looks up parts, and keeps customers' entries, in the connections that the token lists.
	User Role = "user"
	// Support looks up parts in a connection while holding a live grant for it.
	Support Role = "support"
	// Admin may do everything.
	Admin Role = "admin"
	// Pipeline reports changes to the catalogs of the connections that the token lists, and reads nothing.
	Pipeline Role = "pipeline"
)

// Principal is whom a verified token names.
type Principal struct {
	Subject string
	Role    Role
	// Connections count only for a User and a Pipeline.
	Connections []string
}

// Actor is the principal as the access log records it.
func (p Principal) Actor() store.Actor {
	return store.Actor{Subject: p.Subject, Role: string(p.Role)}
}

// maxSubject is OpenID Connect's limit.
const maxSubject = 255

const subjectRule = "must be 1 to 255 characters, with no control character"

// validSubject keeps out whatever the store would have to respell, and so might confuse with another.
func validSubject(subject string) bool {
	return strings.TrimSpace(subject) != "" && utf8.ValidString(subject) &&
		utf8.RuneCountInString(subject) <= maxSubject && !strings.ContainsFunc(subject, unicode.IsControl)
}

package links

import "fmt"

// Refusal says why a request made no link. Its text is safe to show to the caller.
type Refusal struct {
	Cause Cause
	// Parameter is kind, first, second, reason or file.
	Parameter string
	Reason    string
	// Line is the line of a reviewed file, or 0.
	Line int
	// Links are the stored links that the request contradicts.
	Links []Link
}

// Cause is the kind of a refusal.
type Cause string

// The causes. Only Contradiction depends on other links.
const (
	Invalid       Cause = "invalid"
	UnknownID     Cause = "unknown_id"
	AmbiguousID   Cause = "ambiguous_id"
	CrossesScope  Cause = "crosses_scope"
	Contradiction Cause = "contradiction"
)

func (r *Refusal) Error() string {
	if r.Line > 0 {
		return fmt.Sprintf("line %d: %s", r.Line, r.Reason)
	}
	return r.Reason
}

func refuse(cause Cause, parameter, format string, args ...any) *Refusal {
	return &Refusal{Cause: cause, Parameter: parameter, Reason: fmt.Sprintf(format, args...)}
}

func (r *Refusal) at(line int) *Refusal {
	r.Line = line
	return r
}

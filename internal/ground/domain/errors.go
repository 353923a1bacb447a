package domain

import "errors"

var (
	// ErrNotFound says that no good has the id.
	ErrNotFound = errors.New("no part has this id")
	// ErrEngine wraps every failure of the engine. The cause may name hosts, so it is not for clients.
	ErrEngine = errors.New("the search engine failed")
	// ErrStore wraps every failure of onepart's own store. The cause may name hosts, so it is not for clients.
	ErrStore = errors.New("the store failed")
	// ErrTwinsUnavailable says that an order cannot be matched, since a line might bind unmerged.
	ErrTwinsUnavailable = errors.New("the records to merge with cannot be read")
)

// InputError is a request's own fault. Its text is safe to show to the caller.
type InputError struct {
	Parameter string
	Reason    string
}

func (e *InputError) Error() string {
	return e.Parameter + ": " + e.Reason
}

package e2e

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// reply is the outcome of a request or a command.
type reply struct {
	request string
	status  int
	header  http.Header
	body    string
	// trouble is a command's standard error, or why a request had no answer.
	trouble string
}

func (r reply) String() string {
	return fmt.Sprintf("%.200s: %d %.1500s %.1500s", r.request, r.status, r.body, r.trouble)
}

func (r reply) at(path string) gjson.Result { return gjson.Get(r.body, path) }

// is checks the status, and then pairs of a gjson path and the JSON or the text that it must hold.
func (r reply) is(status int, pairs ...string) error {
	if r.status != status {
		return fmt.Errorf("want status %d of %v", status, r)
	}
	for i := 0; i < len(pairs); i += 2 {
		got := r.at(pairs[i])
		text := got.Str
		if got.Type != gjson.String {
			text = got.Get("@ugly").Raw
		}
		if text != pairs[i+1] {
			return fmt.Errorf("%s is %s, want %s, in %v", pairs[i], text, pairs[i+1], r)
		}
	}
	return nil
}

// isOutage checks for a problem that asks the caller to come back, and tells it nothing of what is behind.
func (r reply) isOutage() error {
	switch {
	case r.status != http.StatusServiceUnavailable && r.status != http.StatusGatewayTimeout:
		return fmt.Errorf("want status 503 or 504 of %v", r)
	case r.header.Get("Retry-After") == "" || r.header.Get("Content-Type") != "application/problem+json":
		return fmt.Errorf("want a problem with Retry-After, not %v, of %v", r.header, r)
	}
	for _, detail := range []string{"127.0.0.1", "typesense", "postgres", "test_"} {
		if strings.Contains(strings.ToLower(r.body), detail) {
			return fmt.Errorf("%s is revealed by %v", detail, r)
		}
	}
	return nil
}

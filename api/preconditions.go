package api

import (
	"context"
	"net/http"
	"strings"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/control/connections"
	"github.com/onepart/onepart/internal/storage/store"
)

var errStaleSettings = &problem{
	Status: http.StatusPreconditionFailed, Parameter: "If-Match",
	Detail: "If-Match: the settings have changed since they were read: read them again, and repeat the change",
}

// etagOf depends on the settings alone, which are what a PUT replaces. The mode and the view's health leave it as it is.
func etagOf(connection *config.Connection) string {
	return `"` + connections.Version(connection) + `"`
}

// requireIfMatch is a connections.Review that holds a change to the request's If-Match, if it has one.
func (c *call) requireIfMatch(_ context.Context, before, _ *config.Connection) (none store.SettingsChange, _ error) {
	lines := c.request().Header.Values("If-Match")
	if len(lines) > 0 && !namesVersion(strings.Join(lines, ","), connections.Version(before)) {
		return none, errStaleSettings
	}
	return none, nil
}

// namesVersion is more lenient than RFC 9110, since a proxy that compresses an answer makes its tag weak,
// or appends the coding, as in "1f2e-gzip". The settings behind such a tag are still the same.
func namesVersion(ifMatch, version string) bool {
	for tag := range strings.SplitSeq(ifMatch, ",") {
		tag = strings.TrimSpace(tag)
		named, _, _ := strings.Cut(strings.Trim(strings.TrimPrefix(tag, "W/"), `"`), "-")
		if tag == "*" || named == version {
			return true
		}
	}
	return false
}

package api

import (
	"regexp"
	"slices"
)

// loopbackOrigin matches the whole origin, so that no host passes by starting or ending like a loopback one.
var loopbackOrigin = regexp.MustCompile(`^https?://(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?$`)

// orLoopback allows the listed origins, and pages that are served from this machine.
func orLoopback(listed []string) func(origin string) (bool, error) {
	return func(origin string) (bool, error) {
		return slices.Contains(listed, origin) || loopbackOrigin.MatchString(origin), nil
	}
}

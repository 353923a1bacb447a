package api

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/search"
)

// call is one request to one route.
type call struct {
	exchange echo.Context
	ctx      context.Context // ends at the route's deadline
	action   string
	who      access.Principal
	// authorizing is where the call holds a place until it is allowed or refused.
	authorizing *slots

	query url.Values
	// fault is the first bad parameter. A handler reads them all, and then checks it once.
	fault error
}

func (c *call) request() *http.Request {
	return c.exchange.Request()
}

func badInput(parameter, format string, args ...any) error {
	return &search.InputError{Parameter: parameter, Reason: fmt.Sprintf(format, args...)}
}

func (c *call) refuse(parameter, format string, args ...any) {
	if c.fault == nil {
		c.fault = badInput(parameter, format, args...)
	}
}

// parseQuery drops nothing. url.ParseQuery skips a pair that it cannot read, and a search that lost
// its q would list the whole catalog.
func parseQuery(raw string) (url.Values, error) {
	query := url.Values{}
	for pair := range strings.SplitSeq(raw, "&") {
		rawName, rawValue, _ := strings.Cut(pair, "=")
		name, nameErr := url.QueryUnescape(rawName)
		value, err := url.QueryUnescape(rawValue)
		if nameErr != nil || err != nil || !utf8.ValidString(value) {
			return nil, badInput(fmt.Sprintf("%.64s", rawName), "must be percent-encoded UTF-8")
		}
		query[name] = append(query[name], value)
	}
	return query, nil
}

// param is a part of the path. Echo leaves it escaped when the path has more than one spelling.
func (c *call) param(name string) string {
	value := c.exchange.Param(name)
	if c.request().URL.RawPath != "" {
		value, _ = url.PathUnescape(value) // net/http has refused any path that cannot be
	}
	return value
}

func (c *call) text(name string) string {
	values := c.query[name]
	if len(values) == 0 {
		return ""
	}
	if len(values) > 1 {
		c.refuse(name, "is given more than once")
	}
	return values[0]
}

const unbounded = math.MaxInt32

func (c *call) number(name string, fallback, least, most int) int {
	text := c.text(name)
	if text == "" {
		return fallback
	}
	number, err := strconv.Atoi(text)
	switch {
	case err == nil && least <= number && number <= most:
		return number
	case most == unbounded:
		c.refuse(name, "must be a whole number of %d or more", least)
	default:
		c.refuse(name, "must be a whole number from %d to %d", least, most)
	}
	return fallback
}

func (c *call) boolean(name string) bool {
	text := c.text(name)
	value, err := strconv.ParseBool(text)
	if err != nil && text != "" {
		c.refuse(name, "must be true or false")
	}
	return value
}

func (c *call) time(name string) time.Time {
	// A time zone's + that was not escaped arrives as a space.
	text := strings.ReplaceAll(c.text(name), " ", "+")
	value, err := time.Parse(time.RFC3339, text)
	if err != nil && text != "" {
		c.refuse(name, "must be a time such as 2030-01-31T09:00:00Z")
	}
	return value
}

func (c *call) wantsCSV() bool {
	format := c.text("format")
	if format != "" && format != "csv" && format != "json" {
		c.refuse("format", "must be json or csv")
	}
	return format == "csv" || format == "" && strings.HasPrefix(c.request().Header.Get("Accept"), "text/csv")
}

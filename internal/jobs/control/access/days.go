package access

import (
	"time"
	_ "time/tzdata" // A host may have no database of time zones.

	"github.com/onepart/onepart/internal/ground/domain"
)

// Days are whole days in a time zone, as people ask for them. Any field may be empty.
type Days struct {
	// From and To are written as 2030-01-31. Both days are included.
	From, To string
	// TimeZone is an IANA name, and UTC by default.
	TimeZone string
}

// Narrow returns the filter with the entries of all other days left out, or a *domain.InputError.
func (d Days) Narrow(filter LogFilter) (LogFilter, error) {
	zone, err := time.LoadLocation(d.TimeZone)
	if err != nil || zone == time.Local { // replicas may differ in their local zones
		return LogFilter{}, &domain.InputError{Parameter: "timeZone", Reason: "must be a time zone such as America/Chicago"}
	}
	first, err := parseDay("from", d.From)
	if err != nil {
		return LogFilter{}, err
	}
	last, err := parseDay("to", d.To)
	if err != nil {
		return LogFilter{}, err
	}
	if d.To != "" && last.Before(first) {
		return LogFilter{}, &domain.InputError{Parameter: "to", Reason: "must not be before the first day"}
	}
	since, until := startOf(first, zone), startOf(last.AddDate(0, 0, 1), zone)
	if d.From != "" && since.After(filter.Since) {
		filter.Since = since
	}
	if d.To != "" && (filter.Until.IsZero() || until.Before(filter.Until)) {
		filter.Until = until
	}
	return filter, nil
}

func parseDay(parameter, text string) (time.Time, error) {
	day, err := time.Parse(time.DateOnly, text)
	if err != nil && text != "" {
		return time.Time{}, &domain.InputError{Parameter: parameter, Reason: "must be a day such as 2030-01-31"}
	}
	return day, nil
}

func startOf(day time.Time, zone *time.Location) time.Time {
	start := time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
	if start.Day() != day.Day() {
		// The clocks skipped midnight, so the day began when they changed.
		_, start = start.ZoneBounds()
	}
	return start
}

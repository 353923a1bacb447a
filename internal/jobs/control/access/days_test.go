package access

import (
	"errors"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
)

func TestDaysAreWholeInTheirZone(t *testing.T) {
	const never = "0001-01-01T00:00:00Z"
	for days, want := range map[Days][2]string{
		{}:                   {never, never},
		{From: "2030-01-31"}: {"2030-01-31T00:00:00Z", never},
		{To: "2030-01-31"}:   {never, "2030-02-01T00:00:00Z"},
		{"2030-01-31", "2030-01-31", "Asia/Calcutta"}: {"2030-01-30T18:30:00Z", "2030-01-31T18:30:00Z"},
		// This day has 25 hours.
		{"2024-11-03", "2024-11-03", "America/Chicago"}: {"2024-11-03T05:00:00Z", "2024-11-04T06:00:00Z"},
		// These days have no midnight.
		{"2024-09-08", "2024-09-08", "America/Santiago"}: {"2024-09-08T04:00:00Z", "2024-09-09T03:00:00Z"},
		{"2024-03-31", "2024-03-31", "Asia/Beirut"}:      {"2024-03-30T22:00:00Z", "2024-03-31T21:00:00Z"},
	} {
		filter, err := days.Narrow(LogFilter{})
		if got := [2]string{filter.Since.UTC().Format(time.RFC3339), filter.Until.UTC().Format(time.RFC3339)}; err != nil || got != want {
			t.Errorf("%+v: got %v and %v, want %v", days, got, err, want)
		}
	}
}

func TestDaysNeverWidenAFilter(t *testing.T) {
	noon := time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)
	hour := LogFilter{Subject: "sam", Since: noon, Until: noon.Add(time.Hour)}
	if got, err := (Days{From: "2030-01-31", To: "2030-01-31"}).Narrow(hour); err != nil || got != hour {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadDaysNameTheirParameter(t *testing.T) {
	for days, parameter := range map[Days]string{
		{From: "2030-02-30"}:                   "from",
		{To: "2030-01-31T09:00:00Z"}:           "to",
		{From: "2030-01-31", To: "2030-01-30"}: "to",
		{TimeZone: "Chicago"}:                  "timeZone",
		{TimeZone: "Local"}:                    "timeZone",
	} {
		_, err := days.Narrow(LogFilter{})
		if input, ok := errors.AsType[*domain.InputError](err); !ok || input.Parameter != parameter {
			t.Errorf("%+v: got %v", days, err)
		}
	}
}

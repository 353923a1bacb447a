package api

import (
	"time"

	"github.com/onepart/onepart/internal/lookup/viewcache"
)

// viewHealth tells of this replica's catalog view. It gives ages, which a client's wrong clock cannot skew.
type viewHealth struct {
	State             viewcache.State `json:"state"`
	Records           *int            `json:"records"`
	SecondsSinceScan  *int            `json:"secondsSinceScan"`
	SecondsSinceCheck *int            `json:"secondsSinceCheck"`
	SecondsFailing    *int            `json:"secondsFailing"`
}

func viewHealthOf(status viewcache.Status) viewHealth {
	health := viewHealth{
		State: status.State, SecondsSinceScan: secondsSince(status.ScannedAt), SecondsSinceCheck: secondsSince(status.CheckedAt),
		SecondsFailing: secondsSince(status.FailingSince),
	}
	if !status.ScannedAt.IsZero() {
		health.Records = &status.Records
	}
	return health
}

func secondsSince(moment time.Time) *int {
	if moment.IsZero() {
		return nil
	}
	return new(int(time.Since(moment).Seconds()))
}

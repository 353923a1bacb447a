package flags

import (
	"slices"
	"sync"
	"time"

	"github.com/onepart/onepart/config"
)

const (
	// The provider is asked about a connection that is in no list for this long after its last use,
	// and about so many of them at most.
	recentFor = 10 * time.Minute
	maxRecent = 1000
)

// recent notes the connections whose modes were asked for. Under connection_defaults any id can be.
type recent struct {
	uses sync.Map // of use, by connection id
}

type use struct {
	connection *config.Connection
	at         time.Time
}

func (r *recent) note(connection *config.Connection) {
	r.uses.Store(connection.ID, use{connection, time.Now()})
}

// beside returns the connections in use that are not among the known, and the ids that it forgets.
func (r *recent) beside(known []*config.Connection, now time.Time) (inUse []*config.Connection, forgotten []string) {
	isKnown := make(map[string]bool, len(known))
	for _, connection := range known {
		isKnown[connection.ID] = true
	}
	var others []use
	for _, value := range r.uses.Range {
		if last := value.(use); !isKnown[last.connection.ID] {
			others = append(others, last)
		}
	}
	slices.SortFunc(others, func(a, b use) int { return b.at.Compare(a.at) })
	for i, last := range others {
		if i < maxRecent && now.Sub(last.at) < recentFor {
			inUse = append(inUse, last.connection)
		} else if r.uses.CompareAndDelete(last.connection.ID, last) {
			forgotten = append(forgotten, last.connection.ID)
		}
	}
	return inUse, forgotten
}

package connections

import (
	"runtime"
	"strings"
	"sync"
	"weak"

	"github.com/onepart/onepart/config"
)

// unlisted makes the connections that take the defaults. It remembers each for as long as anyone
// holds it, so an id keeps its pointer, and the ids that were only asked for take no lasting memory.
type unlisted struct {
	defaults *config.Connection

	mu   sync.Mutex
	made map[string]weak.Pointer[config.Connection]
}

func (u *unlisted) get(id string) *config.Connection {
	u.mu.Lock()
	defer u.mu.Unlock()
	if connection := u.made[id].Value(); connection != nil {
		return connection
	}
	connection := *u.defaults
	connection.ID = strings.Clone(id) // it may be part of a large request
	u.made[connection.ID] = weak.Make(&connection)
	runtime.AddCleanup(&connection, u.forget, connection.ID)
	return &connection
}

func (u *unlisted) forget(id string) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.made[id].Value() == nil { // it may have been made anew since
		delete(u.made, id)
	}
}

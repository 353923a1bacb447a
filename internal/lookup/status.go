package lookup

import "github.com/onepart/onepart/internal/lookup/viewcache"

// ViewStatus tells of a connection's catalog view without a call to the engine or the store.
func (s *Service) ViewStatus(connection string) viewcache.Status { return s.views.Status(connection) }

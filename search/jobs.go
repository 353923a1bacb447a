package search

import "github.com/onepart/onepart/internal/lookup"

// Lookups lets onepart's own jobs share the service's catalog views. It is no part of the interface
// for other modules, and what it returns may change in any release.
func (s *Service) Lookups() *lookup.Service { return s.lookups }

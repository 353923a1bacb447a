package search

import "github.com/onepart/onepart/internal/ground/domain"

// ConnectionLister is an Engine that can tell which connections it holds. Both of onepart's engines can.
type ConnectionLister = domain.ConnectionLister

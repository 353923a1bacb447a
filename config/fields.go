package config

import (
	"cmp"
	"slices"
)

// ExtraFields tells an engine what to make of the stored fields that are not a record's own.
type ExtraFields struct {
	// PassThrough, Search and Prices are Config's PassThrough, SearchFields and PriceFields.
	PassThrough, Search, Prices []string
	// Connections supplies each connection's Only and Except. If it is nil, no record is left out.
	Connections ConnectionSource
}

// ConnectionSource gives the connections' settings as they are now. It must be safe for concurrent use.
type ConnectionSource interface {
	// Get is called for every record that is read.
	Get(id string) (*Connection, bool)
	// List has every Only and Except that Get can give.
	List() []*Connection
}

// ExtraFields gives an engine this config's fields, with the connections that it has now.
func (c *Config) ExtraFields() ExtraFields {
	connections := fixedConnections{byID: map[string]*Connection{}, defaults: c.ConnectionDefaults}
	for _, connection := range c.Connections {
		connections.byID[connection.ID] = &connection
	}
	return ExtraFields{PassThrough: c.PassThrough, Search: c.SearchFields, Prices: c.PriceFields, Connections: connections}
}

type fixedConnections struct {
	byID     map[string]*Connection
	defaults *Connection
}

func (f fixedConnections) Get(id string) (*Connection, bool) {
	connection := cmp.Or(f.byID[id], f.defaults)
	return connection, connection != nil
}

func (f fixedConnections) List() (all []*Connection) {
	for _, connection := range f.byID {
		all = append(all, connection)
	}
	if f.defaults != nil {
		all = append(all, f.defaults)
	}
	return all
}

func (c *Config) validateExtraFields() error {
	isSearched := func(name string) bool { return slices.Contains(c.SearchFields, name) }
	return cmp.Or(
		require(!slices.Contains(c.PassThrough, ""), "pass_through: a field's name cannot be blank"),
		require(!slices.Contains(c.SearchFields, ""), "search_fields: a field's name cannot be blank"),
		require(!slices.Contains(c.PriceFields, ""), "price_fields: a field's name cannot be blank"),
		require(!slices.ContainsFunc(c.PriceFields, isSearched), "price_fields: a field cannot be in search_fields too"),
	)
}

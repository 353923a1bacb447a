package config

import (
	"errors"
	"fmt"
)

// IsConnectionID reports whether a connection can have the id.
func IsConnectionID(id string) bool {
	return connectionID.MatchString(id) && FoldID(id) != ""
}

func (c *Config) validateConnectionDefaults() error {
	if c.ConnectionDefaults == nil {
		return nil
	}
	if c.ConnectionDefaults.ID != "" {
		return errors.New("connection_defaults.id: cannot be set, since the defaults are for every id")
	}
	named := *c.ConnectionDefaults
	named.ID = "any"
	if err := named.Validate(); err != nil {
		return fmt.Errorf("connection_defaults.%w", err)
	}
	return nil
}

package config

import "strings"

// Mode says whether a connection's answers are merged.
type Mode string

const (
	// Off answers each hit as its own row.
	Off Mode = "off"
	// Shadow answers as Off does, and records what On would have done.
	Shadow Mode = "shadow"
	// On answers one row per good.
	On Mode = "on"
)

// Valid reports whether m is one of the three modes.
func (m Mode) Valid() bool {
	return m == Off || m == Shadow || m == On
}

// DefaultMode is the mode while no flag is set: the connection's own, else On for the ERPs that are
// known to keep a good as two records.
func (c *Connection) DefaultMode() Mode {
	switch erp := strings.ToLower(strings.TrimSpace(c.Type)); {
	case c.Merge != "":
		return c.Merge
	case erp == "wherefour" || erp == "mock-wherefour":
		return On
	}
	return Off
}

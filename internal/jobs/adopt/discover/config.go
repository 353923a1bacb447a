package discover

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/config"
)

// configFor starts in shadow whatever the merge would change, which leaves the answers as they are.
func configFor(connections []Connection) string {
	var yaml strings.Builder
	for _, c := range connections {
		if c.Configured {
			continue
		}
		if yaml.Len() == 0 {
			yaml.WriteString("connections:\n")
		}
		mode := config.Off
		if c.Absorbed+c.Hidden > 0 {
			mode = config.Shadow
		}
		fmt.Fprintf(&yaml, "  - id: %q\n    merge: %q\n", c.ID, mode)
	}
	return yaml.String()
}

// configWithDefaults starts everyone in shadow, since a connection with no twins today may have some
// tomorrow. It lists only the contested ids, which keeps the defaults from their lookalikes.
func configWithDefaults(connections []Connection, contested map[string]bool) string {
	if !slices.ContainsFunc(connections, func(c Connection) bool { return !c.Configured }) {
		return ""
	}
	exceptions := slices.DeleteFunc(slices.Clone(connections), func(c Connection) bool { return !contested[c.ID] })
	return fmt.Sprintf("connection_defaults:\n  merge: %q\n", config.Shadow) + configFor(exceptions)
}

package api

import (
	"encoding/json"
	"fmt"
	"regexp"
	"unicode/utf8"

	"go.opentelemetry.io/otel/attribute"

	"github.com/onepart/onepart/internal/jobs/control/access"
)

const maxChangedIDs = 10_000

func (s *server) reportChanges(c *call) error {
	var request struct {
		ConnectionID string `json:"connectionId"`
		// IDs is nil if it is absent or null, which means all. An empty list means none.
		IDs []json.RawMessage `json:"ids"`
	}
	if err := c.decode(&request); err != nil {
		return err
	}
	if request.ConnectionID == "" {
		return badInput("connectionId", "is required")
	}
	if request.IDs == nil {
		return s.refreshCatalog(c, request.ConnectionID)
	}
	handles, err := readHandles(request.IDs)
	if err != nil {
		return err
	}
	return s.announceChange(c, request.ConnectionID, fmt.Sprintf("ids=%d", len(handles)), func() error {
		return s.synced(c, s.Store.ReportChanges(c.ctx, request.ConnectionID, handles))
	})
}

func (s *server) refreshConnection(c *call) error {
	return s.refreshCatalog(c, c.param("id"))
}

func (s *server) refreshCatalog(c *call, connectionID string) error {
	return s.announceChange(c, connectionID, "all", func() error {
		err := s.synced(c, s.Store.RaiseCatalog(c.ctx, connectionID, false))
		if err == nil {
			_ = s.Search.AwaitScan(c.ctx, connectionID) // a scan that takes longer goes on, and the old view serves
		}
		return err
	})
}

// announceChange checks the caller, and then makes the write that tells every replica.
func (s *server) announceChange(c *call, connectionID, detail string, write func() error) error {
	if err := s.Guard.AllowChangeReport(c.ctx, c.who, access.Attempt{Action: c.action, ConnectionID: connectionID, Detail: detail}); err != nil {
		return err
	}
	c.releaseAuthorizing()
	c.describe(attribute.String("onepart.connection.id", connectionID))
	if c.who.Role != access.Admin {
		if _, err := s.changeReports.take(connectionID); err != nil {
			return err
		}
		defer s.changeReports.release(connectionID)
	}
	return c.answerEmptyOr(write())
}

func readHandles(ids []json.RawMessage) ([]string, error) {
	if len(ids) > maxChangedIDs {
		return nil, badInput("ids", "must hold at most %d ids: send several requests, or leave it out to mean all", maxChangedIDs)
	}
	handles := make([]string, len(ids))
	for i, id := range ids {
		if handles[i] = readHandle(id); handles[i] == "" {
			return nil, badInput(fmt.Sprintf("ids[%d]", i), "must be UTF-8 text that is not empty, or a whole number with no exponent")
		}
	}
	return handles, nil
}

// wholeNumber takes no exponent, since an id that is written with one has often lost digits.
var wholeNumber = regexp.MustCompile(`^(-?\d+)(?:\.0+)?$`)

// readHandle is empty for a value that is no id. A number keeps all of its digits, however many.
func readHandle(id json.RawMessage) (handle string) {
	if number := wholeNumber.FindSubmatch(id); number != nil {
		return string(number[1])
	}
	// The decoder would replace bytes that are not UTF-8, and so name another document.
	if !utf8.Valid(id) || json.Unmarshal(id, &handle) != nil {
		return ""
	}
	return handle
}

package connections

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

// Review sees a change before it is stored, and may refuse it or add to it. Nothing that it reads from the
// store's settings changes before the write. It may be called again. Before is nil for an id that was no connection.
type Review func(ctx context.Context, before, after *config.Connection) (store.SettingsChange, error)

// Version is the same for the same settings, in every process.
func Version(connection *config.Connection) string {
	text, _ := json.Marshal(connection) // nothing in it can fail to encode
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// Create adds a connection. Bad settings are a *domain.InputError, and a taken id is ErrExists.
func (r *Registry) Create(ctx context.Context, by store.Actor, connection config.Connection, reviews ...Review) (*config.Connection, error) {
	return r.write(ctx, by, &connection, r.creationOf, reviews)
}

// Change replaces a connection's settings. Bad ones are a *domain.InputError, and an unknown id is
// ErrNotFound. A key that is set back to the config file's value follows the file again. An unlisted
// connection becomes a stored one, which no longer follows the defaults.
func (r *Registry) Change(ctx context.Context, by store.Actor, connection config.Connection, reviews ...Review) (*config.Connection, error) {
	return r.write(ctx, by, &connection, r.changeOf, reviews)
}

func (r *Registry) write(ctx context.Context, by store.Actor, connection *config.Connection,
	plan func(store.Actor, *config.Connection) (store.SettingsChange, error), reviews []Review,
) (*config.Connection, error) {
	err := r.store.ChangeSettings(ctx, func(int64) (none store.SettingsChange, _ error) {
		if err := r.Sync(ctx); err != nil {
			return none, err
		}
		change, err := plan(by, connection)
		if err != nil {
			return none, err
		}
		before, _ := r.Get(connection.ID)
		for _, review := range reviews {
			more, err := review(ctx, before, connection)
			if err != nil {
				return none, err
			}
			change.Add(more)
		}
		return change, nil
	})
	return r.afterWrite(ctx, connection, err)
}

// CheckNew returns the error with which Create would refuse the connection, as far as this process knows.
func (r *Registry) CheckNew(connection *config.Connection) error {
	if err := Validate(connection); err != nil {
		return err
	}
	if r.mirror.Current().taken[config.FoldID(connection.ID)] || r.wouldShutOut(connection.ID) {
		return ErrExists
	}
	return nil
}

func (r *Registry) creationOf(by store.Actor, connection *config.Connection) (none store.SettingsChange, _ error) {
	if err := r.CheckNew(connection); err != nil {
		return none, err
	}
	stored := &store.Connection{ID: connection.ID, Settings: difference(&config.Connection{}, connection)}
	return store.SettingsChange{Created: stored, Log: logOf(by, "create_connection", connection.ID, stored.Settings)}, nil
}

func (r *Registry) changeOf(by store.Actor, connection *config.Connection) (none store.SettingsChange, _ error) {
	if err := Validate(connection); err != nil {
		return none, err
	}
	current, found := r.Get(connection.ID)
	if !found {
		return none, ErrNotFound
	}
	if r.wouldShutOut(connection.ID) {
		return none, ErrExists
	}
	base, inFile := r.file[config.FoldID(connection.ID)]
	if !inFile {
		base = &config.Connection{}
	}
	stored := &store.Connection{ID: connection.ID, Settings: difference(base, connection), IsOverride: inFile}
	return store.SettingsChange{Changed: stored, Log: logOf(by, "change_connection", connection.ID, difference(current, connection))}, nil
}

// afterWrite never returns a later writer's settings, whose version would let the caller overwrite them unseen.
func (r *Registry) afterWrite(ctx context.Context, written *config.Connection, err error) (*config.Connection, error) {
	if errors.Is(err, store.ErrConnectionTaken) {
		return nil, ErrExists
	}
	if err != nil {
		return nil, err
	}
	_ = r.Sync(ctx) // the change is made, and the next poll brings it if this fails
	if connection, found := r.Get(written.ID); found && Version(connection) == Version(written) {
		return connection, nil
	}
	return written, nil
}

// Validate returns the settings' first fault as a *domain.InputError.
func Validate(connection *config.Connection) error {
	if err := connection.Validate(); err != nil {
		key, reason, _ := strings.Cut(err.Error(), ": ")
		return &domain.InputError{Parameter: key, Reason: reason}
	}
	return nil
}

func logOf(by store.Actor, action, id, detail string) []store.LogEntry {
	return []store.LogEntry{{At: time.Now(), Actor: by, Action: action, ConnectionID: id, Detail: detail}}
}

// Package mappings keeps the options with which a connection's files are read, to use them again.
package mappings

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

// Service keeps the mappings of any connection.
type Service struct {
	store *store.Store
}

// New keeps them in the store.
func New(s *store.Store) *Service { return &Service{store: s} }

// Save adds a mapping, or replaces the one of that name. It sets SavedAt itself. A mapping at fault,
// or one too many, is a *domain.InputError.
func (s *Service) Save(ctx context.Context, connection string, m Mapping) error {
	row, err := encode(m)
	if err != nil {
		return err
	}
	err = s.store.SaveMapping(ctx, connection, row, MaxMappings)
	if errors.Is(err, store.ErrTooManyMappings) {
		return &domain.InputError{Parameter: "name", Reason: fmt.Sprintf("a connection may have %d mappings, and this one has them: replace or remove one", MaxMappings)}
	}
	return err
}

// List returns the connection's mappings, newest first.
func (s *Service) List(ctx context.Context, connection string) ([]Mapping, error) {
	rows, err := s.store.Mappings(ctx, connection)
	if err != nil {
		return nil, err
	}
	all := make([]Mapping, len(rows))
	for i, row := range rows {
		if all[i], err = decode(row); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Get returns one mapping, or store.ErrNotFound.
func (s *Service) Get(ctx context.Context, connection, name string) (Mapping, error) {
	if !store.CanHold(name) {
		return Mapping{}, store.ErrNotFound
	}
	row, err := s.store.Mapping(ctx, connection, name)
	if err != nil {
		return Mapping{}, err
	}
	return decode(row)
}

// Delete removes a mapping, or returns store.ErrNotFound.
func (s *Service) Delete(ctx context.Context, connection, name string) error {
	if !store.CanHold(name) {
		return store.ErrNotFound
	}
	return s.store.RemoveMapping(ctx, connection, name)
}

func encode(m Mapping) (store.Mapping, error) {
	if err := m.check(); err != nil {
		return store.Mapping{}, err
	}
	row := store.Mapping{Name: m.Name, SavedBy: m.SavedBy, SavedAt: time.Now()}
	m.Name, m.SavedBy, m.SavedAt = "", "", time.Time{} // the row has these
	settings, err := json.Marshal(m)
	if len(settings) > MaxBytes {
		return row, &domain.InputError{Parameter: "mapping", Reason: fmt.Sprintf("is over the limit of %d KiB, with the file's header", MaxBytes>>10)}
	}
	row.Settings = string(settings)
	return row, err
}

func decode(row store.Mapping) (m Mapping, err error) {
	if err := json.Unmarshal([]byte(row.Settings), &m); err != nil {
		return Mapping{}, fmt.Errorf("the saved mapping %q: %w", row.Name, err)
	}
	m.Name, m.SavedBy, m.SavedAt = row.Name, row.SavedBy, row.SavedAt
	return m, nil
}

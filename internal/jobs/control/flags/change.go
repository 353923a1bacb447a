package flags

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/storage/store"
)

const maxReason = 1000

var (
	// ErrProviderDecides refuses a change that would have no effect.
	ErrProviderDecides = errors.New("a flag provider decides this connection's mode: change it there, or engage the kill switch")
	// ErrKillSwitchConfigured refuses to release a kill switch that the config holds.
	ErrKillSwitchConfigured = errors.New("the setting flags.kill_switch holds the kill switch: change the setting and restart")

	errBadMode = &domain.InputError{Parameter: "mode", Reason: "must be off, shadow or on"}
)

// Set sets a connection's mode, in this process at once and in the others within a second. It fails
// with ErrProviderDecides or a *domain.InputError. The reason may be empty.
func (f *Flags) Set(ctx context.Context, by store.Actor, connection *config.Connection, mode config.Mode, reason string) error {
	return f.SetConfirmed(ctx, by, connection, mode, Request{Reason: reason})
}

// SetConfirmed is Set for a request that may have a confirmation, and so fail with ErrStaleConfirmation.
func (f *Flags) SetConfirmed(ctx context.Context, by store.Actor, connection *config.Connection, mode config.Mode, request Request) error {
	if !mode.Valid() {
		return errBadMode
	}
	return f.setMode(ctx, by, connection, mode, request)
}

// Clear takes back Set, so that the connection's own setting or type decides again.
func (f *Flags) Clear(ctx context.Context, by store.Actor, connection *config.Connection, request Request) error {
	return f.setMode(ctx, by, connection, "", request)
}

func (f *Flags) setMode(ctx context.Context, by store.Actor, connection *config.Connection, mode config.Mode, request Request) error {
	reason, err := cleanReason(request.Reason)
	if err != nil {
		return err
	}
	return f.change(ctx, func(int64) (none store.SettingsChange, _ error) {
		effect, err := f.EffectOfMode(ctx, connection, mode)
		if err != nil {
			return none, err
		}
		return changeOfMode(by, connection.ID, mode, effect, reason), request.check(effect.Confirmation())
	})
}

func changeOfMode(by store.Actor, connection string, mode config.Mode, effect Effect, reason string) store.SettingsChange {
	flag := store.Flag{Kind: string(Runtime), ConnectionID: connection, Value: string(mode)}
	change := record(by, flag, effect, reason)
	change.Flags = []store.Flag{flag}
	return change
}

// KillSwitchConfirmation names the present state of every connection and flag. Read it before them.
func (f *Flags) KillSwitchConfirmation(ctx context.Context) (string, error) {
	revision, err := f.store.SettingsRevision(ctx)
	if err != nil {
		return "", err
	}
	return strconv.FormatInt(revision, 10), f.mirror.Sync(ctx)
}

// SetKillSwitch turns the merge off for every connection, or hands each back to its own flag.
// Releasing it may fail with ErrKillSwitchConfigured.
func (f *Flags) SetKillSwitch(ctx context.Context, by store.Actor, engage bool, reason string) error {
	if !engage {
		return f.ReleaseKillSwitch(ctx, by, Request{Reason: reason})
	}
	reason, err := cleanReason(reason)
	if err != nil {
		return err
	}
	// Engaging depends on nothing that was read, so no other change can hold it up.
	flag := store.Flag{Kind: string(KillSwitch), Value: engaged}
	if err := f.store.SetFlag(ctx, flag, reason, logEntry(by, flag, reason)); err != nil {
		return err
	}
	_ = f.mirror.Sync(ctx) // the change is made, and the next poll brings it if this fails
	return nil
}

// ReleaseKillSwitch fails with ErrStaleConfirmation if the request has a confirmation, and any connection
// or flag has changed since KillSwitchConfirmation gave that.
func (f *Flags) ReleaseKillSwitch(ctx context.Context, by store.Actor, request Request) error {
	if f.settings.KillSwitch {
		return ErrKillSwitchConfigured
	}
	reason, err := cleanReason(request.Reason)
	if err != nil {
		return err
	}
	return f.change(ctx, func(revision int64) (store.SettingsChange, error) {
		flag := store.Flag{Kind: string(KillSwitch)}
		return store.ChangeOfFlag(flag, reason, logEntry(by, flag, reason)), request.check(strconv.FormatInt(revision, 10))
	})
}

// change is the store's ChangeSettings for a plan that reads the flags and connections in memory.
func (f *Flags) change(ctx context.Context, plan func(revision int64) (store.SettingsChange, error)) error {
	err := f.store.ChangeSettings(ctx, func(revision int64) (store.SettingsChange, error) {
		if err := errors.Join(f.connections.Sync(ctx), f.Sync(ctx)); err != nil {
			return store.SettingsChange{}, err
		}
		return plan(revision)
	})
	if err != nil {
		return err
	}
	_ = f.mirror.Sync(ctx) // the change is made, and the next poll brings it if this fails
	return nil
}

func cleanReason(reason string) (string, error) {
	reason = strings.TrimSpace(reason)
	if utf8.RuneCountInString(reason) > maxReason {
		return "", &domain.InputError{Parameter: "reason", Reason: fmt.Sprintf("must be at most %d characters", maxReason)}
	}
	return reason, nil
}

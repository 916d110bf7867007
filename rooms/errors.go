package rooms

import (
	"errors"
	"fmt"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

var (
	// errUnreadable marks stored data that this release cannot use. Trying again will not help.
	errUnreadable = errors.New("unreadable room")
	// errStoreDown stands for a call that was not made, because the store has stopped answering.
	errStoreDown = errors.New("the store is down")
	// errContended means that other nodes kept changing a room first.
	errContended = errors.New("too many conflicts")
)

// warnEvery is how often a failure that goes on is logged.
const warnEvery = 10 * time.Second

func unreadable(err error) error { return fmt.Errorf("%w: %w", errUnreadable, err) }

// unlessFull drops the error of a write that a read can do without, if the store is merely full.
func unlessFull(err error) error {
	if errors.Is(err, store.ErrFull) {
		return nil
	}
	return err
}

// NotFound is the refusal for a room that does not exist, or that the caller may not know of.
func NotFound(code string) error {
	return proto.Refuse(proto.NotFound, "rooms.not_found", "code", code)
}

// NoSuchGame is [NotFound] for one game of a room.
func NoSuchGame(code string, number int) error {
	return proto.Refuse(proto.NotFound, "rooms.no_such_game", "game", number, "code", code)
}

// refusal turns any failure into what a client is told. The details of a store's errors stay in the log.
func (s *Service) refusal(code string, err error) error {
	if err == nil {
		return nil
	}
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return NotFound(code)
	case errors.Is(err, table.ErrNewerFormat):
		return proto.Refuse(proto.Unavailable, "rooms.newer_format")
	case errors.Is(err, errUnreadable):
		s.log.Error("cannot read a room", "room", code, "error", err)
		return proto.Refuse(proto.Unavailable, "rooms.unreadable")
	}
	if s.noteStoreError(code, err); errors.Is(err, store.ErrFull) {
		return proto.Refuse(proto.Unavailable, "rooms.store_full")
	}
	return proto.Refuse(proto.Unavailable, "rooms.store_down")
}

func (s *Service) noteStoreError(code string, err error) {
	storeErrors.Inc()
	if !errors.Is(err, errStoreDown) { // the pulses have logged its cause
		s.storeWarning.Do(func() { s.log.Warn("a call to the store failed", "room", code, "error", err) })
	}
}

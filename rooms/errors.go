package rooms

import (
	"errors"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// errUnreadable marks stored data that this release cannot use. Trying again will not help.
var errUnreadable = errors.New("unreadable room")

// errStoreDown stands for a call that was not made, because the store has stopped answering.
var errStoreDown = errors.New("the store is down")

// errContended means that other nodes kept changing a room first.
var errContended = errors.New("too many conflicts")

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
		return proto.Errorf(proto.NotFound, "there is no room %s: check the code, or ask for a new link if it has expired", code)
	case errors.Is(err, table.ErrNewerFormat):
		return proto.Errorf(proto.Unavailable, "a newer version of the server stored this room: try again shortly")
	case errors.Is(err, errUnreadable):
		s.log.Error("cannot read a room", "room", code, "error", err)
		return proto.Errorf(proto.Unavailable, "the server cannot read this room")
	}
	metrics.StoreErrors.Inc()
	s.log.Debug("a call to the store failed", "room", code, "error", err)
	return proto.Errorf(proto.Unavailable, "the server's store did not answer: try again")
}

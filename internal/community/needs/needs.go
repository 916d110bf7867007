// Package needs knows where a person is needed now. Their own socket, every page, the terminal and
// pushes all show its one list. It keeps nothing: each need is read from the room or the row that causes it.
package needs

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// sourceTimeout keeps a frozen database from delaying the call to a game.
const sourceTimeout = time.Second

// ErrPartial comes with a list that lacks the needs of a source that failed.
var ErrPartial = errors.New("some needs could not be read")

// A Source returns the needs that come from something other than a room. Whoever changes them notifies
// the person's [rooms.PlayerTopic].
type Source func(ctx context.Context, who table.Person) ([]proto.Need, error)

// Service gathers needs. It works without a database, and then has no sources.
type Service struct {
	rooms   *rooms.Service
	sources []Source
}

// New returns a service for the needs of rooms, and of some other sources.
func New(live *rooms.Service, sources ...Source) *Service { return &Service{live, sources} }

// List returns a person's needs, the most pressing first. If the error is [ErrPartial], the list is still worth showing.
func (s *Service) List(ctx context.Context, who table.Person) ([]proto.Need, error) {
	all, err := s.rooms.Needs(who)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, sourceTimeout)
	defer cancel()
	for _, source := range s.sources {
		more, failure := source(ctx, who)
		if all = append(all, more...); failure != nil {
			err = errors.Join(ErrPartial, failure)
		}
	}
	slices.SortFunc(all, func(a, b proto.Need) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), due(a).Compare(due(b)), cmp.Compare(a.Key, b.Key))
	})
	return all, err
}

// rank puts what is going on now before what has days.
func rank(need proto.Need) int {
	order := []proto.NeedKind{proto.NeedPairing, proto.NeedGame, proto.NeedTable, proto.NeedTournament, proto.NeedChallenge}
	if i := slices.Index(order, need.Kind); i >= 0 && need.Days == 0 {
		return i
	}
	return len(order)
}

// due puts a need that has no deadline after those that have one.
func due(need proto.Need) time.Time { return cmp.Or(need.Deadline, time.UnixMicro(table.Never)) }

// Watch calls changed, which must not block, whenever a person's needs may have changed, until stop is called.
func (s *Service) Watch(who table.Person, changed func()) (stop func()) {
	return s.rooms.WatchPerson(who, changed)
}

// WatchAll is Watch for every player, but each change is told on one node only: the one that made it.
func (s *Service) WatchAll(changed func(player string)) (stop func()) {
	return s.rooms.WatchPlayers(changed)
}

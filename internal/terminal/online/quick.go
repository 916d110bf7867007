package online

import (
	"context"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// askAgainInterval is how often a rated request is repeated. The ratings that it accepts widen as it waits.
const askAgainInterval = 3 * time.Second

// RatedClock is the clock of a rated game for which none was chosen.
var RatedClock = proto.Clock{Initial: 300, Increment: 3}

// Play finds a game by quick play.
func (s *Service) Play(ctx context.Context, settings proto.Settings) (live.Game, error) {
	wish := proto.Quick{Cols: settings.Cols, Rows: settings.Rows, Seats: len(settings.Seats), Clock: settings.Clock, Rated: settings.Rated}
	room, err := s.Quick(ctx, wish)
	if err != nil {
		return nil, s.Explain(err)
	}
	first, err := s.enter(ctx, room.Code, true)
	if err != nil || !wish.Rated {
		return first, err
	}
	search := &ratedSearch{Feed: live.NewFeed(), service: s, wish: wish, replies: make(chan func()), current: first}
	search.ctx, search.stop = context.WithCancel(ctx)
	search.runner.Go(func() { search.run(search.ctx, room.Code) })
	return search, nil
}

// ratedSearch is a rated quick game, which may move to another room until it begins.
type ratedSearch struct {
	live.Feed
	service *Service
	wish    proto.Quick
	ctx     context.Context // ends with Close
	stop    context.CancelFunc
	replies chan func() // each passes a command's outcome on
	runner  sync.WaitGroup

	mu      sync.Mutex
	current live.Game // only run changes it
}

// Send has run pass the outcome on, so that it does not overtake the updates that the command caused.
func (r *ratedSearch) Send(command proto.Command) <-chan error {
	r.mu.Lock()
	defer r.mu.Unlock()
	sent, reply := r.current.Send(command), make(chan error, 1)
	r.runner.Go(func() {
		select {
		case <-r.ctx.Done():
		case err := <-sent:
			select {
			case <-r.ctx.Done():
			case r.replies <- func() { reply <- err }:
			}
		}
	})
	return reply
}

func (r *ratedSearch) Close() {
	r.stop()
	r.runner.Wait()
	r.current.Close()
}

func (r *ratedSearch) run(ctx context.Context, code string) {
	ticker := time.NewTicker(askAgainInterval)
	defer ticker.Stop()
	waiting := true
	relay := func(u live.Update) {
		waiting = waiting && u.Room.Status == proto.Waiting && u.Err == nil
		r.Push(u)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case u := <-r.current.Updates():
			relay(u)
		case reply := <-r.replies:
			for len(r.current.Updates()) > 0 {
				relay(<-r.current.Updates())
			}
			reply()
		case <-ticker.C:
			if !waiting || len(r.current.Updates()) > 0 {
				continue
			}
			// After a failure the present request stands, and the next tick tries again.
			if room, err := r.service.Quick(ctx, r.wish); err == nil && room.Code != code && r.follow(ctx, room.Code) {
				code = room.Code
			}
		}
	}
}

// follow moves to another room, and reports whether it could.
func (r *ratedSearch) follow(ctx context.Context, code string) bool {
	next, err := r.service.enter(ctx, code, true)
	if err != nil {
		return false
	}
	r.mu.Lock()
	left := r.current
	r.current = next
	r.mu.Unlock()
	left.Close()
	return true
}

package tournaments

import (
	"context"
	"sync"
	"time"

	"github.com/doublecross/doublecross/proto"
)

const (
	// lookEvery is how often a feed looks for a change whose notice was lost.
	lookEvery = 3 * time.Second
	// A feed rests after each look, so that one message tells of many results. The more it has told,
	// the longer it goes on to tell only those whose own game has begun or ended.
	feedRest        = 100 * time.Millisecond
	feedRestPerUser = time.Millisecond
)

// feed follows one tournament for all of a node's watchers.
type feed struct {
	stop    context.CancelFunc
	changed chan struct{}

	mu       sync.Mutex
	watchers map[*watcher]struct{}
}

type watcher struct {
	show   func(*View)
	player string // whose games it must hear of at once, if anyone's
	shown  int    // the version that it last got
	room   string // of the player's game in that version
}

func (s *Service) announce(code string) { s.rooms.Notify(proto.TournamentTopic + code) }

// Watch calls show with a tournament as it stands, and then with later versions, until stop returns.
// It may skip versions, and in a crowd lag by seconds, unless the game of the player who is named has
// begun or ended. The calls come one at a time, and must not block.
func (s *Service) Watch(ctx context.Context, code, player string, show func(*View)) (stop func(), err error) {
	view, err := s.View(ctx, code)
	if err != nil {
		return nil, err
	}
	show(view)
	w, h := &watcher{show: show, player: player, shown: view.Version, room: view.roomOf(player)}, s.hold(code)

	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.ctx.Err(); err != nil {
		return nil, s.refuse(err)
	}
	f := h.feed
	if f == nil {
		life, stop := context.WithCancel(s.ctx)
		f = &feed{stop: stop, changed: make(chan struct{}, 1), watchers: map[*watcher]struct{}{}}
		h.feed = f
		s.tasks.Go(func() { s.feedLoop(life, code, f) })
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watchers[w] = struct{}{}
	signal(f.changed) // for a change since the view above
	return sync.OnceFunc(func() { s.unwatch(h, f, w) }), nil
}

func (s *Service) unwatch(h *held, f *feed, w *watcher) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
	if delete(f.watchers, w); len(f.watchers) == 0 {
		f.stop()
		h.feed = nil
	}
}

func (s *Service) feedLoop(ctx context.Context, code string, f *feed) {
	defer s.rooms.Watch(proto.TournamentTopic+code, func() { signal(f.changed) })()
	var restUntil time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-f.changed:
		case <-time.After(lookEvery):
		}
		if view, err := s.View(ctx, code); err == nil { // otherwise watchers keep what they have
			resting := time.Now().Before(restUntil)
			if told := f.deliver(view, resting); resting {
				signal(f.changed) // The others have yet to hear.
			} else {
				restUntil = time.Now().Add(feedRest + time.Duration(told)*feedRestPerUser)
			}
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(max(time.Until(restUntil), feedRest), 2*feedRest)):
		}
	}
}

// deliver returns how many watchers it told.
func (f *feed) deliver(view *View, onlyUrgent bool) (told int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for w := range f.watchers {
		if room := view.roomOf(w.player); view.Version > w.shown && (!onlyUrgent || room != w.room) {
			w.shown, w.room, told = view.Version, room, told+1
			w.show(view)
		}
	}
	return told
}

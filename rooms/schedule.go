package rooms

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/pool"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// schedule starts a bot that is on turn, and sets the room's one timer for whatever is next.
func (r *room) schedule() {
	now, fresh := r.clock().estimate()
	next := min(r.scheduleBot(now), r.countDue(now), r.deadline)
	if !r.presence.announced() {
		next = now
	}
	if r.retry || !fresh && next != store.Never {
		next = now + millis(retryAfter)
	}
	// Other nodes take this one's word for who is here, so it may not let go of a room with the last
	// word unsaid.
	r.pin(!r.presence.announced() || r.presence.announcedWatchers != r.audience.watchers())

	if next >= r.wakeAt {
		return // waking early does no harm
	}
	r.wakeAt = next
	delay := time.Duration(max(next-now, 0)+1) * time.Millisecond
	if r.timer == nil {
		r.timer = time.AfterFunc(delay, func() { r.post(func(in *inbox) { in.woken = true }) })
	} else {
		r.timer.Reset(delay)
	}
}

func (r *room) pin(pinned bool) {
	if pinned == r.pinned {
		return
	}
	if r.pinned = pinned; pinned {
		r.service.acquire(r.code)
	} else {
		r.service.release(r)
	}
}

// botMove is a bot's move in the making.
type botMove struct {
	turn   table.BotTurn
	cancel context.CancelFunc
}

// botGrace is how long the node that leads a room has for a bot's move, before others make it.
func (s *Service) botGrace() store.Time {
	return millis(max(s.config.BotDelay, s.config.BotTime) + time.Second)
}

// scheduleBot returns when to look again at a bot's turn that is another node's to play.
func (r *room) scheduleBot(now store.Time) store.Time {
	turn, ok := r.table.BotTurn()
	if r.bot != nil && r.bot.turn != turn {
		r.stopBot()
	}
	if !ok || r.bot != nil || r.retry {
		return store.Never
	}
	if takeOver := r.table.At + r.service.botGrace(); !r.leads && now < takeOver {
		return takeOver
	}

	s := r.service
	ctx, cancel := context.WithCancel(s.ctx)
	move := &botMove{turn, cancel}
	r.bot = move
	// A run of captures is easy to follow, and would be dull at the usual pace.
	haste := time.Duration(1 + min(2*r.table.Run(), 7))
	request := pool.Request{Game: r.table.Board(), Level: bot.Level(turn.Level), Budget: s.config.BotTime / haste, Attended: r.table.Attended()}
	delay := s.config.BotDelay/haste - time.Duration(now-r.table.At)*time.Millisecond
	if !request.Attended {
		s.botRooms.Add(1)
	}
	s.acquire(r.code)
	s.spawn(func() {
		defer s.release(r)
		r.playBot(move, think(ctx, s.bots, request, delay))
		if !request.Attended {
			s.botRooms.Add(-1)
		}
	})
	return store.Never
}

// think returns a bot's edge no sooner than the delay, or game.None if it was stopped.
func think(ctx context.Context, bots *pool.Pool, request pool.Request, delay time.Duration) int {
	ready := time.Now().Add(delay)
	edge, err := bots.Think(ctx, request)
	if err != nil || !sleep(ctx, time.Until(ready)) {
		return game.None
	}
	return edge
}

func (r *room) playBot(move *botMove, edge int) {
	arrival := r.reads.Load()
	r.mu.Lock()
	defer r.unlock()
	if r.bot != move {
		return
	}
	r.stopBot()
	if edge == game.None {
		r.retry = true
		return
	}
	_, err := r.change(arrival, func(w table.World) ([]byte, error) { return r.table.BotMove(move.turn, edge, w.Now) })
	_ = r.service.refusal(r.code, err) // counted and logged; the room will try again
}

func (r *room) stopBot() {
	if r.bot != nil {
		r.bot.cancel()
		r.bot = nil
	}
}

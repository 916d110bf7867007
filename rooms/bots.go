package rooms

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/pool"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// botMove is a move that a bot is thinking about.
type botMove struct {
	turn   table.BotTurn
	cancel context.CancelFunc
}

// botGrace is how long the node that stored a room's latest entry has for a bot's move, before others make it.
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
	if takeOver := r.table.At + r.service.botGrace(); !r.playsBots && now < takeOver {
		return takeOver
	}

	s := r.service
	ctx, cancel := context.WithCancel(s.ctx)
	move := &botMove{turn, cancel}
	r.bot = move
	request := pool.Request{Game: r.table.Board(), Level: bot.Level(turn.Level), Budget: r.table.Paced(s.config.BotTime), Attended: r.table.Attended()}
	delay := r.table.Paced(s.config.BotDelay) - time.Duration(now-r.table.At)*time.Millisecond
	if !request.Attended {
		s.botRooms.Add(1)
	}
	s.acquire(r.code)
	s.spawn(func() {
		defer s.release(r)
		edge := think(ctx, s.bots, request, delay)
		err := r.run(func(since arrival) error { return r.playBot(since, move, edge) })
		_ = s.refusal(r.code, err) // counted and logged; the room will try again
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

func (r *room) playBot(since arrival, move *botMove, edge int) error {
	if r.bot != move {
		return nil
	}
	r.stopBot()
	if edge == game.None {
		r.retry = true
		return nil
	}
	_, err := r.change(since, func(w table.World) (*table.Change, error) { return r.table.BotMove(move.turn, edge, w) })
	return err
}

func (r *room) stopBot() {
	if r.bot != nil {
		r.bot.cancel()
		r.bot = nil
	}
}

// hintFor returns a function that works out the hint which a command asks for.
func (r *room) hintFor(cmd *proto.Command) func() (proto.Event, error) {
	s := r.service
	request := pool.Request{Game: r.table.Board(), Level: bot.Master, Budget: s.config.BotTime, Attended: true}
	return func() (proto.Event, error) {
		edge, err := s.bots.Think(s.ctx, request)
		return &proto.Hint{Game: *cmd.Game, Ply: *cmd.Ply, Edge: edge}, err
	}
}

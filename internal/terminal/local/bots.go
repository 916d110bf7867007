package local

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/proto"
)

const thinkingTime = 500 * time.Millisecond // the most that a bot takes over an edge

func (l *local) playBots() {
	bots := map[string]*bot.Bot{}
	for {
		select {
		case <-l.ctx.Done():
			return
		case <-l.changed:
		}
		l.mu.Lock()
		turn, due := l.table.BotTurn()
		position := l.table.Board()
		l.mu.Unlock()
		if !due {
			continue
		}
		if bots[turn.Level] == nil {
			bots[turn.Level] = bot.New(bot.Level(turn.Level), bot.Options{})
		}
		began, pause := time.Now(), l.setup.BotDelay
		edge := bots[turn.Level].Choose(l.ctx, position, thinkingTime).Edge
		if move, err := position.Play(edge); err == nil && len(move.Boxes) > 0 {
			pause /= 2
		}
		if !l.Pace(l.ctx, pause-time.Since(began)) {
			return
		}
		l.mu.Lock()
		_ = l.apply(l.table.BotMove(turn, edge, world())) // the edge is free unless the turn has passed, which is no error
		l.mu.Unlock()
	}
}

// hint has master think about the position, and publishes its move unless play has moved on by then.
func (l *local) hint() <-chan error {
	reply, asked, position := make(chan error, 1), l.room, l.table.Board()
	l.workers.Go(func() {
		edge := bot.New(bot.Master, bot.Options{}).Choose(l.ctx, position, thinkingTime).Edge
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.room.Game == asked.Game && slices.Equal(l.room.Moves, asked.Moves) {
			l.publish(&proto.Hint{Game: asked.Game, Ply: len(asked.Moves), Edge: edge})
		}
		reply <- nil
	})
	return reply
}

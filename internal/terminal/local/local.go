package local

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// everyone stands for all the people at the terminal.
var everyone = table.Person{Player: "local"}

type local struct {
	live.Feed
	setup   Setup
	ctx     context.Context // ends with Close
	stop    context.CancelFunc
	changed chan struct{} // wakes the bots
	workers sync.WaitGroup
	closing sync.Once

	mu     sync.Mutex
	table  table.Table
	room   proto.Room // as last published
	log    []string   // from the last whole room
	keptAt time.Time  // when it was last put on the shelf, if it is there
}

// Start begins the game.
func (s Setup) Start(ctx context.Context) (live.Game, error) {
	l := s.newLocal()
	if err := l.create(); err != nil {
		return nil, err
	}
	return l.begin(ctx), nil
}

func (s Setup) newLocal() *local {
	return &local{Feed: live.NewFeed(), setup: s, changed: make(chan struct{}, 1)}
}

func (l *local) begin(ctx context.Context) live.Game {
	l.ctx, l.stop = context.WithCancel(ctx)
	l.workers.Go(l.playBots)
	return l
}

func world() table.World {
	now := time.Now()
	return table.World{Now: now.UnixMilli(), Wall: now, Presence: table.Presence{{Player: everyone.Player}}, Perm: rand.Perm, NewID: proto.NewToken}
}

func (l *local) create() error {
	origin, err := l.setup.origin()
	if err != nil {
		return err
	}
	return l.apply(table.Create(origin, world()))
}

// Close may be called again.
func (l *local) Close() { l.closing.Do(l.close) }

func (l *local) close() {
	l.stop()
	l.workers.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.shelve()
	if l.setup.Ended != nil && l.room.Status == proto.Playing && len(l.room.Moves) > 0 {
		l.setup.Ended(l.room)
	}
}

func (l *local) Send(command proto.Command) <-chan error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch command.Type {
	case proto.CmdMove, proto.CmdResign, proto.CmdName, proto.CmdTakeback, proto.CmdHint:
	case proto.CmdRematch:
		if l.room.Status == proto.Finished && l.table.SeatOf(everyone.Player) < 0 {
			return live.Outcome(l.create()) // bots ask for no rematch, so they get a new room
		}
	default:
		return live.Outcome(errors.New("that is for rooms on a server, and this game is local"))
	}
	err := l.apply(l.table.Decide(everyone, &command, world()))
	if err == nil && command.Type == proto.CmdHint {
		return l.hint()
	}
	return live.Outcome(err)
}

// apply makes a change, if there is one, and publishes it.
func (l *local) apply(change *table.Change, err error) error {
	if change == nil || err != nil {
		return err
	}
	wasOn := l.room.Status == proto.Playing
	var cause proto.Event
	if move := l.table.Apply(change, world()); move != nil {
		cause = move
	}
	if change.IsWholeRoom() {
		l.log = nil
	}
	l.log = append(l.log, string(change.Encode()))
	if change.IsWholeRoom() || l.table.Board().Over() || time.Since(l.keptAt) > keepInterval {
		l.shelve()
	}
	l.publish(cause)
	if l.setup.Ended != nil && wasOn && l.room.Status == proto.Finished {
		l.setup.Ended(l.room)
	}
	select {
	case l.changed <- struct{}{}:
	default:
	}
	return nil
}

func (l *local) publish(cause proto.Event) {
	l.room = *l.table.View("", world(), 0)
	state := live.State{Kind: live.Local, Room: l.room, Game: l.table.Board(), Player: everyone.Player, Kept: !l.keptAt.IsZero()}
	for seat, sitter := range l.room.Seats {
		if sitter.Bot == "" {
			state.Mine = append(state.Mine, seat)
		}
	}
	l.Push(live.Update{State: state, Event: cause})
}

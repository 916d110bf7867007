package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A table is one room and everyone in it.
type table struct {
	run     *run
	number  int
	code    string
	members []member // the players in seats 0 and 1, then the spectators
	order   []int    // in which the edges are drawn, in every game

	latest atomic.Pointer[sending]
}

// A sending is when a move was sent. Each member follows the list at its own speed, so
// however far one falls behind its delay is known, and what all have passed is freed.
type sending struct {
	game, ply int
	at        time.Time
	next      atomic.Pointer[sending]
}

// A member is one connection to a table.
type member struct {
	conn *client.Conn
	// The run has cut this member's link; the member has yet to notice, and to be welcomed back.
	unaware, absent atomic.Bool
}

func newTable(r *run, number int) *table {
	t := &table{
		run:     r,
		number:  number,
		members: make([]member, 2+r.plan.spectators),
		order:   rand.Perm(r.plan.size.Edges()),
	}
	t.latest.Store(new(sending))
	return t
}

// open makes the room and seats its players.
func (t *table) open(ctx context.Context) error {
	room, err := t.run.newClient(t.number).Create(ctx, t.run.plan.settings(proto.Open))
	if err != nil {
		return fmt.Errorf("making room %d: %w", t.number+1, err)
	}
	t.code = room.Code
	for seat := range 2 {
		if err := t.admit(ctx, seat); err != nil {
			return err
		}
		if err := t.members[seat].conn.Do(ctx, proto.Command{Type: proto.CmdSit, Seat: &seat}); err != nil {
			return fmt.Errorf("sitting down in room %d: %w", t.number+1, err)
		}
	}
	return t.awaitPlayers(ctx, func(room *proto.Room) bool { return room.Status == proto.Playing })
}

// admit connects a member. Neighbours get different servers, if there are several.
func (t *table) admit(ctx context.Context, index int) (err error) {
	m := &t.members[index]
	heard, welcomed := t.latest.Load(), false
	m.conn, err = t.run.newClient(t.number+index).Join(ctx, t.code, client.Hooks{
		Event: func(_ *client.Conn, event proto.Event) {
			switch e := event.(type) {
			case *proto.Move:
				heard = t.received(index, e, heard)
			case *proto.Welcome:
				welcomed = true
				if m.absent.Swap(false) {
					t.run.outage.Load().welcomeBack()
				}
			}
		},
		Down: func(_ *client.Conn, cause error) {
			if !welcomed {
				t.run.stopIfTurnedAway(cause)
			}
			if !m.unaware.Swap(false) {
				t.run.note(cause)
			}
		},
	})
	if err != nil {
		return fmt.Errorf("joining room %d, with %d connections open: %w", t.number+1, t.run.network.count(), err)
	}
	return nil
}

// received times a move's way to a member. It looks for the move from the last one
// that the member heard, and returns where to look from next time.
func (t *table) received(index int, move *proto.Move, heard *sending) *sending {
	t.run.deliveries.Add(1)
	for sent := heard.next.Load(); sent != nil; sent = sent.next.Load() {
		if sent.game != move.Game || sent.ply != move.Ply {
			continue // It was missed while reconnecting, or refused.
		}
		if index >= 2 {
			t.run.spectator.add(time.Since(sent.at))
		} else if index != move.Seat {
			t.run.opponent.add(time.Since(sent.at))
		}
		return sent
	}
	return heard
}

// play makes moves until ctx ends. Pauses vary, so that rooms don't move in step.
func (t *table) play(ctx context.Context) {
	pace := t.run.plan.pace
	for pause := rand.N(pace + 1); sleep(ctx, pause); pause = pace/2 + rand.N(pace+1) {
		t.run.recoverFrom(ctx, t.step(ctx))
	}
}

// step makes one move or starts the next game, and returns once both players have seen it.
func (t *table) step(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	room := t.members[0].conn.Room()
	if room.Turn == game.None {
		return t.rematch(ctx, room.Game)
	}

	ply := len(room.Moves)
	sent := &sending{game: room.Game, ply: ply, at: time.Now()}
	t.latest.Swap(sent).next.Store(sent)
	if err := t.members[room.Turn].conn.Do(ctx, client.Move(&room, t.order[ply])); err != nil {
		return err
	}
	t.run.confirmed.add(time.Since(sent.at))
	t.run.moves.Add(1)
	if ply+1 == len(t.order) {
		t.run.games.Add(1)
	}
	return t.awaitPlayers(ctx, func(now *proto.Room) bool { return len(now.Moves) > ply })
}

func (t *table) rematch(ctx context.Context, finished int) error {
	for seat := range 2 {
		if err := t.members[seat].conn.Do(ctx, proto.Command{Type: proto.CmdRematch, Game: &finished}); err != nil {
			return err
		}
	}
	return t.awaitPlayers(ctx, func(room *proto.Room) bool { return room.Game > finished })
}

func (t *table) awaitPlayers(ctx context.Context, holds func(*proto.Room) bool) error {
	for seat := range 2 {
		if _, err := t.members[seat].conn.Wait(ctx, holds); err != nil {
			return err
		}
	}
	return nil
}

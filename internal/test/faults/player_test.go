//go:build unix

package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// takebacksPerGame is few enough for a game to end.
const takebacksPerGame = 2

// play acts on what one connection holds, at the same instants as the table's other connections.
func (tb *table) play(ctx context.Context, conn *client.Conn, seat int, phase time.Duration, rng *rand.Rand) {
	var lastMove proto.Command
	for sleep(ctx, pace-(now()+phase)%pace) {
		room := conn.Room()
		playing := room.Status == proto.Playing
		switch {
		case room.Status == proto.Waiting && room.Seats[seat].Player == "": // they were away for too long
			_ = conn.Do(ctx, proto.Command{Type: proto.CmdSit, Seat: &seat})
		case playing && lastMove.Type != "" && *lastMove.Game == room.Game && *lastMove.Epoch < room.Epoch:
			// A move that was taken back arrives again. If it is drawn, the model finds that nobody made it.
			_ = conn.Do(ctx, lastMove)
			lastMove = proto.Command{}
		case playing && tb.takebacks && wantsTakeback(&room, seat, rng):
			tb.askTakeback(ctx, conn, &room, seat)
		case playing && room.Turn == seat:
			lastMove = tb.move(ctx, conn, &room, rng)
		case room.Status == proto.Finished && !room.Seats[seat].Rematch:
			tb.rematch(ctx, conn, &room)
		}
	}
}

// rematch accepts any offer, so that none is left standing that could begin a game later.
func (tb *table) rematch(ctx context.Context, conn *client.Conn, room *proto.Room) {
	tb.rematching.RLock()
	defer tb.rematching.RUnlock()
	if !tb.lastGame || rematchOffered(room) {
		_ = conn.Do(ctx, proto.Command{Type: proto.CmdRematch, Game: &room.Game}) // asked again if need be
	}
}

func rematchOffered(room *proto.Room) bool {
	return slices.ContainsFunc(room.Seats, func(s proto.Seat) bool { return s.Rematch })
}

// stopOffering returns once no offer of a rematch is on its way, and none will follow.
func (tb *table) stopOffering() {
	tb.rematching.Lock()
	defer tb.rematching.Unlock()
	tb.lastGame = true
}

// returnForRematches plays the person who deserts. A rematch frees their seat, and they come back to take it.
func (tb *table) returnForRematches(ctx context.Context, spectator *client.Conn, api *client.Client, seat int) {
	waiting := func() bool { return spectator.Room().Status == proto.Waiting }
	for sleep(ctx, pace) {
		if !waiting() {
			continue
		}
		conn, err := api.Join(ctx, tb.code, client.Hooks{})
		if err != nil {
			continue
		}
		for waiting() && sleep(ctx, pace) {
			_ = conn.Do(ctx, proto.Command{Type: proto.CmdSit, Seat: &seat})
		}
		conn.Close()
	}
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// wantsTakeback agrees to every request, and now and then makes one.
func wantsTakeback(room *proto.Room, seat int, rng *rand.Rand) bool {
	pending := slices.ContainsFunc(room.Seats, func(s proto.Seat) bool { return s.Takeback })
	return !room.Seats[seat].Takeback && (pending || room.Epoch < takebacksPerGame && rng.IntN(12) == 0)
}

func (tb *table) askTakeback(ctx context.Context, conn *client.Conn, room *proto.Room, seat int) {
	cmd := proto.Command{Type: proto.CmdTakeback, Game: &room.Game, Epoch: &room.Epoch}
	tb.send(ctx, conn, cmd, op{kind: asked, ply: ply{game: room.Game, epoch: room.Epoch}, seat: seat}, agreed, asked)
}

// move draws any free edge, and returns the command that it sent.
func (tb *table) move(ctx context.Context, conn *client.Conn, room *proto.Room, rng *rand.Rand) proto.Command {
	g, err := room.Replay()
	if err != nil {
		tb.complain("a client holds an impossible game: %v", err)
		return proto.Command{}
	}
	free := g.Free()
	if len(free) == 1 {
		if !tb.ending.TryRLock() {
			return proto.Command{}
		}
		defer tb.ending.RUnlock()
	}
	o := op{kind: perhaps, ply: ply{room.Game, room.Epoch, len(room.Moves)}, seat: room.Turn, edge: free[rng.IntN(len(free))]}
	cmd := client.Move(room, o.edge)
	tb.send(ctx, conn, cmd, o, confirmed, refused)
	return cmd
}

// send records a command before it leaves, and again with its reply.
func (tb *table) send(ctx context.Context, conn *client.Conn, cmd proto.Command, o op, ifOK, ifRefused opKind) {
	o.from = now()
	tb.mu.Lock()
	place := len(tb.history)
	tb.history = append(tb.history, o)
	tb.mu.Unlock()

	err := conn.Do(ctx, cmd)
	if _, ok := errors.AsType[*proto.Error](err); ok {
		o.kind = ifRefused
	} else if err == nil {
		o.kind = ifOK
	}
	o.to = now()
	tb.mu.Lock()
	tb.history[place] = o
	tb.mu.Unlock()
}

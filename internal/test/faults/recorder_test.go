//go:build unix

package faults

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// recorder returns the hooks that write down what one connection is told.
func (tb *table) recorder() client.Hooks {
	var (
		dialled = now() // a welcome must be at least as new as this
		held    op      // the latest move that the connection knows of
	)
	whole := func(how opKind, room *proto.Room) {
		at := now()
		if last := (ply{room.Game, room.Epoch, len(room.Moves) - 1}); last.before(held.ply) {
			tb.history = append(tb.history, op{unmade, held.ply, held.seat, held.edge, at, at})
		}
		tb.history = append(tb.history, op{kind: length, ply: ply{room.Game, room.Epoch, len(room.Moves)}})
		held = op{ply: ply{room.Game, room.Epoch, -1}}
		for n, edge := range room.Moves {
			held = op{how, ply{room.Game, room.Epoch, n}, room.Movers[n], edge, at, at}
			tb.history = append(tb.history, held)
		}
		if how == seen {
			tb.history = append(tb.history, op{seen, ply{room.Game, room.Epoch, len(room.Moves)}, room.Turn, undrawn, dialled, at})
		}
	}
	return client.Hooks{
		Event: func(_ *client.Conn, event proto.Event) {
			tb.mu.Lock()
			defer tb.mu.Unlock()
			switch e := event.(type) {
			case *proto.Welcome:
				whole(seen, &e.Room)
			case *proto.Update:
				whole(shown, &e.Room)
			case *proto.Move:
				held = op{seen, ply{e.Game, held.epoch, e.Ply}, e.Seat, e.Edge, now(), now()}
				tb.history = append(tb.history, held)
			}
			if tb.newest.before(held.ply) {
				tb.newest, tb.progress = held.ply, append(tb.progress, now())
			}
		},
		Down: func(_ *client.Conn, cause error) {
			dialled = now()
			if strings.Contains(cause.Error(), "out of step") {
				tb.complain("a connection got a gap or a repeat: %v", cause)
			}
			tb.mu.Lock()
			defer tb.mu.Unlock()
			tb.reconnects++
		},
	}
}

func (tb *table) complain(format string, args ...any) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tb.problems = append(tb.problems, fmt.Sprintf(format, args...))
}

func (tb *table) recorded() []op {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return slices.Clone(tb.history)
}

// pause returns the longest wait, from an instant on, for one of the next two moves, since the first
// may have been under way already. It reports false until there have been two, or bots have finished.
func (tb *table) pause(since time.Duration) (longest time.Duration, over bool) {
	finished := tb.devices == 0 && tb.conns[0].Room().Status == proto.Finished
	tb.mu.Lock()
	defer tb.mu.Unlock()
	first, _ := slices.BinarySearch(tb.progress, since)
	later := tb.progress[first:]
	for _, at := range later[:min(2, len(later))] {
		longest, since = max(longest, at-since), at
	}
	return longest, len(later) >= 2 || finished
}

//go:build unix

package faults

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	// pace is how often a player looks at the board, and the least that a bot takes.
	pace = 200 * time.Millisecond
	// thinkingTime is each player's clock. A long outage lasts longer.
	thinkingTime = 15 * time.Second
)

// A cast is a kind of table.
type cast struct {
	name     string
	size     int
	seats    []string
	devices  int  // connections for each person, which race each other with different edges
	timed    bool // with a clock
	deserted bool // the second person leaves for good, and a bot stands in
}

var (
	twoPeople = []string{proto.Open, proto.Open}
	racing    = cast{name: "racing", size: 3, seats: twoPeople, devices: 2}
	casts     = []cast{
		racing,
		{name: "people", size: 3, seats: twoPeople, devices: 1},
		{name: "timed", size: 2, seats: twoPeople, devices: 1, timed: true},
		{name: "mixed", size: 3, seats: []string{proto.Open, proto.Classic, proto.Open, proto.Easy}, devices: 1},
		{name: "deserted", size: 3, seats: twoPeople, devices: 1, deserted: true},
		{name: "bots", size: 5, seats: []string{proto.Classic, proto.Easy}},
	}
)

func (c cast) isBot(seat int) bool { return c.seats[seat] != proto.Open || c.deserted && seat == 1 }

// A table is a room, with a spectator, whose people play game after game and record all they see.
type table struct {
	cast
	code     string
	conns    []*client.Conn
	lastGame atomic.Bool // nobody asks for another
	leave    func()

	mu         sync.Mutex
	history    []op
	problems   []string
	newest     ply
	progress   []time.Duration // when each ply was first heard of
	reconnects int
}

// seat makes a room and starts its game. Each connection prefers another node.
func seat(t *testing.T, c cast, nodes []string, rng *rand.Rand) *table {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	tb := &table{cast: c}
	tb.leave = func() {
		cancel()
		playing.Wait()
		for _, conn := range tb.conns {
			conn.Close()
		}
	}
	t.Cleanup(tb.leave)

	setup, done := context.WithTimeout(ctx, testkit.Patience)
	defer done()
	next := rng.IntN(len(nodes))
	dial := func(token string) *client.Client {
		next = (next + 1) % len(nodes)
		fallbacks := slices.Concat(nodes[next+1:], nodes[:next])
		return client.New(nodes[next], client.Options{Token: token, Fallbacks: fallbacks, Heartbeat: 2 * time.Second})
	}
	join := func(token string) *client.Conn {
		conn, err := dial(token).Join(setup, tb.code, tb.recorder())
		check(t, err)
		tb.conns = append(tb.conns, conn)
		return conn
	}

	testkit.Eventually(t, "a room to be made", func() bool {
		room, err := dial("").Create(setup, c.settings())
		tb.code = room.Code
		return err == nil
	})
	join("")
	phase := time.Duration(rng.Int64N(int64(pace)))
	for seat, kind := range c.seats {
		if kind != proto.Open {
			continue
		}
		token := proto.NewToken()
		for range c.devices {
			conn := join(token)
			check(t, conn.Do(setup, proto.Command{Type: proto.CmdSit, Seat: &seat}))
			if c.isBot(seat) {
				conn.Close()
				tb.conns = tb.conns[:len(tb.conns)-1]
				continue
			}
			own := rand.New(rand.NewPCG(rng.Uint64(), 0))
			playing.Go(func() { tb.play(ctx, conn, seat, phase, own) })
		}
	}
	return tb
}

func (c cast) settings() proto.Settings {
	s := proto.DefaultSettings()
	s.Cols, s.Rows, s.Seats, s.Public, s.AwayAfter = c.size, c.size, c.seats, true, 0
	if c.timed {
		s.Clock = &proto.Clock{Initial: int(thinkingTime.Seconds())}
	}
	if c.deserted {
		s.AwayAfter = 1
	}
	return s
}

// play acts on what one connection holds, at the same instants as the table's other connections.
func (tb *table) play(ctx context.Context, conn *client.Conn, seat int, phase time.Duration, rng *rand.Rand) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pace - (now()+phase)%pace):
		}
		switch room := conn.Room(); {
		case room.Status == proto.Playing && room.Turn == seat:
			tb.move(ctx, conn, &room, rng)
		case room.Status == proto.Finished && !room.Seats[seat].Rematch && !tb.lastGame.Load():
			_ = conn.Do(ctx, proto.Command{Type: proto.CmdRematch, Game: &room.Game}) // asked again if need be
		}
	}
}

func (tb *table) move(ctx context.Context, conn *client.Conn, room *proto.Room, rng *rand.Rand) {
	g, err := room.Replay()
	if err != nil {
		tb.complain("a client holds an impossible game: %v", err)
		return
	}
	free := g.Free()
	o := op{kind: perhaps, ply: ply{room.Game, len(room.Moves)}, edge: free[rng.IntN(len(free))], from: now()}
	tb.mu.Lock()
	place := len(tb.history)
	tb.history = append(tb.history, o)
	tb.mu.Unlock()

	err = conn.Do(ctx, client.Move(room, o.edge))
	if _, ok := errors.AsType[*proto.Error](err); ok {
		o.kind = refused
	} else if err == nil {
		o.kind = confirmed
	}
	o.to = now()
	tb.mu.Lock()
	tb.history[place] = o
	tb.mu.Unlock()
}

// recorder returns the hooks that write down what one connection is told.
func (tb *table) recorder() client.Hooks {
	var (
		asked = now() // a welcome must be at least as new as this
		held  op      // the latest move that the connection knows of
	)
	whole := func(kind opKind, room *proto.Room) {
		at := now()
		if last := (ply{room.Game, len(room.Moves) - 1}); last.before(held.ply) {
			tb.history = append(tb.history, op{unmade, held.ply, held.edge, at, at})
		}
		held = op{ply: ply{room.Game, -1}}
		for n, edge := range room.Moves {
			held = op{kind, ply{room.Game, n}, edge, at, at}
			tb.history = append(tb.history, held)
		}
		if kind == seen {
			tb.history = append(tb.history, op{seen, ply{room.Game, len(room.Moves)}, undrawn, asked, at})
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
				held = op{seen, ply{e.Game, e.Ply}, e.Edge, now(), now()}
				tb.history = append(tb.history, held)
			}
			if tb.newest.before(held.ply) {
				tb.newest, tb.progress = held.ply, append(tb.progress, now())
			}
		},
		Down: func(_ *client.Conn, cause error) {
			asked = now()
			if strings.Contains(cause.Error(), "out of step") {
				tb.complain("a connection got a gap or a repeat: %v", cause)
			}
			tb.mu.Lock()
			defer tb.mu.Unlock()
			tb.reconnects++
		},
	}
}

func (p ply) before(q ply) bool { return p.game < q.game || p.game == q.game && p.n < q.n }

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

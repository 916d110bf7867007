//go:build unix

package faults

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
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
	// thinkingTime is each player's clock, which is too long to run out.
	thinkingTime = time.Hour
)

// A kind says who plays at a table, and how.
type kind struct {
	name      string
	size      int
	seats     []string
	devices   int  // connections for each person, which race each other with different edges
	timed     bool // with a clock
	deserted  bool // the second person leaves for good, and a bot stands in
	rated     bool // between two new accounts
	takebacks bool // its people ask for them, and agree
}

var (
	twoPeople  = []string{proto.Open, proto.Open}
	racing     = kind{name: "racing", size: 3, seats: twoPeople, devices: 2}
	people     = kind{name: "people", size: 3, seats: twoPeople, devices: 1}
	mixed      = kind{name: "mixed", size: 3, seats: []string{proto.Open, proto.Classic, proto.Open, proto.Easy}, devices: 1}
	usualKinds = []kind{
		racing,
		people,
		{name: "timed", size: 3, seats: twoPeople, devices: 1, timed: true},
		mixed,
		{name: "deserted", size: 3, seats: twoPeople, devices: 1, deserted: true},
		{name: "bots", size: 5, seats: []string{proto.Classic, proto.Easy}},
		{name: "takebacks", size: 3, seats: twoPeople, devices: 1, takebacks: true},
		{name: "takebacks against a bot", size: 3, seats: []string{proto.Open, proto.Easy}, devices: 2, takebacks: true},
	}
)

// accounts numbers the handles.
var accounts atomic.Int64

func (c kind) isBot(seat int) bool { return c.seats[seat] != proto.Open || c.deserted && seat == 1 }

// A table is a room, with a spectator, whose people play game after game and record all they see.
type table struct {
	kind
	code    string
	handles []string // of its accounts
	conns   []*client.Conn
	leave   func()

	rematching sync.RWMutex // held for reading while a request for a rematch is under way
	lastGame   bool         // nobody offers another
	ending     sync.RWMutex // held for reading while a last move is under way, and for writing to keep that back

	mu         sync.Mutex
	history    []op
	problems   []string
	newest     ply
	progress   []time.Duration // when each ply was first heard of
	reconnects int
}

// seat makes a room and starts its game. Each connection prefers another node.
func seat(t *testing.T, c kind, nodes []string, rng *rand.Rand) *table {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	tb := &table{kind: c}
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
	nextClient := func(token string) *client.Client {
		next++
		return dial(nodes, next, token)
	}
	join := func(token string) *client.Conn {
		conn, err := nextClient(token).Join(setup, tb.code, tb.recorder())
		check(t, err)
		tb.conns = append(tb.conns, conn)
		return conn
	}

	owner := ""
	if c.rated {
		owner = signUp(t, nextClient("")).Token
	}
	tb.code = retry(t, "a room to be made", func() (proto.Room, error) { return nextClient(owner).Create(setup, c.settings()) }).Code
	spectator := join("")
	phase := time.Duration(rng.Int64N(int64(pace)))
	for seat, occupant := range c.seats {
		if occupant != proto.Open {
			continue
		}
		token := proto.NewToken()
		if c.rated {
			session := signUp(t, nextClient(""))
			token, tb.handles = session.Token, append(tb.handles, session.Handle)
		}
		for range c.devices {
			conn := join(token)
			check(t, conn.Do(setup, proto.Command{Type: proto.CmdSit, Seat: &seat}))
			if c.isBot(seat) {
				conn.Close()
				tb.conns = tb.conns[:len(tb.conns)-1]
				api := nextClient(token)
				playing.Go(func() { tb.returnForRematches(ctx, spectator, api, seat) })
				continue
			}
			own := rand.New(rand.NewPCG(rng.Uint64(), 0))
			playing.Go(func() { tb.play(ctx, conn, seat, phase, own) })
		}
	}
	return tb
}

// dial returns a client that prefers one node, and falls back on the others.
func dial(nodes []string, preferred int, token string) *client.Client {
	i := preferred % len(nodes)
	return client.New(nodes[i], client.Options{Token: token, Fallbacks: slices.Concat(nodes[i+1:], nodes[:i]), Heartbeat: 2 * time.Second})
}

func signUp(t *testing.T, api *client.Client) proto.Session {
	return retry(t, "an account to be made", func() (proto.Session, error) {
		return api.SignUp(t.Context(), proto.SignUp{Handle: fmt.Sprint("player", accounts.Add(1)), Password: proto.NewToken()})
	})
}

func (c kind) settings() proto.Settings {
	s := proto.DefaultSettings()
	s.Cols, s.Rows, s.Seats, s.Public, s.AwayAfter = c.size, c.size, c.seats, true, 0
	if c.timed || c.rated {
		s.Clock = &proto.Clock{Initial: int(thinkingTime.Seconds())}
	}
	if c.deserted {
		s.AwayAfter, s.Public = 1, false // among strangers, leaving before a first move aborts the game
	}
	s.Rated = c.rated
	return s
}

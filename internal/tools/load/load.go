// Package load plays many games at once against running servers, so that an
// operator can size a deployment. It is the client's "load" command.
package load

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	maxConnections = 1_000_000
	maxDuration    = 24 * time.Hour

	// patience bounds each wait for a server: a connection, a move, everyone's return.
	patience = time.Minute
	// parallelSetUps is how many rooms are opened, or spectators connected, at a time.
	parallelSetUps = 32
)

// A plan says what load to apply.
type plan struct {
	servers    []string      // nodes of one service; a room's members take them in turn
	rooms      int           // each has two players, who play game after game
	spectators int           // in each room
	size       game.Size     // of every board
	pace       time.Duration // the mean pause between a room's moves; 0 is none
	duration   time.Duration // of play, once everyone is connected
	botRooms   int           // further rooms, of two bots and one spectator each
	botLevel   string
	reconnect  bool                  // cut every connection at once, half-way through
	hold       func(context.Context) // unless nil, waits between connecting and playing
}

// validate names the first thing wrong with the plan.
func (p plan) validate() error {
	switch {
	case min(p.rooms, p.spectators, p.botRooms) < 0:
		return errors.New("--rooms, --spectators and --bot-rooms cannot be negative")
	case p.rooms+p.botRooms == 0:
		return errors.New("--rooms or --bot-rooms must be at least 1")
	case max(p.rooms, p.spectators, p.botRooms) > maxConnections || p.connections() > maxConnections:
		return fmt.Errorf("one run makes at most %d connections: ask for fewer rooms or spectators", maxConnections)
	case p.reconnect && p.rooms == 0:
		return errors.New("--reconnect needs at least one room of players")
	case p.pace < 0 || p.pace > maxDuration:
		return errors.New("--pace must be from 0s to 24h")
	case p.duration <= 0 || p.duration > maxDuration:
		return errors.New("--duration must be above 0s and at most 24h")
	case p.botRooms > 0 && proto.Rank(p.botLevel) == 0:
		return fmt.Errorf("--bot-level must be 1 to 12, easy, classic, strong or master, not %q", p.botLevel)
	}
	return nil
}

// connections counts the sockets that stay open for the whole run.
func (p plan) connections() int { return p.rooms * (2 + p.spectators) }

func (p plan) settings(seat string) proto.Settings {
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows = p.size.Cols, p.size.Rows
	settings.Seats = []string{seat, seat}
	settings.AwayAfter = proto.MaxSeconds // No bot may move for a player who is slow to reconnect.
	return settings
}

// A run is one application of a plan.
type run struct {
	plan    plan
	network *network
	tables  []*table
	abort   context.CancelCauseFunc // ends the run, because it has met a limit

	moves, games, deliveries, botMoves atomic.Int64
	confirmed, opponent, spectator     histogram
	errors                             tally

	outage atomic.Pointer[outage] // set once the connections have been cut
}

func newRun(p plan) *run { return &run{plan: p, network: newNetwork()} }

// execute connects everyone, plays for the plan's duration, and disconnects. If ctx
// ends during play, the report covers the play until then. It fails if it meets
// a limit that would make the figures meaningless.
func (r *run) execute(ctx context.Context) (*report, error) {
	ctx, r.abort = context.WithCancelCause(ctx)
	defer r.abort(nil)
	defer r.disconnect()

	began := time.Now()
	if err := r.connect(ctx); err != nil {
		r.stopAtLimit(err)
		if limit := limitMet(ctx); limit != nil {
			return nil, limit
		}
		return nil, err
	}
	connecting := time.Since(began)
	if r.plan.hold != nil {
		r.plan.hold(ctx)
	}
	began = time.Now()
	r.play(ctx)
	if limit := limitMet(ctx); limit != nil {
		return nil, limit
	}
	return r.report(connecting, time.Since(began)), nil
}

// newClient returns a new player on the nth server, counting round and round.
func (r *run) newClient(n int) *client.Client {
	return client.New(r.plan.servers[n%len(r.plan.servers)], client.Options{
		Name: "Load", Program: true, HTTP: r.network.http, Heartbeat: patience / 4,
	})
}

func (r *run) connect(ctx context.Context) error {
	for n, server := range r.plan.servers {
		if _, err := r.newClient(n).Info(ctx); err != nil {
			return fmt.Errorf("cannot use the server at %s: %w", server, err)
		}
	}
	for n := range r.plan.rooms {
		r.tables = append(r.tables, newTable(r, n))
	}
	err := inParallel(ctx, len(r.tables), func(ctx context.Context, n int) error { return r.tables[n].open(ctx) })
	if err != nil {
		return err
	}
	return inParallel(ctx, len(r.tables)*r.plan.spectators, func(ctx context.Context, n int) error {
		return r.tables[n%len(r.tables)].admit(ctx, 2+n/len(r.tables))
	})
}

func inParallel(ctx context.Context, count int, step func(context.Context, int) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(parallelSetUps)
	for n := 0; n < count && groupCtx.Err() == nil; n++ {
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(groupCtx, patience)
			defer cancel()
			return step(ctx, n)
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (r *run) play(ctx context.Context) {
	var playing sync.WaitGroup
	defer playing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	end := time.Now().Add(r.plan.duration)
	for _, t := range r.tables {
		playing.Go(func() { t.play(ctx) })
	}
	for n := range r.plan.botRooms {
		playing.Go(func() { r.watchBots(ctx, n) })
	}
	if r.plan.reconnect && sleep(ctx, r.plan.duration/2) {
		r.reconnectEveryone(ctx)
	}
	sleep(ctx, time.Until(end))
}

// watchBots keeps one game of bots going, and counts its moves.
func (r *run) watchBots(ctx context.Context, n int) {
	countMoves := client.Hooks{Event: func(_ *client.Conn, event proto.Event) {
		if _, ok := event.(*proto.Move); ok {
			r.botMoves.Add(1)
		}
	}}
	watcher := r.newClient(n)
	watchOne := func() error {
		room, err := watcher.Create(ctx, r.plan.settings(r.plan.botLevel))
		if err != nil {
			return err
		}
		conn, err := watcher.Join(ctx, room.Code, countMoves)
		if err != nil {
			return err
		}
		defer conn.Close()
		_, err = conn.Wait(ctx, func(room *proto.Room) bool { return room.Status == proto.Finished })
		return err
	}
	for ctx.Err() == nil {
		r.recoverFrom(ctx, watchOne())
	}
}

// recoverFrom counts an error, if there is one, and pauses so that it is not repeated at full speed.
func (r *run) recoverFrom(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		r.note(err)
		sleep(ctx, 250*time.Millisecond)
	}
}

func (r *run) disconnect() {
	for _, t := range r.tables {
		for i := range t.members {
			if conn := t.members[i].conn; conn != nil {
				conn.Close()
			}
		}
	}
	r.network.http.CloseIdleConnections()
}

// sleep reports whether ctx outlasted the pause.
func sleep(ctx context.Context, pause time.Duration) bool {
	if pause > 0 {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}

package load

import (
	"context"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto/client"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var smallBoard = game.Size{Cols: 2, Rows: 2}

func twoNodes(t *testing.T) (first, second *testkit.Server) {
	flags := []string{"--redis", redistest.Start(t).URL, "--rate-limits=false", "--bot-delay", "0s"}
	return testkit.StartServer(t, flags...), testkit.StartServer(t, flags...)
}

// begin executes a run, and returns a function that interrupts it and gives its report.
func begin(t *testing.T, r *run) (interrupt func() *report) {
	ctx, cancel := context.WithCancel(t.Context())
	reports := make(chan *report, 1)
	go func() {
		defer close(reports)
		result, err := r.execute(ctx)
		if err != nil {
			t.Error(err)
		}
		reports <- result
	}()
	interrupt = func() *report {
		cancel()
		return <-reports
	}
	t.Cleanup(func() { interrupt() })
	return interrupt
}

func TestReportAgreesWithTheStore(t *testing.T) {
	first, second := twoNodes(t)
	r := newRun(plan{
		servers: []string{first.URL, second.URL}, rooms: 3, spectators: 2, size: smallBoard,
		duration: time.Hour, botRooms: 1, botLevel: "7",
	})
	interrupt := begin(t, r)
	testkit.Eventually(t, "rematches, spectators and bots", func() bool {
		return r.games.Load() > 6 && r.spectator.summary() != nil && r.botMoves.Load() > 0
	})
	got := interrupt()

	var stored int64
	reader := client.New(first.URL, client.Options{HTTP: r.network.http})
	defer r.network.http.CloseIdleConnections()
	for _, table := range r.tables {
		room, err := reader.Room(t.Context(), table.code)
		if err != nil {
			t.Fatal(err)
		}
		stored += int64((room.Game-1)*smallBoard.Edges() + len(room.Moves))
	}
	// Each room may have had one move on its way when the run ended.
	if got.Moves > stored || got.Moves < stored-3 {
		t.Errorf("reported %d moves, and %d are stored", got.Moves, stored)
	}
	if got.Opponent.Count > stored || got.Opponent.Count < got.Moves-3 || got.Confirmed.Count != got.Moves {
		t.Errorf("timed %d confirmations and %d arrivals of %d moves", got.Confirmed.Count, got.Opponent.Count, got.Moves)
	}
	if got.Spectator.Count > 2*stored || got.Deliveries > 4*stored {
		t.Errorf("%d deliveries, %d to spectators, are too many for %d moves", got.Deliveries, got.Spectator.Count, stored)
	}
	if got.Connections != 12 || len(got.Errors) > 0 {
		t.Errorf("got %d connections and the errors %v, want 12 and none", got.Connections, got.Errors)
	}
}

func TestOpponentsAreOnDifferentNodes(t *testing.T) {
	first, second := twoNodes(t)
	r := newRun(plan{servers: []string{first.URL, second.URL}, rooms: 1, size: smallBoard, duration: time.Hour})
	interrupt := begin(t, r)
	testkit.Eventually(t, "a move", func() bool { return r.moves.Load() > 0 })

	second.Kill()
	testkit.Eventually(t, "an error", func() bool { return r.errors.snapshot()["connection refused"] > 0 })
	if players := r.tables[0].members; !players[0].conn.Connected() || players[1].conn.Connected() {
		t.Error("losing the second node should cut off the second player alone")
	}

	before := r.moves.Load()
	second.Restart()
	testkit.Eventually(t, "play to go on", func() bool { return r.moves.Load() > before+int64(smallBoard.Edges()) })
	if got := interrupt(); got.Errors["connection lost"] == 0 {
		t.Errorf("the errors %v leave out the lost connection", got.Errors)
	}
}

func TestPercentiles(t *testing.T) {
	var h histogram
	if got := h.summary(); got != nil {
		t.Errorf("the summary of nothing is %+v", got)
	}
	for ms := range 1000 {
		h.add(time.Duration(ms+1) * time.Millisecond)
	}
	got := h.summary()
	for want, figure := range map[float64]float64{500: got.P50, 900: got.P90, 990: got.P99, 1000: got.Max} {
		if figure < want || figure > want*growth {
			t.Errorf("got %v ms, want %v or up to 1%% more", figure, want)
		}
	}
	h.add(0)
	h.add(maxDuration)
	if got := h.summary(); got.Count != 1002 || got.Max < float64(time.Hour.Milliseconds()) {
		t.Errorf("with the extremes: %+v", got)
	}
}

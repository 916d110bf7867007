package rooms

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// must stops a test at a failure of its set-up.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func equal(tb testing.TB, what string, got, want any) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func codeOf(err error) proto.ErrorCode {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused.Code
	}
	return ""
}

func start(tb testing.TB, config Config) *Service {
	s := must(Open(tb.Context(), config))
	run(tb, s)
	return s
}

// run has a service hand its results to its archive, if it has one, and closes it when the test ends.
func run(tb testing.TB, s *Service) {
	tb.Cleanup(func() { _ = s.Close() })
	if archive, ok := s.config.Archive.(*memoryArchive); ok {
		s.spawn(func() { s.HandOverResults(s.ctx, archive.Keep) })
	}
}

// onEachStore runs a test on two nodes that share a Redis, and on the embedded store's one node.
func onEachStore(t *testing.T, test func(t *testing.T, a, b *Service)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) {
		t.Parallel()
		s := start(t, Config{DataDir: t.TempDir()})
		test(t, s, s)
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		config := Config{Redis: redistest.Start(t).URL}
		test(t, start(t, config), start(t, config))
	})
}

func create(s *Service, settingsJSON, host string) string {
	settings := proto.DefaultSettings()
	must(0, json.Unmarshal([]byte(settingsJSON), &settings))
	return must(s.Create(settings, table.Person{Player: host})).Code
}

func tokenOf(name string) string { return name + strings.Repeat("_", proto.MinTokenLength) }
func idOf(name string) string    { return proto.PlayerID(tokenOf(name)) }

func person(name string) table.Person { return table.Person{Player: idOf(name)} }

// guest is a member that keeps what it is sent, and holds each move against the room as last sent.
type guest struct {
	tb      testing.TB
	member  *Member
	leave   func()
	silence time.Duration

	mu        sync.Mutex
	room      proto.Room
	events    []proto.Event
	dismissed proto.ErrorCode
}

func join(tb testing.TB, s *Service, code, name string) *guest {
	return joinAs(tb, s, code, name, person(name))
}

func joinAs(tb testing.TB, s *Service, code, name string, by table.Person) *guest {
	g := &guest{tb: tb}
	g.member = must(s.Join(code, &proto.Command{Name: name, Token: tokenOf(name)}, by, g))
	g.leave = sync.OnceFunc(g.member.Leave)
	tb.Cleanup(g.leave)
	return g
}

func sit(tb testing.TB, s *Service, code, name string) *guest {
	tb.Helper()
	g := join(tb, s, code, name)
	g.want("ok", `{"type":"sit"}`)
	return g
}

func (g *guest) Send(frames [][]byte) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, frame := range frames {
		event := must(proto.DecodeEvent(frame))
		g.events = append(g.events, event)
		switch e := event.(type) {
		case *proto.Welcome:
			g.room = e.Room
		case *proto.Update:
			g.room = e.Room
		case *proto.Spectators:
			g.room.Spectators = e.Count
		case *proto.Move:
			if err := g.room.Apply(e); err != nil {
				g.tb.Error(err)
			}
		}
	}
}

func (g *guest) Dismiss(why *proto.Error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.dismissed = why.Code
}

func (g *guest) Silence() time.Duration { return g.silence }

var commandIDs atomic.Int64

// do returns "ok" or the code of the refusal.
func (g *guest) do(commandJSON string) string {
	cmd := proto.Command{ID: fmt.Sprint("c", commandIDs.Add(1))}
	must(0, json.Unmarshal([]byte(commandJSON), &cmd))
	_, _ = g.member.Do(&cmd)
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, event := range slices.Backward(g.events) {
		if ok, is := event.(*proto.OK); is && ok.ID == cmd.ID {
			return "ok"
		}
		if refused, is := event.(*proto.Error); is && refused.ID == cmd.ID {
			return string(refused.Code)
		}
	}
	return "no reply"
}

func (g *guest) want(outcome, commandJSON string) {
	g.tb.Helper()
	equal(g.tb, commandJSON, g.do(commandJSON), outcome)
}

func move(ply, edge int) string {
	return fmt.Sprintf(`{"type":"move","game":1,"ply":%d,"edge":%d}`, ply, edge)
}

func (g *guest) view() proto.Room {
	g.mu.Lock()
	defer g.mu.Unlock()
	room := g.room
	room.Owners = slices.Clone(room.Owners)
	return room
}

func (g *guest) await(what string, holds func(proto.Room) bool) {
	g.tb.Helper()
	testkit.Eventually(g.tb, what, func() bool { return holds(g.view()) })
}

func (g *guest) awaitDismissal(code proto.ErrorCode) {
	g.tb.Helper()
	testkit.Eventually(g.tb, "a dismissal with "+string(code), func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		return g.dismissed == code
	})
}

func heard[E proto.Event](g *guest) (events []E) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, event := range g.events {
		if e, ok := event.(E); ok {
			events = append(events, e)
		}
	}
	return events
}

// together runs the tasks at once, and returns their outcomes.
func together[T any](tasks ...func() T) []T {
	outcomes := make([]T, len(tasks))
	var all sync.WaitGroup
	for i, task := range tasks {
		all.Go(func() { outcomes[i] = task() })
	}
	all.Wait()
	return outcomes
}

func (g *guest) task(commandJSON string) func() string {
	return func() string { return g.do(commandJSON) }
}

package challenges

import (
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// site is two nodes' services over one database and one room service. Its clock and upkeep move only
// when a test says so.
type site struct {
	*testing.T
	a, b    *Service
	rooms   *rooms.Service
	faulty  *faultyRooms
	archive *archive.Archive
	elapsed atomic.Int64

	ann, ben, robot, guest table.Person
}

// faultyRooms can lose the answer to Reserve, and every notice.
type faultyRooms struct {
	Rooms
	down atomic.Bool
	bad  string // a player for whom no room can be made
}

func (f *faultyRooms) Reserve(r rooms.Reservation) (*proto.Room, error) {
	if slices.ContainsFunc(r.Seats, func(p table.Person) bool { return p.Player == f.bad }) {
		return nil, errors.New("never")
	}
	room, err := f.Rooms.Reserve(r)
	if f.down.Load() {
		return nil, proto.Errorf(proto.Unavailable, "no answer")
	}
	return room, err
}

func (f *faultyRooms) Notify(topic string) {
	if !f.down.Load() {
		f.Rooms.Notify(topic)
	}
}

func onEachDatabase(t *testing.T, test func(s *site)) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, d *db.DB) {
		s, began := &site{T: t}, time.Now()
		accounts := players.New(d, (*rooms.Service)(nil), nil, time.Now)
		s.archive = archive.New(d, accounts, time.Now)
		var err error
		s.rooms, err = rooms.Open(t.Context(), rooms.Config{DataDir: t.TempDir(), Archive: s.archive})
		s.ok(err)
		t.Cleanup(func() { s.ok(s.rooms.Close()) })
		s.faulty = &faultyRooms{Rooms: s.rooms}
		var handing sync.WaitGroup
		handing.Go(func() { s.rooms.HandOverResults(t.Context(), s.archive.Keep) })
		t.Cleanup(handing.Wait)
		limits, log := limit.NewSet(time.Now), slog.New(slog.DiscardHandler)
		limits.Rate("challenges_per_player", 1000, time.Second, "")
		s.a, s.b = New(d, accounts, s.faulty, limits, log), New(d, accounts, s.faulty, limits, log)
		for _, node := range []*Service{s.a, s.b} {
			node.now = func() time.Time { return began.Add(time.Duration(s.elapsed.Load())) }
		}
		s.ann, s.ben, s.robot = s.account("Ann", false), s.account("Ben", false), s.account("Robot", true)
		s.guest = table.Person{Player: proto.PlayerID("guest")}
		test(s)
	})
}

// account stores one directly, which saves hashing a password.
func (s *site) account(handle string, program bool) table.Person {
	id := proto.PlayerID(handle)
	s.exec("INSERT INTO players (id, handle, handle_key, guest, program, password_hash, recovery_hash, created_at) VALUES ($1, $2, $3, '', $4, '', '', 0)",
		id, handle, strings.ToLower(handle), program)
	s.exec("INSERT INTO ratings (player, program) VALUES ($1, $2)", id, program)
	return table.Person{Player: id, Handle: handle, Program: program}
}

func (s *site) exec(statement string, args ...any) {
	s.Helper()
	_, err := s.a.db.ExecContext(s.Context(), statement, args...)
	s.ok(err)
}

func (s *site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// pass moves the clock on, and then runs the upkeep of some nodes.
func (s *site) pass(d time.Duration, nodes ...*Service) {
	s.Helper()
	s.elapsed.Add(int64(d))
	for _, node := range nodes {
		s.ok(node.upkeep(s.Context()))
	}
}

// outcome is "ok", or a refusal's code and the name of its text.
func outcome[T any](_ T, err error) string {
	if refused, ok := errors.AsType[*proto.Error](err); ok && refused.Phrase != nil {
		return fmt.Sprint(refused.Code, " ", strings.TrimPrefix(refused.Phrase.Key, "challenges."))
	} else if err != nil {
		return err.Error()
	}
	return "ok"
}

type wish = proto.ChallengeRequest

func slow(w *wish)  { w.Game.Days = 3 }
func rated(w *wish) { w.Game.Rated, w.Game.Clock = true, &proto.Clock{Initial: 300} }

func (s *site) try(by table.Person, to string, edits ...func(*wish)) (*proto.Challenge, error) {
	w := wish{To: to, Game: proto.DefaultSettings()}
	for _, edit := range edits {
		edit(&w)
	}
	return s.a.Create(s.Context(), w, by)
}

func (s *site) challenge(by table.Person, to string, edits ...func(*wish)) string {
	s.Helper()
	c, err := s.try(by, to, edits...)
	s.ok(err)
	return c.ID
}

func (s *site) accept(id string, by table.Person) *proto.Room {
	s.Helper()
	room, err := s.b.Accept(s.Context(), id, by.Player)
	s.ok(err)
	return room
}

func (s *site) list(of table.Person) *proto.Challenges {
	s.Helper()
	list, err := s.b.List(s.Context(), of.Player)
	s.ok(err)
	return list
}

// status returns a challenge's as a player sees it, or "" if they do not.
func (s *site) status(id string, by table.Person) proto.ChallengeStatus {
	s.Helper()
	list := s.list(by)
	for _, c := range append(append(list.In, list.Out...), list.Ended...) {
		if c.ID == id {
			return c.Status
		}
	}
	return ""
}

func (s *site) registrar() *players.Registrar {
	return players.NewRegistrar(s.a.players, s.a.AccountHooks())
}

package groups_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
	"github.com/doublecross/doublecross/rooms"
)

const password = "tulip ladder violin"

// must is for calls that a test does not expect to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// refusal returns the code with which a call was refused, or "".
func refusal[T any](_ T, err error) proto.ErrorCode {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused.Code
	}
	return must(proto.ErrorCode(""), err)
}

// site is a whole service on a real port, with default settings and limits.
type site struct {
	testing.TB
	*community.Service
	url string
}

func newSite(tb testing.TB, database string, limits *limit.Set) site {
	opened := must(db.Open(database))
	live := must(rooms.Open(tb.Context(), rooms.Config{DataDir: tb.TempDir(), Archive: archive.NewReader(opened), People: players.Directory(opened), Limits: limits}))
	lasting := community.New(opened, live, community.Options{Limits: limits})
	stop := must(lasting.Start(tb.Context()))
	front := hub.New(hub.Services{Rooms: live, Community: lasting, Needs: lasting.Needs, Reviews: review.NewService(live, slog.Default()), Limits: limits}, hub.Options{})
	server := httptest.NewServer(front)
	tb.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		front.Shutdown(ctx)
		server.Close()
		stop()
		must(0, errors.Join(live.Close(), opened.Close()))
	})
	return site{tb, lasting, server.URL}
}

func eachSite(t *testing.T, test func(site)) {
	t.Parallel()
	dbtest.EachURL(t, func(t *testing.T, url string) { test(newSite(t, url, limit.NewSet(time.Now))) })
}

func (s site) equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func (s site) await(what string, holds func() bool) {
	s.Helper()
	testkit.Eventually(s, what, holds)
}

// person is a client that knows its handle.
type person struct {
	*client.Client
	handle string
}

func (s site) guest() person { return person{Client: client.New(s.url, client.Options{})} }

func (s site) signedIn(session proto.Session) person {
	return person{client.New(s.url, client.Options{Token: session.Token}), session.Handle}
}

func (s site) account(handle string) person {
	return s.signedIn(must(s.guest().SignUp(s.Context(), proto.SignUp{Handle: handle, Password: password})))
}

func (s site) byCard(card string) person {
	return s.signedIn(must(s.guest().SignIn(s.Context(), proto.SignIn{Card: card})))
}

// call takes a route such as "GET /api/info", checks the status, and returns the body. A body that is not a string is sent as JSON.
func (s site) call(status int, by person, route string, body any) string {
	s.Helper()
	text, given := body.(string)
	if !given {
		text = string(must(json.Marshal(body)))
	}
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(s.Context(), method, s.url+path, strings.NewReader(text)))
	request.Header.Set("Authorization", "Bearer "+by.Token())
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	defer response.Body.Close()
	answer := string(must(io.ReadAll(response.Body)))
	if response.StatusCode != status {
		s.Fatalf("%s by %q: got %d %s, want %d", route, by.handle, response.StatusCode, answer, status)
	}
	return answer
}

func decode[T any](text string) (value T) {
	must(0, json.Unmarshal([]byte(text), &value))
	return value
}

func sheet(text string) [][]string {
	return must(csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll())
}

// group is a class or a club, with its first leader.
type group struct {
	site
	code, path string
	leader     person
}

func (s site) create(leader person, settings proto.GroupSettings) group {
	s.Helper()
	code := decode[proto.Group](s.call(201, leader, "POST /api/groups", settings)).Code
	return group{s, code, "/api/groups/" + code, leader}
}

func (g group) add(names ...string) []proto.Pupil {
	g.Helper()
	return decode[proto.PupilList](g.call(201, g.leader, "POST "+g.path+"/pupils", proto.Register{Names: names})).Pupils
}

// class makes a class, and signs its pupils in.
func (s site) class(teacher string, names ...string) (g group, pupils []person) {
	g = s.create(s.account(teacher), proto.GroupSettings{Name: "Year 5", Kind: proto.Class})
	for _, p := range g.add(names...) {
		pupils = append(pupils, s.byCard(p.Card))
	}
	return g, pupils
}

func (g group) seenBy(p person) proto.Group { return must(p.Group(g.Context(), g.code)) }

// roles lists the members that someone sees, as in "Ada leader".
func (g group) roles(p person) (all []string) {
	for _, m := range g.seenBy(p).Members {
		all = append(all, m.Handle+" "+string(m.Role))
	}
	return all
}

func (g group) announce(change func(*proto.TournamentSettings)) proto.Tournament {
	settings := proto.DefaultTournament()
	settings.Group, settings.Rounds, settings.FirstMove = g.code, 1, 600
	change(&settings)
	return must(g.leader.CreateTournament(g.Context(), settings))
}

// contest has two members play a tournament, which a leader gives to the first.
func (g group) contest(name string, winner, loser person) proto.Tournament {
	ctx := g.Context()
	code := g.announce(func(t *proto.TournamentSettings) { t.Name = name }).Code
	must(winner.JoinTournament(ctx, code))
	must(loser.JoinTournament(ctx, code))
	room := must(g.leader.Organise(ctx, code, proto.StartTournament, proto.Order{})).Games[0].Room
	return must(g.leader.Organise(ctx, code, proto.CorrectResult, proto.Order{Room: room, Winners: []string{winner.Player()}}))
}

func (s site) enter(p person, room string) *client.Conn {
	conn := must(p.Join(s.Context(), room, client.Hooks{}))
	s.Cleanup(conn.Close)
	return conn
}

func (s site) try(conn *client.Conn, command proto.Command) proto.ErrorCode {
	return refusal(0, conn.Do(s.Context(), command))
}

// online keeps a person's own socket open until stop is called, and keeps their latest needs.
func (s site) online(p person) (needs func() []proto.Need, stop func()) {
	ctx, stop := context.WithCancel(s.Context())
	var latest atomic.Pointer[[]proto.Need]
	latest.Store(new([]proto.Need))
	done := make(chan error)
	go func() { done <- p.Follow(ctx, client.Following{Needs: func(now []proto.Need) { latest.Store(&now) }}) }()
	s.Cleanup(func() { <-done })
	return func() []proto.Need { return *latest.Load() }, stop
}

func (s site) count(query string, args ...any) int {
	return must(db.Column[int](s.Context(), s.DB, "SELECT COUNT(*) FROM "+query, args...))[0]
}

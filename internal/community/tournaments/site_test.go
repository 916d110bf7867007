package tournaments_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
	"github.com/doublecross/doublecross/rooms"
)

func equal(tb testing.TB, what string, got, want any) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func noError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// refusalOf returns the code with which a call was refused, or "".
func refusalOf[T any](_ T, err error) proto.ErrorCode {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused.Code
	} else if err != nil {
		return proto.ErrorCode(err.Error())
	}
	return ""
}

// site is a whole service on real ports and real stores, with the limits that a real one has.
type site struct {
	testing.TB
	nodes []*node
	ahead atomic.Int64 // how far the tournaments' clocks have been put forward
	turns int          // each new client takes the next node
}

type node struct {
	url         string
	lasting     *community.Service
	tournaments *tournaments.Service
}

func laptop(tb testing.TB) *site {
	s := &site{TB: tb}
	s.addNode(rooms.Config{DataDir: tb.TempDir()}, dbtest.SQLiteURL(tb))
	return s
}

func cluster(tb testing.TB) *site {
	s, redis, database := &site{TB: tb}, redistest.Start(tb), dbtest.PostgresURL(tb)
	for range 2 {
		s.addNode(rooms.Config{Redis: redis.URL}, database)
	}
	return s
}

// eachSite runs a test on one node with the embedded store and SQLite, and on two with Redis and PostgreSQL.
func eachSite(t *testing.T, test func(*site)) {
	t.Parallel()
	t.Run("laptop", func(t *testing.T) { test(laptop(t)) })
	t.Run("cluster", func(t *testing.T) { test(cluster(t)) })
}

func (s *site) addNode(config rooms.Config, database string) {
	opened, err := db.Open(database)
	noError(s, err)
	limits := limit.NewSet(time.Now)
	config.Archive, config.Limits = archive.NewReader(opened), limits
	live, err := rooms.Open(s.Context(), config)
	noError(s, err)
	lasting := community.New(opened, live, community.Options{Limits: limits})
	lasting.Tournaments.SetClockAhead(&s.ahead)
	stop, err := lasting.Start(s.Context())
	noError(s, err)
	front := hub.New(hub.Services{Rooms: live, Community: lasting, Needs: lasting.Needs, Reviews: review.NewService(live, slog.Default()), Limits: limits}, hub.Options{})
	server := httptest.NewServer(front)
	s.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		front.Shutdown(ctx)
		server.Close()
		stop()
		noError(s, errors.Join(live.Close(), opened.Close()))
	})
	s.nodes = append(s.nodes, &node{server.URL, lasting, lasting.Tournaments})
}

func (s *site) nextURL() string {
	s.turns++
	return s.nodes[s.turns%len(s.nodes)].url
}

func (s *site) guest(name string) *client.Client {
	return client.New(s.nextURL(), client.Options{Name: name})
}

// signUp turns a guest into an account.
func (s *site) signUp(guest *client.Client, handle string) *client.Client {
	s.Helper()
	session, err := guest.SignUp(s.Context(), proto.SignUp{Handle: handle, Password: "a good password"})
	noError(s, err)
	return client.New(s.nextURL(), client.Options{Token: session.Token})
}

// skip puts the tournaments' clocks forward, and does what has come due.
func (s *site) skip(d time.Duration) {
	s.Helper()
	s.ahead.Add(int64(d))
	noError(s, s.nodes[0].tournaments.AdvanceDue())
}

// call takes a route such as "GET /api/info", and returns the status and body of the answer.
func (s *site) call(by *client.Client, route, body string) (int, string) {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(s.Context(), method, s.nextURL()+path, strings.NewReader(body))
	noError(s, err)
	request.Header.Set("Authorization", "Bearer "+by.Token())
	response, err := http.DefaultClient.Do(request)
	noError(s, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	noError(s, err)
	return response.StatusCode, string(text)
}

// event is a tournament with its people.
type event struct {
	*site
	code      string
	organiser *client.Client
	players   []*client.Client // in the order in which they joined
}

// quick returns settings for short games with no waiting, which nobody forfeits on a slow machine.
func quick(format proto.TournamentFormat, rounds int) proto.TournamentSettings {
	settings := proto.DefaultTournament()
	settings.Format, settings.Rounds, settings.Pause, settings.FirstMove = format, rounds, 0, 600
	settings.Game.Cols, settings.Game.Rows = 2, 2
	return settings
}

// create makes a tournament, and has guests join it as P0, P1 and so on.
func (s *site) create(settings proto.TournamentSettings, guests int) *event {
	s.Helper()
	e := &event{site: s, organiser: s.guest("Organiser")}
	made, err := e.organiser.CreateTournament(s.Context(), settings)
	noError(s, err)
	e.code = made.Code
	for i := range guests {
		e.join(s.guest(fmt.Sprint("P", i)))
	}
	return e
}

func (e *event) join(player *client.Client) proto.Place {
	e.Helper()
	place, err := player.JoinTournament(e.Context(), e.code)
	noError(e, err)
	if !slices.Contains(e.players, player) {
		e.players = append(e.players, player)
	}
	return place
}

func (e *event) order(action proto.TournamentAction, order proto.Order) proto.Tournament {
	e.Helper()
	t, err := e.organiser.Organise(e.Context(), e.code, action, order)
	noError(e, err)
	return t
}

func (e *event) start() proto.Tournament {
	e.Helper()
	return e.order(proto.StartTournament, proto.Order{})
}

func (e *event) now() proto.Tournament {
	e.Helper()
	t, err := e.organiser.Tournament(e.Context(), e.code)
	noError(e, err)
	return t
}

func (e *event) place(player *client.Client) proto.Place {
	e.Helper()
	place, err := player.Place(e.Context(), e.code)
	noError(e, err)
	return place
}

func (e *event) await(what string, holds func(proto.Tournament) bool) (t proto.Tournament) {
	e.Helper()
	testkit.Eventually(e, what, func() bool { t = e.now(); return holds(t) })
	return t
}

func (e *event) awaitRound(round int) proto.Tournament {
	e.Helper()
	return e.await(fmt.Sprint("round ", round), func(t proto.Tournament) bool { return t.Round == round })
}

// awaitEnd also waits for the last tie-breaks.
func (e *event) awaitEnd() proto.Tournament {
	e.Helper()
	e.await("the end", func(t proto.Tournament) bool { return t.Status == proto.Finished && t.Playing == 0 })
	e.skip(0)
	return e.now()
}

func (e *event) room(code string) proto.Room {
	e.Helper()
	room, err := e.organiser.Room(e.Context(), code)
	noError(e, err)
	return room
}

// seniority is a player's index in players, or -1 for the bot.
func (e *event) seniority(id string) int {
	return slices.IndexFunc(e.players, func(p *client.Client) bool { return p.Player() == id })
}

func (e *event) enter(player *client.Client, room string) *client.Conn {
	e.Helper()
	conn, err := player.Join(e.Context(), room, client.Hooks{})
	noError(e, err)
	e.Cleanup(conn.Close)
	return conn
}

// move draws the first free edge when it is the turn of a seat, unless the game ends first.
func (e *event) move(conn *client.Conn, seat int) {
	e.Helper()
	ctx, cancel := context.WithTimeout(e.Context(), testkit.Patience)
	defer cancel()
	room, err := conn.Wait(ctx, func(r *proto.Room) bool { return r.Status == proto.Finished || r.Turn == seat })
	noError(e, err)
	if room.Status == proto.Finished {
		return
	}
	edge := 0
	for slices.Contains(room.Moves, edge) {
		edge++
	}
	noError(e, conn.Do(ctx, client.Move(&room, edge)))
}

// play has each player of a game move, and then whoever joined later resign. The bot is junior to
// nobody.
func (e *event) play(game proto.Pairing) {
	e.Helper()
	var loser *client.Conn
	for seat, id := range game.Players {
		if id == proto.TournamentBot {
			continue
		}
		conn := e.enter(e.players[e.seniority(id)], game.Room)
		defer conn.Close()
		if e.move(conn, seat); e.seniority(id) > e.seniority(game.Players[1-seat]) {
			loser = conn
		}
	}
	noError(e, loser.Do(e.Context(), proto.Command{Type: proto.CmdResign, Game: new(1)}))
}

// playRound plays the games that a tournament shows as under way.
func (e *event) playRound(t proto.Tournament) {
	e.Helper()
	for _, game := range t.Games {
		if game.Status == proto.Playing {
			e.play(game)
		}
	}
}

// points lists the standings briefly, as in "P0 2, P1 0.5".
func points(t proto.Tournament) string {
	var lines []string
	for _, s := range t.Standings {
		lines = append(lines, fmt.Sprint(s.Name, " ", s.Points))
	}
	return strings.Join(lines, ", ")
}

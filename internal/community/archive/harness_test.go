package archive

import (
	"crypto/rand"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const password = "correct horse"

type site struct {
	*Archive
	testing.TB
}

func newSite(tb testing.TB, d *db.DB) site {
	return site{New(d, players.New(d, (*rooms.Service)(nil), nil, time.Now), time.Now), tb}
}

func eachDatabase(t *testing.T, test func(t *testing.T, s site)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, d *db.DB) { test(t, newSite(t, d)) })
}

func (s site) registrar() *players.Registrar { return players.NewRegistrar(s.players, AccountHooks()) }

func (s site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// signUp returns the seat of a new account, which takes over a guest's games.
func (s site) signUp(handle string, was proto.Seat) proto.Seat {
	s.Helper()
	wish := proto.SignUp{Handle: handle, Password: password, Program: strings.HasSuffix(handle, "Bot")}
	session, err := s.registrar().SignUp(s.Context(), wish, table.Person{Player: was.Player}, players.Origin{})
	s.ok(err)
	return proto.Seat{Player: session.Player, Name: handle, Handle: handle}
}

func (s site) member(handle string) proto.Seat { return s.signUp(handle, proto.Seat{}) }

func guest(name string) proto.Seat { return proto.Seat{Player: proto.PlayerID(name), Name: name} }

func (s site) account(seat proto.Seat) players.Account {
	s.Helper()
	account, err := s.players.ByID(s.Context(), seat.Player)
	s.ok(err)
	return account
}

func (s site) profile(of, viewer proto.Seat) *proto.Profile {
	s.Helper()
	profile, err := s.Profile(s.Context(), s.account(of), viewer.Player)
	s.ok(err)
	return profile
}

// won returns a private, unrated game that has just been won by its first seat.
func won(winner, loser proto.Seat, changes ...func(*proto.Room)) *proto.Room {
	now := time.Now().UTC()
	game := &proto.Room{
		Code: proto.NewCode(), Options: proto.DefaultSettings().Options, Status: proto.Finished, Game: 1, GameID: rand.Text(),
		Seats: []proto.Seat{winner, loser}, Drawn: []int{}, Moves: make([]int, 60), Movers: make([]int, 60), Owners: make([]int, 25),
		StandInPlies: []int{}, Scores: []int{15, 10}, Turn: -1, Winners: []int{0}, Reason: "complete", StartedAt: now, EndedAt: now,
	}
	for i := range game.Moves {
		game.Moves[i], game.Movers[i] = i, i%2
	}
	for _, change := range changes {
		change(game)
	}
	return game
}

func rated(game *proto.Room)  { game.Rated = true }
func public(game *proto.Room) { game.Public = true }
func tied(game *proto.Room)   { game.Winners = []int{0, 1} }

func ago(d time.Duration) func(*proto.Room) {
	return func(game *proto.Room) { game.StartedAt, game.EndedAt = game.StartedAt.Add(-d), game.EndedAt.Add(-d) }
}

func (s site) add(games ...*proto.Room) []*proto.Room {
	s.Helper()
	kept, err := s.Keep(s.Context(), games)
	s.ok(err)
	return kept
}

// read returns the archive's copy of a game, or nil.
func (s site) read(game *proto.Room) *proto.Room {
	s.Helper()
	found, err := s.Game(s.Context(), game.Code, game.Game)
	s.ok(err)
	return found
}

// changes returns each seat's rating and its change, such as "1500+162 1500-162".
func changes(game *proto.Room) string {
	var seats []string
	for _, seat := range game.Seats {
		if seat.RatingChange != nil {
			seats = append(seats, fmt.Sprintf("%d%+d", seat.Rating, *seat.RatingChange))
		}
	}
	return strings.Join(seats, " ")
}

// listed returns the codes on every page of a player's games.
func (s site) listed(of, viewer proto.Seat, filter proto.GameFilter) (codes []string) {
	s.Helper()
	for {
		list, err := s.Games(s.Context(), of.Player, viewer.Player, filter)
		s.ok(err)
		for _, game := range list.Games {
			codes = append(codes, game.Code)
		}
		if filter.Cursor = list.Next; list.Next == "" {
			return codes
		}
	}
}

func codes(games ...*proto.Room) (all []string) {
	for _, game := range games {
		all = append(all, game.Code)
	}
	return all
}

package study

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

type site struct {
	*Service
	*testing.T
	archive   *archive.Archive
	registrar *players.Registrar
	now       time.Time
}

func eachDatabase(t *testing.T, test func(s *site)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, d *db.DB) {
		accounts := players.New(d, (*rooms.Service)(nil), nil, time.Now)
		test(&site{New(d, slog.New(slog.DiscardHandler)), t, archive.New(d, accounts, time.Now), players.NewRegistrar(accounts, archive.AccountHooks()), time.Now().Add(-time.Hour)})
	})
}

func (s *site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) game(cols, rows int, moves ...int) *game.Game {
	return coinstest.New(s, game.Setup{Size: game.Size{Cols: cols, Rows: rows}, Seats: 2}, moves...)
}

// keep archives a game between Ada and Bo, who are guests. The winners are the board's, unless they are given.
func (s *site) keep(g *game.Game, public bool, winners ...int) *proto.Room {
	if winners == nil {
		winners = g.Winners()
	}
	s.now = s.now.Add(time.Second)
	room := review.RoomOf(record.Record{Game: g, Players: []string{"Ada", "Bo"}, Ending: record.Resigned, Winners: winners, ID: rand.Text(), Started: s.now, Ended: s.now})
	room.Code, room.Game, room.Public = proto.NewCode(), 1, public
	for i, seat := range room.Seats {
		room.Seats[i].Player = proto.PlayerID(seat.Name)
	}
	_, err := s.archive.Keep(s.Context(), []*proto.Room{room})
	s.ok(err)
	return room
}

func (s *site) signUp(name string) string {
	session, err := s.registrar.SignUp(s.Context(), proto.SignUp{Handle: name + "_here", Password: "a sleepy heron fishes"}, table.Person{Player: proto.PlayerID(name)}, players.Origin{})
	s.ok(err)
	return session.Player
}

func (s *site) catchUp() {
	for more := true; more; {
		var err error
		more, err = s.CatchUp(s.Context())
		s.ok(err)
	}
}

func (s *site) explores(g *game.Game, want string) {
	s.Helper()
	found, err := s.Explore(s.Context(), "here", g)
	if got := fmt.Sprint(found); err != nil || got != want {
		s.Errorf("after %v on %v: got %s, %v, want %s", g.Moves(), g.Size(), got, err, want)
	}
}

func TestTheExplorerCountsListedGamesHoweverTheyFace(t *testing.T) {
	eachDatabase(t, func(s *site) {
		// On 2x1 the edges are 0 and 1 on top, 2 and 3 below, and 4, 5 and 6 upright. On 1x2 the middle one is 1.
		s.keep(s.game(2, 1, 0, 5), true, 0)
		s.keep(s.game(2, 1, 3, 5), true, 0, 1)
		s.keep(s.game(1, 2, 3, 0), true, 0)
		s.keep(s.game(2, 1, 5), true, 1)
		s.keep(s.game(2, 1, 0, 1), false, 1)
		voided := s.keep(s.game(2, 1, 1, 5), true, 1)
		s.catchUp()
		s.explores(s.game(2, 1), "{5 [{0 [1 2 3] 4 0.63} {5 [] 1 0}]}")

		s.ok(s.db.Tx(s.Context(), func(tx *db.Tx) error {
			id, _ := s.archive.GameID(s.Context(), tx, voided.Code, 1)
			_, err := s.archive.SetVoided(s.Context(), tx, id, true)
			return err
		}))
		s.catchUp()
		s.explores(s.game(2, 1), "{4 [{0 [1 2 3] 3 0.83} {5 [] 1 0}]}")
		s.explores(s.game(2, 1, 1), "{3 [{5 [] 2 0.25} {6 [] 1 0}]}")
		s.explores(s.game(1, 2, 6), "{3 [{1 [] 2 0.25} {2 [] 1 0}]}")
		s.explores(s.game(2, 2), "{0 []}")
	})
}

func TestAnAccountSeesItsMistakesAndWhetherTheyAreRarer(t *testing.T) {
	eachDatabase(t, func(s *site) {
		// Ada's third move passes up a box, or takes it.
		careless, careful := s.game(2, 1, 0, 1, 2, 4, 3, 5, 6), s.game(2, 1, 0, 1, 2, 4, 5, 3, 6)
		var last *proto.Room
		for range 30 {
			last = s.keep(careless, false)
		}
		for range 25 {
			s.keep(careful, false)
		}
		s.catchUp()
		ada := s.signUp("Ada")
		if got, err := s.Mistakes(s.Context(), table.Person{Player: ada}); err != nil || got.Games != 0 || got.Pending != latestGames {
			s.Fatalf("straight after signing up: %+v, %v", got, err)
		}
		s.catchUp()
		got, err := s.Mistakes(s.Context(), table.Person{Player: ada})
		s.ok(err)
		i := slices.IndexFunc(got.Kinds, func(k proto.MistakeKind) bool { return k.Kind == coach.MissedBox })
		if i < 0 || got.Games != latestGames || got.Pending != 0 {
			s.Fatalf("got %+v", got)
		}
		kind, own := got.Kinds[i], got.Kinds[i].Positions[0]
		if kind.Count != 25 || kind.Trend != proto.TrendBetter || kind.Lesson != coach.LessonTakingBoxes || !slices.Contains(puzzles.Themes(), kind.Theme) ||
			len(kind.Positions) != mostPositions || own.Code != last.Code || own.Ply != 4 || own.Played != 3 || !slices.Equal(own.Board.Drawn, []int{0, 1, 2, 4}) {
			s.Errorf("got %+v", kind)
		}

		class, err := s.Commonest(s.Context(), []string{ada, s.signUp("Bo"), "nobody"})
		s.ok(err)
		if i := slices.IndexFunc(class, func(k proto.MistakeKind) bool { return k.Kind == coach.MissedBox }); i < 0 || class[i].Count != 25 || class[i].Players != 1 {
			s.Errorf("the class has %+v", class)
		}
	})
}

func TestATrendNeedsEnoughGamesAndMoreThanLuck(t *testing.T) {
	for _, c := range []struct {
		games int
		made  []int
		want  proto.Trend
	}{
		{5, []int{1, 1, 1, 1}, ""},
		{7, []int{1, 1, 3, 4, 4, 4}, proto.TrendWorse},
		{7, []int{4, 4, 4, 5, 7}, proto.TrendSame},
		{6, []int{1, 4, 4, 5, 5, 6, 6}, proto.TrendBetter},
	} {
		var ages []int
		var made []row
		for age := range c.games {
			ages = append(ages, age+1)
		}
		for _, age := range c.made {
			made = append(made, row{age: age})
		}
		if got := trendOf(made, ages); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

package archive

import (
	"fmt"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

func TestEachGameMovesOneOfThreeRatings(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		susan, owen, program := s.member("Susan"), s.member("Owen"), s.member("OwnBot")
		slow := func(g *proto.Room) { g.Days = 3 }
		s.add(won(susan, owen, rated), won(owen, susan, rated, slow), won(program, susan, rated, slow), won(proto.Seat{Bot: proto.Master}, susan, rated))
		hers, its := s.profile(susan, susan), s.profile(program, program)
		s.equal("her ratings", []int{hers.Rating.Value, hers.Ratings.Live.Value, hers.Ratings.Slow.Value, hers.Ratings.Bots.Value}, []int{1662, 1662, 1338, 1338})
		s.equal("her games and opponents among bots", []int{hers.Ratings.Bots.Games, hers.Ratings.Bots.Opponents}, []int{2, 2})
		s.equal("a program's rating", []int{its.Rating.Value, its.Ratings.Bots.Value, len(its.History)}, []int{1662, 1662, 1})
	})
}

func TestGamesThatProveNothingAreNotRated(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		susan, owen, master := s.member("Susan"), s.member("Owen"), proto.Seat{Bot: proto.Master}
		after := func(plies int) func(*proto.Room) {
			return func(g *proto.Room) { g.Reason, g.Moves, g.Movers = proto.Resigned, g.Moves[:plies], g.Movers[:plies] }
		}
		for played, why := range map[*proto.Room]proto.Unrated{
			won(susan, owen, rated, after(0)):                                              proto.UnratedUnmoved,
			won(susan, owen, rated, after(1)):                                              proto.UnratedUnmoved,
			won(susan, master, rated, tied, func(g *proto.Room) { g.Cols, g.Rows = 4, 4 }): proto.UnratedBoard,
			won(susan, master, rated, func(g *proto.Room) { g.Opening = game.Swedish }):    proto.UnratedBoard,
		} {
			s.equal("the game", []any{changes(s.add(played)[0]), s.read(played).Unrated}, []any{"", why})
		}
		s.equal("her totals", s.account(susan).Rated, proto.Totals{})
		s.equal("after a move each", changes(s.add(won(susan, owen, rated, after(2)))[0]), "1500+162 1500-162")
	})
}

func TestARunOfWinsStopsCountingWithinABatchAndAcrossThem(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		var values []int
		for _, batch := range []int{1, 30} {
			winner, loser := s.member(fmt.Sprint("Winner", batch)), s.member(fmt.Sprint("Loser", batch))
			for i := 0; i < 30; i += batch {
				games := make([]*proto.Room, batch)
				for j := range games {
					games[j] = won(winner, loser, rated, ago(time.Duration(30-i-j)*time.Second))
				}
				s.add(games...)
			}
			values = append(values, s.profile(winner, winner).Rating.Value, s.profile(loser, loser).Rating.Value)
		}
		if values[0] >= 1800 || values[1] <= 1200 || values[0] != values[2] || values[1] != values[3] {
			t.Errorf("after 30 wins: %v", values)
		}
	})
}

func TestTheLeaderboardAsksForFiveOpponents(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		susan := s.member("Susan")
		for met := 1; met <= 5; met++ {
			other := s.member(fmt.Sprint("Other", met))
			for range 5 {
				s.add(won(susan, other, rated), won(other, susan, rated))
			}
			board, err := s.Leaderboard(t.Context(), proto.RatingLive)
			s.ok(err)
			s.equal(fmt.Sprint("leaders after ", met), len(board.Players), met/5)
		}
	})
}

func (s site) sanction(on proto.Seat, sanction proto.Sanction) {
	s.Helper()
	s.ok(s.db.Tx(s.Context(), func(tx *db.Tx) error {
		return s.registrar().SetSanction(s.Context(), tx, on.Player, sanction.Action, &players.Sanction{Sanction: sanction})
	}))
}

func (s site) void(code string, number int, voided bool) (changed bool, err error) {
	err = s.db.Tx(s.Context(), func(tx *db.Tx) error {
		id, err := s.GameID(s.Context(), tx, code, number)
		if err == nil {
			changed, err = s.SetVoided(s.Context(), tx, id, voided)
		}
		return err
	})
	return changed, err
}

package archive

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func TestAGameComesBackWholeWithItsReview(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		game := won(s.member("Susan"), guest(`'); "ő" <b>`), func(g *proto.Room) {
			g.Seats = append(g.Seats, proto.Seat{Bot: proto.Easy, Name: "Easy"})
			g.Host, g.StandInPlies, g.Clock, g.Game = g.Seats[1].Player, []int{3, 5}, &proto.Clock{Initial: 60}, 2
			table.LabelSeats(g.Seats)
			g.Result = g.Tell()
		})
		kept, err := s.KeepReview(t.Context(), game.Code, 2, []byte("early"))
		s.equal("a review before its game", []any{kept, err}, []any{false, nil})
		s.add(game, won(guest("A"), guest("B"), func(g *proto.Room) { g.Code = game.Code }))
		latest, err := s.Game(t.Context(), game.Code, 0)
		s.ok(err)
		s.equal("the room's latest game", latest, game)
		for _, review := range []string{"part", "whole\x00\xff"} {
			_, err = s.KeepReview(t.Context(), game.Code, 2, []byte(review))
			s.ok(err)
			got, err := s.Review(t.Context(), game.Code, 2)
			s.ok(err)
			s.equal("the review", string(got), review)
		}
	})
}

func TestAMadeUpNameInATournamentStillHidesItsHandle(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		hidden := proto.Seat{Player: s.member("Susan").Player, Name: "Amber Otter"}
		seats := s.read(s.add(won(hidden, s.member("Owen"), func(g *proto.Room) { g.Tournament = proto.NewCode() }))[0]).Seats
		s.equal("names and handles", []string{seats[0].Name, seats[0].Handle, seats[1].Handle}, []string{"Amber Otter", "", "Owen"})
	})
}

func TestWhatIsRated(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		susan, owen := s.member("Susan"), s.member("Owen")
		aborted := func(g *proto.Room) { g.Reason, g.Winners = proto.Aborted, []int{} }
		for i, game := range s.add(won(susan, owen), won(susan, owen, rated, aborted), won(susan, guest("A"), rated), won(susan, susan, rated)) {
			s.equal(fmt.Sprint("unrated game ", i), changes(game), "")
		}
		game := won(susan, owen, rated)
		for i, shown := range append(s.add(game, game), s.add(game)[0], s.read(game)) {
			s.equal(fmt.Sprint("the result, time ", i), changes(shown), "1500+162 1500-162")
		}
		profile := s.profile(susan, susan)
		s.equal("the rating", profile.Rating, proto.Rating{Value: 1662, Deviation: 290, Games: 1, Provisional: true, Opponents: 1})
		s.equal("the totals", []proto.Totals{profile.Rated, *profile.Casual}, []proto.Totals{{Wins: 1}, {Wins: 2}})

		ada := s.member("Ada")
		strong, _ := ratings.Level(proto.Strong, time.Now())
		want := ratings.Round(ratings.Initial().After(ratings.Result{Opponent: strong.Rating}).Value) - 1500
		lost := s.add(won(proto.Seat{Bot: proto.Strong}, ada, rated))[0]
		s.equal("against a bot", []any{changes(lost), lost.Seats[0].Rating}, []any{fmt.Sprintf("1500%+d", want), ratings.Round(strong.Value)})
	})
}

func TestNodesThatRaceCountEachResultOnce(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		const each = 20
		seats := []proto.Seat{s.member("Susan"), s.member("Owen"), s.member("Ada")}
		var games []*proto.Room
		for i := range each * len(seats) {
			games = append(games, won(seats[i%3], seats[(i+1)%3], rated))
		}
		var hooked sync.Map
		s.hooks = append(s.hooks, func(_ context.Context, tx *db.Tx, game *proto.Room) error {
			tx.AfterCommit(func() {
				if _, again := hooked.Swap(game.Code, true); again {
					t.Errorf("the hook ran twice for %s", game.Code)
				}
			})
			return nil
		})
		var nodes sync.WaitGroup
		for node := range 4 {
			nodes.Go(func() {
				own := slices.Clone(games)
				rand.New(rand.NewPCG(uint64(node), 1)).Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
				for batch := range slices.Chunk(own, 1+3*node) {
					if _, err := s.Keep(t.Context(), batch); err != nil {
						t.Error(err)
					}
				}
			})
		}
		nodes.Wait()
		for _, seat := range seats {
			account := s.account(seat)
			s.equal("the totals", account.Rated, proto.Totals{Wins: each, Losses: each})
			// No update was lost if the changes add up to the rating.
			sum, err := db.Column[float64](t.Context(), s.db, "SELECT SUM(rating_after - rating_before) FROM seats WHERE player = $1", seat.Player)
			s.ok(err)
			s.equal("the rating", fmt.Sprintf("%.4f", account.Ratings.Live.Value), fmt.Sprintf("%.4f", 1500+sum[0]))
		}
	})
}

func TestAFailedResultLeavesNothing(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		failure := errors.New("the hook failed")
		s.hooks = append(s.hooks, func(context.Context, *db.Tx, *proto.Room) error { return failure })
		game := won(s.member("Susan"), s.member("Owen"), rated)
		if _, err := s.Keep(t.Context(), []*proto.Room{game}); !errors.Is(err, failure) || s.read(game) != nil {
			t.Fatalf("the game was kept, with %v", err)
		}
		failure = nil
		s.equal("the second attempt", changes(s.add(game)[0]), "1500+162 1500-162")
	})
}

func TestOnlyGuestsGamesExpire(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		old, sue, owen := ago(100*24*time.Hour), guest("Sue"), s.member("Owen")
		before, during := won(sue, guest("A"), old), won(guest("A"), sue, old, ago(-time.Minute))
		released := won(sue, guest("A"), func(g *proto.Room) { g.GameID, g.StartedAt, g.EndedAt = "", time.Time{}, time.Time{} })
		guests, mixed, recent := won(guest("A"), guest("B"), old), won(guest("A"), owen, old), won(guest("A"), guest("B"))
		s.add(before, guests, mixed, recent)
		susan := s.signUp("Susan", sue)
		after := won(sue, guest("A"), ago(-time.Second))
		s.add(during, released, after, released)
		s.equal("the guest's games", s.listed(susan, susan, proto.GameFilter{}), codes(released, during, before))
		s.equal("her totals", s.account(susan).Casual, proto.Totals{Wins: 2, Losses: 1})
		s.equal("her seat", s.read(before).Seats[0].Handle, "Susan")
		again := s.signUp("Second", sue)
		s.equal("a second account of that guest's", s.listed(again, again, proto.GameFilter{}), codes(after))

		found, err := s.RemoveGuestGames(t.Context(), time.Now().Add(-90*24*time.Hour))
		s.equal("the sweep", []any{found, err}, []any{true, nil})
		left := slices.DeleteFunc([]*proto.Room{before, during, guests, mixed, recent}, func(g *proto.Room) bool { return s.read(g) == nil })
		s.equal("what is left", codes(left...), codes(before, during, mixed, recent))
	})
}

func TestRenamingAndDeleting(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		susan, owen := s.member("Susan"), s.member("Owen")
		shared, alone, late := won(susan, owen, rated, ago(time.Minute)), won(susan, proto.Seat{Bot: proto.Easy}), won(susan, owen, rated)
		s.add(shared, alone)
		s.sanction(susan, proto.Sanction{Action: proto.ActRename, Name: "Suzy"})
		s.equal("after renaming", s.read(shared).Seats[0].Name, "Suzy")
		s.ok(s.registrar().Delete(t.Context(), s.account(susan), password, players.Origin{}))
		s.add(late)
		for _, game := range []*proto.Room{s.read(shared), s.read(late)} {
			seat := game.Seats[0]
			s.equal("her seat", []any{seat.Name, seat.Handle, seat.Player == susan.Player, game.Moves}, []any{"Anonymous", "", false, shared.Moves})
		}
		s.equal("her game against a bot is gone", s.read(alone) == nil, true)
		s.equal("his games", s.listed(owen, owen, proto.GameFilter{}), codes(late, shared))
		s.equal("his rating", s.profile(owen, owen).Rating.Value, 1338)
		traces, err := db.Column[string](t.Context(), s.db,
			"SELECT game FROM seats JOIN games ON id = game WHERE room || name LIKE '%Susan%' OR room || name LIKE '%Suzy%'")
		s.equal("rows with her name", []any{len(traces), err}, []any{0, nil})
	})
}

func TestDeletingAnAccountDuringAGameStillRatesTheOpponent(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		susan, owen, ada := s.member("Susan"), s.member("Owen"), s.member("Ada")
		s.ok(s.registrar().Delete(t.Context(), s.account(susan), password, players.Origin{}))
		susan.Rating, susan.Provisional = 1500, true
		game := won(owen, susan, rated)
		for range 2 {
			s.equal("his win", changes(s.add(game)[0]), "1500+162")
		}
		s.equal("his account", []any{s.profile(owen, owen).Rating.Value, s.account(owen).Rated}, []any{1662, proto.Totals{Wins: 1}})
		susan.Provisional = false
		s.equal("a win over an established rating", changes(s.add(won(ada, susan, rated))[0]), "1500+175")
		s.equal("a bot's win", changes(s.add(won(proto.Seat{Bot: proto.Easy}, susan, rated))[0]), "")
	})
}

func TestVoiding(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		susan, owen, ada := s.member("Susan"), s.member("Owen"), s.member("Ada")
		cheated := won(susan, owen, rated, ago(time.Minute))
		later := s.add(cheated, won(owen, ada, rated))[1]
		before := []any{s.profile(susan, owen), s.read(cheated)}
		for _, want := range []bool{true, false} {
			counted, err := s.void(cheated.Code, 1, true)
			s.equal("it counted", []any{counted, err}, []any{want, nil})
		}
		s.add(cheated)
		s.equal("her rating", s.profile(susan, susan).Rating, ratings.Record{}.Shown(time.Now()))
		his := s.profile(owen, susan)
		if gap := his.Rating.Value - 1500 - *later.Seats[0].RatingChange; gap < -1 || gap > 1 || his.Rated != (proto.Totals{Wins: 1}) || *his.HeadToHead != (proto.Totals{}) {
			t.Errorf("his profile is %+v", his)
		}
		game := s.read(cheated)
		s.equal("the game", []any{game.Voided, game.Rated, changes(game), game.Seats[0].Name, game.Moves}, []any{true, false, "", "Susan", cheated.Moves})
		if _, err := s.void(cheated.Code, 2, true); err == nil {
			t.Error("a game that does not exist was voided")
		}
		_, err := s.void(cheated.Code, 1, false)
		s.ok(err)
		s.equal("after undoing it", []any{s.profile(susan, owen), s.read(cheated)}, before)
	})
}

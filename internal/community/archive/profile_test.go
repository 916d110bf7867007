package archive

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestFiltersAndPrivacy(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		susan, owen, ada, nobody := s.member("Susan"), s.member("Owen"), s.member("Ada"), proto.Seat{}
		private := won(susan, owen, ago(1*time.Minute))
		lost := won(owen, susan, rated, ago(2*time.Minute))
		small := won(susan, guest("A"), public, tied, ago(3*time.Minute), func(g *proto.Room) { g.Cols = 3 })
		bot := won(susan, proto.Seat{Bot: proto.Master}, rated, ago(4*time.Minute))
		secret := won(ada, susan, ago(5*time.Minute))
		herself := won(susan, susan, ago(6*time.Minute))
		s.add(bot, private, herself, small, secret, lost)
		for filter, want := range map[proto.GameFilter][]string{
			{Limit: 2}:         codes(private, lost, small, bot, secret, herself),
			{Kind: "Rated"}:    codes(lost, bot),
			{Result: "draw"}:   codes(small),
			{Size: "3x5"}:      codes(small),
			{Opponent: "owen"}: codes(private, lost),
			{Opponent: "bot:" + strconv.Itoa(proto.Rank(proto.Master))}: codes(bot),
			{Kind: "casual", Result: "win", Limit: 1}:                   codes(private),
		} {
			s.equal(fmt.Sprintf("%+v", filter), s.listed(susan, susan, filter), want)
		}
		for _, viewer := range []proto.Seat{nobody, owen} {
			s.equal("what others see", s.listed(susan, viewer, proto.GameFilter{}), codes(lost, small, bot))
			s.equal("what they find by filtering", len(s.listed(susan, viewer, proto.GameFilter{Opponent: "Ada"})), 0)
		}
		for _, filter := range []proto.GameFilter{{Limit: -1}, {Limit: 1000}, {Kind: "x"}, {Result: "x"}, {Size: "x"}, {Opponent: "nobody"}, {Cursor: "1_\x00"}} {
			_, err := s.Games(t.Context(), susan.Player, "", filter)
			if refused, ok := errors.AsType[*proto.Error](err); !ok || refused.Code != proto.BadRequest {
				t.Errorf("%+v: %v", filter, err)
			}
		}

		seen := s.profile(susan, nobody)
		s.equal("what a stranger sees", []any{seen.Casual == nil, seen.HeadToHead == nil, seen.Rivals}, []any{true, true, []proto.Rival{
			{Bot: proto.Master, Totals: proto.Totals{Wins: 1}}, {Handle: "Owen", Totals: proto.Totals{Losses: 1}},
		}})
		s.equal("the graph", []any{len(seen.History), seen.Histories[proto.RatingBots][0].At.UnixMilli(), seen.History[0].Value}, []any{1, bot.EndedAt.UnixMilli(), seen.Rating.Value})
		s.equal("head to head", *s.profile(susan, owen).HeadToHead, proto.Totals{Wins: 1, Losses: 1})
		own := s.profile(susan, susan)
		s.equal("her own view", []any{*own.Casual, len(own.Rivals)}, []any{proto.Totals{Wins: 1, Draws: 1, Losses: 1}, 3})
	})
}

func TestPagesSplitGamesThatEndedTogether(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		now := time.Now()
		games := make([]*proto.Room, gamesPerTransaction+5)
		for i := range games {
			games[i] = won(guest("A"), guest("B"), func(g *proto.Room) { g.EndedAt = now })
		}
		s.add(games...)
		listed := s.listed(guest("A"), guest("A"), proto.GameFilter{})
		s.equal("the games", slices.Sorted(slices.Values(listed)), slices.Sorted(slices.Values(codes(games...))))
	})
}

func TestTheLeaderboard(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		settle := func(handle string, rank, pairs int, when time.Duration) proto.Seat {
			seat := s.member(handle)
			var games []*proto.Room
			for i := range pairs {
				bot := proto.Seat{Bot: strconv.Itoa(rank + []int{-2, 2, -1, 1, 0}[min(i, 4)])}
				games = append(games, won(seat, bot, rated, ago(when)), won(bot, seat, rated, ago(when)))
			}
			s.add(games...)
			return seat
		}
		settle("Second", 6, 16, 0)
		settle("First", 8, 16, 29*24*time.Hour)
		settle("OwnBot", 7, 16, 0)
		settle("Newcomer", 8, 2, 0)
		settle("Absent", 8, 16, 31*24*time.Hour)
		s.sanction(settle("Closed", 8, 16, 0), proto.Sanction{Action: proto.ActBan})
		board, err := s.Leaderboard(t.Context(), proto.RatingBots)
		s.ok(err)
		var ranked []string
		for _, leader := range append(board.Players, board.Programs...) {
			ranked = append(ranked, fmt.Sprint(leader.Rank, leader.Handle, leader.Rating.Games))
		}
		s.equal("the leaders", ranked, []string{"1First32", "2Second32", "1OwnBot32"})
	})
}

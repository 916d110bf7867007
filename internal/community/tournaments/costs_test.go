package tournaments_test

import (
	"testing"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func TestGamesThatNobodyPlaysAreChargedForAndComeToAnEnd(t *testing.T) {
	t.Parallel()
	s, ctx := laptop(t), t.Context()
	service, settings := s.nodes[0].tournaments, quick(proto.Swiss, 9)
	settings.Game.Clock = &proto.Clock{Initial: 1}
	e := s.create(settings, 0)
	service.LeaveGames("school", 5)
	join := func(player string) proto.ErrorCode {
		return refusalOf(service.Join(ctx, e.code, proto.Entry{}, table.Person{Player: player, Address: "school"}))
	}
	equal(t, "two join, one asks again, and a third comes", []proto.ErrorCode{join("a"), join("b"), join("a"), join("c")}, []proto.ErrorCode{"", "", "", proto.RateLimited})

	// The clock runs out long before the time for a first move.
	e.start()
	equal(t, "rounds until both have missed two", e.awaitEnd().Round, 2)
}

func TestSettingTheResultOfAGameUnderWayIsCharged(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	e := s.create(quick(proto.Swiss, 2), 4)
	organiser := table.Person{Player: e.organiser.Player(), Address: "school"}
	s.nodes[0].tournaments.LeaveGames("school", 1)
	correct := func(game proto.Pairing) proto.ErrorCode {
		order := proto.Order{Room: game.Room, Winners: game.Players}
		return refusalOf(s.nodes[0].tournaments.Organise(t.Context(), e.code, proto.CorrectResult, order, organiser))
	}
	games := e.start().Games
	equal(t, "one, the same again, and another", []proto.ErrorCode{correct(games[0]), correct(games[0]), correct(games[1])}, []proto.ErrorCode{"", "", proto.RateLimited})
}

package tournaments_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func slow(format proto.TournamentFormat, rounds int) proto.TournamentSettings {
	settings := quick(format, rounds)
	settings.Game.Days = 3
	return settings
}

func TestALeagueRunsAllItsGamesAtOnce(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(slow(proto.RoundRobin, 0), 4)
		began := e.start()
		equal(s, "games, and rounds", []int{began.Playing, len(began.Games), began.Rounds}, []int{6, 6, 1})
		equal(s, "a game's days", e.room(began.Games[5].Room).Days, 3)
		firsts := map[string]int{}
		for _, game := range began.Games {
			firsts[game.Players[0]]++
		}
		for _, player := range e.players {
			equal(s, "a player has a game", e.place(player).Game != nil, true)
			equal(s, "they move first in one or two", firsts[player.Player()] == 1 || firsts[player.Player()] == 2, true)
		}

		e.play(began.Games[0])
		e.await("a result", func(t proto.Tournament) bool { return t.Playing == 5 })
		e.join(s.guest("P4"))
		e.await("the latecomer's games", func(t proto.Tournament) bool { return len(t.Games) == 10 && t.Round == 1 })
		left := e.order(proto.RemoveEntrant, proto.Order{Player: e.players[3].Player()})
		equal(s, "games once a player is removed", left.Playing, 5)
		e.playRound(left)
		equal(s, "points", points(e.awaitEnd()), "P0 4, P1 3, P2 2, P4 1")
	})
}

func TestASlowSwissGoesRoundByRound(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	e := s.create(slow(proto.Swiss, 2), 4)
	first := e.start()
	equal(s, "games", first.Playing, 2)
	e.playRound(first)
	equal(s, "a game's days", e.room(e.awaitRound(2).Games[0].Room).Days, 3)
	equal(s, "a slow arena", refusalOf(e.organiser.CreateTournament(s.Context(), slow(proto.Arena, 0))), proto.BadRequest)
}

func TestATournamentRepeatsUntilNobodyComes(t *testing.T) {
	const week = 7 * 24 * time.Hour
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		settings.Repeat, settings.TimeZone, settings.StartsAt = proto.Weekly, "Asia/Tokyo", time.Now().Add(time.Minute).UTC().Truncate(time.Second)
		e := s.create(settings, 2)
		s.skip(time.Minute)
		e.code = e.awaitRound(1).Next
		equal(s, "the organiser of the next", e.place(e.organiser).Organiser, true)
		s.skip(2 * time.Hour)

		// Nobody, one player, nobody and nobody again.
		for i, entrants := range []int{0, 1, 0, 0} {
			equal(s, fmt.Sprint("start ", i), e.now().StartsAt, settings.StartsAt.Add(time.Duration(i+1)*week))
			for range entrants {
				e.join(e.players[0])
			}
			s.skip(week)
			e.code = e.awaitEnd().Next
			equal(s, fmt.Sprint("there is one after ", i), e.code != "", i < 3)
		}
	})
}

func TestEndingTheComingTournamentEndsItsSeries(t *testing.T) {
	t.Parallel()
	s, settings := laptop(t), quick(proto.Swiss, 1)
	settings.Repeat, settings.TimeZone, settings.StartsAt = "Daily", "UTC", time.Now().Add(time.Hour)
	e := s.create(settings, 1)
	e.order(proto.EndTournament, proto.Order{})
	s.skip(3 * time.Hour)
	equal(s, "the next", e.now().Next, "")

	for _, spoil := range []func(*proto.TournamentSettings){
		func(t *proto.TournamentSettings) { t.Repeat = "monthly" },
		func(t *proto.TournamentSettings) { t.StartsAt = time.Time{} },
		func(t *proto.TournamentSettings) { t.TimeZone = "" },
		func(t *proto.TournamentSettings) { t.TimeZone = "Local" },
		func(t *proto.TournamentSettings) { t.TimeZone = "Europe/Atlantis" },
	} {
		bad := settings
		bad.StartsAt = time.Now().Add(24 * time.Hour)
		spoil(&bad)
		equal(s, fmt.Sprint(bad), refusalOf(e.organiser.CreateTournament(s.Context(), bad)), proto.BadRequest)
	}
}

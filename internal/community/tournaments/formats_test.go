package tournaments_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/tournaments/pairing"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// meetings notes who has met, and fails if two players meet again.
type meetings map[[2]string]bool

func (m meetings) add(tb testing.TB, games []proto.Pairing) {
	tb.Helper()
	for _, g := range games {
		pair := [2]string{slices.Min(g.Players), slices.Max(g.Players)}
		if m[pair] {
			tb.Fatalf("%v meet again in round %d", g.Names, g.Round)
		}
		m[pair] = true
	}
}

func TestASwissOfFivePlaysEveryPairAndGivesEachOneBye(t *testing.T) {
	eachSite(t, func(s *site) {
		e, met := s.create(quick(proto.Swiss, 5), 5), meetings{}
		e.start()
		for round := 1; round <= 5; round++ {
			now := e.awaitRound(round)
			equal(s, "games and byes", []int{len(now.Games), len(now.Byes)}, []int{2, 1})
			equal(s, "the bye's place", e.place(e.players[e.seniority(now.Byes[0])]).Bye, true)
			met.add(s, now.Games)
			e.playRound(now)
		}
		end := e.awaitEnd()
		equal(s, "the standings", points(end), "P0 5, P1 4, P2 3, P3 2, P4 1")
		equal(s, "the rules", end.TieBreaks, []proto.TieBreak{proto.Buchholz, proto.SonnebornBerger, proto.MostBoxes})
		equal(s, "the runner-up", end.Standings[1], proto.Standing{
			Player: e.players[1].Player(), Name: "P1", Rank: 2, Points: 4, Wins: 3, Losses: 1, Byes: 1, Boxes: 12, Buchholz: 15, SonnebornBerger: 10,
		})
		second, err := e.organiser.TournamentRound(s.Context(), e.code, 2)
		noError(s, err)
		equal(s, "an earlier round", []any{len(second), second[0].Round, second[0].Reason}, []any{2, 2, proto.Resigned})
		equal(s, "joining after the end", refusalOf(s.guest("Late").JoinTournament(s.Context(), e.code)), proto.NotPlaying)
	})
}

func TestAGameThatIsPlayedOutCountsItsBoxes(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 1), 2)
		game := e.start().Games[0]
		var conns [2]*client.Conn
		for seat, id := range game.Players {
			conns[seat] = e.enter(e.players[e.seniority(id)], game.Room)
		}
		// The rows are drawn first, and then each player takes one of them.
		for ply, seat := range []int{0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 0, 0} {
			noError(s, conns[seat].Do(s.Context(), proto.Command{Type: proto.CmdMove, Game: new(1), Ply: &ply, Edge: &ply}))
		}
		end := e.awaitEnd()
		equal(s, "a draw, with the earlier entrant first", []any{points(end), end.Standings[1].Boxes, end.Games[0].Reason, end.Games[0].Winners},
			[]any{"P0 0.5, P1 0.5", 2, proto.Complete, game.Players})
	})
}

func TestARoundRobinLetsALatecomerMeetEveryone(t *testing.T) {
	eachSite(t, func(s *site) {
		e, met := s.create(quick(proto.RoundRobin, 0), 3), meetings{}
		now := e.start()
		equal(s, "the rounds of three players", now.Rounds, 3)
		e.join(s.guest("P3"))
		for now.Status != proto.Finished {
			met.add(s, now.Games)
			e.playRound(now)
			round := now.Round
			now = e.await("the next round", func(t proto.Tournament) bool { return t.Round > round || t.Status == proto.Finished })
		}
		equal(s, "the standings, in which sitting out earns nothing", points(e.awaitEnd()), "P0 3, P1 2, P2 1, P3 0")
	})
}

func TestAnArenaPairsPlayersAsTheyComeFreeUntilTimeIsUp(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Arena, 0)
		settings.Minutes = 10
		e, met := s.create(settings, 4), meetings{}
		first := e.start()
		met.add(s, first.Games)
		e.play(first.Games[0])
		e.await("a result", func(t proto.Tournament) bool { return t.Standings[0].Points == 2 })
		e.play(first.Games[1])
		second := e.await("two new games", func(t proto.Tournament) bool { return t.Round > 1 && len(t.Games) == 2 && t.Playing == 2 })
		met.add(s, second.Games)

		// The last game is played out, but it ends too late to count.
		noError(s, s.nodes[0].tournaments.EndArenaNow(s.Context(), e.code))
		e.await("time to be up", func(t proto.Tournament) bool { return t.Status == proto.Finished })
		e.playRound(second)
		end := e.awaitEnd()
		equal(s, "the standings", points(end), points(second))
		equal(s, "a late game has its winner", []any{len(end.Games[0].Winners), end.Games[0].Late}, []any{1, true})
	})
}

func TestAPauseAddsToAnArenasTimeAndTheOddPlayerGetsTheBot(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Arena, 0)
		settings.Minutes, settings.Bot = 10, proto.Easy
		e := s.create(settings, 3)
		e.start()
		s.skip(pairing.Patience)
		e.await("a game with the bot", func(t proto.Tournament) bool {
			return slices.ContainsFunc(t.Games, func(g proto.Pairing) bool { return slices.Contains(g.Players, proto.TournamentBot) })
		})
		e.order(proto.PauseTournament, proto.Order{})
		s.skip(time.Hour)
		equal(s, "after an hour's pause", e.order(proto.ResumeTournament, proto.Order{}).Status, proto.Playing)
		s.skip(10 * time.Minute)
		equal(s, "after its ten minutes", e.now().Status, proto.Finished)
	})
}

func TestTheClassPresetStartsOnTimeAndGivesTheOddPlayerTheBot(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := proto.ClassTournament()
		settings.StartsAt, settings.Public = time.Now().Add(time.Hour), true
		e := s.create(settings, 3)
		private := s.create(quick(proto.Swiss, 1), 0)
		private.join(e.players[0])
		list, err := e.players[0].Tournaments(s.Context())
		noError(s, err)
		equal(s, "the lists", []any{len(list.Tournaments), list.Tournaments[0].Code, len(list.Mine)}, []any{1, e.code, 2})

		s.skip(59 * time.Minute)
		equal(s, "a minute early", e.now().Status, proto.Waiting)
		s.skip(time.Minute)
		now := e.awaitRound(1)
		equal(s, "games and byes", []int{len(now.Games), len(now.Byes)}, []int{2, 0})
		room := e.room(now.Games[1].Room)
		equal(s, "the odd player's room", []any{room.Status, room.Seats[0].Name, room.Seats[1].Bot, room.Chat, room.Tournament},
			[]any{proto.Playing, now.Games[1].Names[0], proto.Easy, proto.ChatOff, e.code})
		for _, line := range now.Standings {
			equal(s, line.Name+" is made up", strings.Contains(line.Name, " "), true)
		}
		e.play(now.Games[1])
		e.await("the bot's win", func(t proto.Tournament) bool { return slices.Equal(t.Games[1].Winners, []string{proto.TournamentBot}) })
	})
}

func TestARatedTournamentIsForAccountsAndMovesTheirRatings(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		settings.Game.Rated, settings.Game.Cols, settings.Game.Rows, settings.Game.Clock = true, 4, 4, &proto.Clock{Initial: 600}
		e := s.create(settings, 0)
		equal(s, "a guest", refusalOf(s.guest("Guest").JoinTournament(s.Context(), e.code)), proto.SignInNeeded)
		for _, handle := range []string{"ada", "bob"} {
			e.join(s.signUp(s.guest(""), handle))
		}
		e.playRound(e.start())
		equal(s, "the standings", points(e.awaitEnd()), "ada 1, bob 0")
		profile, err := e.organiser.Profile(s.Context(), "ada")
		noError(s, err)
		equal(s, "the winner's rating", fmt.Sprint(profile.Rating.Value), "1662")

		status, body := s.call(e.players[0], "DELETE /api/me", `{"password":"a good password"}`)
		equal(s, body, status, http.StatusNoContent)
		first := e.now().Standings[0]
		equal(s, "a deleted account's line", []any{first.Name == "ada", first.Handle, first.Points}, []any{false, "", 1.0})
	})
}

func TestDeletingAnAccountDuringARatedGameStillRatesTheOpponent(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		settings.Game.Rated, settings.Game.Cols, settings.Game.Rows, settings.Game.Clock = true, 4, 4, &proto.Clock{Initial: 600}
		e := s.create(settings, 0)
		for _, handle := range []string{"ada", "bob"} {
			e.join(s.signUp(s.guest(""), handle))
		}
		game, conns := e.start().Games[0], map[int]*client.Conn{}
		for seat, id := range game.Players {
			conns[e.seniority(id)] = e.enter(e.players[e.seniority(id)], game.Room)
			e.move(conns[e.seniority(id)], seat)
		}
		status, body := s.call(e.players[0], "DELETE /api/me", `{"password":"a good password"}`)
		equal(s, body, status, http.StatusNoContent)
		e.await("her seat to lose its handle", func(proto.Tournament) bool {
			seats := e.room(game.Room).Seats
			return seats[0].Handle+seats[1].Handle == "bob"
		})
		e.awaitEnd()
		profile, err := e.organiser.Profile(s.Context(), "bob")
		noError(s, err)
		equal(s, "his rating", profile.Rating.Value, 1662)
	})
}

func TestSettingsAreCheckedAndTidied(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	organiser := s.guest("")
	for body, want := range map[string]string{
		`{"name":" "}`:                                  "needs a name",
		`{"format":"knockout"}`:                         "format must be",
		`{"rounds":0}`:                                  "1 to 30 rounds",
		`{"format":"arena","minutes":721}`:              "1 to 720 minutes",
		`{"pause":-1}`:                                  "the pause must be",
		`{"firstMove":601}`:                             "firstMove must be",
		`{"startsAt":"2001-01-01T00:00:00Z"}`:           "the start must be",
		`{"bot":"deep blue"}`:                           "bot must be",
		`{"game":{"seats":["open","easy"]}}`:            "two open seats",
		`{"game":{"cols":0}}`:                           "bad_request",
		`{"game":{"rated":true},"generatedNames":true}`: "made-up names",
		`{"round":3}`:                                   "round",
	} {
		if status, got := s.call(organiser, "POST /api/tournaments", body); status != http.StatusBadRequest || !strings.Contains(got, want) {
			t.Errorf("%s: got %d %s, want %q", body, status, got, want)
		}
	}
	status, body := s.call(organiser, "POST /api/tournaments",
		`{"name":" Year 5 ","format":" Swiss","rounds":4,"pause":15,"bot":"7","game":{"cols":3,"rows":3,"clock":{"initial":120,"increment":2}}}`)
	equal(t, body, status, http.StatusCreated)
	var made proto.Tournament
	noError(t, json.Unmarshal([]byte(body), &made))
	equal(t, "the tournament", []any{made.Name, made.Format, made.Status, made.Standings, made.Games},
		[]any{"Year 5", proto.Swiss, proto.Waiting, []proto.Standing{}, []proto.Pairing{}})
	equal(t, "its code as someone types it", refusalOf(organiser.Tournament(t.Context(), strings.ToLower(made.Code[:4]+"-"+made.Code[4:]))), proto.ErrorCode(""))
	equal(t, "a wrong code", refusalOf(organiser.Tournament(t.Context(), "ABCD2345")), proto.NotFound)
}

package tournaments_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// accounts makes a tournament on 4x4 that two accounts have joined.
func (s *site) accounts(settings proto.TournamentSettings) *event {
	settings.Game.Cols, settings.Game.Rows = 4, 4
	e := s.create(settings, 0)
	for _, handle := range []string{"Susan", "Owen"} {
		e.join(s.signUp(s.guest(""), handle))
	}
	return e
}

// wantResult waits until a game's room, its replay and its players' archives all give a result.
func (e *event) wantResult(game proto.Pairing, reason proto.Reason, winners []int, words string) {
	e.Helper()
	testkit.Eventually(e, "the result "+words, func() bool {
		list, err := e.players[0].PlayerGames(e.Context(), "Susan", proto.GameFilter{})
		noError(e, err)
		return len(list.Games) == 1 && list.Games[0].Reason == reason && slices.Equal(list.Games[0].Winners, winners)
	})
	replay, err := e.organiser.Game(e.Context(), game.Room, 1)
	noError(e, err)
	room := e.room(game.Room)
	equal(e, "the room and its replay", []any{room.Reason, room.Winners, replay.Reason, replay.Winners}, []any{reason, winners, reason, winners})
	_, record := e.call(e.organiser, "GET /api/rooms/"+game.Room+"/games/1/record", "")
	equal(e, "the result in "+record, strings.Contains(record, words), true)
	equal(e, "the tournament's reason", e.now().Games[0].Reason, reason)
}

func TestADecidedWinEarnsTheBoxesThatWereLeft(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		e := s.accounts(settings)
		game := e.start().Games[0]
		conns := []*client.Conn{e.enter(e.players[e.seniority(game.Players[0])], game.Room), e.enter(e.players[e.seniority(game.Players[1])], game.Room)}
		for room := e.room(game.Room); room.Scores[0]+room.Scores[1] < 3; room = e.room(game.Room) {
			e.move(conns[room.Turn], room.Turn)
		}
		scores := e.room(game.Room).Scores
		for winner, words := range []string{"player 1 won by decision", "player 2 won by decision"} {
			e.order(proto.CorrectResult, proto.Order{Room: game.Room, Winners: game.Players[winner : winner+1]})
			e.wantResult(game, proto.Decided, []int{winner}, words)
			lines := e.now().Standings
			equal(s, "the boxes", []int{lines[0].Boxes, lines[1].Boxes}, []int{16 - scores[1-winner], scores[1-winner]})
		}
	})
}

func TestRemovingAPlayerDecidesTheirGameAndTakesTheirNameOffIt(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.accounts(quick(proto.Swiss, 1))
		game := e.start().Games[0]
		e.order(proto.RemoveEntrant, proto.Order{Player: e.players[1].Player()})
		e.wantResult(game, proto.Decided, []int{slices.Index(game.Players, e.players[0].Player())}, "won by decision")
		equal(s, "the winner's boxes", e.now().Standings[0].Boxes, 16)
		for _, path := range []string{"rooms/" + game.Room, "players/Susan/games", "tournaments/" + e.code} {
			_, shown := s.call(e.players[0], "GET /api/"+path, "")
			equal(s, "his name in "+shown, strings.Contains(shown, "Owen"), false)
		}
	})
}

func TestDecidingARatedGameGivesItsPointsBack(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		settings.Game.Rated, settings.Game.Clock = true, &proto.Clock{Initial: 600}
		e := s.accounts(settings)
		game := e.start().Games[0]
		e.play(game)
		e.awaitEnd()
		owen := slices.Index(game.Players, e.players[1].Player())
		e.order(proto.CorrectResult, proto.Order{Room: game.Room, Winners: game.Players[owen : owen+1]})
		e.wantResult(game, proto.Decided, []int{owen}, "won by decision")
		susan, err := e.players[0].Me(s.Context())
		noError(s, err)
		equal(s, "the first winner", []any{susan.Rating.Value, susan.Rated, *susan.Casual}, []any{1500, proto.Totals{}, proto.Totals{Losses: 1}})
	})
}

func TestAnExcusedNoShowDoesNotCountTowardsWithdrawal(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	settings := quick(proto.Swiss, 3)
	settings.FirstMove, settings.Pause = 1, 3600
	e := s.create(settings, 2)
	e.start()
	e.await("the first round's end", func(t proto.Tournament) bool { return t.Playing == 0 })
	game := e.order(proto.NextRound, proto.Order{}).Games[0]
	e.await("the second's", func(t proto.Tournament) bool { return t.Round == 2 && t.Playing == 0 })
	equal(t, "after two", e.place(e.players[0]).Standing.Withdrawn, true)
	e.order(proto.CorrectResult, proto.Order{Room: game.Room, Winners: []string{}})
	place := e.place(e.players[0])
	equal(t, "with one excused", []bool{place.Standing.Withdrawn, place.Missed}, []bool{false, false})
}

func TestMadeUpNamesLeadToNoAccount(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		settings.GeneratedNames, settings.Game.Public = true, true
		e := s.accounts(settings)
		susan, game := e.players[0], e.start().Games[0]
		alias := e.place(susan).Player
		seat := slices.Index(game.Players, alias)
		wantNoTrace := func(when string) {
			for _, path := range []string{
				"tournaments/" + e.code, "tournaments/" + e.code + "/games", "tournaments/" + e.code + "/results.csv",
				"rooms", "rooms/" + game.Room, "rooms/" + game.Room + "/games/1", "me/games", "players/Owen/games",
			} {
				_, shown := s.call(e.players[1], "GET /api/"+path, "")
				equal(s, when+", a trace of her in "+shown, strings.Contains(shown, susan.Player()) || strings.Contains(shown, "Susan"), false)
			}
			for _, path := range []string{"players/Susan/games", "tournaments/" + e.code + "/games?player=" + susan.Player(), "players/Owen/games?opponent=Susan"} {
				_, shown := s.call(e.players[1], "GET /api/"+path, "")
				equal(s, when+", the game in "+shown, strings.Contains(shown, game.Room), false)
			}
			mine, err := susan.MyGames(s.Context())
			noError(s, err)
			equal(s, when+", her seat among her own games", mine.Games[0].Seats[seat].Player, susan.Player())
		}
		wantNoTrace("during the game")

		events := make(chan proto.Event, 100)
		conn, err := susan.Join(s.Context(), game.Room, client.Hooks{Event: func(_ *client.Conn, event proto.Event) { events <- event }})
		noError(s, err)
		defer conn.Close()
		noError(s, conn.Do(s.Context(), proto.Command{Type: proto.CmdChat, Text: "hello"}))
		noError(s, conn.Do(s.Context(), proto.Command{Type: proto.CmdResign, Game: new(1)}))
		welcome, _ := (<-events).(*proto.Welcome)
		equal(s, "who she is in the room", []string{welcome.Player, welcome.Room.Seats[seat].Player}, []string{alias, alias})
		for len(events) > 0 {
			sent, err := json.Marshal(<-events)
			noError(s, err)
			equal(s, "her id in "+string(sent), strings.Contains(string(sent), susan.Player()), false)
		}
		e.awaitEnd()
		wantNoTrace("afterwards")

		blocked, err := e.players[1].SetBlocked(s.Context(), alias, true)
		noError(s, err)
		equal(s, "whom he has blocked", blocked.Blocked, []string{alias})
		equal(s, "her challenge", refusalOf(susan.Challenge(s.Context(), proto.ChallengeRequest{To: "Owen", Game: proto.DefaultSettings()})), proto.NotAllowed)
	})
}

func TestOnlyItsPlayersLearnAPrivateTournamentsCodeFromARatedGame(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 1)
		settings.Game.Rated, settings.Game.Public, settings.Game.Clock = true, true, &proto.Clock{Initial: 600}
		e := s.accounts(settings)
		game, stranger := e.start().Games[0], s.guest("")
		watching := e.enter(stranger, game.Room)
		check := func(paths ...string) {
			for _, path := range append(paths, "rooms/"+game.Room, "rooms/"+game.Room+"/games/1") {
				_, shown := s.call(stranger, "GET /api/"+path, "")
				equal(s, "the game, and the code, in "+shown, []bool{strings.Contains(shown, game.Room), strings.Contains(shown, e.code)}, []bool{true, false})
			}
			own, err := e.players[0].Room(s.Context(), game.Room)
			noError(s, err)
			equal(s, "for a spectator, and for a player", []string{watching.Room().Tournament, own.Tournament}, []string{"", e.code})
		}
		check("rooms")
		e.play(game)
		e.awaitEnd()
		check("players/Susan/games")
	})
}

package tournaments_test

import (
	"archive/zip"
	"encoding/csv"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestOnlyTheOrganiserGivesOrdersFromAnyOfTheirDevices(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 2), 1)
		for _, action := range tournaments.Actions() {
			status, body := s.call(e.players[0], "POST /api/tournaments/"+e.code+"/"+string(action), "")
			equal(s, string(action)+": "+body, []any{status, strings.Contains(body, `"not_host"`)}, []any{http.StatusForbidden, true})
		}
		equal(s, "starting with one player", refusalOf(e.organiser.Organise(s.Context(), e.code, proto.StartTournament, proto.Order{})), proto.NotPlaying)
		for i := range 5 {
			e.join(s.guest(string(rune('A' + i))))
		}
		pass, err := e.organiser.TournamentPass(s.Context(), e.code, "")
		noError(s, err)
		phone := s.guest("")
		noError(s, second(phone.ClaimPass(s.Context(), e.code, pass)))
		equal(s, "who organises", []bool{e.place(phone).Organiser, e.place(e.organiser).Organiser, e.place(e.players[0]).Organiser}, []bool{true, true, false})

		var starts errgroup.Group
		for _, device := range []*client.Client{phone, e.organiser, phone, e.organiser} {
			starts.Go(func() error {
				return second(device.Organise(s.Context(), e.code, proto.StartTournament, proto.Order{}))
			})
		}
		noError(s, starts.Wait())
		now := e.now()
		equal(s, "after four starts at once", []int{now.Round, len(now.Games), now.Playing}, []int{1, 3, 3})
	})
}

func TestAPauseStopsClocksAndRounds(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 3)
		settings.Pause, settings.Game.Clock = 3600, &proto.Clock{Initial: 600}
		e := s.create(settings, 2)
		game := e.start().Games[0]
		var conns []*client.Conn
		for seat, id := range game.Players {
			conns = append(conns, e.enter(e.players[e.seniority(id)], game.Room))
			e.move(conns[seat], seat)
		}
		e.order(proto.PauseTournament, proto.Order{})
		paused := e.room(game.Room)
		equal(s, "a move", refusalOf(0, conns[0].Do(s.Context(), client.Move(&paused, 5))), proto.Paused)
		time.Sleep(20 * time.Millisecond)
		equal(s, "the clocks", e.room(game.Room).Clocks, paused.Clocks)
		e.order(proto.ResumeTournament, proto.Order{})
		noError(s, conns[0].Do(s.Context(), client.Move(&paused, 5)))
		equal(s, "the next round, too soon", refusalOf(e.organiser.Organise(s.Context(), e.code, proto.NextRound, proto.Order{})), proto.StillPlaying)
		noError(s, conns[1].Do(s.Context(), proto.Command{Type: proto.CmdResign, Game: new(1)}))

		e.await("the countdown", func(t proto.Tournament) bool { return !t.NextRoundAt.IsZero() })
		e.order(proto.PauseTournament, proto.Order{})
		s.skip(2 * time.Hour)
		equal(s, "the round after a long pause", e.order(proto.ResumeTournament, proto.Order{}).Round, 1)
		for range 2 {
			equal(s, "the round that was asked for", e.order(proto.NextRound, proto.Order{Round: 2}).Round, 2)
		}
	})
}

func TestTheOrganiserRenamesRemovesCorrectsAndEnds(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 3)
		settings.Pause = 3600
		e := s.create(settings, 6)
		games := e.start().Games
		pointsOf := func(game proto.Pairing) []float64 {
			return []float64{e.place(e.players[e.seniority(game.Players[0])]).Standing.Points, e.place(e.players[e.seniority(game.Players[1])]).Standing.Points}
		}

		e.order(proto.RenameEntrant, proto.Order{Player: games[0].Players[0], Name: " Ada "})
		equal(s, "the name in the room", e.room(games[0].Room).Seats[0].Name, "Ada")
		e.play(games[0])
		e.await("the result", func(t proto.Tournament) bool { return t.Playing == 2 })
		for _, c := range []struct {
			winners []string
			want    []float64
		}{{games[0].Players, []float64{0.5, 0.5}}, {[]string{}, []float64{0, 0}}, {games[0].Players[1:], []float64{0, 1}}, {games[0].Players[1:], []float64{0, 1}}} {
			now := e.order(proto.CorrectResult, proto.Order{Room: games[0].Room, Winners: c.winners})
			equal(s, "a corrected game", []any{now.Games[0].Corrected, pointsOf(games[0])}, []any{true, c.want})
		}
		stranger := proto.Order{Room: games[0].Room, Winners: games[1].Players[:1]}
		equal(s, "a winner from another game", refusalOf(e.organiser.Organise(s.Context(), e.code, proto.CorrectResult, stranger)), proto.BadRequest)

		rude := e.players[e.seniority(games[1].Players[0])]
		now := e.order(proto.RemoveEntrant, proto.Order{Player: rude.Player()})
		equal(s, "after a removal", []any{len(now.Standings), now.Games[1].Winners, e.room(games[1].Room).Status, e.place(rude).Removed},
			[]any{5, games[1].Players[1:], proto.Finished, true})
		equal(s, "joining again", refusalOf(rude.JoinTournament(s.Context(), e.code)), proto.Removed)

		before := points(now)
		e.order(proto.EndTournament, proto.Order{})
		end := e.awaitEnd()
		equal(s, "the game that was cut short", []any{e.room(games[2].Room).Reason, end.Games[2].Winners, pointsOf(games[2])},
			[]any{proto.Aborted, []string{}, []float64{0, 0}})
		equal(s, "the points of "+before, []float64{end.Standings[1].Points, end.Standings[2].Points}, []float64{1, 0})
	})
}

func TestResultsAndRecordsCanBeDownloaded(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 1), 0)
		for _, name := range []string{"=1+1", `Zoë, "Z"`, "a;@b", "-5"} {
			e.join(s.guest(name))
		}
		status, _ := s.call(e.organiser, "GET /api/tournaments/"+e.code+"/records.zip", "")
		equal(s, "records before any game", status, http.StatusConflict)
		e.playRound(e.start())
		e.awaitEnd()

		_, text := s.call(e.organiser, "GET /api/tournaments/"+e.code+"/results.csv", "")
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
		noError(s, err)
		equal(s, "the first rows", [][]string{rows[0][:4], rows[1][:4]}, [][]string{{"rank", "name", "handle", "points"}, {"1", "'=1+1", "", "1"}})
		equal(s, "the other names", slices.Sorted(slices.Values([]string{rows[2][1], rows[3][1], rows[4][1]})), []string{"'-5", `Zoë, "Z"`, "a;'@b"})

		_, text = s.call(e.organiser, "GET /api/tournaments/"+e.code+"/records.zip", "")
		archive, err := zip.NewReader(strings.NewReader(text), int64(len(text)))
		noError(s, err)
		equal(s, "the records", len(archive.File), 2)
		for i, game := range e.now().Games {
			file, err := archive.Open("round-01-" + game.Room + ".dots")
			noError(s, err)
			record, err := io.ReadAll(file)
			noError(s, err)
			equal(s, archive.File[i].Name+" names its players:\n"+string(record), strings.Contains(string(record), strings.Split(game.Names[0], ",")[0]), true)
		}
	})
}

func TestAListedTournamentShowsNoWordsOfSomeoneWhoMayNotChooseThem(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	service := s.nodes[0].tournaments
	generated := false
	keepsName := func(public, muted bool) bool {
		settings := quick(proto.Swiss, 1)
		settings.Name, settings.Public = "Rude words", public
		someone := proto.NewToken() // a repeated request would get the earlier tournament
		made, err := service.Create(t.Context(), settings, table.Person{Player: someone, Muted: muted, GeneratedName: generated})
		noError(t, err)
		return made.Name == settings.Name
	}
	equal(t, "listed, by anyone and by someone muted", []bool{keepsName(true, false), keepsName(true, true)}, []bool{true, false})
	generated = true
	equal(t, "with made-up names, private and listed", []bool{keepsName(false, false), keepsName(true, false)}, []bool{true, false})
}

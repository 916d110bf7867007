package hub

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const oneBox = `{"board":{"cols":1,"rows":1,"drawn":[0]},"moves":[1]}`

// answerOf decodes a reply that must be a success.
func answerOf[T any](tb testing.TB, r reply) (body T) {
	tb.Helper()
	equal(tb, r.body, r.status/100, 2)
	noError(tb, json.Unmarshal([]byte(r.body), &body))
	return body
}

func jsonOf(tb testing.TB, v any) string {
	tb.Helper()
	text, err := json.Marshal(v)
	noError(tb, err)
	return string(text)
}

func TestALessonIsTakenWithNoTokenAndNoDatabase(t *testing.T) {
	n := startNode(t, Options{})
	course := answerOf[proto.Course](t, n.call("GET /api/lessons", ""))
	equal(t, "lessons", len(course.Lessons), 10)
	themed := 0
	for _, lesson := range course.Lessons {
		themed += lesson.Puzzles
	}
	equal(t, "the puzzles whose theme is a lesson", themed, len(puzzles.All()))
	judge := func(hint bool, moves ...int) proto.Judgement {
		attempt := proto.Attempt{Exercise: course.Lessons[3].Exercises[0].Exercise, Moves: moves, Hint: hint}
		return answerOf[proto.Judgement](t, n.call("POST /api/exercise", jsonOf(t, attempt)))
	}
	equal(t, "the hint", judge(true).Best, []int{15})
	equal(t, "the double-cross", judge(false, 15).Verdict, proto.VerdictRight)
	greedy := judge(false, 14)
	equal(t, "taking the box", greedy.Why.Text, "Taking this box gave up control. A double-cross was better. That way you could win.")
	equal(t, "the rest of the game", len(greedy.Reply), 8)
}

func TestPuzzleRoutes(t *testing.T) {
	n := startNode(t, Options{})
	id := answerOf[proto.Puzzle](t, n.call("GET /api/puzzles/daily", "")).ID
	equal(t, "by its link", answerOf[proto.Puzzle](t, n.call("GET /api/puzzles/"+strings.ToUpper(id), "")).ID, id)
	equal(t, "on a theme", answerOf[proto.Puzzle](t, n.call("GET /api/puzzles/next?rating=1200&theme=loops&not="+id, "")).Theme, "loops")
	n.call("GET /api/puzzles/zzz", "").refuses(t, 404, proto.NotFound, "no puzzle")
	n.call("GET /api/puzzles/next?theme=forks", "").refuses(t, 400, proto.BadRequest, "expected one of give-least")
	n.call("GET /api/puzzles/next?rating=high", "").refuses(t, 400, proto.BadRequest, "whole number")
}

func TestAPastedDiagramIsReadAnalysedAndPlayedFrom(t *testing.T) {
	const diagram = "+--+--+  +\n   |A |\n+--+--+--+\nturn: A"
	n := startNode(t, Options{})
	n.call("POST /api/records", diagram).refuses(t, 400, proto.NotAGame, "analysis board")
	variation := jsonOf(t, answerOf[proto.Reading](t, n.call("POST /api/positions", diagram)).Variation)
	analysis := n.call("POST /api/analysis", variation).body
	for _, want := range []string{`{"margin":1}`, `"6":1`, `"2":-1`, `"9":-1`, `{"done":true}`} {
		equal(t, analysis+" has "+want, strings.Contains(analysis, want), true)
	}
	start := answerOf[proto.Position](t, n.call("POST /api/positions/start", variation))
	room := answerOf[proto.Room](t, n.call("POST /api/rooms", fmt.Sprintf(`{"cols":3,"rows":1,"position":%s}`, jsonOf(t, start))))
	p := n.join(room.Code)
	p.ask(`"type":"sit","seat":0`)
	p.ask(`"type":"sit","seat":1`)
	room = answerOf[proto.Room](t, n.call("GET /api/rooms/"+room.Code, ""))
	equal(t, "the scores, and who is on turn", []any{room.Scores, room.Turn}, []any{[]int{1, 0}, 0})
}

func TestAnAmbiguousFileOffersItsOtherReading(t *testing.T) {
	const file = "2,2\n(1, 0) - (1, 1)\n"
	n := startNode(t, Options{})
	equal(t, "the offer", answerOf[proto.ImportedGame](t, n.call("POST /api/records", file)).Other, &proto.OtherReading{Format: "dabble", Cols: 1, Rows: 1})
	equal(t, "taken up", answerOf[proto.ImportedGame](t, n.call("POST /api/records?format=Dabble", file)).Cols, 1)
	n.call("POST /api/positions?format=pgn", file).refuses(t, 400, proto.BadRequest, "is not a format")
}

func TestAnalysisIsRateLimited(t *testing.T) {
	n := startNode(t, Options{})
	n.leave("analysis_per_address", 1)
	equal(t, "the first", n.call("POST /api/analysis", oneBox).status, 200)
	n.call("POST /api/analysis", oneBox).refuses(t, 429, proto.RateLimited, "too much analysis")
	n.call("POST /api/exercise", oneBox).refuses(t, 429, proto.RateLimited, "too much analysis")
}

func TestTheSolverIsClosedToWhoeverIsInALiveRatedOrTournamentGame(t *testing.T) {
	rated := proto.DefaultSettings()
	rated.Rated, rated.Clock = true, &proto.Clock{Initial: 600}
	t.Run("rated", func(t *testing.T) { closedDuring(t, rooms.Reservation{Settings: rated}) })
	t.Run("tournament", func(t *testing.T) {
		closedDuring(t, rooms.Reservation{Settings: proto.DefaultSettings(), Tournament: proto.NewCode()})
	})
}

func closedDuring(t *testing.T, reservation rooms.Reservation) {
	t.Helper()
	n, tokens := startNode(t, Options{}), []string{proto.NewToken(), proto.NewToken()}
	reservation.Code = proto.NewCode()
	reservation.Seats = []table.Person{{Player: proto.PlayerID(tokens[0]), Name: "Ada"}, {Player: proto.PlayerID(tokens[1]), Name: "Bo"}}
	room, err := n.hub.Rooms.Reserve(reservation)
	noError(t, err)
	var player *peer
	for _, token := range tokens {
		player = n.dial(room.Code)
		player.send(`{"type":"hello","token":"` + token + `"}`)
		next[*proto.Welcome](player)
	}
	requests := map[string]string{
		"POST /api/analysis":                         oneBox,
		"POST /api/exercise":                         `{"board":{"cols":1,"rows":1},"goal":"best","hint":true}`,
		n.importGame("1,1\n(0,0)-(1,0)") + "/review": "",
	}
	as := func(token, route, body string) reply { return n.call(route, body, "Authorization", "Bearer "+token) }
	for route, body := range requests {
		as(tokens[1], route, body).refuses(t, 403, proto.NotAllowed, room.Code)
		equal(t, route+" for someone else", as(proto.NewToken(), route, body).status, 200)
	}
	lesson := proto.Attempt{Exercise: lessons.Course().Lessons[0].Exercises[0].Exercise, Hint: true}
	equal(t, "a lesson", as(tokens[1], "POST /api/exercise", jsonOf(t, lesson)).status, 200)

	equal(t, "resigning", player.ask(`"type":"resign","game":1`), "ok")
	for route, body := range requests {
		equal(t, route+" afterward", as(tokens[1], route, body).status, 200)
	}
}

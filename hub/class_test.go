package hub

import (
	"encoding/json"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

const classSize = 100

// Each pupil does everything that is limited for an address, and no allowance refills meanwhile. Signing
// up and in have limits of their own, which package players tests in the same way.
func TestAClassOfAHundredMeetsNoLimit(t *testing.T) {
	n := startNodeWithDatabase(t)
	var made struct{ Code, Token, ID string }
	as := func(token string) func(route, body string, status int) {
		return func(route, body string, status int) {
			t.Helper()
			r := n.call(route, body, "Authorization", "Bearer "+token)
			equal(t, route+": "+r.body, r.status, status)
			_ = json.Unmarshal([]byte(r.body), &made) // not every answer has these
		}
	}
	teacher := as(proto.NewToken())
	teacher("POST /api/players", `{"handle":"Robot","password":"a long password","program":true}`, 201)
	teacher("POST /api/tournaments", `{"name":"Year 5"}`, 201)
	tournament := "/api/tournaments/" + made.Code

	for range classSize {
		token := proto.NewToken()
		do := as(token)
		own := n.dialPath("/api/me/ws")
		own.send(`{"type":"hello","token":"` + token + `"}`)
		own.nextOnTopic("games")
		for _, page := range []string{"info", "lobby", "me/games", "leaderboard", "programs", "players/Robot/records", "puzzles/daily"} {
			do("GET /api/"+page, "", 200)
		}
		do("GET /puzzles/"+made.ID+"/board.png", "", 200)
		do("GET /api/rooms/ZZZZZZZZ", "", 404)
		do("POST /api/rooms", `{"cols":50,"rows":50}`, 201)
		do("POST /api/rooms", `{"cols":1,"rows":1,"seats":["easy","easy"]}`, 201)
		do("POST /api/records", "doublecross 1\nsize: 1x1\n0,0-1,0\n", 201)
		do("GET /api/rooms/"+made.Code+"/games/1/review", "", 200)
		do("POST /api/analysis", `{"board":{"cols":1,"rows":1}}`, 200)
		do("POST /api/challenges", `{"to":"Robot"}`, 201)
		do("POST /api/tournaments", `{"name":"Ours"}`, 201)
		do("GET /api/tournaments/"+made.Code+"/records.zip", "", 409) // it has no game yet, but this counts
		do("POST "+tournament+"/join", "", 200)
		for range 3 {
			do("POST /api/quick", `{"cols":3,"rows":3}`, 200)
		}
		code := n.create("")
		for range 3 { // tabs and devices, which all stay open
			n.join(code)
		}
	}
}

// A class plays all day: each pupil begins a game every eight minutes, for eight hours.
func TestADayOfLessonsFitsTheStoredBytes(t *testing.T) {
	const name = "stored_bytes_per_address"
	n := startNode(t, Options{})
	perDay := n.leave(name, 0)
	n.leave(name, perDay)
	n.create("")
	if oneGame := perDay - n.leave(name, 0); oneGame <= 0 || 100*60*oneGame > perDay/2 {
		t.Errorf("a game is charged %d bytes", oneGame)
	}
}

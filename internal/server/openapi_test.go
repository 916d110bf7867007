package server_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// Package hub's tests check that the file lists every route.
func TestOpenAPIDescribesTheAnswersOfEveryRoute(t *testing.T) {
	t.Parallel()
	c := newAPIChecker(t, testkit.StartServer(t))
	susan, hers := register(t, c.node, "Susan")
	owen, his := register(t, c.node, "Owen")
	rated := winRated(t, susan, owen)

	c.tryRooms(rated.Code, hers.Token)
	c.tryLearning()
	c.tryTournaments()
	c.tryChallenges(hers.Token, his.Token)
	c.tryAccounts(hers.Token)
	for _, path := range []string{"/api/info", "/healthz", "/readyz", "/readyz/pages"} {
		c.call(200, "", "GET "+path, "")
	}
	c.checkAllWereTried()
}

func guestToken(name string) string { return name + "-has-a-token-of-enough-length" }

func (c *apiChecker) tryRooms(finished, session string) {
	ann := guestToken("ann")
	c.call(201, "", "POST /api/rooms", "")
	c.call(400, "", "POST /api/rooms", `{"cols":51}`)
	code := field[string](c.call(201, ann, "POST /api/rooms",
		`{"cols":3,"rows":3,"seats":["open","3"],"public":true,"chat":"off","opening":"swedish","clock":{"initial":60,"increment":1}}`), "code")
	c.call(200, ann, "POST /api/quick", `{"name":"Ann","cols":4,"rows":4,"seats":2}`)
	for _, path := range []string{"rooms?limit=5&cursor=", "lobby", "rooms/" + code, "rooms/" + finished + "/games/1", "rooms/" + finished + "/games/1/record"} {
		c.call(200, "", "GET /api/"+path, "")
	}
	c.call(200, ann, "GET /api/me/games", "")
	c.call(200, session, "GET /api/me/games", "")
	c.call(404, "", "GET /api/rooms/00000000", "")
	for _, path := range []string{"rooms/" + code + "/ws", "ws", "me/ws"} {
		c.call(101, "", "GET /api/"+path, "")
	}
}

func (c *apiChecker) tryLearning() {
	const moves = "0 1 2 3 4 5 6 7 8 9 10 11"
	code := field[string](c.call(201, "", "POST /api/records?size=2x2&format=openspiel", moves), "code")
	c.call(200, "", "GET /api/rooms/"+code+"/games/1/review", "")
	read := c.call(200, "", "POST /api/positions?size=2x2", moves[:11])
	variation := toJSON(map[string]any{"board": field[any](read, "board"), "moves": field[any](read, "moves")})
	c.call(200, "", "POST /api/analysis", variation)
	start := c.call(200, "", "POST /api/positions/start", variation)
	c.call(201, "", "POST /api/rooms", toJSON(map[string]any{"cols": 2, "rows": 2, "position": start}))

	c.call(200, "", "GET /api/puzzles/next?rating=800&theme=loops&not=a,b", "")
	c.call(200, "", "GET /api/puzzles/"+field[string](c.call(200, "", "GET /api/puzzles/daily", ""), "id"), "")
	lesson := field[[]any](c.call(200, "", "GET /api/lessons", ""), "lessons")[0]
	exercise := field[[]any](lesson, "exercises")[0]
	attempt := fmt.Sprintf(`{"board":%s,"goal":%q,`, toJSON(field[any](exercise, "board")), field[string](exercise, "goal"))
	best := field[[]any](c.call(200, "", "POST /api/exercise", attempt+`"hint":true}`), "best")
	c.call(200, "", "POST /api/exercise", attempt+`"moves":`+toJSON(best[:1])+"}")
}

func toJSON(value any) string { return string(must(json.Marshal(value))) }

func (c *apiChecker) tryTournaments() {
	teacher := guestToken("teacher")
	code := field[string](c.call(201, teacher, "POST /api/tournaments",
		`{"name":"Club night","rounds":3,"pause":600,"firstMove":600,"public":true,"game":{"cols":3,"rows":3}}`), "code")
	post, get := "POST /api/tournaments/"+code, "GET /api/tournaments/"+code
	ids := map[string]string{}
	for _, name := range []string{"Bea", "Cem", "Dov"} {
		ids[name] = field[string](c.call(200, guestToken(name), post+"/join", `{"name":"`+name+`"}`), "player")
	}
	c.call(403, guestToken("Bea"), post+"/start", "")
	c.call(200, teacher, post+"/start", "")
	game := field[[]any](c.call(200, "", get+"/games?round=1&player=", ""), "games")[0]
	c.call(200, teacher, post+"/pause", "")
	c.call(200, teacher, post+"/resume", "")
	c.call(200, teacher, post+"/correct", toJSON(map[string]any{"room": field[any](game, "room"), "winners": field[any](game, "players")}))
	c.call(200, teacher, post+"/next", `{"round":2}`)
	c.call(200, guestToken("Bea"), get+"/me", "")
	c.call(200, teacher, post+"/rename", toJSON(proto.Order{Player: ids["Bea"], Name: "Beatrix"}))
	c.call(200, guestToken("Cem"), post+"/withdraw", "")
	c.call(200, teacher, post+"/remove", toJSON(proto.Order{Player: ids["Dov"]}))
	c.call(200, guestToken("phone"), post+"/claim", toJSON(c.call(200, teacher, post+"/pass", "")))
	c.call(200, teacher, "GET /api/tournaments", "")
	c.call(200, teacher, post+"/end", "")
	for _, path := range []string{"", "/results.csv", "/records.zip"} {
		c.call(200, "", get+path, "")
	}
}

func (c *apiChecker) tryChallenges(susan, owen string) {
	challenge := func() string {
		return "/api/challenges/" + field[string](c.call(201, susan, "POST /api/challenges", `{"to":"Owen","first":"maker","game":{"days":3}}`), "id")
	}
	c.call(200, susan, "DELETE "+challenge(), "")
	c.call(200, owen, "POST "+challenge()+"/decline", `{"reason":"later"}`)
	c.call(200, owen, "POST "+challenge()+"/accept", "")
	challenge()
	c.call(200, owen, "GET /api/me/challenges", "")
	c.call(200, owen, "PUT /api/me/challenges/choices", `{"from":"people","offer":{"cols":4,"rows":4}}`)
	c.call(200, owen, "PUT /api/me/blocks/Susan", "")
	c.call(200, owen, "GET /api/me/challenges/choices", "")
	c.call(200, owen, "DELETE /api/me/blocks/Susan", "")
	c.call(200, "", "GET /api/programs", "")
}

func (c *apiChecker) tryAccounts(susan string) {
	const filters = "kind=rated&result=loss&opponent=Susan&size=5x5"
	for _, path := range []string{"me", "me/export", "sessions", "players/Owen", "players/Owen/games?limit=5&cursor=&" + filters, "players/Owen/records?" + filters} {
		c.call(200, susan, "GET /api/"+path, "")
	}
	c.call(200, "", "GET /api/leaderboard", "")
	c.call(401, guestToken("ann"), "GET /api/me", "")
	c.call(204, susan, "PUT /api/me/data/learn", `{"rating":900}`)
	c.call(200, susan, "GET /api/me/data/learn", "")
	code := field[string](c.call(201, susan, "POST /api/me/codes", `{"page":"http://localhost/signin"}`), "code")
	phone := field[string](c.call(201, "", "POST /api/sessions", toJSON(proto.SignIn{Code: code})), "token")
	c.call(204, phone, "DELETE /api/sessions/current", "")

	handle := field[string](c.call(200, "", "GET /api/handle", ""), "handle")
	token := field[string](c.call(201, guestToken("ann"), "POST /api/players", toJSON(proto.SignUp{Handle: handle, Password: accountPassword})), "token")
	changed := strings.ToUpper(accountPassword)
	c.call(201, token, "POST /api/me/recovery", fmt.Sprintf(`{"password":%q}`, accountPassword))
	c.call(204, token, "PUT /api/me/password", fmt.Sprintf(`{"password":%q,"newPassword":%q}`, accountPassword, changed))
	c.call(204, token, "DELETE /api/me", fmt.Sprintf(`{"password":%q}`, changed))
}

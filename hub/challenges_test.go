package hub

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestChallengesOverPlainHTTP(t *testing.T) {
	n := startNodeWithDatabase(t)
	var robot proto.Session
	noError(t, json.Unmarshal([]byte(n.call("POST /api/players", `{"handle":"Robot","password":"a long password","program":true}`).body), &robot))
	guest := proto.NewToken()
	do := func(token, route, body string, status int, holds string) (id string) {
		t.Helper()
		r := n.call(route, body, "Authorization", "Bearer "+token)
		equal(t, route+": "+r.body, []any{r.status, strings.Contains(r.body, holds)}, []any{status, true})
		var answer struct{ ID string }
		noError(t, json.Unmarshal([]byte(r.body), &answer))
		return answer.ID
	}
	do(guest, "GET /api/me/challenges", "", 200, `{"in":[],"out":[],"ended":[]}`)
	do(guest, "GET /api/programs", "", 200, `{"programs":[]}`)
	do(guest, "PUT /api/me/blocks/Robot", "", 200, "Robot")
	do(guest, "DELETE /api/me/blocks/Robot", "", 200, `"blocked":[]`)
	do(robot.Token, "PUT /api/me/challenges/choices", `{"offer":{"cols":3}}`, 200, `"offer":{"cols":3,"rows":5`)
	do(robot.Token, "PUT /api/me/challenges/choices", `{"offer":{"colls":3}}`, 400, "colls")
	do(guest, "POST /api/challenges", `{"to":"Robot","game":{"cols":51}}`, 400, "bad_request")
	id := do(guest, "POST /api/challenges", `{"to":"robot","game":{"cols":3,"rows":3}}`, 201, `"status":"pending"`)
	do(robot.Token, "POST /api/challenges/"+id+"/accept", "", 200, `"status":"playing"`)
	do(guest, "DELETE /api/challenges/"+id, "", 409, "stale")

	met := rise("limited", "challenges_per_player")
	for range 59 {
		do(robot.Token, "POST /api/challenges/"+do(guest, "POST /api/challenges", `{"to":"Robot"}`, 201, "")+"/decline", "", 200, "declined")
	}
	do(guest, "POST /api/challenges", `{"to":"Robot"}`, 429, "rate_limited")
	equal(t, "times that the limit was counted", met(), 1)
}

func TestAPlayersOwnSocketsAreBounded(t *testing.T) {
	n, hello := startNode(t, Options{}), `{"type":"hello","token":"`+proto.NewToken()+`"}`
	open := func() *peer {
		p := n.dialPath("/api/me/ws")
		p.send(hello)
		return p
	}
	var last *peer
	for range ownSocketsPerPlayer {
		last = open()
		last.nextOnTopic("games")
	}
	equal(t, "one too many", open().end(), []any{1013, proto.RateLimited})
	equal(t, "waiting with no database", last.ask(`"type":"subscribe","topic":"waiting"`), "no_database")
	for _, topic := range []string{"games", "needs"} {
		equal(t, "unsubscribing", last.ask(`"type":"unsubscribe","topic":%q`, topic), "ok")
	}
	open().nextOnTopic("games")
}

package hub

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestRematchesCountTowardTheStoredBytes(t *testing.T) {
	n := startNode(t, Options{})
	n.leave("stored_bytes_per_address", 1<<20)
	met := rise("limited", "stored_bytes_per_address")
	p := n.join(n.create(`{"cols":50,"rows":50}`))
	p.ask(`"type":"sit","seat":0`)
	p.ask(`"type":"sit","seat":1`)
	var replies []string
	for game := 1; game <= 4; game++ {
		equal(t, "resigning", p.ask(`"type":"resign","game":%d,"seat":0`, game), "ok")
		replies = append(replies, p.ask(`"type":"rematch","game":%d`, game))
	}
	equal(t, "rematches of a quarter of a MiB each", []any{replies, met()}, []any{[]string{"ok", "ok", "ok", "rate_limited"}, 1})
	equal(t, "a small room still fits", n.call("POST /api/rooms", `{"cols":2,"rows":2}`).status, 201)
}

func TestGamesOfBotsCountHoweverTheyBegin(t *testing.T) {
	for name, begin := range map[string]func(*node) string{
		"started": func(n *node) string {
			token := proto.NewToken()
			var room proto.Room
			noError(n, json.Unmarshal([]byte(n.call("POST /api/rooms", "", "Authorization", "Bearer "+token).body), &room))
			p := n.dial(room.Code)
			p.ask(`"type":"hello","token":%q`, token)
			return p.ask(`"type":"start"`)
		},
		"left to play on": func(n *node) string {
			code := n.create(`{"cols":30,"rows":30,"seats":["open","easy","easy"]}`)
			p := n.join(code)
			p.ask(`"type":"sit"`)
			p.ask(`"type":"resign","game":1`)
			var room proto.Room
			noError(n, json.Unmarshal([]byte(n.call("GET /api/rooms/"+code, "").body), &room))
			if room.Status == proto.Playing && room.Seats[0].Resigned {
				return "ok"
			}
			return "rate_limited"
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := startNode(t, Options{})
			n.leave("bot_rooms_per_address", 2)
			equal(t, "three attempts", []string{begin(n), begin(n), begin(n)}, []string{"ok", "ok", "rate_limited"})
		})
	}
}

func TestOnlyANewRoomOfQuickPlayCountsAsOne(t *testing.T) {
	n := startNode(t, Options{})
	n.leave("rooms_per_address", 1)
	seeker := "Bearer " + proto.NewToken()
	ask := func(bearer, terms string) int {
		return n.call("POST /api/quick", terms, "Authorization", bearer).status
	}
	equal(t, "asking, asking again, joining, and other terms",
		[]int{ask(seeker, ""), ask(seeker, ""), ask("Bearer "+proto.NewToken(), ""), ask(seeker, `{"cols":3}`)}, []int{200, 200, 200, 429})
}

func TestALongChainMeetsNoLimit(t *testing.T) {
	n := startNode(t, Options{})
	p := n.join(n.create(`{"cols":12,"rows":12}`))
	p.ask(`"type":"sit","seat":0`)
	p.ask(`"type":"sit","seat":1`)
	for ply := range 2 * 12 * 13 {
		equal(t, "a move", p.ask(`"type":"move","game":1,"ply":%d,"edge":%d`, ply, ply), "ok")
	}
}

func TestEachLimitRefusesAndIsCounted(t *testing.T) {
	overHTTP := func(route, body string) func(*node, *peer) bool {
		return func(n *node, _ *peer) bool { return n.call(route, body).status == http.StatusTooManyRequests }
	}
	overSocket := func(fields string) func(*node, *peer) bool {
		return func(_ *node, p *peer) bool { return p.ask("%s", fields) == "rate_limited" }
	}
	for name, refused := range map[string]func(*node, *peer) bool{
		"requests_per_address":    overHTTP("GET /api/info", ""),
		"rooms_per_address":       overHTTP("POST /api/rooms", ""),
		"bot_rooms_per_address":   overHTTP("POST /api/rooms", `{"cols":1,"rows":1,"seats":["easy","easy"]}`),
		"wrong_codes_per_address": overHTTP("GET /api/rooms/ZZZZZZZZ", ""),
		"commands_per_player":     overSocket(`"type":"move","game":1,"ply":0,"edge":0`),
		"chat_per_player":         overSocket(`"type":"chat","text":"hi"`),
	} {
		t.Run(name, func(t *testing.T) {
			const burst = 5
			limits := stoppedLimits()
			limits.Rate(name, burst, time.Second, "")
			n := startNodeOn(t, Options{}, limits, httptest.NewServer)
			met := rise("limited", name)
			p, allowed := n.join(n.create("")), 0
			for allowed <= burst && !refused(n, p) {
				allowed++
			}
			if allowed > burst || allowed < burst-2 { // joining took up to two
				t.Errorf("%d were allowed, with a burst of %d", allowed, burst)
			}
			equal(t, "times that the limit was counted", met(), 1)
		})
	}
}

func TestConnectionsAreCounted(t *testing.T) {
	for name, c := range map[string]struct{ max, allowed int }{
		"connections_per_node": {3, 3}, "connections_per_address": {0, connectionsPerAddress},
	} {
		t.Run(name, func(t *testing.T) {
			n := startNode(t, Options{MaxConnections: c.max})
			code := n.create("")
			first, met := n.join(code), rise("limited", name)
			for range c.allowed - 1 {
				n.join(code)
			}
			equal(t, "one too many", n.dial(code).end(), []any{1013, proto.RateLimited})
			equal(t, "times that the limit was counted", met(), 1)
			_ = first.ws.CloseNow()
			testkit.Eventually(t, "the socket to end", func() bool { return n.hub.sockets.Len() == c.allowed-1 })
			n.join(code)
		})
	}
}

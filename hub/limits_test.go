package hub

import (
	"net/http"
	"testing"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestAClassMeetsNoLimit(t *testing.T) {
	n := startNode(t, Options{})
	var codes []string
	for range 40 {
		codes = append(codes, n.create(""))
		equal(t, "a mistyped code", n.call("GET /api/rooms/ZZZZZZZZ", "").status, 404)
	}
	for range 5 { // the whole class reconnects, again and again
		for _, code := range codes {
			equal(t, "the lobby", n.call("GET /api/lobby", "").status, 200)
			_ = n.join(code).ws.CloseNow()
		}
	}
}

func TestALongChainMeetsNoLimit(t *testing.T) {
	n := startNode(t, Options{})
	p := n.join(n.create(`{"cols":12,"rows":12}`))
	n.hub.limits.commands.rate = 0 // so that a slow machine cannot pass by waiting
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
			n, burst := startNode(t, Options{}), 0
			for _, l := range n.hub.limits.all {
				if l.name == name {
					l.rate, burst = 0, l.burst
				}
			}
			met := rise(metrics.Limited, name)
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
			first, met := n.join(code), rise(metrics.Limited, name)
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

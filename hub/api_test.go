package hub

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestRefusedRequestsNameTheCause(t *testing.T) {
	n := startNode(t, Options{})
	for _, c := range []struct {
		route, body string
		status      int
		message     string
	}{
		{"POST /api/rooms", `{"cols":0}`, 400, "cols must be 1 to 50"},
		{"POST /api/rooms", `{"colls":3}`, 400, `that request cannot be used (json: unknown field "colls")`},
		{"POST /api/rooms", `{"cols":"5"}`, 400, "cols must be a whole number"},
		{"POST /api/rooms", `{"clock":{"initial":1.5}}`, 400, "clock.initial must be a whole number"},
		{"POST /api/rooms", `{"awayAfter":86401}`, 400, "awayAfter must be 0 to 86400"},
		{"POST /api/rooms", `{"seats":["open","genius"]}`, 400, "seats must each be open,"},
		{"POST /api/rooms", `{"cols":1,"rows":1,"opening":"swedish"}`, 400, "the swedish opening would complete a box"},
		{"POST /api/rooms", `{"position":{"moves":[1,1]}}`, 400, "position: move 2: edge already drawn"},
		{"POST /api/rooms", `{} {}`, 400, "that is not valid JSON"},
		{"POST /api/rooms", `[]`, 400, "expected a JSON object"},
		{"POST /api/rooms", strings.Repeat(" ", proto.MaxBodyBytes+1), 413, "the request's body is over the limit of 64 KiB"},
		{"POST /api/quick", ``, 400, "this needs the header Authorization"},
		{"GET /api/rooms?limit=lots", ``, 400, "limit must be a whole number"},
		{"GET /api/rooms/ZZZZZZZZ", ``, 404, "there is no room ZZZZZZZZ"},
		{"GET /api/rooms/short", ``, 404, `"short" is not a room code`},
		{"GET /api/rooms/ZZZZZZZZ/games/0", ``, 404, `"0" is not the number of a game`},
		{"GET /api/rooms/ZZZZZZZZ/ws", ``, 400, "this route is a WebSocket"},
		{"GET /api/nothing", ``, 404, "there is no route"},
		{"DELETE /api/rooms", ``, 405, "that route takes GET or POST"},
	} {
		var body proto.ErrorBody
		r := n.call(c.route, c.body)
		if json.Unmarshal([]byte(r.body), &body) != nil || r.status != c.status || !strings.HasPrefix(body.Error.Message, c.message) {
			t.Errorf("%s %.40s: got %d %s, want %d %s", c.route, c.body, r.status, r.body, c.status, c.message)
		}
	}
}

func TestTheBearerHosts(t *testing.T) {
	n, token := startNode(t, Options{}), proto.NewToken()
	r := n.call("POST /api/rooms", "\ufeff\r\n", "Authorization", "bearer "+token)
	if !strings.Contains(r.body, `"host":"`+proto.PlayerID(token)) || strings.Contains(r.body, token) || strings.Contains(r.body, "null") {
		t.Errorf("got %d %s", r.status, r.body)
	}
	equal(t, "a malformed token", n.call("POST /api/rooms", "", "Authorization", "Bearer short").status, 400)
	quick := n.call("POST /api/quick", `{"name":"Susan","seats":3}`, "Authorization", "Bearer "+token)
	equal(t, quick.body, quick.status, 200)
	var mine proto.MyGames
	noError(t, json.Unmarshal([]byte(n.call("GET /api/me/games", "", "Authorization", "Bearer "+token).body), &mine))
	equal(t, "games", []any{len(mine.Games), mine.Games[0].Seats[0].Name}, []any{2, "Susan"})
}

func TestAnUnchangedLobbyIsNotSentAgain(t *testing.T) {
	n := startNode(t, Options{})
	first := n.call("GET /api/lobby", "")
	equal(t, "an empty lobby", first.body, `{"open":[],"playing":[],"tv":""}`+"\n")
	equal(t, "status", n.call("GET /api/lobby", "", "If-None-Match", first.header.Get("ETag")).status, 304)
}

func TestOriginAndSubPath(t *testing.T) {
	public, _ := url.Parse("https://games.example/dots/")
	n := startNode(t, Options{PublicURL: public, AllowedOrigins: []string{"https://friend.example"}})
	for origin, status := range map[string]int{
		n.server.URL: 201, "https://games.example": 201, "https://friend.example": 201, "https://other.example": 403, "null": 403,
	} {
		equal(t, origin, n.call("POST /api/rooms", "", "Origin", origin).status, status)
	}
	equal(t, "a socket", n.call("GET /api/rooms/ZZZZZZZZ/ws", "", "Origin", "https://other.example", "Upgrade", "websocket").status, 403)
	preflight := n.call("OPTIONS /api/quick", "", "Origin", "https://friend.example")
	equal(t, "a preflight", []any{preflight.status, preflight.header.Get("Access-Control-Allow-Origin")}, []any{204, "https://friend.example"})
	for _, path := range []string{"/api/info", "/dots/api/info"} {
		equal(t, path, strings.Contains(n.call("GET "+path, "").body, `"publicUrl":"https://games.example/dots"`), true)
	}
}

func TestForwardedAddressesAreBelievedOnlyFromProxies(t *testing.T) {
	h := &Hub{options: Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/24")}}}
	for _, c := range []struct{ peer, forwarded, want string }{
		{"192.0.2.1:1", "192.0.2.9", "192.0.2.1"},
		{"127.0.0.1:1", "", "127.0.0.1"},
		{"127.0.0.1:1", "192.0.2.9", "192.0.2.9"},
		{"127.0.0.1:1", "192.0.2.66, 192.0.2.9:5000, 127.0.0.2", "192.0.2.9"},
		{"127.0.0.1:1", "192.0.2.66, unknown", "127.0.0.1"},
		{"[::ffff:127.0.0.1]:1", "2001:db8::1:2", "2001:db8::/64"},
	} {
		r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
		r.RemoteAddr = c.peer
		r.Header.Set("X-Forwarded-For", c.forwarded)
		equal(t, c.peer+" forwarding "+c.forwarded, h.address(r), c.want)
	}
}

package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"
	"go.uber.org/goleak"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/hubapi"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func equal(tb testing.TB, what string, got, want any) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func noError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// rise returns a function that says by how much a counter has risen since this call.
func rise(counters *prometheus.CounterVec, label string) func() int {
	read := func() int {
		var sample dto.Metric
		_ = counters.WithLabelValues(label).Write(&sample) // a counter's never fails
		return int(sample.GetCounter().GetValue())
	}
	before := read()
	return func() int { return read() - before }
}

// node is a hub on a real port, over the embedded store.
type node struct {
	testing.TB
	hub    *Hub
	server *httptest.Server
}

func startNode(tb testing.TB, options Options) *node {
	return startNodeOn(tb, options, httptest.NewServer)
}

func startNodeOn(tb testing.TB, options Options, listen func(http.Handler) *httptest.Server) *node {
	service, err := rooms.Open(tb.Context(), rooms.Config{DataDir: tb.TempDir()})
	noError(tb, err)
	tb.Cleanup(func() { noError(tb, service.Close()) })
	return serveRooms(tb, service, options, listen)
}

// startNodeWithDatabase is wired as the server is, over SQLite.
func startNodeWithDatabase(tb testing.TB) *node {
	lasting, err := community.Open(dbtest.SQLiteURL(tb), community.Options{})
	noError(tb, err)
	internal := &hubapi.Options{Community: lasting, Tournaments: tournaments.New(lasting, tournaments.Options{})}
	service, err := rooms.Open(tb.Context(), rooms.Config{DataDir: tb.TempDir(), Internal: &roomapi.Options{Archive: lasting.Archive}})
	noError(tb, err)
	noError(tb, lasting.Start(tb.Context(), service.Internal()))
	internal.Tournaments.Start(service.Internal())
	lasting.Challenges.Start(service.Internal())
	tb.Cleanup(func() {
		noError(tb, errors.Join(lasting.Challenges.Close(), internal.Tournaments.Close(), service.Close(), lasting.Close()))
	})
	return serveRooms(tb, service, Options{Internal: internal}, httptest.NewServer)
}

func serveRooms(tb testing.TB, service *rooms.Service, options Options, listen func(http.Handler) *httptest.Server) *node {
	n := &node{TB: tb, hub: New(service, options)}
	n.server = listen(n.hub)
	tb.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		n.hub.Shutdown(ctx)
		n.server.Close()
	})
	return n
}

type reply struct {
	status int
	header http.Header
	body   string
}

// call takes a route such as "GET /healthz", and headers as name and value in turn.
func (n *node) call(route, body string, headers ...string) reply {
	n.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(n.Context(), method, n.server.URL+path, strings.NewReader(body))
	noError(n, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := n.server.Client().Do(request)
	noError(n, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	noError(n, err)
	return reply{response.StatusCode, response.Header, string(text)}
}

func (n *node) create(settings string) string {
	n.Helper()
	var room proto.Room
	r := n.call("POST /api/rooms", settings)
	equal(n, r.body, r.status, http.StatusCreated)
	noError(n, json.Unmarshal([]byte(r.body), &room))
	return room.Code
}

// peer is a bare WebSocket client, which reads only when it is told to.
type peer struct {
	testing.TB
	ws *websocket.Conn
}

func (n *node) dial(code string) *peer {
	n.Helper()
	return n.dialPath("/api/rooms/" + code + "/ws")
}

func (n *node) dialPath(path string) *peer {
	n.Helper()
	ws, _, err := websocket.Dial(n.Context(), n.server.URL+path, &websocket.DialOptions{HTTPClient: n.server.Client()}) //nolint:bodyclose // Dial owns it
	noError(n, err)
	ws.SetReadLimit(proto.MaxEventBytes)
	n.Cleanup(func() { _ = ws.CloseNow() })
	return &peer{n.TB, ws}
}

func (n *node) join(code string) *peer {
	n.Helper()
	p := n.dial(code)
	p.send(`{"type":"hello"}`)
	next[*proto.Welcome](p)
	return p
}

func (p *peer) send(frame string) {
	p.Helper()
	noError(p, p.ws.Write(p.Context(), websocket.MessageText, []byte(frame)))
}

func (p *peer) read() (proto.Event, error) {
	ctx, cancel := context.WithTimeout(p.Context(), testkit.Patience)
	defer cancel()
	_, frame, err := p.ws.Read(ctx)
	if err != nil {
		return nil, err
	}
	return proto.DecodeEvent(frame)
}

// next skips to the next event of a type.
func next[E proto.Event](p *peer) E {
	p.Helper()
	for {
		event, err := p.read()
		noError(p, err)
		if e, ok := event.(E); ok {
			return e
		}
	}
}

var lastID int

// ask sends a command's fields with a new id, and returns "ok" or the code of the refusal.
func (p *peer) ask(fields string, args ...any) string {
	p.Helper()
	lastID++
	p.send(fmt.Sprintf(`{"id":"%d",%s}`, lastID, fmt.Sprintf(fields, args...)))
	for {
		event, err := p.read()
		noError(p, err)
		switch e := event.(type) {
		case *proto.OK:
			equal(p, "the reply's id", e.ID, fmt.Sprint(lastID))
			return "ok"
		case *proto.Error:
			equal(p, "the reply's id", e.ID, fmt.Sprint(lastID))
			return string(e.Code)
		}
	}
}

// end reads to the close, and returns its status and the last error code before it.
func (p *peer) end() []any {
	var code proto.ErrorCode
	for {
		event, err := p.read()
		if err != nil {
			return []any{int(websocket.CloseStatus(err)), code}
		}
		if refused, ok := event.(*proto.Error); ok {
			code = refused.Code
		}
	}
}

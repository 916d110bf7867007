package hub

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"go.uber.org/goleak"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/needs"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/limit"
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

// rise returns a function that says by how much a counter, such as "limited", has risen since this call.
func rise(name, label string) func() int {
	read := func() (count int) {
		families, _ := prometheus.DefaultGatherer.Gather() // a counter's never fails
		for _, family := range families {
			for _, sample := range family.GetMetric() {
				if family.GetName() == "doublecross_"+name+"_total" && sample.GetLabel()[0].GetValue() == label {
					count = int(sample.GetCounter().GetValue())
				}
			}
		}
		return count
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

// stoppedLimits never refill, so that a slow machine cannot pass a test by waiting.
func stoppedLimits() *limit.Set { return limit.NewSet(func() time.Time { return time.Unix(0, 0) }) }

func startNode(tb testing.TB, options Options) *node {
	return startNodeOn(tb, options, stoppedLimits(), httptest.NewServer)
}

func startUnlimitedNode(tb testing.TB) *node {
	return startNodeOn(tb, Options{}, nil, httptest.NewServer)
}

func startNodeOn(tb testing.TB, options Options, limits *limit.Set, listen func(http.Handler) *httptest.Server) *node {
	return serve(tb, Services{Rooms: openRooms(tb, rooms.Config{Limits: limits}), Limits: limits}, options, listen)
}

func openRooms(tb testing.TB, config rooms.Config) *rooms.Service {
	config.DataDir = tb.TempDir()
	service, err := rooms.Open(tb.Context(), config)
	noError(tb, err)
	tb.Cleanup(func() { noError(tb, service.Close()) })
	return service
}

// startNodeWithDatabase is wired as the server is, over SQLite.
func startNodeWithDatabase(tb testing.TB) *node {
	database, err := db.Open(dbtest.SQLiteURL(tb))
	noError(tb, err)
	tb.Cleanup(func() { noError(tb, database.Close()) })
	limits := stoppedLimits()
	live := openRooms(tb, rooms.Config{Archive: archive.NewReader(database), Limits: limits})
	lasting := community.New(database, live, community.Options{Limits: limits})
	stop, err := lasting.Start(tb.Context())
	noError(tb, err)
	tb.Cleanup(stop)
	return serve(tb, Services{Rooms: live, Community: lasting, Limits: limits}, Options{}, httptest.NewServer)
}

const ownAddress = "127.0.0.1"

// leave empties this address's bucket of a limit, but for some tokens. It returns how many there were.
func (n *node) leave(name string, tokens int) (had int) {
	rate := n.hub.Limits.Rate(name, 0, 0, "")
	for step := 1 << 30; step > 0; step /= 2 {
		if rate.Take(ownAddress, step) == nil {
			had += step
		}
	}
	rate.Charge(ownAddress, -tokens)
	return had
}

func serve(tb testing.TB, services Services, options Options, listen func(http.Handler) *httptest.Server) *node {
	if services.Needs = needs.New(services.Rooms); services.Community != nil {
		services.Needs = services.Community.Needs
	}
	services.Reviews = review.NewService(services.Rooms, slog.New(slog.DiscardHandler))
	n := &node{TB: tb, hub: New(services, options)}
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

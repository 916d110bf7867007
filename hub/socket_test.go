package hub

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestWhySocketsAreClosed(t *testing.T) {
	t.Run("plain", func(t *testing.T) { checkCloses(t, startNode(t, Options{})) })
	// Under TLS, as on Windows, every write is left to the outbox's goroutine.
	t.Run("TLS", func(t *testing.T) { checkCloses(t, startNodeOn(t, Options{}, stoppedLimits(), httptest.NewTLSServer)) })
}

func checkCloses(t *testing.T, n *node) {
	code := n.create("")
	for _, c := range []struct {
		code, first string
		want        []any
	}{
		{code, `{"type":"sit"}`, []any{4400, proto.BadRequest}},
		{code, `hello`, []any{4400, proto.BadRequest}},
		{code, `{"type":"hello","token":"short"}`, []any{4400, proto.BadRequest}},
		{"ZZZZZZZZ", `{"type":"hello"}`, []any{4404, proto.NotFound}},
		{"oops", `{"type":"hello"}`, []any{4404, proto.NotFound}},
		{code, strings.Repeat(" ", proto.MaxFrameBytes+1), []any{1009, proto.ErrorCode("")}},
	} {
		p := n.dial(c.code)
		p.send(c.first)
		equal(t, c.code+" "+strings.TrimSpace(c.first), p.end(), c.want)
	}

	host, pest := n.join(code), n.dial(code)
	pest.send(`{"type":"hello"}`)
	host.ask(`"type":"sit"`)
	equal(t, "remove", host.ask(`"type":"remove","player":%q`, next[*proto.Welcome](pest).Player), "ok")
	equal(t, "the removed", pest.end(), []any{4403, proto.Removed})
}

func TestBadCommandsLeaveTheSocketOpen(t *testing.T) {
	n := startNode(t, Options{})
	p := n.join(n.create(""))
	for _, frame := range []string{`{not json`, `7`, `{}`, "\xff", `{"type":"ping","id":7}`, `{"type":"ping","id":"` + strings.Repeat("x", 65) + `"}`} {
		p.send(frame)
		equal(t, frame, next[*proto.Error](p).Code, proto.BadRequest)
	}
	for _, fields := range []string{`"type":"dance"`, `"type":"move","game":1,"ply":0`, `"type":"sit","seat":"one"`, `"type":"chat","text":" \n"`} {
		equal(t, fields, p.ask("%s", fields), "bad_request")
	}
	equal(t, "a long line", p.ask(`"type":"chat","text":%q`, strings.Repeat("é", 501)), "bad_request")
	equal(t, "the longest line", p.ask(`"type":"chat","text":%q`, strings.Repeat("é", 500)), "ok")
}

// bigFrames makes the server send a large room again and again, until done.
func bigFrames(host *peer, done func() bool) {
	for i := 0; !done(); i++ {
		if i == 5000 {
			host.Fatal("gave up")
		}
		equal(host, "the reply", host.ask(`"type":"name","name":"Host %d"`, i), "ok")
	}
}

func TestAStalledReaderDelaysNobody(t *testing.T) {
	n := startUnlimitedNode(t)
	code := n.create(`{"cols":50,"rows":50,"opening":"quick"}`)
	stalled, other := n.join(code), n.join(code)
	stalled.ask(`"type":"sit"`)
	other.ask(`"type":"sit"`)

	dropped := rise("drops", "too_slow")
	bigFrames(other, func() bool { return dropped() > 0 })
	var err error
	for err == nil { // without decoding, since the server waits only so long for its close frame to be read
		_, _, err = stalled.ws.Read(t.Context())
	}
	closed, _ := errors.AsType[websocket.CloseError](err)
	equal(t, "the close frame", closed, websocket.CloseError{Code: 1013, Reason: "too_slow"})
	equal(t, "the player who reads", other.ask(`"type":"ping"`), "ok")
}

func TestASlowHelloMayBeTriedAgain(t *testing.T) {
	t.Parallel()
	n := startNode(t, Options{})
	equal(t, "no hello", n.dial(n.create("")).end(), []any{1013, proto.Unavailable})
}

func TestAHelloThatWaitsIsToldSo(t *testing.T) {
	t.Parallel()
	n, turn := startNode(t, Options{}), make(chan struct{})
	n.hub.routes.HandleFunc("GET /api/busy/ws", func(w http.ResponseWriter, r *http.Request) {
		n.hub.accept(w, r, func(*socket, *proto.Command, table.Person) (socketHandler, error) {
			<-turn
			return nil, proto.Refuse(proto.NotFound, "api.failed")
		})
	})
	p := n.dialPath("/api/busy/ws")
	p.send(`{"type":"hello"}`)
	var frames []string
	for range 2 {
		_, frame, _ := p.ws.Read(t.Context())
		frames = append(frames, string(frame))
	}
	close(turn)
	equal(t, "frames", frames, []string{`{"type":"queued"}`, `{"type":"queued"}`})
	equal(t, "the answer", p.end(), []any{4404, proto.NotFound})
}

func TestEveryRefusalClosesWithAStatusThatClientsKnow(t *testing.T) {
	n := startNode(t, Options{})
	n.hub.routes.HandleFunc("GET /api/refuse/ws", func(w http.ResponseWriter, r *http.Request) {
		why := proto.Refuse(proto.ErrorCode(r.URL.Query().Get("code")), "api.failed")
		n.hub.accept(w, r, func(*socket, *proto.Command, table.Person) (socketHandler, error) { return nil, why })
	})
	for code, status := range map[proto.ErrorCode]int{
		proto.SignedOut: 4401, proto.RoomClosed: 4410, proto.NoDatabase: 4404, proto.Unavailable: 1013, "unheard_of": 1013,
	} {
		p := n.dialPath("/api/refuse/ws?code=" + string(code))
		p.send(`{"type":"hello","id":"h"}`)
		refused := next[*proto.Error](p)
		equal(t, string(code), []any{refused.ID, refused.Code, refused.Phrase.Key, p.end()[0]}, []any{"h", code, "api.failed", status})
	}
}

func TestShutdownSaysToReconnect(t *testing.T) {
	n := startNode(t, Options{})
	code := n.create("")
	peers := []*peer{n.join(code), n.join(code)}
	equal(t, "ready", n.call("GET /readyz", "").status, 200)
	n.hub.Drain()
	equal(t, "draining", []any{n.call("GET /readyz", "").status, n.call("GET /healthz", "").status, peers[0].ask(`"type":"sit"`)}, []any{503, 200, "ok"})

	equal(t, "pages while draining", n.call("GET /readyz/pages", "").status, 503)

	var shutdown sync.WaitGroup
	shutdown.Go(func() { n.hub.Shutdown(context.Background()) })
	for _, p := range peers {
		equal(t, "status", p.end()[0], 1001)
	}
	shutdown.Wait()
}

func TestASoakLeavesNothingBehind(t *testing.T) {
	n := startUnlimitedNode(t)
	code := n.create(`{"cols":50,"rows":50}`)
	round := func(t *testing.T) { // a subtest, so that its clients are let go
		n := &node{t, n.hub, n.server}
		host, frames := n.join(code), 0
		host.ask(`"type":"sit"`)
		for i := range 150 {
			switch i % 3 {
			case 0:
				n.join(code) // stalls
			case 1:
				_ = n.join(code).ws.CloseNow()
			default:
				n.dial(code) // never says hello
			}
		}
		bigFrames(host, func() bool { frames++; return frames > 20 })
		host.ask(`"type":"stand"`)
	}
	settle := func() (goroutines int, heap uint64) {
		testkit.Eventually(t, "every socket to end", func() bool { return n.hub.sockets.Len() == 0 })
		runtime.GC()
		runtime.GC() // the second empties the pools
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return runtime.NumGoroutine(), stats.HeapAlloc
	}
	t.Run("warm up", round)
	goroutines, heap := settle()
	for range 4 {
		t.Run("round", round)
	}
	// A kilobyte kept for each of the 600 sockets would be over this.
	testkit.Eventually(t, "goroutines and memory to return", func() bool {
		g, h := settle()
		return g <= goroutines && h <= heap+512<<10
	})
}

// BenchmarkMoveRoundTrip is the whole path of one move, with the allocations of its client.
func BenchmarkMoveRoundTrip(b *testing.B) {
	n := startUnlimitedNode(b)
	var p *peer
	b.ReportAllocs()
	for ply := 0; b.Loop(); ply = (ply + 1) % 5100 {
		if ply == 0 {
			p = n.join(n.create(`{"cols":50,"rows":50}`))
			p.ask(`"type":"sit","seat":0`)
			p.ask(`"type":"sit","seat":1`)
		}
		equal(b, "the reply", p.ask(`"type":"move","game":1,"ply":%d,"edge":%d`, ply, ply), "ok")
	}
}

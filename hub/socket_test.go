package hub

import (
	"context"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestWhySocketsAreClosed(t *testing.T) {
	t.Run("plain", func(t *testing.T) { checkCloses(t, startNode(t, Options{})) })
	// Under TLS, as on Windows, every write is left to the outbox's goroutine.
	t.Run("TLS", func(t *testing.T) { checkCloses(t, startNodeOn(t, Options{}, httptest.NewTLSServer)) })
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
	n := startNode(t, Options{NoRateLimits: true})
	code := n.create(`{"cols":50,"rows":50,"opening":"quick"}`)
	stalled := n.join(code)
	stalled.ask(`"type":"sit"`)
	sock := n.hub.openSockets()[0]
	noError(t, sock.out.Conn.(interface{ SetWriteBuffer(int) error }).SetWriteBuffer(4096))
	other := n.join(code)
	other.ask(`"type":"sit"`)

	bigFrames(other, sock.dropped.Load)
	equal(t, "the player who reads", other.ask(`"type":"ping"`), "ok")
	// On a slow machine the server gives up before the close frame is reached.
	if status := stalled.end()[0]; status != 1013 && status != -1 {
		t.Errorf("the stalled reader was closed with %v", status)
	}
}

func TestASilentClientIsCut(t *testing.T) {
	t.Parallel()
	n := startNode(t, Options{})
	code := n.create("")
	alive := n.join(code)
	survivor := n.hub.openSockets()
	var reading sync.WaitGroup
	reading.Go(func() { alive.end() }) // only a client that reads answers pings
	n.join(code)
	mute := n.dial(code)
	for _, s := range n.hub.openSockets() {
		s.heard.Store(0)
	}
	equal(t, "no hello", mute.end(), []any{4400, proto.BadRequest})
	testkit.Eventually(t, "the one that answers to be left", func() bool { return slices.Equal(n.hub.openSockets(), survivor) })
	noError(t, alive.ws.CloseNow())
	reading.Wait()
}

func TestShutdownSaysToReconnect(t *testing.T) {
	n := startNode(t, Options{})
	code := n.create("")
	peers := []*peer{n.join(code), n.join(code)}
	equal(t, "ready", n.call("GET /readyz", "").status, 200)
	n.hub.Drain()
	equal(t, "draining", []any{n.call("GET /readyz", "").status, n.call("GET /healthz", "").status, peers[0].ask(`"type":"sit"`)}, []any{503, 200, "ok"})

	var shutdown sync.WaitGroup
	shutdown.Go(func() { n.hub.Shutdown(context.Background()) })
	for _, p := range peers {
		equal(t, "status", p.end()[0], 1001)
	}
	shutdown.Wait()
}

func TestASoakLeavesNothingBehind(t *testing.T) {
	n := startNode(t, Options{NoRateLimits: true})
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
		testkit.Eventually(t, "every socket to end", func() bool { return len(n.hub.openSockets()) == 0 })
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
	n := startNode(b, Options{NoRateLimits: true})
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

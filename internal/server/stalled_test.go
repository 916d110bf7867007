package server_test

import (
	"fmt"
	"net"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// BenchmarkStalledReaders measures a server's resident memory while spectators who have stopped reading
// are sent a 50x50 room 190 times. Run it with -benchtime 1x.
func BenchmarkStalledReaders(b *testing.B) {
	for _, spectators := range []int{100, 900} {
		b.Run(strconv.Itoa(spectators), func(b *testing.B) {
			for b.Loop() {
				before, peak := stallReaders(b, spectators)
				b.ReportMetric(before, "MB-before")
				b.ReportMetric(peak, "MB-peak")
				b.ReportMetric(0, "ns/op")
			}
		})
	}
}

func stallReaders(b *testing.B, spectators int) (before, peak float64) {
	ctx, admin := b.Context(), net.JoinHostPort("127.0.0.1", strconv.Itoa(testkit.FreePort(b)))
	node := testkit.StartServer(b, "--admin-addr", admin)
	resident := func() float64 {
		_, metrics := get(b, "http://"+admin+"/metrics")
		return must(strconv.ParseFloat(regexp.MustCompile(`(?m)^process_resident_memory_bytes (.+)`).FindStringSubmatch(metrics)[1], 64)) / 1e6
	}
	host, settings := client.New(node.URL, client.Options{}), proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.Position = 50, 50, new(proto.Position)
	for edge := range settings.Size().Edges() - 100 { // so that the room is as long as any
		settings.Position.Moves = append(settings.Position.Moves, edge)
	}
	code := must(host.Create(ctx, settings)).Code
	conn := must(host.Join(ctx, code, client.Hooks{}))
	defer conn.Close()
	must(0, conn.Do(ctx, proto.Command{Type: proto.CmdSit}))

	before = resident()
	for range spectators {
		ws, _, err := websocket.Dial(ctx, node.URL+"/api/rooms/"+code+"/ws", nil) //nolint:bodyclose // Dial owns it
		b.Cleanup(func() { _ = must(ws, err).CloseNow() })
		must(0, must(ws, err).Write(ctx, websocket.MessageText, []byte(`{"type":"hello"}`)))
		_, _, err = ws.Reader(ctx) // the welcome has begun
		must(0, err)
	}
	for i := range 190 {
		must(0, conn.Do(ctx, proto.Command{Type: proto.CmdName, Name: fmt.Sprint("Host ", i)}))
		peak = max(peak, resident())
	}
	for range 20 { // the spectators' last rounds come after the host's replies
		time.Sleep(100 * time.Millisecond)
		peak = max(peak, resident())
	}
	return before, peak
}

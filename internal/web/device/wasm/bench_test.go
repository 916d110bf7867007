//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/web/device"
	"github.com/doublecross/doublecross/proto"
)

// BenchmarkMemory has one engine do all that it can, on boards up to the largest, and reports the most
// memory that it has taken.
func BenchmarkMemory(b *testing.B) {
	d := start()
	ask := func(call device.Call, body any) (kept *device.Kept) {
		call.Body, _ = json.Marshal(body)
		d.Serve(b.Context(), call, nil, func(r device.Reply) {
			if r.Error != nil {
				b.Fatal(call.Route, r.Error)
			} else if r.Keep != nil {
				kept = r.Keep
			}
		})
		return kept
	}
	for b.Loop() {
		ask(device.Call{Route: "api/puzzles/daily"}, nil)
		ask(device.Call{Route: "api/exercise"}, proto.Attempt{Exercise: puzzles.All()[0].Exercise, Hint: true})
		for _, side := range []int{4, 5, 10, game.MaxSide} {
			size := game.Size{Cols: side, Rows: side}
			moves := rand.New(rand.NewPCG(1, 2)).Perm(size.Edges())
			for _, seats := range []string{`"master","open"`, `"master","open","open"`} {
				settings := fmt.Sprintf(`{"cols":%d,"rows":%[1]d,"seats":[%s]}`, side, seats)
				awaitMove(b.Context(), d, ask(device.Call{Route: "api/rooms"}, json.RawMessage(settings)))
			}
			early, _ := game.New(game.Setup{Size: size, Seats: 2}, moves[:len(moves)/4]...)
			ask(device.Call{Route: "api/analysis"}, proto.Variation{Board: position.BoardOf(early)})
			played := &proto.Room{Options: proto.Options{Cols: side, Rows: side}, Status: proto.Finished, Reason: proto.Complete, Seats: make([]proto.Seat, 2), Moves: moves}
			ask(device.Call{Route: "api/rooms/X/games/1/review", Game: played}, nil)
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/1e6, "MB")
}

// awaitMove starts a room's game, and returns after its first move.
func awaitMove(ctx context.Context, d *device.Device, room *device.Kept) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	commands := make(chan string, 3)
	commands <- `{"type":"hello"}`
	commands <- `{"type":"sit"}`
	commands <- `{"type":"start"}`
	d.Serve(ctx, device.Call{Route: "api/rooms/X/ws", Log: room.Log}, commands, func(r device.Reply) {
		if r.Keep != nil && len(r.Keep.Game.Moves) > 0 {
			cancel()
		}
	})
}

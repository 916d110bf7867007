package hub

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestOrdinaryMovesAreScanned(t *testing.T) {
	want := &proto.Command{Type: proto.CmdMove, ID: "k3-17", Game: new(1), Ply: new(0), Edge: new(59)}
	fromGo, err := json.Marshal(want)
	noError(t, err)
	for _, frame := range []string{string(fromGo), `{"edge":59,"game":1,"id":"k3-17","ply":0,"type":"move"}`} {
		equal(t, frame, scanMove([]byte(frame)), want)
	}
}

func FuzzDecodeCommand(f *testing.F) {
	for _, seed := range []string{
		`{"type":"hello","name":"Susan","token":"aaaaaaaaaaaaaaaaaaaaaa"}`, `{"type":"move","game":1,"ply":2,"edge":3}`,
		`{"type":"move","game":1,"ply":2,"edge":3,"id":"x"}`, `{"type":"reorder","order":[1,0]}`, `{"type":"chat","text":"\ud800"}`,
		`{"type":"settings","settings":{"clock":null}}`, `{"id":7}`, `null`, ``,
		`{"type":"move","game":01,"ply":2,"edge":3}`, `{"type":"move","game":1,"ply":+2,"edge":3}`, `{"type":"move","game":1,"ply":2}`,
		`{"type":"move","game":1,"ply":2,"edge":3,}`, `{"id":"a,b","type":"move","game":1,"ply":2,"edge":3}`,
		`{"id":"\u0041","type":"move","game":1,"ply":2,"edge":3}`, `{"id":","type":"move","game":1,"ply":2,"edge":3}`,
		`{"type":"move","game":1,"ply":2,"edge":3,"edge":4,"type":"ping"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		if scanned := scanMove(frame); scanned != nil {
			reflected := new(proto.Command)
			noError(t, json.Unmarshal(frame, reflected))
			equal(t, "the scanned move", scanned, reflected)
		}
		cmd, err := decodeCommand(frame)
		if err != nil {
			refused, ok := errors.AsType[*proto.Error](err)
			if !ok || refused.Code != proto.BadRequest || len([]rune(cmd.ID)) > proto.MaxIDLength {
				t.Fatalf("got %v, with id %q", err, cmd.ID)
			}
			return
		}
		written, err := json.Marshal(cmd)
		noError(t, err)
		again, err := decodeCommand(written)
		noError(t, err)
		rewritten, _ := json.Marshal(again)
		equal(t, "the command, read again", string(rewritten), string(written))
	})
}

func BenchmarkDecodeMove(b *testing.B) {
	frame := []byte(`{"type":"move","game":1,"ply":42,"edge":17}`)
	b.ReportAllocs()
	for b.Loop() {
		_, err := decodeCommand(frame)
		noError(b, err)
	}
}

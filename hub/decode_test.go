package hub

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func FuzzDecodeCommand(f *testing.F) {
	for _, seed := range []string{
		`{"type":"hello","name":"Susan","token":"aaaaaaaaaaaaaaaaaaaaaa"}`, `{"type":"move","game":1,"ply":2,"edge":3}`,
		`{"type":"move","game":1,"ply":2,"edge":3,"id":"x"}`, `{"type":"reorder","order":[1,0]}`, `{"type":"chat","text":"\ud800"}`,
		`{"type":"settings","settings":{"clock":null}}`, `{"id":7}`, `null`, ``,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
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

package rooms

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
)

type discard struct{}

func (discard) Send([][]byte)          {}
func (discard) Dismiss(*proto.Error)   {}
func (discard) Silence() time.Duration { return 0 }

// BenchmarkMove follows a move from its command to the frames for the room, through a real store,
// with many rooms in play so that their appends travel together.
func BenchmarkMove(b *testing.B) {
	for name, config := range map[string]func(*testing.B) Config{
		"redis": func(b *testing.B) Config {
			return Config{Redis: redistest.Start(b, "--appendonly", "no").URL, RedisReplicas: AllReplicas, RedisVolatile: true}
		},
		"embedded": func(b *testing.B) Config { return Config{DataDir: b.TempDir()} },
	} {
		b.Run(name, func(b *testing.B) {
			s := start(b, config(b))
			b.SetParallelism(100)
			b.ReportAllocs()
			b.ResetTimer()
			b.RunParallel(func(pb *testing.PB) {
				for playOneGame(b, s, pb) {
				}
			})
		})
	}
}

func playOneGame(b *testing.B, s *Service, pb *testing.PB) bool {
	m := must(s.Join(create(s, `{"cols":17,"rows":17}`, ""), &proto.Command{}, person(proto.NewToken()), discard{}))
	defer m.Leave()
	must(m.Do(&proto.Command{Type: proto.CmdSit, Seat: new(0)}))
	must(m.Do(&proto.Command{Type: proto.CmdSit, Seat: new(1)}))
	number, ply := 1, 0
	cmd := &proto.Command{Type: proto.CmdMove, Game: &number, Ply: &ply, Edge: &ply}
	for ; ply < 2*17*18; ply++ {
		if !pb.Next() {
			return false
		}
		if stored, _ := m.Do(cmd); !stored {
			b.Error("a move was not stored")
		}
	}
	return true
}

package tournaments_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/proto"
)

var sites = []struct {
	name  string
	start func(testing.TB) *site
}{{"laptop", laptop}, {"cluster", cluster}}

// beforeRound returns a Swiss that has played the rounds before one, and the order that begins it.
func beforeRound(s *site, players, round int) (*event, proto.TournamentAction) {
	settings := proto.ClassTournament()
	settings.Rounds, settings.Pause, settings.FirstMove = proto.MaxRounds, 3600, 600
	e, service, random := s.create(settings, 0), s.nodes[0].tournaments, rand.New(rand.NewPCG(1, 2))
	noError(s, service.Fill(s.Context(), e.code, players))
	if round == 1 {
		return e, proto.StartTournament
	}
	for range round - 1 {
		noError(s, service.Simulate(s.Context(), e.code, random))
	}
	return e, proto.NextRound
}

// BenchmarkRound times the organiser's request, which is answered once the round is paired and stored,
// and every room is playing.
func BenchmarkRound(b *testing.B) {
	for _, kind := range sites {
		for _, c := range [][2]int{{1000, 1}, {1000, 9}, {proto.MaxEntrants, 1}} {
			b.Run(fmt.Sprintf("%s/players=%d/round=%d", kind.name, c[0], c[1]), func(b *testing.B) {
				s := kind.start(b)
				for b.Loop() {
					b.StopTimer()
					e, begin := beforeRound(s, c[0], c[1])
					b.StartTimer()
					games := e.order(begin, proto.Order{}).Games
					equal(b, "the games, and the last one's room", []any{len(games), e.room(games[len(games)-1].Room).Status}, []any{c[0] / 2, proto.Playing})
				}
			})
		}
	}
}

// BenchmarkHistory shows whether a result, or an update of the wall, costs more in a later round.
func BenchmarkHistory(b *testing.B) {
	for _, kind := range sites {
		for _, round := range []int{2, 10, proto.MaxRounds} {
			b.Run(fmt.Sprintf("%s/round=%d", kind.name, round), func(b *testing.B) {
				e, begin := beforeRound(kind.start(b), 200, round)
				service, played := e.nodes[0].tournaments, e.room(e.order(begin, proto.Order{}).Games[0].Room)
				played.Winners = []int{0}
				b.Run("result", func(b *testing.B) {
					for b.Loop() {
						equal(b, "counting", service.CountAndUndo(b.Context(), &played), tournaments.ErrUndone)
					}
				})
				b.Run("wall", func(b *testing.B) {
					for b.Loop() {
						frame, err := service.FreshFrame(b.Context(), e.code)
						noError(b, err)
						b.ReportMetric(float64(len(frame)), "B/frame")
					}
				})
			})
		}
	}
}

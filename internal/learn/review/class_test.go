package review

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/proto"
)

// BenchmarkClass has pupils at one address ask at once, each for the review of another 5x5 game. It
// reports how long they wait for a headline. Run it with -benchtime 1x.
func BenchmarkClass(b *testing.B) {
	var rooms []*proto.Room
	for n := range 100 {
		g, _ := lostGame(b, 1000+n, 3+n%4, 5+n%4)
		room := RoomOf(record.Record{Game: g, Players: []string{"", ""}, Ending: record.Complete, Winners: g.Winners()})
		room.Code, room.Game = fmt.Sprint(n), 1
		rooms = append(rooms, room)
	}
	for _, pupils := range []int{1, 30, 100} {
		b.Run(fmt.Sprint(pupils), func(b *testing.B) {
			var waits []time.Duration
			for b.Loop() {
				waits = append(waits, headlineWaits(b, rooms[:pupils])...)
			}
			slices.Sort(waits)
			b.ReportMetric(waits[len(waits)/2].Seconds(), "median-s")
			b.ReportMetric(waits[len(waits)-1].Seconds(), "longest-s")
		})
	}
}

func headlineWaits(b *testing.B, rooms []*proto.Room) []time.Duration {
	s, errHeard := NewService(&shelf{}, slog.New(slog.DiscardHandler)), errors.New("the headline has come")
	defer s.Close()
	waits, began := make([]time.Duration, len(rooms)), time.Now()
	var pupils sync.WaitGroup
	for i, room := range rooms {
		pupils.Go(func() {
			err := s.Stream(b.Context(), room, Asker{Address: "school", Admit: func() error { return nil }, Send: func(lines []byte) error {
				if bytes.Contains(lines, []byte(`"headline":`)) {
					return errHeard // and the review goes on deepening
				}
				return nil
			}})
			if waits[i] = time.Since(began); !errors.Is(err, errHeard) {
				b.Errorf("pupil %d got %v", i, err)
			}
		})
	}
	pupils.Wait()
	return waits
}

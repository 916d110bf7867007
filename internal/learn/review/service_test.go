package review

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/fair"
	"github.com/doublecross/doublecross/proto"
)

// shelf keeps notes in memory. The hub's tests use a real store.
type shelf struct {
	notes  sync.Map
	places sync.Map // by code, in the order of keeping
	kept   atomic.Int32
}

func (s *shelf) Note(code string, _ int) ([]byte, error) {
	note, _ := s.notes.Load(code)
	data, _ := note.([]byte)
	return data, nil
}

func (s *shelf) KeepNote(code string, _ int, data []byte) error {
	s.notes.Store(code, data)
	s.places.Store(code, s.kept.Add(1))
	return nil
}

func (*shelf) Busy() bool { return false }

// bench is a service whose workers are all taken until open is called. Its time is fake, so a
// review never runs out of it.
type bench struct {
	*Service
	shelf    shelf
	admitted atomic.Int32
	open     func()
}

func onBench(t *testing.T, test func(t *testing.T, b *bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &bench{}
		b.Service = NewService(&b.shelf, slog.New(slog.DiscardHandler))
		b.queue = fair.NewQueue(1)
		another, _ := b.queue.Join("another")
		b.open = another.Leave
		defer b.Close()
		test(t, b)
	})
}

func (b *bench) ask(ctx context.Context, room *proto.Room) (*Report, error) {
	return b.askFrom(ctx, "here", room)
}

func (b *bench) askFrom(ctx context.Context, address string, room *proto.Room) (*Report, error) {
	g, _ := room.Replay()
	report := NewReport(g)
	admit := func() error { b.admitted.Add(1); return nil }
	return report, b.Stream(ctx, room, Asker{Address: address, Admit: admit, Send: func(lines []byte) error {
		for text := range bytes.Lines(lines) {
			var line proto.ReviewLine
			if err := json.Unmarshal(text, &line); err != nil {
				return err
			}
			if report.Add(line); line.Error != nil {
				return line.Error
			}
		}
		return nil
	}})
}

func smallRoom(t *testing.T, code string) *proto.Room {
	t.Helper()
	g := newGame(t, 2, 1, 0, 1, 2, 4, 3, 5, 6)
	room := RoomOf(record.Record{Game: g, Players: []string{"", ""}, Ending: record.Complete, Winners: g.Winners()})
	room.Code, room.Game = code, 1
	return room
}

func wantWhole(t *testing.T, report *Report, err error) {
	t.Helper()
	if err != nil || !report.Done || len(report.Proofs) != 8 {
		t.Errorf("error %v, report %+v", err, report)
	}
}

func wantCode(t *testing.T, err error, code proto.ErrorCode) {
	t.Helper()
	if refusal, ok := errors.AsType[*proto.Error](err); !ok || refusal.Code != code {
		t.Errorf("got %v, want %s", err, code)
	}
}

func TestAskersShareOneReviewAndLaterOnesGetItKept(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		ask := func() {
			report, err := b.ask(t.Context(), smallRoom(t, "A"))
			wantWhole(t, report, err)
		}
		var askers sync.WaitGroup
		for range 5 {
			askers.Go(ask)
		}
		synctest.Wait()
		b.open()
		askers.Wait()
		ask()
		if b.admitted.Load() != 1 || b.shelf.kept.Load() != 1 {
			t.Errorf("begun %d times, kept %d times", b.admitted.Load(), b.shelf.kept.Load())
		}
	})
}

func TestTheQueueIsBoundedAndSkipsWhatNobodyWaitsFor(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		ctx, leave := context.WithCancel(t.Context())
		var askers sync.WaitGroup
		for i := range fair.MostPerAddress {
			askers.Go(func() { _, _ = b.ask(ctx, smallRoom(t, strconv.Itoa(i))) })
		}
		synctest.Wait()
		_, err := b.ask(ctx, smallRoom(t, "one too many"))
		wantCode(t, err, proto.RateLimited)
		leave()
		askers.Wait()
		b.open()
		synctest.Wait()
		if len(b.jobs) > 0 || b.shelf.kept.Load() > 0 {
			t.Errorf("%d jobs are left, and %d were worked out", len(b.jobs), b.shelf.kept.Load())
		}
	})
}

func TestOneAddressesBurstDoesNotHoldUpAnother(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		var askers sync.WaitGroup
		for i := range 40 {
			askers.Go(func() { _, _ = b.askFrom(t.Context(), "busy", smallRoom(t, strconv.Itoa(i))) })
		}
		synctest.Wait()
		askers.Go(func() {
			report, err := b.askFrom(t.Context(), "quiet", smallRoom(t, "Q"))
			wantWhole(t, report, err)
		})
		synctest.Wait()
		b.open()
		askers.Wait()
		if place, _ := b.shelf.places.Load("Q"); place != int32(2) {
			t.Errorf("the quiet address's review was number %v of %d", place, b.shelf.kept.Load())
		}
	})
}

func TestAReviewCutShortSaysSoAndIsNotKept(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		go func() {
			synctest.Wait()
			b.stop()
			b.open()
		}()
		report, err := b.ask(t.Context(), smallRoom(t, "A"))
		wantCode(t, err, proto.Unavailable)
		if report.Done || b.shelf.kept.Load() > 0 {
			t.Errorf("done %v, kept %d times", report.Done, b.shelf.kept.Load())
		}
	})
}

func TestNotes(t *testing.T) {
	format1, err := os.ReadFile("testdata/note-format1.bin")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		note        []byte
		begun, kept int32
	}{
		"format 1 gains a summary":     {format1, 0, 1},
		"a damaged one is replaced":    {format1[:len(format1)-9], 1, 1},
		"another game's is replaced":   {encodeNote(newGame(t, 2, 1, 6), []byte("{}\n")), 1, 1},
		"a newer format is left alone": {[]byte{noteFormat + 1}, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			onBench(t, func(t *testing.T, b *bench) {
				b.open()
				b.shelf.notes.Store("A", c.note)
				report, err := b.ask(t.Context(), smallRoom(t, "A"))
				wantWhole(t, report, err)
				if got := report.Proofs[4]; got.Mistake == nil || got.Mistake.Kind != "missed-box" || got.Edges[3] != -2 {
					t.Errorf("ply 4: %+v", got)
				}
				if b.admitted.Load() != c.begun || b.shelf.kept.Load() != c.kept {
					t.Errorf("begun %d times, kept %d times", b.admitted.Load(), b.shelf.kept.Load())
				}
			})
		})
	}
}

package review

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

// shelf keeps notes in memory. The hub's tests use a real store.
type shelf struct {
	notes  sync.Map
	opened chan struct{} // if it is set, keeping waits for it to be closed
	kept   atomic.Int32
}

func (s *shelf) Note(code string, _ int) ([]byte, error) {
	note, _ := s.notes.Load(code)
	data, _ := note.([]byte)
	return data, nil
}

func (s *shelf) KeepNote(code string, _ int, data []byte) error {
	if s.opened != nil {
		<-s.opened
	}
	s.notes.Store(code, data)
	s.kept.Add(1)
	return nil
}

func (*shelf) Busy() bool { return false }

// bench is a service whose reviews cannot be kept until open is called. Its time is fake, so a review
// never runs out of it.
type bench struct {
	*Service
	shelf    shelf
	admitted atomic.Int32
	open     func()
}

func onBench(t *testing.T, test func(t *testing.T, b *bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &bench{shelf: shelf{opened: make(chan struct{})}}
		b.Service, b.open = NewService(&b.shelf, slog.New(slog.DiscardHandler)), func() { close(b.shelf.opened) }
		defer b.Close()
		test(t, b)
	})
}

func (b *bench) ask(ctx context.Context, room *proto.Room) (*Report, error) {
	g, _ := room.Replay()
	report := NewReport(g)
	admit := func() error { b.admitted.Add(1); return nil }
	return report, b.Stream(ctx, room, Asker{Address: "here", Admit: admit, Send: func(lines []byte) error {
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

func TestAReviewCutShortSaysSoAndIsNotKept(t *testing.T) {
	onBench(t, func(t *testing.T, b *bench) {
		b.open()
		b.Close()
		report, err := b.ask(t.Context(), smallRoom(t, "A"))
		wantCode(t, err, proto.Unavailable)
		if report.Done || b.shelf.kept.Load() > 0 {
			t.Errorf("done %v, kept %d times", report.Done, b.shelf.kept.Load())
		}
	})
}

func TestAKeptReviewHasOnlyTheLatestOfWhatIsReplaced(t *testing.T) {
	lines := []proto.ReviewLine{
		{Chance: &proto.Chance{Ply: 1, Value: 0.4}}, {Chance: &proto.Chance{Value: 0.5}}, {Deciding: []int{3}}, {Summary: &proto.ReviewSummary{From: 2}},
		{Chance: &proto.Chance{Ply: 1}}, {Deciding: []int{1}}, {Summary: &proto.ReviewSummary{From: 1}}, {Done: true},
	}
	want := encodeLine(lines[1])
	for _, line := range lines[4:] {
		want = append(want, encodeLine(line)...)
	}
	if got := encodeLatest(lines); !bytes.Equal(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestAReviewWithEstimatesKeepsThemAndItsProofs(t *testing.T) {
	g := newGame(t, 5, 5, 5, 51, 22, 31, 40, 8, 29, 28, 34, 58, 52, 55, 38, 46, 27, 19, 41, 4, 6, 43, 16, 7, 26, 25, 42, 45, 36, 48, 49, 2,
		33, 3, 1, 32, 24, 53, 59, 30, 0, 57, 56, 21, 50, 17, 23, 18, 13, 39, 12, 44, 11, 37, 10, 15, 20, 54, 35, 9, 14, 47)
	note, err := os.ReadFile("testdata/note-with-estimates.bin")
	if err != nil {
		t.Fatal(err)
	}
	lines, err := decodeNote(g, note)
	if err != nil || !outdated(g, lines) {
		t.Fatalf("%v, of %s", err, lines)
	}
	old, renewed := readLines(g, lines), NewReport(g)
	c := coach.New(solver.New(4<<20), coach.Limits{Budget: 200 * time.Millisecond, Counted: true})
	if err := run(t.Context(), c, played(g), old, renewed.Add); err != nil {
		t.Fatal(err)
	}
	if len(renewed.Proofs) != len(old.Proofs) || len(old.estimates) == 0 || !reflect.DeepEqual(renewed.estimates, old.estimates) ||
		len(renewed.Chances) != g.Ply()+1 || renewed.Summary.Story != old.Summary.Story || renewed.Summary.Headline.Ply == nil {
		t.Errorf("got %+v, from %+v", renewed, old)
	}
	for ply, was := range old.Proofs {
		is := renewed.Proofs[ply]
		if is.Margin != was.Margin || !reflect.DeepEqual(is.Edges, was.Edges) || (is.Mistake == nil) != (was.Mistake == nil) ||
			was.Mistake != nil && was.Mistake.Lines != nil && is.Mistake.Lines == nil {
			t.Errorf("ply %d: got %+v, from %+v", ply, is, was)
		}
	}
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

package rooms

import (
	"context"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// memoryLedger knows which games its archive has, and saves no room.
type memoryLedger struct {
	Ledger
	archive *memoryArchive
}

func (l memoryLedger) Has(context.Context, []GameRef) (map[GameRef]bool, error) {
	has := map[GameRef]bool{}
	for _, game := range l.archive.kept() {
		has[GameRef{game.Code, game.Game}] = true
	}
	return has, nil
}

func (memoryLedger) EndedSince(context.Context, time.Time, func([]string) error) error { return nil }
func (memoryLedger) SavedRooms(context.Context, func([]SavedRoom) error) error         { return nil }

func TestResultsAreRetainedForAnArchiveThatLosesThem(t *testing.T) {
	archive := &memoryArchive{}
	inFakeTime(t, Config{Archive: archive, Ledger: memoryLedger{archive: archive}, BotDelay: day}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{"seats":["open","easy"]}`, "")
		susan := sit(t, s, code, "Susan")
		susan.want("ok", `{"type":"resign","game":1}`)
		pass(time.Minute)
		susan.want("ok", `{"type":"rematch","game":1}`)
		susan.want("ok", `{"type":"resign","game":2}`)
		susan.leave()
		pass(time.Minute)
		archive.mu.Lock()
		archive.games = nil
		archive.mu.Unlock()
		pass(2 * reconcileEvery)
		equal(t, "games archived again", len(archive.kept()), 2)

		retained := func() int { return len(must(link.Receipts(t.Context(), store.ShardOf(code), time.Time{}, 9))) }
		equal(t, "results retained", retained(), 2)
		pass(retainFor + reconcileEvery)
		equal(t, "results retained after their time", retained(), 0)
	})
}

func TestALostRoomComesBackFromACopyEvenIfItIsMadeAfresh(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	a, b := start(t, Config{Redis: redis.URL}), start(t, Config{Redis: redis.URL})
	wanted := Reservation{Code: proto.NewCode(), Settings: proto.DefaultSettings(), Seats: []table.Person{person("Susan"), person("Owen")}, Tournament: "T"}
	must(b.Reserve(wanted))
	susan, owen := join(t, a, wanted.Code, "Susan"), join(t, a, wanted.Code, "Owen")
	susan.want("ok", move(0, 7))

	held := susan.member.room
	held.mu.Lock() // So the other node is the quicker.
	redis.Do("FLUSHALL")
	afresh, err := b.Reserve(wanted)
	held.mu.Unlock()
	equal(t, "the moves in the new room", must(afresh, err).Moves, []int{})
	owen.want("ok", move(1, 8))
	equal(t, "the moves", must(b.Room(wanted.Code)).Moves, []int{7, 8})
}

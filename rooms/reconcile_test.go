package rooms

import (
	"context"
	"testing"
	"time"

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

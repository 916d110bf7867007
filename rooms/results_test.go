package rooms

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// memoryArchive stands in for the database, which package rooms may not import. Package archive and
// the fault test run the real one.
type memoryArchive struct {
	down  atomic.Bool
	bad   atomic.Pointer[string] // the code of a game that it can never keep
	mu    sync.Mutex
	games []*proto.Room
}

func (a *memoryArchive) Keep(_ context.Context, games []*proto.Room) ([]*proto.Room, error) {
	bad := a.bad.Load()
	if a.down.Load() || bad != nil && slices.ContainsFunc(games, func(g *proto.Room) bool { return g.Code == *bad }) {
		return nil, errLink
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, game := range games {
		if game.Rated {
			game.Seats[0].RatingChange = new(7)
		}
		if !slices.ContainsFunc(a.games, func(g *proto.Room) bool { return g.GameID == game.GameID }) {
			a.games = append(a.games, game)
		}
	}
	return games, nil
}

func (a *memoryArchive) Game(_ context.Context, code string, number int) (*proto.Room, error) {
	for _, game := range slices.Backward(a.kept()) {
		if game.Code == code && (number == latestGame || number == game.Game) {
			return game, nil
		}
	}
	return nil, nil
}

func (a *memoryArchive) Recent(context.Context, string, int) ([]proto.Summary, error) {
	return nil, nil
}

func (a *memoryArchive) kept() []*proto.Room {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.games)
}

func TestResultsWaitForTheArchiveAndThenLeaveTheStore(t *testing.T) {
	archive := &memoryArchive{}
	inFakeTime(t, Config{Archive: archive, BotDelay: day}, func(t *testing.T, s *Service, link *unreliable) {
		archive.down.Store(true)
		code := create(s, `{"seats":["open","easy"]}`, "")
		susan := sit(t, s, code, "Susan")
		susan.want("ok", `{"type":"resign","game":1}`)
		susan.want("ok", `{"type":"rematch","game":1}`)
		susan.want("ok", `{"type":"resign","game":2}`)
		first := must(s.Game(code, 1))
		pass(20 * time.Second)
		equal(t, "games archived", len(archive.kept()), 0)
		archive.down.Store(false)
		pass(claimResultsFor + 2*time.Second)
		equal(t, "games archived, and results left", []int{len(archive.kept()), len(must(link.ClaimResults(t.Context(), store.ShardOf(code), 9, 0)))}, []int{2, 0})
		_, err := link.Blob(t.Context(), code, gameBlob(1))
		equal(t, "game 1 in the store", err, store.ErrNotFound)
		equal(t, "game 1", must(s.Game(code, 1)), first)
	})
}

func TestARoomThatHasLeftTheStoreStillOpensForARematch(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		config := Config{DataDir: t.TempDir(), Archive: &memoryArchive{}, BotDelay: day}
		s := start(t, config)
		code := create(s, `{"seats":["open","easy"]}`, "")
		susan := sit(t, s, code, "Susan")
		susan.want("ok", `{"type":"resign","game":1}`)
		pass(time.Second)
		susan.leave()
		must(0, s.Close())
		time.Sleep(keepArchived + time.Minute)
		s = start(t, config)

		_, err := s.store.Read(t.Context(), code, store.Mark{})
		equal(t, "the log", err, store.ErrNotFound)
		equal(t, "the room", must(s.Room(code)).Reason, proto.Resigned)
		susan = join(t, s, code, "Susan")
		susan.want("ok", `{"type":"rematch","game":1}`)
		equal(t, "the rematch", []any{susan.view().Game, susan.view().Seats[1].Wins}, []any{2, 1})
	})
}

func TestARatingChangeReachesTheRoom(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), Archive: &memoryArchive{}, BotRating: func(string) int { return 400 }, BotDelay: day})
	settings := proto.DefaultSettings()
	settings.Rated, settings.Clock, settings.Seats = true, &proto.Clock{Initial: 60}, []string{proto.Open, proto.Easy}
	susan := joinAs(t, s, must(s.Create(settings, account("Susan"))).Code, "Susan", account("Susan"))
	susan.want("ok", `{"type":"sit"}`)
	equal(t, "ratings", []int{susan.view().Seats[0].Rating, susan.view().Seats[1].Rating}, []int{1500, 400})
	susan.want("ok", `{"type":"resign","game":1}`)
	susan.await("the change", func(r proto.Room) bool { return r.Seats[0].RatingChange != nil })
}

func TestGamesFromBeforeTheArchiveAreHandedOverOnRequestAndNotByReading(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		archive, config := &memoryArchive{}, Config{DataDir: t.TempDir(), BotDelay: day}
		s := must(Open(t.Context(), config))
		susan := sit(t, s, create(s, `{"seats":["open","easy"]}`, ""), "Susan")
		susan.want("ok", `{"type":"resign","game":1}`)
		susan.want("ok", `{"type":"rematch","game":1}`)
		susan.want("ok", `{"type":"resign","game":2}`)
		susan.leave()
		must(0, s.Close())
		time.Sleep(day)

		config.Archive = archive
		s = start(t, config)
		join(t, s, must(s.MyGames(person("Susan"))).Games[0].Code, "Susan")
		pass(time.Minute)
		equal(t, "games archived by reading", len(archive.kept()), 0)
		must(0, s.HandOverGamesOf(t.Context(), idOf("Susan"), archive.Keep))
		equal(t, "games archived", len(archive.kept()), 2)
	})
}

func TestAResultThatAlwaysFailsHoldsUpNoOther(t *testing.T) {
	archive := &memoryArchive{}
	inFakeTime(t, Config{Archive: archive, BotDelay: day}, func(t *testing.T, s *Service, _ *unreliable) {
		archive.down.Store(true)
		const games = 4 * store.Shards
		for range games {
			code := create(s, `{"seats":["open","easy"]}`, "")
			archive.bad.CompareAndSwap(nil, &code)
			sit(t, s, code, "Susan").want("ok", `{"type":"resign","game":1}`)
		}
		archive.down.Store(false)
		pass(2 * claimResultsFor)
		equal(t, "games archived", len(archive.kept()), games-1)
	})
}

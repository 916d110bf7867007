package rooms

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

func TestAnUnfinishedGameStaysListedBehindNewerOnes(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), BotDelay: day})
	unfinished := create(s, `{"seats":["open","easy"]}`, "")
	sit(t, s, unfinished, "Susan").leave()
	susan := sit(t, s, create(s, `{"seats":["open","easy"]}`, ""), "Susan")
	for game := 1; game <= recentGames+5; game++ {
		susan.want("ok", fmt.Sprintf(`{"type":"resign","game":%d}`, game))
		susan.want("ok", fmt.Sprintf(`{"type":"rematch","game":%d}`, game))
	}
	games := must(s.MyGames(person("Susan"))).Games
	equal(t, "the second game listed", []any{games[1].Code, games[1].YourTurn}, []any{unfinished, true})
	equal(t, "the latest result has a date", games[2].EndedAt.IsZero(), false)
}

func TestMoreSlowGamesThanRecentOnesAreAllListed(t *testing.T) {
	t.Parallel()
	s, susan := start(t, Config{DataDir: t.TempDir()}), table.Person{Player: idOf("Susan")}
	const games = recentGames + 5
	slow := Reservation{Settings: proto.DefaultSettings(), Seats: []table.Person{{Player: susan.Player}, {Player: idOf("Owen")}}}
	slow.Settings.Days = 3
	for range games {
		slow.Code = proto.NewCode()
		must(s.Reserve(slow))
	}
	testkit.Eventually(t, "all to be unfinished", func() bool { return len(must(s.Unfinished(susan))) == games })
	equal(t, "her games", len(must(s.MyGames(susan)).Games), games)
}

func TestAPlayedGameStaysInTheHistoryOfSomeoneRemoved(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir()})
	code := create(s, `{}`, "")
	susan := sit(t, s, code, "Susan")
	sit(t, s, code, "Owen")
	susan.want("ok", `{"type":"resign","game":1}`)
	susan.want("ok", fmt.Sprintf(`{"type":"remove","player":%q}`, idOf("Owen")))
	equal(t, "winners", must(s.MyGames(person("Owen"))).Games[0].Winners, []int{1})
	susan.want("ok", `{"type":"rematch","game":1}`)
	equal(t, "winners, once the room has moved on", must(s.MyGames(person("Owen"))).Games[0].Winners, []int{1})
}

func TestAPlayersDeadShardHoldsUpNoRoom(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		dead, code := store.ShardOf(idOf("Susan")), create(s, `{}`, "")
		for store.ShardOf(code) == dead {
			code = create(s, `{}`, "")
		}
		link.deadShard.Store(&dead)
		sit(t, s, code, "Susan")
		pass(time.Minute)
		equal(t, "ready", s.Ready(), true)
		link.deadShard.Store(nil)
		pass(3 * time.Second)
		equal(t, "her history, once its shard is back", must(s.MyGames(person("Susan"))).Games[0].Code, code)
	})
}

func TestSlowDeadlinesOutliveRestartsAndAreNotChargedForOutages(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		config := Config{DataDir: t.TempDir()}
		s := must(Open(t.Context(), config))
		code := create(s, `{"days":1}`, "")
		sit(t, s, code, "Susan").leave()
		sit(t, s, code, "Owen").leave()
		pass(time.Minute)
		s.mu.Lock()
		equal(t, "rooms in memory", len(s.rooms), 0)
		s.mu.Unlock()

		must(0, s.Close())
		time.Sleep(10 * day)
		s = must(Open(t.Context(), config))
		defer s.Close()
		mine := must(s.MyGames(person("Susan"))).Games[0]
		equal(t, "her turn, and the time left", []any{mine.YourTurn, time.Until(mine.Deadline).Round(time.Minute)}, []any{true, day - time.Minute})
	})
}

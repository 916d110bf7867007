package rooms

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// purses returns limits that never refill, with so much for each address.
func purses(bytes, botGames int) *limit.Set {
	set := limit.NewSet(func() time.Time { return time.Unix(0, 0) })
	set.Rate("stored_bytes_per_address", bytes, time.Second, "")
	set.Rate("bot_rooms_per_address", botGames, time.Second, "")
	return set
}

// payer is a guest with an address of their own.
func payer(name string) table.Person { return table.Person{Player: idOf(name), Address: name} }

func TestACommandThatIsDecidedAgainIsChargedOnce(t *testing.T) {
	inFakeTime(t, Config{BotDelay: day, Limits: purses(limit.GameBytes(60), 1)}, func(t *testing.T, s *Service, link *unreliable) {
		susan := joinAs(t, s, create(s, `{"cols":1,"rows":1}`, idOf("Susan")), "Susan", payer("Susan"))
		for _, command := range []string{`{"type":"settings","settings":{"cols":5,"rows":5}}`, `{"type":"start"}`} {
			link.conflicts.Store(3)
			susan.want("ok", command)
		}
	})
}

func TestNewGamesAndLargerBoardsAreCharged(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), BotDelay: day, Limits: purses(2*limit.GameBytes(60), 0)})
	by := payer("Susan")
	susan := joinAs(t, s, must(s.Create(proto.DefaultSettings(), by)).Code, "Susan", by)
	susan.want("rate_limited", `{"type":"settings","settings":{"cols":50,"rows":50}}`)
	susan.want("ok", `{"type":"sit"}`)
	susan.want("ok", `{"type":"start"}`)
	for game, outcome := range []string{"ok", "rate_limited"} {
		susan.want("ok", fmt.Sprintf(`{"type":"resign","game":%d}`, game+1))
		susan.want(outcome, fmt.Sprintf(`{"type":"rematch","game":%d}`, game+1))
	}
}

func TestATournamentsGameIsChargedToThoseWhoBeginIt(t *testing.T) {
	half := limit.GameBytes(60) / 2
	s := start(t, Config{DataDir: t.TempDir(), Limits: purses(2*half, 0)})
	s.limits.storedBytes.Charge("Owen", half)
	pair := func() (susan, owen *guest) {
		code := must(s.Reserve(Reservation{
			Code: proto.NewCode(), Settings: proto.DefaultSettings(), Tournament: proto.NewCode(), FirstMove: day,
			Seats: []table.Person{{Player: idOf("Susan")}, {Player: idOf("Owen")}},
		})).Code
		return joinAs(t, s, code, "Susan", payer("Susan")),
			joinAs(t, s, code, "Owen", payer("Owen"))
	}
	move := func(ply int) string { return fmt.Sprintf(`{"type":"move","game":1,"ply":%d,"edge":%d}`, ply, ply) }
	susan, owen := pair()
	for ply, player := range []*guest{susan, owen, susan, owen} {
		player.want("ok", move(ply))
		player.want("ok", move(ply))
	}
	owen.want("ok", `{"type":"resign","game":1}`)

	susan, owen = pair()
	susan.want("ok", move(0))
	owen.want("rate_limited", move(1))
	owen.want("rate_limited", `{"type":"resign","game":1}`)
}

func TestEveryWayToAGameOfBotsIsCharged(t *testing.T) {
	inFakeTime(t, Config{BotDelay: day, Limits: purses(1<<20, 1)}, func(t *testing.T, s *Service, _ *unreliable) {
		const withBots = `{"seats":["open","easy","easy"],"clock":{"initial":5}}`
		for way, begin := range map[string]func(*guest){
			"start":   func(g *guest) { g.do(`{"type":"start"}`) },
			"bot":     func(g *guest) { g.do(`{"type":"bot","seat":0,"level":"easy"}`) },
			"resign":  func(g *guest) { g.do(`{"type":"sit"}`); g.do(`{"type":"resign","game":1}`) },
			"timeout": func(g *guest) { g.do(`{"type":"sit"}`); pass(6 * time.Second) },
		} {
			by := table.Person{Player: idOf("Susan"), Address: way}
			for _, allowed := range []bool{true, false} {
				susan := joinAs(t, s, create(s, withBots, by.Player), "Susan", by)
				begin(susan)
				equal(t, "bots play after "+way, susan.view().Status == proto.Playing, allowed)
			}
		}
	})
}

func TestALongGamesLogIsCutDownOnceItIsOver(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{"cols":12,"rows":12}`, "")
		susan := sit(t, s, code, "Susan")
		susan.want("ok", `{"type":"sit","seat":1}`)
		const edges = 2 * 12 * 13
		for ply := range edges {
			susan.want("ok", move(ply, ply))
		}
		susan.leave()
		pass(10 * time.Second)
		entries := must(link.Read(t.Context(), code, store.Mark{})).Entries
		equal(t, "entries, and moves", []int{len(entries), len(must(s.Room(code)).Moves)}, []int{2, edges})
	})
}

func TestAFullStoreCanStillBeReadAndSaysSo(t *testing.T) {
	var log syncBuffer
	inFakeTime(t, Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{}`, "")
		susan := sit(t, s, code, "Susan")
		sit(t, s, code, "Owen").leave()
		link.full.Store(true)
		pass(time.Minute)
		susan.want("unavailable", move(0, 0))
		equal(t, "the room, and a welcome", []any{must(s.Room(code)).Status, join(t, s, code, "Owen").view().Status}, []any{proto.Playing, proto.Playing})
		equal(t, "the log says why", strings.Contains(log.String(), store.ErrFull.Error()), true)
		link.full.Store(false)
		susan.want("ok", move(0, 0))
	})
}

type syncBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

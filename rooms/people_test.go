package rooms

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func account(name string) table.Person {
	return table.Person{Player: idOf(name), Handle: name, Rating: 1500}
}

func reserve(s *Service, tournament string) string {
	return must(s.Reserve(Reservation{
		Code: proto.NewCode(), Settings: proto.DefaultSettings(), Tournament: tournament,
		Seats: []table.Person{{Player: idOf("Susan"), Name: "Susan"}, {Player: idOf("Owen"), Name: "Owen"}},
	})).Code
}

func TestTheHostSeesSpectatorsOnEveryNodeAndCanHandOver(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := create(a, `{}`, idOf("Susan"))
		susan, ada := sit(t, a, code, "Susan"), join(t, b, code, "Ada")
		join(t, a, code, "Max")
		join(t, b, code, "Max")
		ada.want("not_host", `{"type":"watchers"}`)
		susan.await("three spectators", func(r proto.Room) bool { return r.Spectators == 3 })
		susan.want("ok", `{"type":"watchers"}`)
		equal(t, "watchers", heard[*proto.Watchers](susan)[0].Watchers, []proto.Watcher{{Player: idOf("Ada"), Name: "Ada"}, {Player: idOf("Max"), Name: "Max"}})

		susan.want("bad_request", `{"type":"remove","player":"`+strings.Repeat("x", 64)+`"}`)
		susan.want("bad_request", fmt.Sprintf(`{"type":"handover","player":%q}`, idOf("Nobody")))
		susan.want("ok", fmt.Sprintf(`{"type":"handover","player":%q}`, idOf("Ada")))
		ada.want("ok", `{"type":"close"}`)
		susan.awaitDismissal(proto.RoomClosed)
		_, err := a.Join(code, &proto.Command{}, person(proto.NewToken()), discard{})
		equal(t, "joining a closed room", codeOf(err), proto.RoomClosed)
	})
}

func TestPlayersOfATournamentGameHearSpectatorsOnlyAtTheEnd(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := reserve(a, "CUP")
		susan, ada, wall := join(t, a, code, "Susan"), join(t, b, code, "Ada"), &guest{tb: t}
		t.Cleanup(must(b.Observe(code, wall)))
		ada.want("ok", `{"type":"chat","text":"take the left edge!"}`)
		susan.want("ok", `{"type":"chat","text":"good luck"}`)
		equal(t, "what Susan has heard", len(heard[*proto.Chat](susan)), 1)
		equal(t, "what Owen is welcomed with", len(heard[*proto.Welcome](join(t, b, code, "Owen"))[0].Chat), 1)

		susan.want("ok", `{"type":"resign","game":1}`)
		advice := &proto.Chat{Player: idOf("Ada"), Name: "Ada", Text: "take the left edge!", Spectator: true}
		equal(t, "what she hears afterwards", heard[*proto.Chat](susan)[1:], []*proto.Chat{advice})
		for _, g := range []*guest{ada, wall} {
			g.await("the end", func(r proto.Room) bool { return r.Status == proto.Finished })
		}
		equal(t, "lines heard by Ada and by an observer", []int{len(heard[*proto.Chat](ada)), len(heard[*proto.Chat](wall))}, []int{2, 0})
		equal(t, "spectators", must(b.Room(code)).Spectators, 1)
	})
}

func TestAServerForChildren(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), ChatOff: true})
	child := func(name string) table.Person { return table.Person{Player: idOf(name), GeneratedName: true} }
	susan := joinAs(t, s, create(s, `{}`, ""), "Susan", child("Susan"))
	susan.want("ok", `{"type":"sit","name":"Rude"}`)
	susan.want("not_allowed", `{"type":"name","name":"Rude"}`)
	susan.want("chat_closed", `{"type":"chat","text":"hello"}`)
	equal(t, "her name, and chat", []any{susan.view().Seats[0].Name, susan.view().Chat}, []any{table.MadeUpName(idOf("Susan")), proto.ChatOff})
	equal(t, "a name in quick play", must(s.Quick(proto.Quick{Name: "Rude"}, child("Owen"))).Seats[0].Name, table.MadeUpName(idOf("Owen")))
}

func TestAbsenceCountsFromTheLastSignOfLife(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		code := create(s, `{}`, "")
		susan, owen := sit(t, s, code, "Susan"), sit(t, s, code, "Owen")
		pass(time.Minute)
		susan.silence = 25 * time.Second
		susan.leave()
		pass(4 * time.Second)
		equal(t, "after 29 s of silence", owen.view().Seats[0].StandIn, false)
		pass(2 * time.Second)
		equal(t, "after 31 s", owen.view().Seats[0].StandIn, true)
	})
}

func TestAMoveWithNoEpochIsNotRedrawnAfterATakeback(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), BotDelay: day})
	code := create(s, `{"seats":["open","easy"]}`, "")
	susan := sit(t, s, code, "Susan")
	const first = `{"type":"move","game":1,"ply":0,"edge":3,"id":"m"}`
	susan.want("ok", first)
	susan.want("ok", `{"type":"takeback","game":1}`)
	susan.leave()
	susan = join(t, s, code, "Susan")
	susan.want("stale", first)
	susan.want("ok", `{"type":"hint","game":1,"ply":0}`)
	susan.want("ok", move(0, heard[*proto.Hint](susan)[0].Edge))
}

func TestTopicsReachEveryNode(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		var calls atomic.Int64
		defer b.Watch(PlayerTopic(idOf("Owen")), func() { calls.Add(1) })()
		testkit.Eventually(t, "the watch to be in force", func() bool {
			a.Notify(PlayerTopic(idOf("Owen")))
			return calls.Load() > 0
		})
		code := create(a, `{"days":1}`, "")
		susan := sit(t, a, code, "Susan")
		sit(t, a, code, "Owen")
		before := calls.Load()
		susan.want("ok", move(0, 0))
		testkit.Eventually(t, "word of Owen's turn", func() bool { return calls.Load() > before })
	})
}

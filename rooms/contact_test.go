package rooms

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// member returns someone who is signed in. Susan has blocked Owen.
func member(name string) table.Person {
	p := table.Person{Player: idOf(name), Handle: name, Rating: 1500}
	if name == "Susan" {
		p.Blocks = []string{idOf("Owen")}
	}
	return p
}

func withBlocks(t *testing.T) *Service {
	t.Parallel()
	return start(t, Config{DataDir: t.TempDir(), Archive: &memoryArchive{}, People: func(_ context.Context, ids []string) (map[string]table.Person, error) {
		people := map[string]table.Person{}
		for _, id := range ids {
			if people[id] = (table.Person{Player: id}); id == idOf("Susan") {
				people[id] = member("Susan")
			}
		}
		return people, nil
	}})
}

func TestQuickPlayKeepsABlockedPairApart(t *testing.T) {
	s := withBlocks(t)
	for i, order := range [][2]string{{"Susan", "Owen"}, {"Owen", "Susan"}} {
		for _, rated := range []bool{false, true} {
			ask := func(name string) *proto.Room {
				return must(s.Quick(proto.Quick{Cols: 4 + i, Rated: rated}, member(name)))
			}
			first, second := ask(order[0]), ask(order[1])
			equal(t, "both wait, each in their own room", []any{second.Status, ask(order[0]).Code, ask(order[1]).Code}, []any{proto.Waiting, first.Code, second.Code})
			equal(t, "a third", ask("Ada").Status, proto.Playing)
		}
	}
}

func TestABlockedPairNeitherSitTogetherNorPlayAgain(t *testing.T) {
	s := withBlocks(t)
	for _, order := range [][2]string{{"Susan", "Owen"}, {"Owen", "Susan"}} {
		code := create(s, `{"days":3,"public":true}`, "")
		joinAs(t, s, code, order[0], member(order[0])).want("ok", `{"type":"sit"}`)
		joinAs(t, s, code, order[1], member(order[1])).want("not_allowed", `{"type":"sit"}`)
	}

	settings := proto.DefaultSettings()
	begun := must(s.Reserve(Reservation{Code: proto.NewCode(), Settings: settings, Seats: []table.Person{member("Susan"), member("Owen")}}))
	susan, owen := joinAs(t, s, begun.Code, "Susan", member("Susan")), joinAs(t, s, begun.Code, "Owen", member("Owen"))
	susan.want("ok", move(0, 0))
	owen.want("ok", `{"type":"resign","game":1}`)
	owen.want("not_allowed", `{"type":"rematch","game":1}`)
	susan.want("not_allowed", `{"type":"rematch","game":1}`)
}

func TestNobodyHearsSomeoneWhomTheyHaveBlocked(t *testing.T) {
	s := withBlocks(t)
	code := create(s, `{}`, "")
	susan, owen, ada := joinAs(t, s, code, "Susan", member("Susan")), join(t, s, code, "Owen"), join(t, s, code, "Ada")
	owen.want("ok", `{"type":"chat","text":"rude"}`)
	ada.want("ok", `{"type":"chat","text":"kind"}`)
	susan.want("ok", `{"type":"ping"}`)
	later := heard[*proto.Welcome](joinAs(t, s, code, "Susan", member("Susan")))[0]
	equal(t, "lines heard by Susan, by her again, and by Ada", []int{len(heard[*proto.Chat](susan)), len(later.Chat), len(heard[*proto.Chat](ada))}, []int{1, 1, 2})
}

func TestADeletedPersonsChatLeavesEveryScreen(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := create(a, `{}`, "")
		owen, ada := join(t, a, code, "Owen"), join(t, b, code, "Ada")
		owen.want("ok", `{"type":"chat","text":"rude"}`)
		ada.want("ok", `{"type":"chat","text":"kind"}`)
		must(0, a.Follow(table.News{Player: idOf("Owen")}, nil))
		testkit.Eventually(t, "the chat to be sent again", func() bool { return len(heard[*proto.ChatLog](ada)) > 0 })
		equal(t, "the chat", heard[*proto.ChatLog](ada)[0].Chat, []proto.Chat{{Player: idOf("Ada"), Name: "Ada", Text: "kind", Spectator: true}})
	})
}

func TestNewRoomsGetCodesThatTheArchiveVouchesFor(t *testing.T) {
	t.Parallel()
	var asked atomic.Int32
	vouched := []string{"AAAAAAAA", "BBBBBBBB"}
	s := start(t, Config{DataDir: t.TempDir(), UnusedCodes: func(context.Context, int) ([]string, error) {
		if asked.Add(1) > 1 {
			return nil, errors.New("the database is down")
		}
		return vouched, nil
	}})
	equal(t, "the codes", []string{create(s, `{}`, ""), must(s.Quick(proto.Quick{}, person("Ada"))).Code}, vouched)
	for range 2 {
		equal(t, "a room in an outage", must(s.Room(create(s, `{}`, ""))).Status, proto.Waiting)
	}
	equal(t, "how often the database was asked", asked.Load(), int32(2))
}

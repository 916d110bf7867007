package rooms

import (
	"fmt"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

const raceRounds = 15

func TestAGameAcrossNodes(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := create(a, `{"cols":1,"rows":1}`, "")
		watcher, susan, owen := join(t, b, code, "Ada"), sit(t, a, code, "Susan"), sit(t, b, code, "Owen")
		// Nobody waits to hear of the move before: a node that is behind must catch up, not refuse.
		for ply, mover := range []*guest{susan, owen, susan, owen} {
			mover.want("ok", move(ply, ply))
		}
		for _, g := range []*guest{watcher, susan, owen} {
			g.await("the end", func(r proto.Room) bool { return r.Status == proto.Finished && r.Spectators == 1 })
			equal(t, "moves heard, and winners", []any{len(heard[*proto.Move](g)), g.view().Winners}, []any{4, []int{1}})
		}
		owen.leave()
		susan.await("Owen to be gone", func(r proto.Room) bool { return r.Seats[0].Connected && !r.Seats[1].Connected })
	})
}

func TestChatIsHeardOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := create(a, `{}`, "")
		susan, otherTab, ada := sit(t, a, code, "Susan"), join(t, b, code, "Susan"), join(t, b, code, "Ada")
		susan.want("ok", `{"type":"name","name":"Sue"}`)
		const hello = `{"type":"chat","id":"1","text":" hel\u202elo "}`
		equal(t, "replies", together(susan.task(hello), otherTab.task(hello)), []string{"ok", "ok"})
		ada.want("ok", `{"type":"name","name":"Countess"}`)
		ada.want("ok", `{"type":"chat","id":"1","text":"hi"}`)
		susan.want("ok", `{"type":"settings","settings":{"chat":"players"}}`)
		ada.want("chat_closed", `{"type":"chat","text":"hi again"}`)

		want := []*proto.Chat{{Player: idOf("Susan"), Name: "Sue", Text: "hello"}, {Player: idOf("Ada"), Name: "Countess", Text: "hi", Spectator: true}}
		equal(t, "chat", heard[*proto.Chat](ada), want)
		equal(t, "a newcomer's chat", heard[*proto.Welcome](join(t, a, code, "Max"))[0].Chat, []proto.Chat{*want[0], *want[1]})
	})
}

func TestTwoTabsOfTheHost(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		for range raceRounds {
			code := create(a, `{"seats":["open","open","open"]}`, idOf("Susan"))
			one, two := join(t, a, code, "Susan"), join(t, b, code, "Susan")
			replies := together(one.task(`{"type":"settings","settings":{"cols":7}}`), two.task(`{"type":"bot","seat":2,"level":"easy"}`))
			room := must(a.Room(code))
			equal(t, "both changes", []any{replies, room.Cols, room.Seats[2].Bot}, []any{[]string{"ok", "ok"}, 7, "easy"})
		}
	})
}

func TestRemovalDuringAMove(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		for range raceRounds {
			code := create(a, `{"cols":50,"rows":50}`, idOf("Susan"))
			owen, susan := sit(t, b, code, "Owen"), sit(t, a, code, "Susan")
			replies := together(susan.task(fmt.Sprintf(`{"type":"remove","player":%q}`, idOf("Owen"))), owen.task(move(0, 77)))
			owen.awaitDismissal(proto.Removed)
			// Either Owen moved or the bot does, and never both.
			susan.await("her turn", func(r proto.Room) bool { return r.Turn == 1 })
			room := must(b.Room(code))
			equal(t, "the room", []any{replies[0], room.Seats[0].Bot, len(room.Moves)}, []any{"ok", "classic", 1})
			if replies[1] == "ok" {
				equal(t, "a confirmed move", room.Moves, []int{77})
			}
			_, err := a.Join(code, &proto.Command{}, person("Owen"), &guest{})
			equal(t, "coming back", codeOf(err), proto.Removed)
		}
	})
}

func TestSettingsChangeWhileTheLastSeatFills(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		for range raceRounds {
			code := create(a, `{}`, "")
			susan, owen := sit(t, a, code, "Susan"), join(t, b, code, "Owen")
			replies := together(susan.task(`{"type":"settings","settings":{"cols":3}}`), owen.task(`{"type":"sit"}`))
			cols := map[string]int{"ok": 3, "still_playing": 5}[replies[0]]
			for _, g := range []*guest{susan, owen} {
				g.await("the game", func(r proto.Room) bool { return r.Status == proto.Playing })
				equal(t, "the board after "+replies[0], g.view().Cols, cols)
			}
		}
	})
}

func TestQuickPlayPairsPeople(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		var asks []func() string
		for i := range 10 {
			asks = append(asks, func() string { return must([]*Service{a, b}[i%2].Quick(proto.Quick{}, person(fmt.Sprint(i)))).Code })
		}
		codes := slices.Compact(slices.Sorted(slices.Values(together(asks...))))
		equal(t, "games", []int{len(codes), len(must(b.List("", 50)).Rooms)}, []int{5, 5})
		for _, code := range codes {
			equal(t, "status", must(a.Room(code)).Status, proto.Playing)
		}

		first := must(a.Quick(proto.Quick{Name: "Susan"}, person("Susan")))
		again := must(b.Quick(proto.Quick{Name: "Susan"}, person("Susan")))
		equal(t, "asking twice", []any{again.Code, again.Seats[0].Name, again.Seats[1].Empty()}, []any{first.Code, "Susan", true})
		timed := must(b.Quick(proto.Quick{Clock: &proto.Clock{Initial: 60}}, person("Owen")))
		equal(t, "other settings share the room", timed.Code == first.Code, false)
	})
}

func TestListingPages(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		create(a, `{}`, "")
		var want, got []string
		for range 7 {
			want = append(want, create(a, `{"public":true}`, ""))
		}
		over := create(a, `{"public":true,"seats":["open","easy"]}`, "")
		sit(t, a, over, "Susan").want("ok", `{"type":"resign","game":1}`)

		for page := must(b.List("", 3)); ; page = must(b.List(page.Next, 3)) {
			for _, room := range page.Rooms {
				got = append(got, room.Code)
			}
			if page.Next == "" {
				break
			}
		}
		slices.Reverse(want)
		equal(t, "rooms, newest first", got, want)
		_, err := b.List("nonsense", 3)
		equal(t, "a bad cursor", codeOf(err), proto.BadRequest)
	})
}

func TestTheLobbyAndTV(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		const againstABot = `{"public":true,"seats":["open","easy"]}`
		watched, other, deserted := create(a, againstABot, ""), create(a, againstABot, ""), create(a, againstABot, "")
		open := create(a, `{"public":true}`, "")
		create(a, `{"public":true}`, "") // which nobody is in
		sit(t, b, open, "Sam")
		susan := sit(t, a, watched, "Susan")
		sit(t, a, other, "Owen")
		sit(t, a, deserted, "Max").leave()
		join(t, a, watched, "Ada")
		join(t, b, watched, "Eve")
		testkit.Eventually(t, "the lobby to show two games", func() bool {
			l := must(b.Lobby())
			return len(l.Playing) == 2 && l.TV == watched && l.Playing[0].Spectators == 2 && len(l.Open) == 1 && l.Open[0].Code == open
		})
		susan.want("ok", `{"type":"resign","game":1}`)
		testkit.Eventually(t, "TV to move on", func() bool { return must(b.Lobby()).TV == other })
	})
}

func TestEarlierGamesAreKept(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := create(a, `{}`, "")
		susan, owen := sit(t, a, code, "Susan"), sit(t, b, code, "Owen")
		susan.want("ok", move(0, 9))
		susan.want("ok", `{"type":"resign","game":1}`)
		susan.want("ok", `{"type":"rematch","game":1}`)
		owen.want("ok", `{"type":"rematch","game":1}`)

		first := must(a.Game(code, 1))
		equal(t, "game 1", []any{first.Status, first.Moves, first.Winners}, []any{proto.Finished, []int{9}, []int{1}})
		_, err := a.Game(code, 3)
		equal(t, "game 3", codeOf(err), proto.NotFound)
		mine := must(a.MyGames(person("Owen"))).Games
		equal(t, "Owen's games", []any{len(mine), mine[0].Game, mine[0].YourTurn, mine[1].Reason}, []any{2, 2, true, proto.Resigned})
		equal(t, "a stranger's games", must(a.MyGames(person("Max"))).Games, []proto.Summary{})

		imported := must(b.Game(must(a.Import(first, table.Person{})).Code, 1))
		equal(t, "an import", []any{imported.Imported, imported.Moves, imported.Seats[1]}, []any{true, []int{9}, proto.Seat{Name: "Owen", Label: "Owen", Mark: "O"}})
	})
}

func TestLimitsOnRooms(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir(), MaxRooms: 2, MaxBotRooms: 1, BotDelay: day})
	bots := proto.DefaultSettings()
	bots.Seats = []string{proto.Easy, proto.Easy}
	must(s.Create(bots, table.Person{}))
	_, err := s.Create(bots, table.Person{})
	equal(t, "a second room of bots", codeOf(err), proto.RateLimited)

	code := create(s, `{}`, idOf("Susan"))
	join(t, s, code, "Susan").want("rate_limited", `{"type":"start"}`)
	_, err = s.Create(proto.DefaultSettings(), table.Person{})
	equal(t, "a third room", codeOf(err), proto.RateLimited)
	sit(t, s, code, "Owen")
}

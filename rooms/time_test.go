package rooms

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

func TestNobodyHearsOfAMoveThatIsNotStored(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{}`, "")
		susan, owen := sit(t, s, code, "Susan"), sit(t, s, code, "Owen")
		link.down.Store(true)
		susan.want("unavailable", move(0, 3))
		pass(3 * time.Second)
		equal(t, "moves heard, and readiness", []any{owen.view().Moves, s.Ready()}, []any{[]int{}, false})
		link.down.Store(false)
		pass(2 * retryAfter)
		susan.want("ok", move(0, 4))

		link.loseReplies.Store(true)
		owen.want("unavailable", move(1, 5))
		link.loseReplies.Store(false)
		pass(time.Second)
		equal(t, "a move that landed after all", []any{susan.view().Moves, s.Ready()}, []any{[]int{4, 5}, true})
		owen.want("ok", move(1, 5))
		equal(t, "moves heard", len(heard[*proto.Move](susan)), 2)
	})
}

func TestAnOutageIsChargedToNobody(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{"clock":{"initial":20},"awayAfter":10}`, "")
		susan, owen := sit(t, s, code, "Susan"), sit(t, s, code, "Owen")
		link.down.Store(true)
		owen.leave()
		pass(25 * time.Second)
		link.down.Store(false)
		pass(time.Second)
		room := susan.view()
		if room.Status != proto.Playing || room.Clocks[0] < 15_000 || room.Clocks[0] == 20_000 || room.Seats[1].Away || room.Seats[1].Connected {
			t.Fatalf("after the outage: %+v", room)
		}
		pass(20 * time.Second)
		equal(t, "once time runs again", susan.view().Reason, proto.Timeout)
	})
}

func TestANodeWithoutItsStoreSendsPeopleElsewhere(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		susan := sit(t, s, create(s, `{}`, ""), "Susan")
		link.down.Store(true)
		pass(cutOffAfter - 2*time.Second)
		susan.want("unavailable", `{"type":"start"}`)
		pass(4 * time.Second)
		susan.awaitDismissal(proto.Unavailable)
	})
}

func TestACommandThatQueuedBehindTheEndOfItsRoom(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		err := s.withRoom(create(s, `{}`, ""), func(r *room, since arrival) error {
			must(0, r.catchUp(since))
			r.noteFailure(store.ErrNotFound)
			_, err := r.change(since, noChange)
			return err
		})
		equal(t, "the answer", err, store.ErrNotFound)
	})
}

func TestRoomsThatNobodyIsInKeepTime(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		quick := must(s.Quick(proto.Quick{Clock: &proto.Clock{Initial: 5}}, person("Susan"))).Code
		public := create(s, `{"public":true,"awayAfter":5}`, "")
		sit(t, s, public, "Owen").leave()
		// Listing reads only the index, so unlike a look at a room it cannot itself set things going.
		listed := func() map[string]proto.Summary {
			byCode := map[string]proto.Summary{}
			for _, room := range must(s.List("", 10)).Rooms {
				byCode[room.Code] = room
			}
			return byCode
		}
		pass(9 * time.Second)
		equal(t, "after 9 s", []any{listed()[quick].Status, listed()[public].Seats[0].Empty()}, []any{proto.Waiting, true})
		pass(3 * time.Second)
		equal(t, "after 12 s", listed()[quick].Seats[1].Bot, proto.Classic)
		pass(6 * time.Second)
		equal(t, "rooms listed once the clock ran out", len(listed()), 1)
		s.mu.Lock()
		defer s.mu.Unlock()
		equal(t, "rooms in memory", len(s.rooms), 0)
	})
}

func TestBotsTakeTheirTime(t *testing.T) {
	inFakeTime(t, Config{BotDelay: time.Second}, func(t *testing.T, s *Service, _ *unreliable) {
		code := create(s, `{"seats":["classic","classic"]}`, "")
		watcher := join(t, s, code, "Ada")
		pass(3500 * time.Millisecond)
		equal(t, "moves", len(watcher.view().Moves), 3)
		pass(50 * time.Second) // sixty edges, but chains go faster
		equal(t, "status", watcher.view().Status, proto.Finished)
	})
}

func TestHelloTakesASeatBack(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		code := create(s, `{}`, "")
		susan, owen := sit(t, s, code, "Susan"), sit(t, s, code, "Owen")
		susan.leave()
		pass(29 * time.Second)
		equal(t, "moves after 29 s", len(owen.view().Moves), 0)
		pass(2 * time.Second)
		equal(t, "after 31 s", []any{len(owen.view().Moves), owen.view().Seats[0].StandIn}, []any{1, true})
		back := heard[*proto.Welcome](join(t, s, code, "Susan"))[0]
		equal(t, "her seat", back.Room.Seats[0], proto.Seat{Name: "Susan", Label: "Susan", Mark: "S", Player: idOf("Susan"), Connected: true, StandInMoves: 1})
	})
}

func TestSpectatorsAreCountedOnceASecond(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		code := create(s, `{}`, "")
		susan := sit(t, s, code, "Susan")
		for range 60 {
			join(t, s, code, "Ada")
			pass(50 * time.Millisecond)
		}
		if counts := len(heard[*proto.Spectators](susan)); counts < 2 || counts > 3 {
			t.Errorf("%d counts in 3 s", counts)
		}
		pass(2 * time.Second)
		equal(t, "spectators", susan.view().Spectators, 60)
	})
}

func TestANewerFormatIsRefusedForThatRoomAlone(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code, other := create(s, `{}`, ""), create(s, `{}`, "")
		susan := sit(t, s, code, "Susan")
		head := must(link.Read(t.Context(), code, store.Mark{})).Head
		must(0, link.Append(t.Context(), &store.Append{Room: code, Parent: head, ID: 1, Data: []byte("4 room {}")}))
		pass(2 * auditEvery)
		susan.awaitDismissal(proto.Unavailable)
		_, err := s.Room(code)
		equal(t, "that room", codeOf(err), proto.Unavailable)
		sit(t, s, other, "Susan")
	})
}

func TestAChangeWithNoNoticeIsFoundThoughAnotherShardIsDead(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code, other := create(s, `{}`, ""), create(s, `{}`, "")
		for store.ShardOf(other) == store.ShardOf(code) {
			other = create(s, `{}`, "")
		}
		join(t, s, other, "Owen")
		susan := sit(t, s, code, "Susan")
		sit(t, s, code, "Owen")
		link.deadShard.Store(new(store.ShardOf(other)))
		pass(auditEvery + time.Second)

		head := must(link.Read(t.Context(), code, store.Mark{})).Head
		now, _ := s.shards[store.ShardOf(code)].estimate()
		must(0, link.Append(t.Context(), &store.Append{Room: code, Parent: head, ID: 1, Data: fmt.Append(nil, "1 move 7 ", now)}))
		pass(auditEvery)
		equal(t, "the moves heard", susan.view().Moves, []int{7})
	})
}

func TestRoomsExpire(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		config := Config{DataDir: t.TempDir()}
		s := must(Open(t.Context(), config))
		waiting, playing, finished := create(s, `{}`, ""), create(s, `{"seats":["open","easy"]}`, ""), create(s, `{"seats":["open","easy"]}`, "")
		sit(t, s, playing, "Susan").leave()
		loser := sit(t, s, finished, "Susan")
		loser.want("ok", `{"type":"resign","game":1}`)
		loser.leave()

		began := time.Now()
		for i, keep := range []time.Duration{day, 7 * day, 30 * day} {
			for _, margin := range []time.Duration{-time.Hour, time.Hour} {
				must(0, s.Close())
				time.Sleep(time.Until(began.Add(keep + margin)))
				s = must(Open(t.Context(), config))
				_, err := s.Room([]string{waiting, playing, finished}[i])
				equal(t, "gone after "+(keep+margin).String(), codeOf(err) == proto.NotFound, margin > 0)
			}
		}
		must(0, s.Close())
	})
}

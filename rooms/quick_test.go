package rooms

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func quick(s *Service, name string, wish proto.Quick) *proto.Room {
	return must(s.Quick(wish, person(name)))
}

func TestNobodyIsPairedWithSomeoneWhoHasGone(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := quick(a, "Susan", proto.Quick{}).Code
		one, two := join(t, a, code, "Susan"), join(t, b, code, "Susan")
		one.leave()
		equal(t, "her seat while a tab is open", must(a.Room(code)).Seats[0].Player, idOf("Susan"))
		two.leave()
		room := quick(a, "Owen", proto.Quick{})
		equal(t, "Owen's room", []any{room.Status, room.Seats[0].Player, room.Seats[1].Empty()}, []any{proto.Waiting, idOf("Owen"), true})
	})
}

func TestARetriedRequestNeverSeatsAnyoneTwice(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		for round := range raceRounds {
			ask := func(s *Service, name string) func() string {
				return func() string { return quick(s, fmt.Sprint(name, round), proto.Quick{}).Code }
			}
			codes := together(ask(a, "Susan"), ask(b, "Susan"), ask(a, "Owen"), ask(b, "Owen"))
			codes = append(codes, ask(a, "Susan")(), ask(b, "Owen")())
			equal(t, "rooms", len(slices.Compact(codes)), 1)
		}
	})
}

func TestAskingAgainAfterMovingIsANewRequest(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir()})
	code := quick(s, "Susan", proto.Quick{}).Code
	quick(s, "Owen", proto.Quick{})
	join(t, s, code, "Susan").want("ok", move(0, 0))
	equal(t, "the same room", quick(s, "Susan", proto.Quick{}).Code == code, false)
}

func TestAskingForOtherTermsWithdrawsTheRequest(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		first := quick(a, "Susan", proto.Quick{}).Code
		second := quick(b, "Susan", proto.Quick{Cols: 3}).Code
		equal(t, "her first seat is free", must(a.Room(first)).Seats[0].Empty(), true)
		quick(a, "Owen", proto.Quick{Cols: 3})
		quick(a, "Susan", proto.Quick{Cols: 4})
		equal(t, "a game that she never moved in", must(b.Room(second)).Reason, proto.Aborted)
	})
}

func TestRatedQuickPlayPairsNearRatingsFirstAndThenWidens(t *testing.T) {
	config := Config{Archive: &memoryArchive{}, BotFor: func(int) string { return proto.Strong }}
	inFakeTime(t, config, func(t *testing.T, s *Service, _ *unreliable) {
		ask := func(name string, rating int) *proto.Room {
			return must(s.Quick(proto.Quick{Rated: true}, table.Person{Player: idOf(name), Handle: name, Rating: rating}))
		}
		_, err := s.Quick(proto.Quick{Rated: true}, person("Guest"))
		equal(t, "a guest", codeOf(err), proto.SignInNeeded)

		low, middle, high := ask("Ada", 1000), ask("Max", 1500), ask("Eve", 1800)
		equal(t, "the nearer of two", ask("Sam", 1680).Code, high.Code)
		pass(5 * time.Second)
		equal(t, "500 apart, after 5 s", ask("Max", 1500).Code, middle.Code)
		pass(3 * time.Second)
		paired := ask("Max", 1500)
		equal(t, "after 8 s", []any{paired.Code, paired.Status, ask("Ada", 1000).Code}, []any{low.Code, proto.Playing, low.Code})
		equal(t, "the room that Max left", must(s.Room(middle.Code)).Seats[0].Empty(), true)

		alone := ask("Owen", 2400).Code
		join(t, s, alone, "Owen")
		pass(ratedFillAfter*time.Second + time.Second)
		equal(t, "the opponent of someone alone", must(s.Room(alone)).Seats[1].Bot, proto.Strong)
	})
}

func TestEmptyRoomsDoNotHideOneWithAPersonWaiting(t *testing.T) {
	onEachStore(t, func(t *testing.T, a, b *Service) {
		code := create(a, `{"public":true}`, "")
		sit(t, a, code, "Susan")
		together(slices.Repeat([]func() string{func() string { return create(a, `{"public":true}`, "") }}, lobbyReads+1)...)
		open := must(b.Lobby()).Open
		equal(t, "open rooms", []any{len(open), open[0].Code}, []any{1, code})
	})
}

func TestTVPrefersALiveGameToWatchedIdleOnes(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		live, idle := create(s, `{"public":true}`, ""), create(s, `{"public":true}`, "")
		players := []*guest{sit(t, s, live, "Susan"), sit(t, s, live, "Owen")}
		ada := sit(t, s, idle, "Ada")
		owen := sit(t, s, idle, "Max")
		ada.want("ok", move(0, 0))
		owen.want("ok", move(1, 1))
		join(t, s, idle, "Eve")
		for ply := range 8 {
			pass(10 * time.Second)
			players[ply%2].want("ok", move(ply, ply))
		}
		lobby := must(s.Lobby())
		equal(t, "TV, and which game is idle", []any{lobby.TV, lobby.Playing[0].Idle, lobby.Playing[1].Idle}, []any{live, false, true})
	})
}

func TestTheWarningToMoveReachesTheRoom(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		code := quick(s, "Susan", proto.Quick{}).Code
		quick(s, "Owen", proto.Quick{})
		susan, owen := join(t, s, code, "Susan"), join(t, s, code, "Owen")
		susan.want("ok", move(0, 0))
		equal(t, "before Owen's first move", susan.view().IdleIn, 30_000)
		owen.want("ok", move(1, 1))
		equal(t, "after it", susan.view().IdleIn, 0)
		pass(121 * time.Second)
		equal(t, "two minutes on", susan.view().IdleAction, proto.IdleStandIn)
		pass(time.Minute)
		equal(t, "three minutes on", owen.view().StandInPlies, []int{2})
	})
}

package tournaments_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestPlayersJoinLateWithdrawAndReturn(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 3)
		settings.Pause = 3600
		e := s.create(settings, 2)
		next := func(round int) proto.Tournament {
			e.await("the pause", func(t proto.Tournament) bool { return !t.NextRoundAt.IsZero() })
			s.skip(time.Hour)
			return e.awaitRound(round)
		}
		equal(s, "joining again", e.join(e.players[0]).Standing.Name, "P0")
		equal(s, "withdrawing without joining", refusalOf(s.guest("").Withdraw(s.Context(), e.code)), proto.NotSeated)
		first := e.start()
		late := e.join(s.guest("p0"))
		equal(s, "a latecomer, whose name was taken", []any{late.Standing.Name, late.Game}, []any{"p0 2", (*proto.Pairing)(nil)})
		for range 2 {
			place, err := e.players[1].Withdraw(s.Context(), e.code)
			noError(s, err)
			equal(s, "one who withdraws keeps their game", []any{place.Standing.Withdrawn, place.Game.Room}, []any{true, first.Games[0].Room})
		}
		e.playRound(first)

		second := next(2)
		equal(s, "who plays round 2", slices.Sorted(slices.Values(second.Games[0].Names)), []string{"P0", "p0 2"})
		equal(s, "the byes", second.Byes, []string{})
		equal(s, "coming back", e.join(e.players[1]).Standing.Withdrawn, false)
		e.playRound(second)
		e.playRound(next(3))
		equal(s, "the standings", points(e.awaitEnd()), "P0 3, P1 1, p0 2 0")
	})
}

func TestMissingTheFirstMoveForfeitsAndTwiceWithdraws(t *testing.T) {
	eachSite(t, func(s *site) {
		settings := quick(proto.Swiss, 3)
		settings.FirstMove, settings.Bot, settings.Pause = 1, proto.Easy, 3600
		e := s.create(settings, 3)
		e.start()
		for round := 1; round <= 2; round++ {
			e.order(proto.NextRound, proto.Order{Round: round}) // the first has begun already
			now := e.await("the round's end", func(t proto.Tournament) bool { return t.Round == round && t.Playing == 0 })
			for _, g := range now.Games {
				// Nobody wins by being absent second.
				came := slices.DeleteFunc(slices.Clone(g.Players), func(id string) bool { return id != proto.TournamentBot })
				room := e.room(g.Room)
				equal(s, "how a game ended", []any{g.Reason, g.Winners, room.Reason, len(room.Winners)}, []any{proto.NoShow, came, proto.NoShow, len(came)})
			}
			for _, player := range e.players {
				place := e.place(player)
				equal(s, "withdrawn, and told why", []any{place.Standing.Points, place.Standing.Withdrawn, place.Missed}, []any{0.0, round == 2, round == 2})
			}
		}
		back := e.join(e.players[0])
		equal(s, "coming back", []bool{back.Standing.Withdrawn, back.Missed}, []bool{false, false})
	})
}

func TestAPassMovesAGuestsPlaceAndGameToAnotherDevice(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 1), 2)
		game, lost := e.start().Games[0], e.players[0]
		equal(s, "a player asks for a pass", refusalOf(e.players[1].TournamentPass(s.Context(), e.code, lost.Player())), proto.NotHost)
		pass, err := e.organiser.TournamentPass(s.Context(), e.code, lost.Player())
		noError(s, err)
		equal(s, "one who is playing claims it", refusalOf(e.players[1].ClaimPass(s.Context(), e.code, pass)), proto.SeatTaken)

		spare := s.guest("Joined again by mistake")
		e.join(spare)
		equal(s, "a wrong pass", refusalOf(spare.ClaimPass(s.Context(), e.code, "ABCD2345")), proto.NotFound)
		for range 2 {
			place, err := spare.ClaimPass(s.Context(), e.code, " "+strings.ToLower(pass))
			noError(s, err)
			equal(s, "the place", []string{place.Standing.Name, place.Game.Room}, []string{"P0", game.Room})
		}
		equal(s, "a used pass", refusalOf(s.guest("").ClaimPass(s.Context(), e.code, pass)), proto.NotFound)
		equal(s, "the old device", e.place(lost).Standing, (*proto.Standing)(nil))
		e.players = []*client.Client{spare, e.players[1]}
		equal(s, "the seat", e.room(game.Room).Seats[slices.Index(game.Players, lost.Player())].Player, spare.Player())

		stale, err := e.organiser.TournamentPass(s.Context(), e.code, e.players[1].Player())
		noError(s, err)
		s.skip(16 * time.Minute)
		equal(s, "an old pass", refusalOf(s.guest("").ClaimPass(s.Context(), e.code, stale)), proto.NotFound)
		e.playRound(e.now())
		equal(s, "the standings", points(e.awaitEnd()), "P0 1, P1 0")
	})
}

func TestSigningUpKeepsAGuestsPlaceAndControlForGood(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 1), 2)
		e.start()
		e.players[0], e.organiser = s.signUp(e.players[0], "ada"), s.signUp(e.organiser, "teacher")
		equal(s, "the handle", e.place(e.players[0]).Standing.Handle, "ada")
		equal(s, "a pass for an account", refusalOf(e.organiser.TournamentPass(s.Context(), e.code, e.players[0].Player())), proto.NotAllowed)
		e.playRound(e.start())
		equal(s, "the standings", points(e.awaitEnd()), "ada 1, P1 0")

		guests := s.create(quick(proto.Swiss, 1), 2)
		s.skip(20 * 24 * time.Hour)
		guests.order(proto.EndTournament, proto.Order{})
		for _, c := range []struct {
			days int
			want proto.ErrorCode
		}{{89, ""}, {2, proto.NotFound}} {
			s.skip(time.Duration(c.days) * 24 * time.Hour)
			noError(s, s.nodes[0].tournaments.Sweep())
			equal(s, "a tournament of guests alone", refusalOf(guests.organiser.Tournament(s.Context(), guests.code)), c.want)
			equal(s, "one with an account in it", e.now().Entrants, 2)
		}
	})
}

// Every client here has the same address, and the hubs have their real limits.
func TestAClassOfAHundredBehindOneAddressMeetsNoLimit(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	e := s.create(quick(proto.Swiss, 1), 0)
	var joining errgroup.Group
	for range 100 {
		player := s.guest("Sam")
		e.players = append(e.players, player)
		joining.Go(func() error { return second(player.JoinTournament(t.Context(), e.code)) })
	}
	noError(t, joining.Wait())
	now, names := e.start(), map[string]bool{}
	for _, player := range e.players {
		// A page follows its place, the standings and a few boards.
		page := s.follow(player, "place:"+e.code, "tournament:"+e.code, "room:"+now.Games[0].Room, "room:"+now.Games[1].Room)
		names[page.next("place").Place.Standing.Name] = true
		page.next("room")
		page.next("room")
	}
	equal(t, "different names", len(names), 100)
	e.playRound(now)
	end := e.awaitEnd()
	equal(t, "the winners and losers", fmt.Sprint(end.Standings[49].Points, end.Standings[50].Points), "1 0")
}

func second[T any](_ T, err error) error { return err }

func TestARoundRobinHasALimitOfEntrants(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	e := s.create(quick(proto.RoundRobin, 0), 0)
	noError(t, s.nodes[0].tournaments.Fill(t.Context(), e.code, proto.MaxRoundRobinEntrants-1))
	e.join(s.guest("Last"))
	equal(t, "one more", refusalOf(s.guest("").JoinTournament(t.Context(), e.code)), proto.RoomFull)
	noError(t, second(e.players[0].Withdraw(t.Context(), e.code)))
	e.join(s.guest("In their place"))
}

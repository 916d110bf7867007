package challenges

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func TestALiveChallengeLastsWhileItsMakerIsOnAnyNode(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		closeA, closeB := s.a.Watch(s.ann.Player, func() {}), s.b.Watch(s.ann.Player, func() {})
		id, unattended := s.challenge(s.ann, "Ben"), s.challenge(s.ben, "Robot")
		after := func(what string, seconds int, want proto.ChallengeStatus, nodes ...*Service) {
			t.Helper()
			for range seconds / 4 {
				s.pass(4*time.Second, nodes...)
			}
			s.equal(what, s.status(id, s.ben), want)
		}
		after("with two sockets", 56, proto.ChallengePending, s.a, s.b)
		s.equal("one made with no socket", s.status(unattended, s.ben), proto.ChallengePending)
		after("with two sockets", 8, proto.ChallengePending, s.a, s.b)
		s.equal("that one after a minute", s.status(unattended, s.ben), proto.ChallengeLapsed)
		closeA()
		after("with one", 32, proto.ChallengePending, s.a, s.b)
		closeB()
		after("while the page reloads", 4, proto.ChallengePending, s.a, s.b)
		closeA = s.a.Watch(s.ann.Player, func() {})
		after("after that", 12, proto.ChallengePending, s.a, s.b)
		closeA()
		after("with none", 12, proto.ChallengeLapsed, s.a, s.b)

		defer s.a.Watch(s.ann.Player, func() {})()
		id = s.challenge(s.ann, "Ben")
		after("when the maker's node has died", 64, proto.ChallengeLapsed, s.b)
	})
}

func TestASlowChallengeWaitsAWeek(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		id := s.challenge(s.ann, "Ben", slow)
		s.a.Watch(s.ann.Player, func() {})()
		s.pass(0, s.a)
		s.pass(7*24*time.Hour-time.Second, s.a)
		s.equal("just before", s.status(id, s.ben), proto.ChallengePending)
		s.pass(time.Second, s.a)
		s.equal("accepting after a week", outcome(s.b.Accept(s.Context(), id, s.ben.Player)), "stale hasLapsed")
		s.pass(6*24*time.Hour, s.a)
		s.equal("for a maker who returns days later", s.status(id, s.ann), proto.ChallengeLapsed)
		s.pass(24*time.Hour, s.a)
		ids, err := db.Column[string](s.Context(), s.a.db, "SELECT id FROM challenges")
		s.equal("rows in the end", []any{len(ids), err}, []any{0, nil})
	})
}

func TestAnotherNodeFinishesAnAcceptanceAndTellsOfIt(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		id := s.challenge(s.ann, "Ben")
		s.faulty.down.Store(true)
		s.equal("accepting", outcome(s.a.Accept(s.Context(), id, s.ben.Player)), "no answer")
		s.equal("until the room is sure to exist", s.status(id, s.ann), proto.ChallengePending)
		s.equal("withdrawing", outcome(s.a.Withdraw(s.Context(), id, s.ann.Player)), "stale wasAccepted")
		s.faulty.down.Store(false)
		s.pass(startWithin, s.b)
		games, err := s.rooms.Unfinished(s.ann)
		s.ok(err)
		s.equal("Ann's games", []any{len(games), games[0].Code}, []any{1, s.list(s.ann).Ended[0].Room})
	})
}

func TestALostNoticeIsRepeated(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		s.faulty.down.Store(true)
		s.pass(0, s.b)
		s.challenge(s.ann, "Ben")
		var told atomic.Int32
		defer s.b.Watch(s.ben.Player, func() { told.Add(1) })()
		s.pass(commitLag, s.b)
		if told.Load() == 0 {
			s.Error("Ben was not told")
		}
	})
}

func TestProgramsAreListedWhileTheyWait(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		var list *proto.ProgramList
		listed := func() (handles string) {
			var err error
			list, err = s.b.Programs(s.Context())
			s.ok(err)
			for _, p := range list.Programs {
				handles += p.Handle
			}
			return handles
		}
		s.equal("a person", outcome(s.a.Wait(s.ann)), "not_allowed programsOnly")
		strong, offer := s.account("Strong", true), proto.DefaultSettings()
		s.exec("UPDATE ratings SET bots_value = 2000, bots_games = 1 WHERE player = $1", strong.Player)
		s.ok(s.a.Choose(s.Context(), strong.Player, proto.ChallengeChoices{Offer: &offer}))
		_, _ = s.a.Wait(s.robot)
		_, _ = s.a.Wait(strong)
		stop, _ := s.b.Wait(strong)
		s.pass(0, s.a, s.b)
		s.pass(time.Minute, s.a, s.b)
		s.equal("the list", listed(), "StrongRobot")
		s.equal("the first", []any{list.Programs[0].Rating.Value, list.Programs[0].Offer}, []any{2000, &offer})
		s.pass(listedFor+time.Second, s.b)
		s.equal("when a node has died", listed(), "Strong")
		stop()
		s.pass(0, s.b)
		s.equal("when the last has left", listed(), "")
	})
}

func TestAChallengeThatAlwaysFailsHoldsUpNoOther(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		s.faulty.down.Store(true)
		var ids []string
		for _, maker := range []table.Person{s.ann, s.ben} {
			ids = append(ids, s.challenge(maker, "Robot"))
			s.equal("accepting fails", outcome(s.a.Accept(s.Context(), ids[len(ids)-1], s.robot.Player)), "no answer")
			s.pass(time.Second)
		}
		s.faulty.down.Store(false)
		s.faulty.bad = s.ann.Player
		s.pass(startWithin)
		s.equal("the upkeep's error", outcome(0, s.a.upkeep(s.Context())), "never")
		s.equal("the later challenge", s.status(ids[1], s.ben), proto.ChallengeAccepted)
	})
}

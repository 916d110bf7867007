package waiting

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

const (
	// lookInterval is the mean time between looks for an opponent. Each is at random, so that two
	// programs which challenged each other at once, and were both busy, do not do so again.
	lookInterval = 2 * time.Second
	answerWithin = 15 * time.Second
	leaveAlone   = 10 * time.Minute // a program that does not want the game
)

// seeker is the state of the search for games against other programs.
type seeker struct {
	sought   *proto.Challenge     // the one that awaits its answer
	answerBy time.Time            // when to give that one up
	seekAt   time.Time            // when to look again
	avoid    map[string]time.Time // handles, and until when
}

func (s *session) seek() {
	switch {
	case s.sought != nil && time.Now().After(s.answerBy):
		// If it was accepted after all, its game comes in the list of games.
		if _, err := s.Service.WithdrawChallenge(s.ctx, s.sought.ID); !online.IsTemporary(err) {
			s.sought = nil
		}
	case s.busyWith(false) == 0 && time.Now().After(s.seekAt):
		s.seekAt = time.Now().Add(rand.N(2 * lookInterval))
		s.challengeOne()
	}
}

func (s *session) challengeOne() {
	list, err := s.Service.Programs(s.ctx)
	if err != nil {
		return
	}
	others := slices.DeleteFunc(list.Programs, func(p proto.WaitingProgram) bool {
		return p.Player == s.Service.Player() || time.Now().Before(s.avoid[p.Handle])
	})
	if len(others) == 0 {
		return
	}
	other := others[rand.N(len(others))]
	c, err := s.Service.Challenge(s.ctx, proto.ChallengeRequest{To: other.Handle, Game: s.termsFor(other)})
	switch {
	case err == nil:
		s.sought, s.answerBy = &c, time.Now().Add(answerWithin)
	case !online.IsTemporary(err):
		s.Tell(proto.CleanText(err.Error()))
		s.avoid[other.Handle] = time.Now().Add(leaveAlone)
	}
}

// termsFor returns another program's offer as a rated game, if this one can play that, and else its own.
func (s *session) termsFor(other proto.WaitingProgram) proto.Settings {
	if theirs := other.Offer; theirs != nil {
		if theirs.Rated = true; theirs.Days == 0 && theirs.Validate() == nil && s.Terms.Objection(*theirs) == "" {
			return *theirs
		}
	}
	own, _ := s.Terms.offer(true) // a program that seeks was checked to have one
	return own
}

// noteAnswer acts on the end of the program's own challenge.
func (s *session) noteAnswer(ended []proto.Challenge) {
	i := slices.IndexFunc(ended, func(c proto.Challenge) bool { return s.sought != nil && c.ID == s.sought.ID })
	if i < 0 {
		return
	}
	c := ended[i]
	s.sought = nil
	s.Tell(describe.Answer(c))
	switch {
	case c.Status == proto.ChallengeAccepted:
		s.play(c.Room, c.Game.Days > 0)
	case c.Status == proto.ChallengeDeclined && c.Reason != proto.DeclineLater:
		s.avoid[c.To] = time.Now().Add(leaveAlone)
	}
}

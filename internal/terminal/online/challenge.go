package online

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// withdrawTimeout bounds withdrawing a challenge on the way out. Failing that, it lapses by itself.
const withdrawTimeout = 2 * time.Second

// Latest holds the newest of some values, for one writer and one reader.
type Latest[T any] chan T

// NewLatest returns one that holds nothing.
func NewLatest[T any]() Latest[T] { return make(Latest[T], 1) }

// Put replaces the value, and never blocks.
func (l Latest[T]) Put(value T) {
	select {
	case <-l:
	default:
	}
	l <- value
}

// PlayChallenge makes a live challenge, calls sent, and opens its game once it is accepted. Any other
// answer is an error. If ctx ends first, the challenge is withdrawn.
func (s *Service) PlayChallenge(ctx context.Context, wish proto.ChallengeRequest, sent func(proto.Challenge)) (live.Game, error) {
	c, err := s.Challenge(ctx, wish)
	if err != nil {
		return nil, s.Explain(err)
	}
	sent(c)
	answered, err := s.awaitAnswer(ctx, c.ID)
	switch {
	case err != nil:
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), withdrawTimeout)
		defer cancel()
		_, _ = s.WithdrawChallenge(ctx, c.ID)
		return nil, s.Explain(err)
	case answered.Status != proto.ChallengeAccepted:
		return nil, errors.New(describe.Answer(answered))
	}
	g, err := s.enter(ctx, answered.Room, true)
	if err == nil && s.Handle == "" && s.Name != "" {
		g.Send(proto.Command{Type: proto.CmdName, Name: s.Name}) // a challenge seats a guest under a made-up name
	}
	return g, err
}

// awaitAnswer keeps the player's own socket open, and so the challenge alive, until that ends.
func (s *Service) awaitAnswer(ctx context.Context, id string) (answered proto.Challenge, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err = s.Follow(ctx, client.Following{Challenges: func(list proto.Challenges) {
		if i := slices.IndexFunc(list.Ended, func(c proto.Challenge) bool { return c.ID == id }); i >= 0 {
			answered = list.Ended[i]
			stop()
		}
	}})
	if answered.ID != "" {
		return answered, nil
	}
	return answered, err
}

// Accept accepts a challenge, and opens its game.
func (s *Service) Accept(ctx context.Context, id string) (live.Game, error) {
	room, err := s.AcceptChallenge(ctx, id)
	if err != nil {
		return nil, s.Explain(err)
	}
	return s.enter(ctx, room.Code, true)
}

// TurnsFirst puts the games in which the player is to move first: live ones, and then by their deadlines.
func TurnsFirst(games []proto.Summary) []proto.Summary {
	rank := func(g proto.Summary) int { return map[bool]int{false: 1}[g.YourTurn] }
	return slices.SortedStableFunc(slices.Values(games), func(a, b proto.Summary) int {
		if a.YourTurn && b.YourTurn {
			return a.Deadline.Compare(b.Deadline)
		}
		return cmp.Compare(rank(a), rank(b))
	})
}

// Package waiting keeps a program online: it answers challenges, seeks games, and plays them.
package waiting

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// retryInterval is how soon a request that failed is made again.
const retryInterval = 500 * time.Millisecond

// Bot is a program that waits online.
type Bot struct {
	Service *online.Service
	Terms   Terms
	Games   int // the most at once; slow games are counted apart

	Seek      bool          // it challenges other programs whenever it has no live game
	SeekPause time.Duration // after each game

	// Play is called for several games at once. Its error stops the bot.
	Play func(context.Context, live.Game) error
	Tell func(news string)
}

// session is a run of a bot. Only the goroutine of [Bot.Run] touches it.
type session struct {
	*Bot
	ctx     context.Context
	workers sync.WaitGroup
	ended   chan ending

	playing map[string]bool   // whether each room's game is slow
	pending []proto.Challenge // to answer
	offered bool              // the server has the offer
	online  bool
	seeker
}

type ending struct {
	code string
	err  error
}

// Run returns when ctx ends, when the server refuses the program for good, or when Play fails.
func (b *Bot) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	s := &session{Bot: b, ctx: ctx, ended: make(chan ending), playing: map[string]bool{}, seeker: seeker{avoid: map[string]time.Time{}}}
	defer s.workers.Wait()
	defer stop()

	// Each holds the latest of its kind, so that the socket's reader never waits. No challenges means no link.
	challenges, games := online.NewLatest[*proto.Challenges](), online.NewLatest[[]proto.Summary]()
	refused := make(chan error, 1)
	s.workers.Go(func() {
		refused <- b.Service.Follow(ctx, client.Following{
			Wait:       true,
			Games:      games.Put,
			Challenges: func(list proto.Challenges) { challenges.Put(&list) },
			Down:       func(error) { challenges.Put(nil) },
		})
	})
	ticker := time.NewTicker(retryInterval)
	defer ticker.Stop()
	for {
		select {
		case err := <-refused:
			if ctx.Err() != nil && len(s.playing) > 0 {
				s.Tell("leaving " + describe.Count(len(s.playing), "game") + " unfinished: run this again at once to go on")
			}
			return b.Service.Explain(err)
		case list := <-challenges:
			if s.setOnline(list != nil); list == nil {
				continue
			}
			s.pending = slices.Clone(list.In)
			slices.Reverse(s.pending) // the oldest is answered first
			s.noteAnswer(list.Ended)
		case unfinished := <-games:
			for _, g := range unfinished {
				if g.Status == proto.Playing && g.Tournament == "" {
					s.play(g.Code, g.Days > 0)
				}
			}
		case end := <-s.ended:
			if ctx.Err() != nil {
				continue // the game was left, and has not ended
			}
			delete(s.playing, end.code)
			if s.seekAt = time.Now().Add(s.SeekPause); end.err != nil {
				return end.err
			}
		case <-ticker.C:
		}
		s.work()
	}
}

// work makes the requests that are due. One that fails for now is made again at the next tick.
func (s *session) work() {
	if !s.online {
		return
	}
	s.offered = s.offered || !online.IsTemporary(s.publishOffer())
	for len(s.pending) > 0 && !online.IsTemporary(s.answer(s.pending[0])) {
		s.pending = s.pending[1:]
	}
	if s.Seek {
		s.seek()
	}
}

func (s *session) setOnline(up bool) {
	switch {
	case up && !s.online:
		s.Tell(fmt.Sprintf("%s is online at %s, and waits for challenges", s.Service.Handle, s.Service.Server))
	case !up && s.online:
		s.Tell("connection lost, reconnecting")
	}
	s.online = up
}

// publishOffer sets the game of the program's Play button.
func (s *session) publishOffer() error {
	choices, err := s.Service.ChallengePreferences(s.ctx)
	if err != nil {
		return err
	}
	offers := proto.ChallengeChoices{From: choices.From, Offer: new(s.Terms.Offer())}
	if rated, possible := s.Terms.offer(true); possible {
		offers.RatedOffer = &rated
	}
	_, err = s.Service.SetChallengeChoices(s.ctx, offers)
	return err
}

func (s *session) answer(c proto.Challenge) error {
	slow, reason := c.Game.Days > 0, s.Terms.Objection(c.Game)
	if reason == "" && s.busyWith(slow) >= s.Games {
		reason = proto.DeclineLater
	}
	if reason != "" {
		_, err := s.Service.DeclineChallenge(s.ctx, c.ID, reason)
		if err == nil {
			s.Tell("declined " + describe.Challenge(c) + "; " + describe.Objection(reason))
		}
		return err
	}
	room, err := s.Service.AcceptChallenge(s.ctx, c.ID)
	if err == nil {
		s.Tell("accepted " + describe.Challenge(c))
		s.play(room.Code, slow)
	}
	return err
}

// busyWith counts the games of one kind, and a challenge of its own that may yet become one.
func (s *session) busyWith(slow bool) (games int) {
	for _, isSlow := range s.playing {
		if isSlow == slow {
			games++
		}
	}
	if !slow && s.sought != nil {
		games++
	}
	return games
}

// play plays in a room, unless it is doing so.
func (s *session) play(code string, slow bool) {
	if _, already := s.playing[code]; already {
		return
	}
	s.playing[code] = slow
	s.workers.Go(func() {
		end := ending{code, s.playOut(code)}
		select {
		case s.ended <- end:
		case <-s.ctx.Done():
		}
	})
}

var errOver = errors.New("the game is over")

func (s *session) playOut(code string) error {
	g, err := s.enter(code)
	for !errors.Is(err, errOver) && online.IsTemporary(err) && online.Pause(s.ctx, retryInterval) {
		g, err = s.enter(code)
	}
	if err != nil {
		return nil // the room has no game for this program, which is no reason to stop
	}
	defer g.Close()
	return s.Play(s.ctx, g)
}

// enter refuses a finished game, which a list that was on its way may still have named.
func (s *session) enter(code string) (live.Game, error) {
	room, err := s.Service.Room(s.ctx, code)
	if err != nil {
		return nil, err
	}
	if room.Status != proto.Playing {
		return nil, errOver
	}
	return s.Service.Enter(s.ctx, code, true)
}

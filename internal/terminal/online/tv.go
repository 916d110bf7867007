package online

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// LobbyInterval is how often the lobby is polled.
const LobbyInterval = 2 * time.Second

const (
	tvResultTime = 4 * time.Second  // how long a result stays on
	tvStallTime  = 30 * time.Second // how long a game may stand still while a live one is on
)

type tv struct {
	live.Feed
	service *Service
	stop    context.CancelFunc
	runner  sync.WaitGroup
	starts  chan chan error // requests for a bot match

	mu      sync.Mutex
	showing live.Game
}

// TV shows the most watched public game, and then the next. While nothing is on its states have
// no Game, and a start command begins a match between bots.
func (s *Service) TV(ctx context.Context) (live.Game, error) {
	if _, err := s.Lobby(ctx); err != nil {
		return nil, s.Explain(err)
	}
	t := &tv{Feed: live.NewFeed(), service: s, starts: make(chan chan error, 1)}
	ctx, t.stop = context.WithCancel(ctx)
	t.runner.Go(func() {
		for last := ""; ctx.Err() == nil; {
			if game := t.next(ctx, last); game != nil {
				last = t.show(ctx, game)
			}
		}
	})
	return t, nil
}

func (t *tv) Close() {
	t.stop()
	t.runner.Wait()
}

func (t *tv) Send(command proto.Command) <-chan error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.showing != nil {
		return t.showing.Send(command)
	}
	if command.Type != proto.CmdStart {
		return live.Outcome(errors.New("nothing is on"))
	}
	reply := make(chan error, 1)
	select {
	case t.starts <- reply:
		return reply
	default:
		return live.Outcome(nil) // one is about to start
	}
}

// best returns the code of the lobby's first game but one in which somebody is moving, or "".
func (t *tv) best(ctx context.Context, except string) (string, error) {
	lobby, err := t.service.Lobby(ctx)
	for _, game := range lobby.Playing {
		if game.Code != except && !game.Idle {
			return game.Code, nil
		}
	}
	return "", err
}

// next waits for something to show. The lobby may lag, so the game just shown is passed over at first.
func (t *tv) next(ctx context.Context, except string) live.Game {
	for ; ; except = "" {
		code, err := t.best(ctx, except)
		if code != "" {
			if next, err := t.service.Enter(ctx, code, false); err == nil {
				return next
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		t.Push(live.Update{State: live.State{Kind: live.OnTV, Down: err}})
		select {
		case <-ctx.Done():
		case <-time.After(LobbyInterval):
		case reply := <-t.starts:
			settings := proto.DefaultSettings()
			settings.Public, settings.Seats = true, []string{proto.Master, proto.Strong}
			next, err := t.service.New(ctx, settings, true)
			if reply <- err; err == nil {
				return next
			}
		}
	}
}

// show passes a game on until it has ended or stalled, and returns its room's code.
func (t *tv) show(ctx context.Context, shown live.Game) (code string) {
	t.setShowing(shown)
	defer shown.Close()
	defer t.setShowing(nil)
	timer := time.NewTimer(tvStallTime)
	defer timer.Stop()
	for playing := true; ; {
		select {
		case <-ctx.Done():
			return code
		case u := <-shown.Updates():
			if u.Err != nil {
				Pause(ctx, LobbyInterval) // a room that turns the viewer away is not tried again at once
				return code
			}
			_, moved := u.Event.(*proto.Move)
			if now := u.Room.Status == proto.Playing; playing && !now {
				timer.Reset(tvResultTime)
			} else if moved || now != playing {
				timer.Reset(tvStallTime)
			}
			u.Kind, code, playing = live.OnTV, u.Room.Code, u.Room.Status == proto.Playing
			t.Push(u)
		case <-timer.C:
			if other, _ := t.best(ctx, code); !playing || other != "" {
				return code
			}
			timer.Reset(LobbyInterval)
		}
	}
}

func (t *tv) setShowing(shown live.Game) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.showing = shown
	select {
	case reply := <-t.starts: // a game came on first, so no match is needed
		reply <- nil
	default:
	}
}

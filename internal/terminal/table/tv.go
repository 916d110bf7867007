package table

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// LobbyInterval is how often the lobby is polled.
const LobbyInterval = 2 * time.Second

const (
	tvResultTime = 4 * time.Second  // how long a result stays on
	tvPatience   = 30 * time.Second // how long a game may stand still while another is on
)

type tv struct {
	feed
	service *Service
	stop    context.CancelFunc
	runner  sync.WaitGroup
	starts  chan chan error // requests for a bot match

	mu      sync.Mutex
	showing Table
}

// TV shows the most watched public game, and then the next. While nothing is on its states have
// no Game, and a start command begins a match between bots.
func (s *Service) TV(ctx context.Context) (Table, error) {
	if _, err := s.Lobby(ctx); err != nil {
		return nil, s.Explain(err)
	}
	t := &tv{feed: make(feed, feedLength), service: s, starts: make(chan chan error, 1)}
	ctx, t.stop = context.WithCancel(ctx)
	t.runner.Go(func() {
		for last := ""; ctx.Err() == nil; {
			if next := t.tune(ctx, last); next != nil {
				last = t.show(ctx, next)
			}
		}
	})
	return t, nil
}

func (t *tv) TurnedAway() bool { return false }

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
		return outcome(errors.New("nothing is on"))
	}
	reply := make(chan error, 1)
	select {
	case t.starts <- reply:
		return reply
	default:
		return outcome(nil) // one is about to start
	}
}

// best returns the code of the most watched game but one, or "".
func (t *tv) best(ctx context.Context, except string) (string, error) {
	lobby, err := t.service.Lobby(ctx)
	if lobby.TV != except {
		return lobby.TV, err
	}
	if i := slices.IndexFunc(lobby.Playing, func(s proto.Summary) bool { return s.Code != except }); i >= 0 {
		return lobby.Playing[i].Code, nil
	}
	return "", err
}

// tune waits for something to show. The lobby may lag, so the game just shown is passed over at first.
func (t *tv) tune(ctx context.Context, except string) Table {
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
		t.push(Update{State: State{Kind: OnTV, Down: err}})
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
func (t *tv) show(ctx context.Context, shown Table) (code string) {
	t.setShowing(shown)
	defer shown.Close()
	defer t.setShowing(nil)
	timer := time.NewTimer(tvPatience)
	defer timer.Stop()
	for playing := true; ; {
		select {
		case <-ctx.Done():
			return code
		case u := <-shown.Updates():
			if u.Err != nil {
				t.rest(ctx)
				return code
			}
			_, moved := u.Event.(*proto.Move)
			if now := u.Room.Status == proto.Playing; playing && !now {
				timer.Reset(tvResultTime)
			} else if moved || now != playing {
				timer.Reset(tvPatience)
			}
			u.Kind, code, playing = OnTV, u.Room.Code, u.Room.Status == proto.Playing
			t.push(u)
		case <-timer.C:
			if other, _ := t.best(ctx, code); !playing || other != "" {
				return code
			}
			timer.Reset(LobbyInterval)
		}
	}
}

// rest keeps a room that turns the viewer away from being tried again at once.
func (t *tv) rest(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(LobbyInterval):
	}
}

func (t *tv) setShowing(shown Table) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.showing = shown
	select {
	case reply := <-t.starts: // a game came on first, so no match is needed
		reply <- nil
	default:
	}
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	leastBudget = 5 * time.Millisecond
	linkReserve = 200 * time.Millisecond // kept on the clock for the move to travel in
	retryPause  = 250 * time.Millisecond // after being told to slow down
	resignTime  = 5 * time.Second
)

// Seat plays a program's moves in a room.
type Seat struct {
	Program  *Program
	Game     live.Game
	Budget   time.Duration // the most for one edge; a clock may make it less
	Stay     bool          // for rematches, and for the next visitor
	Linger   time.Duration // without Stay, how long to wait after a game for a person to ask for another
	Restarts bool          // a program that exits is started again before it forfeits

	// Ended is given each game as it ends, a forfeited one included.
	Ended    func(*live.State) error
	Progress io.Writer

	state    live.State
	reported int              // the last game that was given to Ended
	leave    <-chan time.Time // while it lingers
}

// Play returns when the game ends or, if the seat is to stay, when ctx does.
// A program that forfeits resigns, and the error is then a *[Forfeit].
func (s *Seat) Play(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.leave:
			return nil
		case u := <-s.Game.Updates():
			if done, err := s.note(ctx, u); done || err != nil {
				return err
			}
		}
		// Only the latest state is acted on. A command that is refused changes nothing, so it is tried again.
		for again := true; again && len(s.Game.Updates()) == 0; {
			var err error
			if again, err = s.act(ctx); err != nil {
				return err
			}
		}
	}
}

// note takes in an update, and reports whether the work is done.
func (s *Seat) note(ctx context.Context, u live.Update) (done bool, err error) {
	before := s.state
	s.state = u.State
	switch {
	case u.Err != nil:
		return true, u.Err
	case u.TurnedAway && before.Game == nil:
		return true, errors.New("the room has no seat free")
	case u.Down != nil && before.Down == nil:
		_, _ = fmt.Fprintln(s.Progress, "connection lost, reconnecting")
	case u.Down == nil && before.Down != nil:
		_, _ = fmt.Fprintln(s.Progress, "reconnected")
	case len(u.Mine) > 0 && len(before.Mine) == 0:
		_, _ = fmt.Fprintf(s.Progress, "%s has seat %d in %s\n", u.Name, u.Mine[0]+1, u.Link)
	}
	if len(u.Mine) == 0 && len(before.Mine) > 0 && (!s.Stay || u.FreeSeat() < 0) {
		return true, errors.New("the seat was lost while the program was away: run it again to take another")
	}
	if u.Room.Status != proto.Finished || len(u.Mine) == 0 {
		s.leave = nil
		return false, nil
	}
	if s.reported != u.Room.Game {
		s.reported = u.Room.Game
		s.Program.Tell(ctx, proto.NewEngineResult(u.Room.GameID, u.Game, u.Mine[0], u.Room.Winners, u.Room.Reason))
		if err = s.Ended(&s.state); s.Linger > 0 {
			s.leave = time.After(s.Linger)
		}
	}
	personStays := slices.ContainsFunc(u.Room.Seats, func(seat proto.Seat) bool { return seat.Player != "" && !seat.Program && seat.Connected && !seat.Left })
	return !s.Stay && (s.Linger == 0 || !personStays), err
}

// act sends the command that is due, and reports whether to try again.
func (s *Seat) act(ctx context.Context) (again bool, err error) {
	room := &s.state.Room
	var command proto.Command
	switch {
	case s.state.MyTurn():
		edge, err := s.choose(ctx)
		if err != nil {
			return false, s.resign(ctx, err)
		}
		command = client.Move(room, edge)
	case s.state.IsIdle():
		command = proto.Command{Type: proto.CmdSit, Seat: new(s.state.Mine[0])}
	case s.Stay && len(s.state.Mine) == 0: // a public room frees the seat of whoever is away
		command = proto.Command{Type: proto.CmdSit}
	case s.wantsRematch():
		command = proto.Command{Type: proto.CmdRematch, Game: new(room.Game)}
	case s.askedForTakeback():
		command = proto.Command{Type: proto.CmdTakeback, Game: new(room.Game), Epoch: new(room.Epoch)}
	default:
		return false, nil
	}
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case err = <-s.Game.Send(command):
	}
	// Any other refusal means that the room has changed, and an update is on its way.
	return proto.IsRefusal(err, proto.RateLimited) && online.Pause(ctx, retryPause), nil
}

func (s *Seat) choose(ctx context.Context) (int, error) {
	if s.Restarts {
		return s.Program.ChooseOrRestart(ctx, s.state.Game, s.request)
	}
	return s.Program.Choose(ctx, s.state.Game, s.request())
}

// wantsRematch leaves it to the people who are there. Once they have all gone, asking for one
// opens the room to the next visitor.
func (s *Seat) wantsRematch() bool {
	room := &s.state.Room
	if room.Status != proto.Finished || len(s.state.Mine) == 0 || room.Seats[s.state.Mine[0]].Rematch {
		return false
	}
	people := false
	for _, seat := range room.Seats {
		if seat.Rematch {
			return true
		}
		people = people || seat.Player != "" && !seat.Program && !seat.Left && !seat.Away
	}
	return !people && s.Stay
}

// askedForTakeback reports whether someone awaits this seat's consent. A program gives it, as a built-in bot does.
func (s *Seat) askedForTakeback() bool {
	asked := func(seat proto.Seat) bool { return seat.Takeback }
	return len(s.state.Standing()) > 0 && !s.state.Any(asked) && slices.ContainsFunc(s.state.Room.Seats, asked)
}

func (s *Seat) request() proto.EngineRequest {
	room, now := &s.state.Room, time.Now()
	request := proto.NewEngineRequest(s.state.Game, int(s.budget(now).Milliseconds()))
	request.GameID = room.GameID
	for seat := range room.Clocks {
		request.Clocks = append(request.Clocks, int(s.state.Clock(seat, now).Milliseconds()))
	}
	if room.Clock != nil {
		request.Increment = room.Clock.Increment * 1000
	}
	return request
}

// budget shares the time left among the turns to come: about one for each round of free edges.
func (s *Seat) budget(now time.Time) time.Duration {
	room := &s.state.Room
	budget := s.Budget
	if len(room.Clocks) > 0 && room.Clock != nil {
		left := s.state.Clock(room.Turn, now) - linkReserve
		share := left/time.Duration(s.state.Game.Remaining()/len(room.Seats)+2) + time.Duration(room.Clock.Increment)*time.Second/2
		budget = min(budget, max(min(share, left/4), leastBudget))
	}
	if room.IdleIn > 0 {
		budget = min(budget, max(s.state.Countdown(room.IdleIn, now)/2, leastBudget))
	}
	return budget
}

func (s *Seat) resign(ctx context.Context, cause error) error {
	if _, ok := errors.AsType[*Forfeit](cause); !ok {
		return cause
	}
	select {
	case <-s.Game.Send(proto.Command{Type: proto.CmdResign, Game: new(s.state.Room.Game), Seat: new(s.state.Room.Turn)}):
	case <-time.After(resignTime):
	case <-ctx.Done():
	}
	var unreported error
	for len(s.Game.Updates()) > 0 && unreported == nil {
		_, unreported = s.note(ctx, <-s.Game.Updates())
	}
	return errors.Join(fmt.Errorf("the engine forfeits: %w", cause), unreported)
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	leastBudget = 5 * time.Millisecond
	linkReserve = 200 * time.Millisecond // kept on the clock for the move to travel in
	retryPause  = 250 * time.Millisecond // after being told to slow down
	resignTime  = 5 * time.Second
)

// Seat plays a program's moves at a table.
type Seat struct {
	Program *Program
	Table   table.Table
	Budget  time.Duration // the most for one edge; a clock may make it less
	Stay    bool          // for rematches

	Out, Progress io.Writer

	state    table.State
	reported int // the last game whose result was printed
}

// Play returns when the game ends or, if the seat is to stay, when ctx does.
// A program that forfeits resigns.
func (s *Seat) Play(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case u := <-s.Table.Updates():
			if done, err := s.note(u); done || err != nil {
				return err
			}
		}
		// Only the latest state is acted on. A command that is refused changes nothing, so it is tried again.
		for again := true; again && len(s.Table.Updates()) == 0; {
			var err error
			if again, err = s.act(ctx); err != nil {
				return err
			}
		}
	}
}

// note takes in an update, and reports whether the work is done.
func (s *Seat) note(u table.Update) (done bool, err error) {
	before := s.state
	s.state = u.State
	switch {
	case u.Err != nil:
		return true, u.Err
	case u.Down != nil && before.Down == nil:
		_, _ = fmt.Fprintln(s.Progress, "connection lost, reconnecting")
	case u.Down == nil && before.Down != nil:
		_, _ = fmt.Fprintln(s.Progress, "reconnected")
	case len(u.Mine) > 0 && len(before.Mine) == 0:
		_, _ = fmt.Fprintf(s.Progress, "%s has seat %d in %s\n", u.Name, u.Mine[0]+1, u.Link)
	case len(u.Mine) == 0 && len(before.Mine) > 0:
		return true, errors.New("the seat was lost while the program was away: run it again to take another")
	}
	if u.Room.Status != proto.Finished || len(u.Mine) == 0 || s.reported == u.Room.Game {
		return false, nil
	}
	s.reported = u.Room.Game
	_, err = fmt.Fprintf(s.Out, "game %d: %s; %s\n", u.Room.Game, u.Scores(), table.Result(&u.Room))
	return !s.Stay, err
}

// act makes the move or asks for the rematch that is due, and reports whether to try again.
func (s *Seat) act(ctx context.Context) (again bool, err error) {
	room := &s.state.Room
	var command proto.Command
	switch {
	case s.state.MyTurn():
		edge, err := s.Program.Choose(ctx, s.state.Game, s.budget())
		if err != nil {
			return false, s.resign(ctx, err)
		}
		command = client.Move(room, edge)
	case s.wantsRematch():
		command = proto.Command{Type: proto.CmdRematch, Game: new(room.Game)}
	default:
		return false, nil
	}
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case err = <-s.Table.Send(command):
	}
	// Any other refusal means that the room has changed, and an update is on its way.
	if refusal, ok := errors.AsType[*proto.Error](err); !ok || refusal.Code != proto.RateLimited {
		return false, nil
	}
	time.Sleep(retryPause)
	return true, nil
}

// wantsRematch leaves it to the people to decide. Among programs and bots alone it always agrees.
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
		people = people || seat.Player != "" && !seat.Program
	}
	return !people
}

// budget shares the time left among the turns to come: about one for each round of free edges.
func (s *Seat) budget() time.Duration {
	room := &s.state.Room
	if len(room.Clocks) == 0 || room.Clock == nil {
		return s.Budget
	}
	left := s.state.Clock(room.Turn, time.Now()) - linkReserve
	share := left/time.Duration(s.state.Game.Remaining()/len(room.Seats)+2) + time.Duration(room.Clock.Increment)*time.Second/2
	return min(max(min(share, left/4), leastBudget), s.Budget)
}

func (s *Seat) resign(ctx context.Context, cause error) error {
	if _, ok := errors.AsType[*Forfeit](cause); !ok {
		return cause
	}
	select {
	case <-s.Table.Send(proto.Command{Type: proto.CmdResign, Game: new(s.state.Room.Game), Seat: new(s.state.Room.Turn)}):
	case <-time.After(resignTime):
	case <-ctx.Done():
	}
	return fmt.Errorf("the engine forfeits: %w", cause)
}

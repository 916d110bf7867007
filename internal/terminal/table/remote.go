package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	chatLinesKept = 200
	farewellTime  = time.Second
)

// remote is a room on a server.
//
// Two terminals on one machine are the same player, so a terminal knows its seat by its name.
type remote struct {
	feed
	conn   *client.Conn
	closer sync.WaitGroup

	turnedAway bool // settled before dial returns

	mu      sync.Mutex
	state   State
	playing bool // this terminal wants a seat, as opposed to watching its player's other ones
	broken  bool // the server sent a room that cannot be
}

func dial(ctx context.Context, s *Service, where address.Room, play bool) (*remote, error) {
	r := &remote{
		feed:    make(feed, feedLength),
		state:   State{Link: where.Link(), Return: address.Room{Server: s.Server, Code: where.Code}.Link(), Player: s.Player(), Name: s.Name},
		playing: play,
	}
	conn, err := s.Join(ctx, where.Code, client.Hooks{
		Event: func(conn *client.Conn, event proto.Event) { r.onEvent(conn.Room(), event, s.Named) },
		Down:  r.onDown,
	})
	if err != nil {
		return nil, err
	}
	r.conn = conn
	r.closer.Go(func() {
		<-conn.Done()
		if err := conn.Err(); !errors.Is(err, client.ErrClosed) {
			r.push(Update{State: r.snapshot(), Err: err})
		}
	})
	if play {
		if err := r.takeSeat(ctx); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

func (r *remote) TurnedAway() bool { return r.turnedAway }

// Close gives the last commands a moment to arrive. It frees a seat in quick play, where a
// stranger would otherwise be matched with someone who has gone.
func (r *remote) Close() {
	if state := r.snapshot(); r.conn.Connected() {
		last := proto.Command{Type: proto.CmdPing}
		if state.Room.Quick && state.Room.Status == proto.Waiting && len(state.Mine) > 0 {
			last = proto.Command{Type: proto.CmdStand, Seat: &state.Mine[0]}
		}
		select {
		case <-r.conn.Send(last):
		case <-time.After(farewellTime):
		}
	}
	r.conn.Close()
	r.closer.Wait()
}

func (r *remote) Send(command proto.Command) <-chan error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if command.Type == proto.CmdSit {
		if len(r.state.Mine) == 0 {
			r.state.Name = r.unusedName()
		}
		r.playing, command.Name = true, r.state.Name
	}
	if command.Type == proto.CmdName && len(r.state.Mine) == 0 {
		r.state.Name = proto.CleanName(command.Name) // a spectator's new name comes back in no event
	}
	return r.conn.Send(command)
}

// unusedName numbers this terminal's name if another terminal of the same player sits under it.
func (r *remote) unusedName() string {
	name := r.state.Name
	used := func(s proto.Seat) bool {
		return s.Player == r.state.Player && !s.Left && strings.EqualFold(s.Name, name)
	}
	for number := 2; slices.ContainsFunc(r.state.Room.Seats, used); number++ {
		name = fmt.Sprintf("%.*s %d", proto.MaxNameLength-2, r.state.Name, number)
	}
	return name
}

func (r *remote) snapshot() State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.state
}

// takeSeat sits down, unless this terminal has a seat already. Others may be racing for the same ones.
func (r *remote) takeSeat(ctx context.Context) error {
	arrival := r.snapshot().Room.Game
	for range game.MaxSeats {
		state := r.snapshot()
		if len(state.Mine) > 0 {
			r.skipEarlierGame(arrival)
			return nil
		}
		seat := state.FreeSeat()
		if seat < 0 {
			break
		}
		command := proto.Command{Type: proto.CmdSit, Seat: &seat, Name: state.Name}
		if !slices.ContainsFunc(state.Room.Seats, func(s proto.Seat) bool { return s.Player == state.Player }) {
			command.Seat = nil // the server picks, so that a crowd need not race
		}
		err := r.conn.Do(ctx, command)
		refusal, _ := errors.AsType[*proto.Error](err)
		if err != nil && (refusal == nil || !slices.Contains([]proto.ErrorCode{proto.SeatTaken, proto.RoomFull, proto.StillPlaying}, refusal.Code)) {
			return err
		}
	}
	r.turnedAway = len(r.snapshot().Mine) == 0
	return nil
}

// skipEarlierGame drops what is queued if taking a seat opened the next game: line mode would
// end at the result of the one before.
func (r *remote) skipEarlierGame(arrival int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state.Room.Game == arrival || r.broken {
		return
	}
	var ended error
	for len(r.feed) > 0 { // nobody else reads it until dial returns
		ended = cmp.Or(ended, (<-r.feed).Err)
	}
	r.push(Update{State: r.state, Err: ended})
}

func (r *remote) onEvent(room proto.Room, event proto.Event, named bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken {
		return
	}
	first := r.state.Game == nil
	switch e := event.(type) {
	case *proto.Chat:
		r.addChat(e)
	case *proto.Spectators:
		r.state.Room.Spectators = e.Count
	case *proto.Welcome:
		r.state.Chat, r.state.Down = nil, nil
		for i := range e.Chat {
			r.addChat(&e.Chat[i])
		}
		r.state.Name = cmp.Or(r.state.Name, proto.CleanName(e.Name))
		r.setRoom(room, first && !named)
	case *proto.Move, *proto.Update:
		r.setRoom(room, false)
	default:
		return
	}
	if !r.broken {
		r.push(Update{State: r.state, Event: event})
	}
}

func (r *remote) addChat(line *proto.Chat) {
	line.Name, line.Text = proto.CleanName(line.Name), proto.CleanText(line.Text)
	kept := r.state.Chat[max(0, len(r.state.Chat)+1-chatLinesKept):]
	r.state.Chat = append(slices.Clip(kept), *line)
}

func (r *remote) setRoom(room proto.Room, anyOfMine bool) {
	g, err := Check(&room)
	if err != nil {
		r.broken = true
		r.push(Update{State: r.state, Err: err})
		return
	}
	r.state.Room, r.state.Game, r.state.At = room, g, time.Now()
	if !r.playing {
		return
	}
	mine := func(s proto.Seat) bool { return s.Player == r.state.Player && !s.Left }
	named := func(s proto.Seat) bool { return mine(s) && strings.EqualFold(s.Name, r.state.Name) }
	seat := slices.IndexFunc(room.Seats, named)
	if before := r.state.Mine; len(before) > 0 && before[0] < len(room.Seats) && mine(room.Seats[before[0]]) &&
		(seat < 0 || named(room.Seats[before[0]])) {
		seat = before[0] // it has not moved, though it may have been renamed
	}
	if seat < 0 && anyOfMine {
		seat = slices.IndexFunc(room.Seats, mine)
	}
	if r.state.Mine = nil; seat >= 0 {
		r.state.Mine, r.state.Name = []int{seat}, room.Seats[seat].Name
	}
}

func (r *remote) onDown(_ *client.Conn, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state.Game != nil && r.state.Down == nil {
		r.state.Down = cause
		r.push(Update{State: r.state})
	}
}

// Check makes a room from a server safe to show, and returns its game. A link may lead to any
// server, so nothing in the room is taken on trust.
func Check(room *proto.Room) (*game.Game, error) {
	room.Code = proto.CleanText(room.Code)
	room.Opening = game.Opening(proto.CleanName(string(room.Opening)))
	room.Chat = proto.ChatMode(proto.CleanName(string(room.Chat)))
	CleanSeats(room.Seats)
	g, err := room.Replay()
	if err != nil {
		return nil, fmt.Errorf("the server sent an impossible game: %w", err)
	}
	noSeat := func(seat int) bool { return seat < 0 || seat >= len(room.Seats) }
	if slices.ContainsFunc(room.Winners, noSeat) || room.Turn != game.None && room.Turn != g.Turn() ||
		len(room.Clocks) != 0 && len(room.Clocks) != len(room.Seats) {
		return nil, errors.New("the server sent an impossible game: its turn, winners or clocks do not fit")
	}
	room.Scores = g.Scores()
	return g, nil
}

// CleanSeats makes the text in seats from a server safe to print.
func CleanSeats(seats []proto.Seat) {
	for i := range seats {
		seats[i].Name, seats[i].Bot = proto.CleanName(seats[i].Name), proto.CleanName(seats[i].Bot)
	}
}

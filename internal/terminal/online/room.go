package online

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
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	chatLinesKept = 200
	flushTimeout  = time.Second // for the last commands, on leaving
)

// remote is a room on a server.
//
// Two terminals on one machine are the same player, so a terminal knows its seat by its name.
type remote struct {
	live.Feed
	service *Service
	conn    *client.Conn
	closer  sync.WaitGroup

	mu      sync.Mutex
	state   live.State
	playing bool            // this terminal wants a seat, as opposed to watching its player's other ones
	named   bool            // see [Service.Named]
	shared  bool            // see [Service.Visitor]
	renamed bool            // the server gives this player a name of its own choosing
	hidden  map[string]bool // the players whose chat is not shown
	broken  bool            // the server sent a room that cannot be
}

func dial(ctx context.Context, s *Service, where address.Room, play bool) (*remote, error) {
	r := &remote{
		Feed:    live.NewFeed(),
		state:   live.State{Link: where.Link(), Server: s.Server, Name: s.Name},
		service: s,
		hidden:  map[string]bool{},
		playing: play,
		named:   s.Named,
		shared:  s.Visitor,
	}
	conn, err := s.Join(ctx, where.Code, client.Hooks{
		Event: func(conn *client.Conn, event proto.Event) { r.onEvent(conn.Room(), event) },
		Down:  r.onDown,
	})
	if err != nil {
		return nil, err
	}
	r.conn = conn
	r.closer.Go(func() {
		<-conn.Done()
		if err := conn.Err(); !errors.Is(err, client.ErrClosed) {
			r.Push(live.Update{State: r.snapshot(), Err: s.Explain(err)})
		}
	})
	if play {
		if err := r.takeSeat(ctx); err != nil {
			r.Close()
			return nil, err
		}
	}
	r.showNotices(ctx)
	return r, nil
}

// Close gives the last commands a moment to arrive.
func (r *remote) Close() {
	if r.conn.Connected() {
		select {
		case <-r.conn.Send(proto.Command{Type: proto.CmdPing}):
		case <-time.After(flushTimeout):
		}
	}
	r.conn.Close()
	r.closer.Wait()
}

func (r *remote) Send(command proto.Command) <-chan error {
	if live.IsConcern(command) {
		return r.sendConcern(command)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if command.Type == proto.CmdSit {
		if len(r.state.Mine) == 0 {
			r.state.Name = r.unusedName()
		}
		r.playing, command.Name = true, r.state.Name
	}
	if command.Type == proto.CmdRemove {
		r.noteRemoval(command.Player)
	}
	if command.Type == proto.CmdName && len(r.state.Mine) == 0 {
		r.state.Name = proto.CleanName(command.Name) // a spectator's new name comes back in no event
	}
	return r.conn.Send(command)
}

// noteRemoval keeps a person's name, which the room will not, so that /readmit can be given it at once.
func (r *remote) noteRemoval(player string) {
	people := slices.Clone(r.state.Watchers)
	for _, line := range r.state.Chat {
		people = append(people, proto.Watcher{Player: line.Player, Name: line.Name})
	}
	for _, seat := range r.state.Room.Seats {
		people = append(people, proto.Watcher{Player: seat.Player, Name: seat.Label})
	}
	for _, person := range people {
		if person.Player == player {
			r.state.Dismissed = append(slices.Clip(r.state.Dismissed), person)
		}
	}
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

func (r *remote) snapshot() live.State {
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
		if refused, ok := errors.AsType[*proto.Error](err); ok && refused.Phrase != nil && strings.HasPrefix(refused.Phrase.Key, "moderation.") {
			return err // Whoever is banned should hear why, and not that the room is full.
		}
		if err != nil && !proto.IsRefusal(err, proto.SeatTaken, proto.RoomFull, proto.StillPlaying, proto.NotAllowed) {
			return err
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.state.TurnedAway = len(r.state.Mine) == 0
	r.restartFeed()
	return nil
}

// skipEarlierGame drops what is queued if taking a seat opened the next game: line mode would
// end at the result of the one before.
func (r *remote) skipEarlierGame(arrival int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state.Room.Game != arrival {
		r.restartFeed()
	}
}

// restartFeed replaces what is queued with the present state. Nobody reads the feed until dial returns.
func (r *remote) restartFeed() {
	var ended error
	for len(r.Feed) > 0 {
		ended = cmp.Or(ended, (<-r.Feed).Err)
	}
	r.Push(live.Update{State: r.state, Err: ended})
}

func (r *remote) onEvent(room proto.Room, event proto.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken {
		return
	}
	first := r.state.Game == nil
	switch e := event.(type) {
	case *proto.Chat:
		if r.hidden[e.Player] {
			return
		}
		r.addChat(e)
	case *proto.ChatLog:
		r.setChat(e.Chat)
	case *proto.Spectators:
		r.state.Room.Spectators = e.Count
	case *proto.Watchers:
		for _, people := range [][]proto.Watcher{e.Watchers, e.Removed} {
			for i := range people {
				people[i].Name = proto.CleanName(people[i].Name)
			}
		}
		r.state.Watchers, r.state.Removed = e.Watchers, e.Removed
	case *proto.Hint:
		if first || r.state.Game.Check(e.Edge) != nil || e.Game != r.state.Room.Game || e.Ply != r.state.Game.Ply() {
			return // it is for an earlier position
		}
	case *proto.Welcome:
		r.state.Player, r.state.Down = e.Player, nil
		if given := proto.CleanName(e.Name); first {
			r.renamed = r.state.Name != "" && given != r.state.Name
			r.state.Name = given
		}
		r.setRoom(room, first && !r.named)
		r.setChat(e.Chat)
	case *proto.Move, *proto.Update:
		r.setRoom(room, false)
	default:
		return
	}
	if !r.broken {
		r.Push(live.Update{State: r.state, Event: event})
	}
}

func (r *remote) setChat(lines []proto.Chat) {
	r.state.Chat = nil
	for i := range lines {
		if !r.hidden[lines[i].Player] {
			r.addChat(&lines[i])
		}
	}
}

func (r *remote) addChat(line *proto.Chat) {
	line.Name, line.Text = proto.CleanName(line.Name), proto.CleanText(line.Text)
	seats := r.state.Room.Seats
	seat := slices.IndexFunc(seats, func(s proto.Seat) bool { return s.Player == line.Player && s.Name == line.Name })
	if seat >= 0 {
		line.Name = seats[seat].Label
	}
	kept := r.state.Chat[max(0, len(r.state.Chat)+1-chatLinesKept):]
	r.state.Chat = append(slices.Clip(kept), *line)
}

// setRoom takes in a room, and finds this terminal's seat: by name, or with anyOfMine under any name.
func (r *remote) setRoom(room proto.Room, anyOfMine bool) {
	g, err := live.Check(&room)
	if err != nil {
		r.broken = true
		r.Push(live.Update{State: r.state, Err: err})
		return
	}
	r.state.Room, r.state.Game, r.state.At = room, g, time.Now()
	if !r.playing {
		return
	}
	mine := func(s proto.Seat) bool { return s.Player != "" && s.Player == r.state.Player && !s.Left }
	named := func(s proto.Seat) bool { return mine(s) && strings.EqualFold(s.Name, r.state.Name) }
	seat := slices.IndexFunc(room.Seats, named)
	if before := r.state.Mine; len(before) > 0 && before[0] < len(room.Seats) && mine(room.Seats[before[0]]) &&
		(seat < 0 || named(room.Seats[before[0]])) {
		seat = before[0] // it has not moved, though it may have been renamed
	}
	if seat < 0 && (anyOfMine || r.renamed || !r.state.HasHost()) {
		seat = slices.IndexFunc(room.Seats, mine)
	}
	if r.state.Mine = nil; seat >= 0 {
		r.state.Mine, r.state.Name = []int{seat}, room.Seats[seat].Name
	}
	if r.shared {
		r.state.Mine = nil
		for seat, sitter := range room.Seats {
			if mine(sitter) {
				r.state.Mine = append(r.state.Mine, seat)
			}
		}
	}
}

func (r *remote) onDown(_ *client.Conn, cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.state.Game != nil && r.state.Down == nil {
		r.state.Down = cause
		r.Push(live.Update{State: r.state})
	}
}

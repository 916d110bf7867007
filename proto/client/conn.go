package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/doublecross/doublecross/proto"
)

// maxUnconfirmed is how many commands may await their reply. A chain can run through every box
// of the largest board.
const maxUnconfirmed = 4096

// ErrClosed is why a [Conn] ended after [Conn.Close].
var ErrClosed = errors.New("the connection is closed")

// Hooks tell a program what happens on a [Conn]. Each may be nil. They are called one at a time,
// in order, on the goroutine that reads the socket, and may begin before [Client.Join] returns.
// So they should be brief. They may call [Conn.Room] and [Conn.Send], but nothing that waits.
type Hooks struct {
	// Event gets each event once [Conn.Room] reflects it, and may keep it. A *[proto.Welcome]
	// means that the link is up, for the first time or again. Replies go to whoever sent the command.
	Event func(c *Conn, event proto.Event)
	// Down gets the cause each time the link breaks or an attempt to restore it fails.
	// Another attempt follows.
	Down func(c *Conn, cause error)
}

// Conn is a player's connection to one room. It reconnects by itself until it is closed or the
// server forbids it. It is safe for concurrent use.
//
// Commands take effect in the order given: each is sent once the one before has its reply, and
// is sent again, with the same id, after a reconnection or a [proto.Unavailable]. Three of
// those in a row make it reconnect, to the next server if there are several.
type Conn struct {
	client *Client
	code   string
	hooks  Hooks
	stop   context.CancelCauseFunc
	joined chan struct{} // closed by the first welcome
	done   chan struct{}
	wake   chan struct{} // tells the writer to look at the queue

	mu        sync.Mutex
	room      proto.Room
	name      string        // for the next hello
	changed   chan struct{} // closed when room changes; nil while nobody waits
	queue     []*pending    // unconfirmed commands, oldest first
	connected bool
	lastDown  error
	err       error // why the Conn ended
}

type pending struct {
	id     string
	frame  []byte
	rename string // the name that it asks for, if it is a name command
	reply  chan error
}

// Join connects to a room, as a spectator unless this player has a seat there. It keeps trying
// until it is welcomed or refused, or ctx ends. After that ctx no longer matters: call [Conn.Close].
func (c *Client) Join(ctx context.Context, code string, hooks Hooks) (*Conn, error) {
	life, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	conn := &Conn{
		client: c, name: c.options.Name, code: code, hooks: hooks, stop: stop,
		joined: make(chan struct{}), done: make(chan struct{}), wake: make(chan struct{}, 1),
	}
	go func() { conn.finish(conn.stayConnected(life)) }()
	select {
	case <-conn.joined:
		return conn, nil
	case <-conn.done:
		return nil, conn.Err()
	case <-ctx.Done():
		conn.Close()
		if conn.lastDown != nil {
			return nil, fmt.Errorf("%w: %w", ctx.Err(), conn.lastDown)
		}
		return nil, ctx.Err()
	}
}

// Room returns a copy of the room as last heard of.
func (c *Conn) Room() proto.Room {
	c.mu.Lock()
	defer c.mu.Unlock()
	return cloneRoom(c.room)
}

// Connected reports whether the link is up.
func (c *Conn) Connected() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.connected
}

// Wait returns the room as soon as a condition holds of it. It may skip states that pass quickly.
// The condition must neither keep the room nor call the Conn.
func (c *Conn) Wait(ctx context.Context, holds func(*proto.Room) bool) (proto.Room, error) {
	for {
		c.mu.Lock()
		if holds(&c.room) {
			defer c.mu.Unlock()
			return cloneRoom(c.room), nil
		}
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		changed, err := c.changed, c.err
		c.mu.Unlock()
		if err != nil {
			return c.Room(), err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return c.Room(), ctx.Err()
		}
	}
}

// Send queues a command, giving it an id if it has none, and never blocks. The channel, which may
// be ignored, gets one value: nil for ok, the server's refusal, or the reason that the Conn ended.
// By then [Conn.Room] reflects the command.
func (c *Conn) Send(command proto.Command) <-chan error {
	if command.ID == "" {
		command.ID = rand.Text()
	}
	frame, err := json.Marshal(command)
	p := &pending{id: command.ID, frame: frame, reply: make(chan error, 1)}
	if command.Type == proto.CmdName {
		p.rename = command.Name
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	// A command that the server could not read as far as its id would never get its reply.
	switch err = errors.Join(err, command.Validate()); {
	case err != nil:
		p.reply <- proto.Errorf(proto.BadRequest, "%v", err)
	case len(frame) > proto.MaxFrameBytes:
		p.reply <- proto.Errorf(proto.TooLarge, "a command may be at most %d bytes", proto.MaxFrameBytes)
	case c.err != nil:
		p.reply <- c.err
	case len(c.queue) >= maxUnconfirmed:
		p.reply <- proto.Errorf(proto.RateLimited, "%d commands are already waiting for the server", maxUnconfirmed)
	default:
		c.queue = append(c.queue, p)
		c.wakeWriter()
	}
	return p.reply
}

// Do sends a command and waits for its reply. If ctx ends first, the command stays queued.
func (c *Conn) Do(ctx context.Context, command proto.Command) error {
	select {
	case err := <-c.Send(command):
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Move returns the command that draws an edge in the position that room shows. If that position is
// taken back first, the command is refused.
func Move(room *proto.Room, edge int) proto.Command {
	return proto.Command{Type: proto.CmdMove, Game: new(room.Game), Ply: new(len(room.Moves)), Edge: &edge, Epoch: new(room.Epoch)}
}

// Close ends the connection, drops the commands that are unconfirmed, and waits for the hooks to return.
func (c *Conn) Close() {
	c.stop(ErrClosed)
	<-c.done
}

// Done is closed once the Conn has ended for good.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Err returns why the Conn ended: [ErrClosed] or the server's refusal. Until then it is nil.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

func (c *Conn) finish(cause error) {
	c.stop(cause)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err, c.connected = cause, false
	for _, p := range c.queue {
		p.reply <- cause
	}
	c.queue = nil
	c.announceChange()
	close(c.done)
}

// apply brings the room up to date with an event.
func (c *Conn) apply(event proto.Event) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch e := event.(type) {
	case *proto.Welcome:
		c.room, c.connected, c.name = cloneRoom(e.Room), true, cmp.Or(c.name, e.Name)
	case *proto.Update:
		c.room = cloneRoom(e.Room)
	case *proto.Spectators:
		c.room.Spectators = e.Count
	case *proto.Move:
		if err := c.room.Apply(e); err != nil {
			return err
		}
		c.room.Scores, c.room.Clocks = slices.Clone(e.Scores), slices.Clone(e.Clocks)
	default:
		return nil
	}
	c.announceChange()
	return nil
}

func (c *Conn) announceChange() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (c *Conn) wakeWriter() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Conn) hello() proto.Command {
	c.mu.Lock()
	defer c.mu.Unlock()
	return proto.Command{Type: proto.CmdHello, Name: c.name, Token: c.client.Token(), Program: c.client.options.Program}
}

// oldest returns the command whose turn it is to be sent, or nil.
func (c *Conn) oldest() *pending {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) == 0 {
		return nil
	}
	return c.queue[0]
}

// confirm hands the oldest command its reply, if the id is its own.
func (c *Conn) confirm(id string, reply error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) == 0 || c.queue[0].id != id {
		return
	}
	if reply == nil {
		c.name = cmp.Or(c.queue[0].rename, c.name)
	}
	c.queue[0].reply <- reply
	if c.queue = slices.Delete(c.queue, 0, 1); len(c.queue) > 0 {
		c.wakeWriter()
	}
}

func cloneRoom(r proto.Room) proto.Room {
	r.Seats = slices.Clone(r.Seats)
	for i, seat := range r.Seats {
		if seat.RatingChange != nil {
			r.Seats[i].RatingChange = new(*seat.RatingChange)
		}
	}
	for _, list := range []*[]int{&r.Drawn, &r.Moves, &r.Movers, &r.Owners, &r.Scores, &r.Winners, &r.Clocks, &r.StandInPlies} {
		*list = slices.Clone(*list)
	}
	if r.Clock != nil {
		r.Clock = new(*r.Clock)
	}
	return r
}

package client

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/proto"
)

// Following says what [Client.Follow] is to do. Each hook may be nil. They are called one at a time, on
// the goroutine that reads the socket, so they should be brief.
type Following struct {
	// Wait lists this account, which must be a program's, as online.
	Wait bool

	// Challenges, Games and Needs each get the whole state, on connecting and after each change. The same
	// state may come twice.
	Challenges func(proto.Challenges)
	Games      func(unfinished []proto.Summary)
	Needs      func([]proto.Need)
	// Down gets the cause each time the link breaks or an attempt to restore it fails. Another attempt follows.
	Down func(cause error)
}

// Follow keeps this player's own socket open, which also keeps their live challenges from lapsing. It
// reconnects by itself, and returns only when ctx ends or the server refuses for good.
func (c *Client) Follow(ctx context.Context, following Following) error {
	f := &follower{client: c, Following: following}
	return c.reconnectLoop(ctx, f.run, func(cause error) {
		if following.Down != nil {
			following.Down(cause)
		}
	})
}

type follower struct {
	Following
	client *Client
	joined bool // it has been welcomed at least once
}

// followEvent has the fields of every event that a follower acts on.
type followEvent struct {
	Type string `json:"type"`
	proto.ChallengesUpdate
	proto.GamesUpdate
	proto.NeedsUpdate
	proto.Error
}

// run serves one socket until it breaks, and returns why.
func (f *follower) run(ctx context.Context, a *attempt) error {
	socket, err := f.client.dial(ctx, a.server, "/api/me/ws", f.joined)
	if err != nil {
		return err
	}
	defer func() { _ = socket.CloseNow() }()
	hello, err := json.Marshal(proto.Command{Type: proto.CmdHello, Token: f.client.Token()})
	if err != nil {
		return final{err}
	}
	// A failure to write is left for the reader to find: a close status may be waiting there.
	_ = socket.Write(ctx, websocket.MessageText, hello)
	if f.Wait {
		_ = socket.Write(ctx, websocket.MessageText, []byte(`{"type":"subscribe","id":"wait","topic":"`+proto.WaitingTopic+`"}`))
	}

	ctx, stop := context.WithCancel(ctx)
	var prober sync.WaitGroup
	defer prober.Wait()
	defer stop()
	prober.Go(func() {
		for sleep(ctx, f.client.options.Heartbeat) {
			_ = socket.Write(ctx, websocket.MessageText, []byte(probe))
		}
	})
	for {
		event, err := f.read(ctx, socket)
		if err != nil {
			return a.explainClose(err)
		}
		if err := f.handle(event, a); err != nil {
			return err
		}
	}
}

func (f *follower) read(ctx context.Context, socket *websocket.Conn) (event followEvent, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*f.client.options.Heartbeat)
	defer cancel()
	_, frame, err := socket.Read(ctx)
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return event, errSilent
	}
	if err == nil {
		err = json.Unmarshal(frame, &event)
	}
	return event, err
}

func (f *follower) handle(event followEvent, a *attempt) error {
	a.refusal = nil
	switch {
	case event.Type == "welcome":
		a.welcomed, f.joined = time.Now(), true
		f.client.current.Store(int32(a.server))
	case event.Type == "challenges" && f.Challenges != nil:
		f.Challenges(event.Challenges)
	case event.Type == "games" && f.Games != nil:
		f.Games(event.Games)
	case event.Type == "needs" && f.Needs != nil:
		f.Needs(event.Needs)
	case event.Type == "error":
		a.refusal = &event.Error
		if event.ID != "wait" {
			return nil
		}
		if event.Code == proto.Unavailable || event.Code == proto.RateLimited {
			return a.refusal
		}
		return final{a.refusal}
	}
	return nil
}

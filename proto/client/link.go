package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/proto"
)

const (
	// maxUnavailable is how many times in a row a command may get that reply on one link. A node
	// that is cut off from its store keeps its sockets for a while, and another may do better.
	maxUnavailable = 3

	probe = `{"type":"ping","id":"probe"}`
)

var (
	errSilent      = errors.New("the server has gone silent")
	errUnavailable = errors.New("the server cannot reach its store")
)

// stayConnected opens one link after another, and returns why there will be no more.
func (c *Conn) stayConnected(ctx context.Context) error {
	run := func(ctx context.Context, a *attempt) error {
		return (&link{conn: c, attempt: a, again: make(chan struct{}, 1)}).run(ctx)
	}
	return c.client.reconnectLoop(ctx, run, func(cause error) {
		c.mu.Lock()
		c.connected, c.lastDown = false, cause
		c.mu.Unlock()
		if c.hooks.Down != nil {
			c.hooks.Down(c, cause)
		}
	})
}

// link is one socket in the life of a Conn.
type link struct {
	conn     *Conn
	*attempt // only the reader uses it
	socket   *websocket.Conn

	heard atomic.Bool   // a frame came since the writer last looked
	again chan struct{} // the store did not answer the oldest command
}

// run serves the socket until it breaks, and returns why.
func (l *link) run(ctx context.Context) (err error) {
	if l.socket, err = l.conn.client.dial(ctx, l.server, roomPath(l.conn.code)+"/ws", l.conn.hasJoined()); err != nil {
		return err
	}
	defer func() { _ = l.socket.CloseNow() }()

	ctx, drop := context.WithCancelCause(ctx)
	var writer sync.WaitGroup
	defer writer.Wait()
	defer drop(nil)
	ready := make(chan struct{})
	writer.Go(func() { drop(l.write(ctx, ready)) })

	err = l.read(ctx, ready)
	if ctx.Err() != nil && !proto.IsFinalClose(int(websocket.CloseStatus(err))) {
		return context.Cause(ctx)
	}
	return l.explainClose(err)
}

func (c *Conn) hasJoined() bool {
	select {
	case <-c.joined:
		return true
	default:
		return false
	}
}

// read handles events until the socket breaks. It closes ready at the welcome.
func (l *link) read(ctx context.Context, ready chan<- struct{}) error {
	for {
		_, frame, err := l.socket.Read(ctx)
		if err != nil {
			return err
		}
		l.heard.Store(true)
		event, err := proto.DecodeEvent(frame)
		if err != nil {
			return err
		}
		if event == nil || l.isReply(event) {
			continue
		}
		if err := l.conn.apply(event); err != nil {
			return fmt.Errorf("out of step with the server: %w", err)
		}
		if l.conn.hooks.Event != nil {
			l.conn.hooks.Event(l.conn, event)
		}
		if _, ok := event.(*proto.Welcome); ok && l.welcomed.IsZero() {
			l.welcomed = time.Now()
			l.conn.client.current.Store(int32(l.server))
			close(ready)
			if !l.conn.hasJoined() {
				close(l.conn.joined)
			}
		}
	}
}

// isReply passes on the reply to a command, and reports whether the event was one.
func (l *link) isReply(event proto.Event) bool {
	l.refusal = nil
	switch e := event.(type) {
	case *proto.OK:
		l.conn.confirm(e.ID, nil)
		return true
	case *proto.Error:
		l.refusal = e
		if e.Code != proto.Unavailable {
			l.conn.confirm(e.ID, e)
		} else if p := l.conn.oldest(); p != nil && p.id == e.ID {
			select {
			case l.again <- struct{}{}:
			default:
			}
		}
		return e.ID != ""
	}
	return false
}

// write says hello, then sends the oldest command whenever there is a new one, and probes a quiet link.
func (l *link) write(ctx context.Context, ready <-chan struct{}) error {
	frame, err := json.Marshal(l.conn.hello())
	if err != nil {
		return err
	}
	heartbeat := time.NewTicker(l.conn.client.options.Heartbeat)
	defer heartbeat.Stop()
	var (
		sent       *pending
		retry      <-chan time.Time
		retries    int
		quietBeats int
	)
	for {
		if frame != nil {
			// One frame in flight cannot fill the socket's buffer, so this does not block.
			// A failure is left for the reader to find: a close status may be waiting there.
			_ = l.socket.Write(ctx, websocket.MessageText, frame)
			frame = nil
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ready:
			ready = nil
		case <-l.conn.wake:
		case <-l.again:
			if retries++; retries == maxUnavailable {
				return errUnavailable
			}
			retry = time.After(backoff(retries))
		case <-retry:
			sent = nil
		case <-heartbeat.C:
			if quietBeats++; l.heard.Swap(false) {
				quietBeats = 0
			}
			if quietBeats > 1 {
				return errSilent
			}
			if quietBeats == 1 && ready == nil {
				frame = []byte(probe)
			}
			continue
		}
		if p := l.conn.oldest(); ready == nil && p != nil && p != sent {
			if sent != nil {
				retries = 0
			}
			sent, frame, retry = p, p.frame, nil
		}
	}
}

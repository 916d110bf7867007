package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/proto"
)

const (
	firstBackoff = 50 * time.Millisecond
	maxBackoff   = 2 * time.Second
	// crowdedPause is the most that is added when a server says that it has too much to do.
	crowdedPause = 10 * time.Second
	// steadyAfter is how long a link must last for the backoff to start afresh, so that a server
	// which welcomes and then drops everyone is not hammered.
	steadyAfter = 2 * time.Second
	// maxUnavailable is how many times in a row a command may get that reply on one link. A node
	// that is cut off from its store keeps its sockets for a while, and another may do better.
	maxUnavailable = 3

	probe = `{"type":"ping","id":"probe"}`
)

var (
	errSilent      = errors.New("the server has gone silent")
	errUnavailable = errors.New("the server cannot reach its store")
)

// final marks a failure after which there is to be no other attempt.
type final struct{ error }

// backoff returns a pause that doubles with each failure. Its jitter spreads out a crowd that
// lost one server at one moment.
func backoff(failures int) time.Duration {
	limit := min(firstBackoff<<min(failures, 10), maxBackoff)
	return limit/2 + rand.N(limit/2)
}

// stayConnected opens one link after another, and returns why there will be no more.
func (c *Conn) stayConnected(ctx context.Context) error {
	servers := c.client.servers
	for index, failures := int(c.client.current.Load()), 0; ; index, failures = (index+1)%len(servers), failures+1 {
		l := &link{conn: c, server: index, again: make(chan struct{}, 1)}
		err := l.run(ctx)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if last, ok := errors.AsType[final](err); ok {
			return last.error
		}
		c.mu.Lock()
		c.connected, c.lastDown = false, err
		c.mu.Unlock()
		if c.hooks.Down != nil {
			c.hooks.Down(c, err)
		}
		if !l.welcomed.IsZero() && time.Since(l.welcomed) > steadyAfter {
			failures = 0
		}
		select {
		case <-time.After(l.pause(failures)):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// link is one socket in the life of a Conn.
type link struct {
	conn   *Conn
	server int // an index of the client's servers
	socket *websocket.Conn

	heard atomic.Bool   // a frame came since the writer last looked
	again chan struct{} // the store did not answer the oldest command

	// Only the reader touches these.
	welcomed time.Time
	refusal  *proto.Error // the latest event if it was an error, which explains a close
}

// pause returns how long to wait for the next link, once this one has broken.
func (l *link) pause(failures int) time.Duration {
	if l.refusal != nil && l.refusal.Code == proto.RateLimited && l.welcomed.IsZero() {
		return backoff(failures) + rand.N(crowdedPause)
	}
	return backoff(failures)
}

// run serves the socket until it breaks, and returns why.
func (l *link) run(ctx context.Context) error {
	if err := l.dial(ctx); err != nil {
		return err
	}
	defer func() { _ = l.socket.CloseNow() }()
	l.socket.SetReadLimit(proto.MaxEventBytes)

	ctx, drop := context.WithCancelCause(ctx)
	var writer sync.WaitGroup
	defer writer.Wait()
	defer drop(nil)
	ready := make(chan struct{})
	writer.Go(func() { drop(l.write(ctx, ready)) })

	err := l.read(ctx, ready)
	switch status := websocket.CloseStatus(err); {
	case proto.IsFinalClose(int(status)) && l.refusal != nil:
		return final{l.refusal}
	case proto.IsFinalClose(int(status)):
		return final{err}
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return err
}

func (l *link) dial(ctx context.Context) (err error) {
	client := l.conn.client
	ctx, cancel := context.WithTimeout(ctx, 2*client.options.Heartbeat)
	defer cancel()
	server := client.servers[l.server]
	if err := checkURL(server); err != nil && !l.conn.hasJoined() {
		return final{err}
	}
	var resp *http.Response
	//nolint:bodyclose // Dial closes the body, and leaves a copy of its start.
	l.socket, resp, err = websocket.Dial(ctx, server+roomPath(l.conn.code)+"/ws", &websocket.DialOptions{HTTPClient: client.options.HTTP})
	if err == nil || resp == nil {
		return err
	}
	err = refusalIn(server, resp)
	// A wrong address is reported at once. Later, any status may be a proxy's passing trouble.
	if !l.conn.hasJoined() && resp.StatusCode < http.StatusInternalServerError && resp.StatusCode != http.StatusTooManyRequests {
		return final{err}
	}
	return err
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

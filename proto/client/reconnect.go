package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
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
)

// final marks a failure after which there is to be no other attempt.
type final struct{ error }

// backoff returns a pause that doubles with each failure. Its jitter spreads out a crowd that
// lost one server at one moment.
func backoff(failures int) time.Duration {
	limit := min(firstBackoff<<min(failures, 10), maxBackoff)
	return limit/2 + rand.N(limit/2)
}

// attempt is how one socket of a lasting connection fared.
type attempt struct {
	server   int // an index of the client's servers
	welcomed time.Time
	refusal  *proto.Error // the latest event if it was an error, which explains a close
}

// explainClose returns the error that ended a socket, marked as final if its close status says so.
func (a *attempt) explainClose(err error) error {
	switch {
	case !proto.IsFinalClose(int(websocket.CloseStatus(err))):
		return err
	case a.refusal != nil:
		return final{a.refusal}
	default:
		return final{err}
	}
}

// pause returns how long to wait before the next attempt.
func (a *attempt) pause(failures int) time.Duration {
	if a.refusal != nil && a.refusal.Code == proto.RateLimited && a.welcomed.IsZero() {
		return backoff(failures) + rand.N(crowdedPause)
	}
	return backoff(failures)
}

// reconnectLoop runs one socket after another, on each server in turn, and tells down why each ended.
// It returns why there will be no more.
func (c *Client) reconnectLoop(ctx context.Context, run func(context.Context, *attempt) error, down func(error)) error {
	for index, failures := int(c.current.Load()), 0; ; index, failures = (index+1)%len(c.servers), failures+1 {
		a := &attempt{server: index}
		err := run(ctx, a)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if last, ok := errors.AsType[final](err); ok {
			return last.error
		}
		down(err)
		if !a.welcomed.IsZero() && time.Since(a.welcomed) > steadyAfter {
			failures = 0
		}
		if !sleep(ctx, a.pause(failures)) {
			return context.Cause(ctx)
		}
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}

// dial opens a socket. Until one has been welcomed at this path, a wrong address is a final error.
// After that, any status may be a proxy's passing trouble.
func (c *Client) dial(ctx context.Context, index int, path string, joined bool) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*c.options.Heartbeat)
	defer cancel()
	server := c.servers[index]
	if err := checkURL(server); err != nil && !joined {
		return nil, final{err}
	}
	//nolint:bodyclose // Dial closes the body, and leaves a copy of its start.
	socket, resp, err := websocket.Dial(ctx, server+path, &websocket.DialOptions{HTTPClient: c.options.HTTP})
	if err == nil {
		socket.SetReadLimit(proto.MaxEventBytes)
	}
	if err == nil || resp == nil {
		return socket, err
	}
	err = refusalIn(server, resp)
	if !joined && resp.StatusCode < http.StatusInternalServerError && resp.StatusCode != http.StatusTooManyRequests {
		return nil, final{err}
	}
	return nil, err
}

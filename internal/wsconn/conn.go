package wsconn

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/limit"
)

// closeTimeout is how long the other end has to answer a close frame.
const closeTimeout = 5 * time.Second

// Reason is why the server closes a connection.
type Reason struct {
	Name   string // for the metric of drops, and the text of the close frame
	Status websocket.StatusCode
}

var (
	shuttingDown  = Reason{"shutting_down", websocket.StatusGoingAway}
	tooSlow       = Reason{"too_slow", websocket.StatusTryAgainLater}
	frameTooLarge = Reason{"frame_too_large", websocket.StatusMessageTooBig}
	noPong        = Reason{Name: "no_pong"} // nobody is there to read a close frame
)

// Conn is one WebSocket. Read and Run are for the goroutine that serves it. Any goroutine may
// call the other methods, which never block.
type Conn struct {
	server *Server
	ws     *websocket.Conn
	out    outbox
	job    sync.WaitGroup // the job that a worker is running for this connection

	heard  atomic.Int64  // the server's uptime at the latest message or pong
	held   atomic.Bool   // the reader waits for a job, and so can hear no pong
	pinged time.Duration // its uptime at the latest ping; only the ping loop uses it

	mu      sync.Mutex
	reason  atomic.Pointer[Reason] // set once, under mu, when the server begins to close the connection
	ended   bool
	closing sync.WaitGroup // added to under mu
}

// Read returns the next message. After an error the connection is of no more use.
func (c *Conn) Read() ([]byte, error) {
	// A context that ended would cut the socket with no close frame. Closing it ends the read.
	_, reader, err := c.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	message := make([]byte, 0, bufferSize) // io.ReadAll would begin with four times as much
	for err == nil {
		var n int
		message = slices.Grow(message, 1)
		n, err = reader.Read(message[len(message):cap(message)])
		message = message[:len(message)+n]
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		limit.Met("frame_size")
		c.Close(frameTooLarge)
	}
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is the connection's, not the message's
		return nil, err
	}
	c.hear()
	return message, nil
}

// Run waits for the connection's previous job, and then starts this one on a worker. Anything that
// needs a deep stack, such as decoding or a call to a store, belongs in a job.
func (c *Conn) Run(job func()) {
	c.held.Store(true)
	c.job.Wait()
	c.hear()
	c.held.Store(false)
	c.job.Add(1)
	c.server.workers.run(func() {
		defer c.job.Done()
		job()
	})
}

// Send writes text messages in order, in as few writes as it can. It keeps none of them. A client
// that has fallen too far behind is closed with status 1013.
func (c *Conn) Send(messages [][]byte) {
	if c.reason.Load() == nil && !c.out.send(messages) {
		c.Close(tooSlow)
	}
}

// Close begins the closing handshake, after whatever has been sent. Only the first reason counts.
func (c *Conn) Close(why Reason) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ended || !c.reason.CompareAndSwap(nil, &why) {
		return
	}
	drops.WithLabelValues(why.Name).Inc()
	if why == noPong {
		c.closing.Go(c.out.cut)
	} else {
		c.closing.Go(func() { _ = c.ws.Close(why.Status, why.Name) })
	}
}

// Silence returns how long ago the last sign of life came, if the server gave up on the link. It is
// 0 for a connection that is open, or that either end chose to close.
func (c *Conn) Silence() time.Duration {
	if why := c.reason.Load(); why == nil || *why != noPong && *why != tooSlow {
		return 0
	}
	return c.server.uptime() - time.Duration(c.heard.Load())
}

// end waits for all of the connection's goroutines, and releases the socket.
func (c *Conn) end() {
	c.job.Wait()
	c.mu.Lock()
	c.ended = true
	c.mu.Unlock()
	if c.reason.Load() != nil {
		defer time.AfterFunc(closeTimeout, c.out.cut).Stop()
	} else {
		_ = c.ws.CloseNow()
	}
	c.closing.Wait()
	_ = c.out.Close()
}

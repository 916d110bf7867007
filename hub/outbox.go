package hub

import (
	"bytes"
	"net"
	"sync"
	"time"
)

const (
	maxBacklog   = 512 << 10 // bytes that may wait for a client, beyond what the kernel holds
	writeTimeout = 30 * time.Second
	lastWords    = time.Second
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// outbox is a connection whose Write never blocks. What the kernel takes at once, which is nearly
// everything, goes on the caller's goroutine. The rest waits for a goroutine that lasts as long as
// there is a backlog. The socket bounds that backlog.
type outbox struct {
	net.Conn

	mu      sync.Mutex
	direct  directWriter
	pending *bytes.Buffer // nil when there is nothing to write
	sealed  bool          // by a close frame, which nothing may follow
	drained chan struct{} // closed when the goroutine ends; nil while there is none
	err     error
}

func (o *outbox) init(conn net.Conn) {
	o.Conn = conn
	o.direct.init(conn)
}

// Close gives the backlog, which may end in a close frame, a moment to leave.
func (o *outbox) Close() error {
	o.mu.Lock()
	o.err = net.ErrClosed
	drained := o.drained
	o.mu.Unlock()
	if drained != nil {
		defer time.AfterFunc(lastWords, o.cut).Stop()
		<-drained
	}
	return o.Conn.Close()
}

// cut ends the connection at once.
func (o *outbox) cut() { _ = o.Conn.Close() }

// Write takes the library's pings, pongs and close frame, each of them whole.
func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	o.sealed = o.sealed || bytes.HasPrefix(p, []byte{closeFrame})
	o.buffer().Write(p)
	// The socket drops a slow reader long before this. But pongs are the library's own doing.
	if o.flush(); o.backlog() > 4*maxBacklog {
		o.fail(net.ErrClosed)
	}
	return len(p), o.err
}

// send writes messages together, and returns how many bytes the kernel has not taken.
func (o *outbox) send(messages [][]byte) (backlog int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil || o.sealed {
		return 0
	}
	wire := o.buffer()
	for _, message := range messages {
		wire.Write(appendTextFrame(wire.AvailableBuffer(), message))
	}
	o.flush()
	return o.backlog()
}

func (o *outbox) buffer() *bytes.Buffer {
	if o.pending == nil {
		o.pending, _ = buffers.Get().(*bytes.Buffer)
	}
	return o.pending
}

func (o *outbox) backlog() int {
	if o.pending == nil {
		return 0
	}
	return o.pending.Len()
}

func (o *outbox) flush() {
	if o.pending == nil || o.drained != nil {
		return
	}
	if o.pending.Next(o.direct.write(o.pending.Bytes())); o.pending.Len() == 0 {
		recycle(o.pending)
		o.pending = nil
		return
	}
	o.drained = make(chan struct{})
	go o.drain() // Close waits for it
}

func (o *outbox) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.pending != nil {
		batch := o.pending
		o.pending = nil
		o.mu.Unlock()
		_ = o.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := o.Conn.Write(batch.Bytes())
		_ = o.SetWriteDeadline(time.Time{})
		recycle(batch)
		o.mu.Lock()
		if err != nil {
			o.fail(err)
		}
	}
	close(o.drained)
	o.drained = nil
}

func (o *outbox) fail(err error) {
	o.err, o.pending = err, nil
	o.cut()
}

func recycle(b *bytes.Buffer) {
	if b.Cap() <= 64<<10 {
		b.Reset()
		buffers.Put(b)
	}
}

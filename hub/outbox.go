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
	corked  bool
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
	o.flush()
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

func (o *outbox) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	if o.pending == nil {
		o.pending, _ = buffers.Get().(*bytes.Buffer)
	}
	o.pending.Write(p)
	if !o.corked {
		o.flush()
	}
	// The socket drops a slow reader long before this. But pongs are the library's own doing.
	if o.backlog() > 4*maxBacklog && o.drained != nil {
		o.fail(net.ErrClosed)
	}
	return len(p), o.err
}

// cork holds writes back until uncork, which returns how many bytes the kernel has not taken.
func (o *outbox) cork() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked = true
}

func (o *outbox) uncork() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked = false
	o.flush()
	return o.backlog()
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

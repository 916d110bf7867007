package wsconn

import (
	"bytes"
	"crypto/tls"
	"net"
	"sync"
	"time"
)

const (
	maxBacklog    = 512 << 10 // bytes of messages that may wait for a client, beyond what the kernel holds
	controlRoom   = 4 << 10   // what pings, pongs and the close frame may add to that
	chunkOverhead = 64        // what a chunk costs beside its bytes, so that tiny ones are bounded too
	batchSize     = 32 << 10  // messages are framed for the kernel about this many bytes at a time

	writeTimeout      = 30 * time.Second
	closeFlushTimeout = time.Second
)

var batches = sync.Pool{New: func() any { return new([]byte) }}

// outbox is a connection whose writes never block. What the kernel takes at once, which is nearly
// everything, is written on the caller's goroutine. The rest is the backlog, which a goroutine
// writes for as long as there is any.
type outbox struct {
	net.Conn
	budget *backlogBudget

	mu      sync.Mutex
	direct  directWriter
	queue   [][]byte      // the backlog, in chunks that each end where a frame does
	backlog int           // what the queue costs
	sealed  bool          // no more messages may be written
	drained chan struct{} // closed when the goroutine ends; nil while there is none
	err     error
}

func (o *outbox) init(conn net.Conn, budget *backlogBudget) {
	o.Conn, o.budget = conn, budget
	o.direct.init(conn)
}

// Close gives the backlog, which may end in a close frame, a moment to leave.
func (o *outbox) Close() error {
	o.mu.Lock()
	o.err = net.ErrClosed
	drained := o.drained
	o.mu.Unlock()
	if drained != nil {
		defer time.AfterFunc(closeFlushTimeout, o.cut).Stop()
		<-drained
	}
	return o.Conn.Close()
}

// cut ends the connection at once. It takes no lock, and skips the farewell of TLS, which can block.
func (o *outbox) cut() {
	conn := o.Conn
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	_ = conn.Close()
}

// Write takes one whole control frame: a ping, a pong or the close frame.
func (o *outbox) Write(frame []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	o.sealed = o.sealed || bytes.HasPrefix(frame, []byte{closeFrame})
	rest := frame
	if len(o.queue) == 0 {
		rest = frame[o.direct.write(frame):]
	}
	if !o.enqueue(rest, nil, maxBacklog+controlRoom) {
		o.fail(net.ErrClosed)
	}
	return len(frame), o.err
}

// send writes messages. If they would make the backlog too long it returns false, and from then on
// the outbox takes only control frames.
func (o *outbox) send(messages [][]byte) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil || o.sealed {
		return true
	}
	var rest []byte // what the kernel left of the last batch
	if len(o.queue) == 0 {
		batch, _ := batches.Get().(*[]byte)
		defer batches.Put(batch)
		for len(messages) > 0 && len(rest) == 0 {
			for *batch = (*batch)[:0]; len(messages) > 0 && len(*batch) < batchSize; messages = messages[1:] {
				*batch = appendTextFrame(*batch, messages[0])
			}
			rest = (*batch)[o.direct.write(*batch):]
		}
	}
	if o.enqueue(rest, messages, maxBacklog) {
		return true
	}
	// Only a frame that has been begun is finished, so that the close frame comes as soon as it can.
	o.sealed = true
	o.truncate(1)
	if !o.enqueue(rest, nil, maxBacklog) {
		o.fail(net.ErrClosed)
	}
	return false
}

// enqueue adds bytes and then messages to the backlog, as one chunk. If that would pass the limit or
// the node's budget, it copies nothing and returns false.
func (o *outbox) enqueue(wire []byte, messages [][]byte, limit int) bool {
	size := len(wire) + framedSize(messages)
	if size == 0 {
		return true
	}
	backlog := o.backlog + size + chunkOverhead
	if backlog > limit || !o.budget.grow(o, backlog) {
		return false
	}
	chunk := append(make([]byte, 0, size), wire...)
	for _, message := range messages {
		chunk = appendTextFrame(chunk, message)
	}
	o.queue, o.backlog = append(o.queue, chunk), backlog
	if o.drained == nil {
		o.drained = make(chan struct{})
		go o.drain() // Close waits for it
	}
	return true
}

// drain writes the backlog. A chunk stays at the head of the queue while it is being written.
func (o *outbox) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) > 0 {
		chunk := o.queue[0]
		o.mu.Unlock()
		_ = o.SetWriteDeadline(time.Now().Add(writeTimeout))
		_, err := o.Conn.Write(chunk)
		_ = o.SetWriteDeadline(time.Time{})
		o.mu.Lock()
		if err != nil {
			o.fail(err)
		} else if len(o.queue) > 0 {
			o.queue[0] = nil
			o.queue = o.queue[1:]
			o.release(chunk)
		}
	}
	close(o.drained)
	o.queue, o.drained = nil, nil
}

// truncate discards all but the first chunks of the backlog.
func (o *outbox) truncate(keep int) {
	keep = min(keep, len(o.queue))
	o.release(o.queue[keep:]...)
	clear(o.queue[keep:])
	o.queue = o.queue[:keep]
}

func (o *outbox) release(chunks ...[]byte) {
	for _, chunk := range chunks {
		o.backlog -= cap(chunk) + chunkOverhead
	}
	o.budget.shrink(o, o.backlog)
}

func (o *outbox) fail(err error) {
	o.err = err
	o.truncate(0)
	o.cut()
}

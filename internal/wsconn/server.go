// Package wsconn serves many WebSockets cheaply. An idle one costs one goroutine with a small stack,
// no write blocks, and what waits for slow readers is bounded. It knows nothing of the messages.
package wsconn

import (
	"bufio"
	"context"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
)

// bufferSize replaces net/http's 4 KiB each way. A move is shorter, and most sockets are idle. It
// must hold a control frame, of up to 127 bytes, so that no message can land in the middle of one.
const bufferSize = 128

// Server owns a node's WebSockets and their goroutines.
type Server struct {
	// Set by NewServer.
	readLimit int64
	started   time.Time
	workers   workerPool
	budget    *backlogBudget
	stop      context.CancelFunc

	mu     sync.Mutex
	conns  map[*Conn]struct{}
	closed bool
	tasks  sync.WaitGroup // added to under mu
}

// NewServer returns a server that closes a connection which sends a message of more than readLimit
// bytes. The caller must call [Server.Shutdown].
func NewServer(readLimit int64) *Server {
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{
		readLimit: readLimit,
		started:   time.Now(),
		workers:   workerPool{jobs: make(chan func())},
		budget:    newBacklogBudget(maxNodeBacklog),
		stop:      stop,
		conns:     map[*Conn]struct{}{},
	}
	s.tasks.Go(func() { s.pingLoop(ctx) })
	return s
}

// Accept upgrades a request, whose origin the caller has checked, and runs serve on a goroutine of
// its own. The connection ends when serve returns. Accept itself returns at once, which frees
// net/http's buffers and its large stack, so serve must not keep the request.
func (s *Server) Accept(w http.ResponseWriter, r *http.Request, serve func(*Conn)) {
	c := &Conn{server: s}
	ws, err := websocket.Accept(hijacker{w, c}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true,
		OnPongReceived:     func(context.Context, []byte) { c.hear() },
	})
	if err != nil {
		return // Accept has answered
	}
	c.ws = ws
	ws.SetReadLimit(s.readLimit)
	c.hear()

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		c.out.cut()
		return
	}
	s.conns[c] = struct{}{}
	connections.Inc()
	s.tasks.Go(func() {
		serve(c)
		c.end()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.conns, c)
		connections.Dec()
	})
}

// Len returns the number of connections that have yet to end.
func (s *Server) Len() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.conns)
}

func (s *Server) open() []*Conn {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.AppendSeq(make([]*Conn, 0, len(s.conns)), maps.Keys(s.conns))
}

// Shutdown closes every connection with status 1001, refuses new ones, and waits for them to end.
// Those that are still open when ctx ends are cut.
func (s *Server) Shutdown(ctx context.Context) {
	s.mu.Lock()
	first := !s.closed
	s.closed = true
	s.mu.Unlock()
	s.stop()

	conns := s.open()
	for _, c := range conns {
		c.Close(shuttingDown)
	}
	defer context.AfterFunc(ctx, func() {
		for _, c := range conns {
			c.out.cut()
		}
	})()
	s.tasks.Wait()
	if first {
		s.workers.close()
	}
}

// hijacker puts a connection's outbox, and small buffers, between the library and the network.
type hijacker struct {
	http.ResponseWriter
	conn *Conn
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	network, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	out := &h.conn.out
	out.init(network, h.conn.server.budget)
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(network, bufferSize)
	}
	return out, bufio.NewReadWriter(reader, bufio.NewWriterSize(out, bufferSize)), nil
}

package redistest

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Proxy stands between one client and a Server, and harms the connections that are open when a
// method is called. Later connections work.
type Proxy struct {
	URL string

	server  atomic.Pointer[Server]
	workers sync.WaitGroup

	mu     sync.Mutex
	links  map[*link]bool
	closed bool
}

type link struct {
	client, server net.Conn

	subscriber atomic.Bool
	silent     atomic.Bool  // nothing passes, either way
	loseReply  atomic.Bool  // the next reply closes the connection instead
	holdUntil  atomic.Int64 // replies wait until this Unix time, in nanoseconds
}

func (l *link) close() {
	_ = l.client.Close()
	_ = l.server.Close()
}

// StartProxy listens on loopback until the test ends.
func StartProxy(tb testing.TB, server *Server) *Proxy {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	p := &Proxy{URL: "redis://" + listener.Addr().String(), links: map[*link]bool{}}
	p.Redirect(server)
	p.workers.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.workers.Go(func() { p.serve(client) })
		}
	})
	tb.Cleanup(func() {
		_ = listener.Close()
		p.mu.Lock()
		p.closed = true
		for l := range p.links {
			l.close()
		}
		p.mu.Unlock()
		p.workers.Wait()
	})
	return p
}

func (p *Proxy) serve(client net.Conn) {
	server, err := net.Dial("tcp", p.server.Load().Addr)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server}
	p.mu.Lock()
	p.links[l] = true
	if p.closed {
		l.close()
	}
	p.mu.Unlock()

	p.workers.Go(func() {
		l.pump(client, server, func(request []byte) {
			if bytes.Contains(request, []byte("\r\nsubscribe\r\n")) {
				l.subscriber.Store(true)
			}
		})
	})
	l.pump(server, client, func([]byte) {
		time.Sleep(time.Until(time.Unix(0, l.holdUntil.Load())))
		if l.loseReply.Load() {
			l.close()
		}
	})
	p.mu.Lock()
	delete(p.links, l)
	p.mu.Unlock()
}

func (l *link) pump(from, to net.Conn, inspect func([]byte)) {
	defer l.close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if inspect(buffer[:n]); l.silent.Load() {
			continue
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (p *Proxy) each(subscriber bool, harm func(*link)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for l := range p.links {
		if l.subscriber.Load() == subscriber {
			harm(l)
		}
	}
}

// Redirect sends later connections to another server and leaves the open ones alone, as when a DNS
// name or a Kubernetes Service changes.
func (p *Proxy) Redirect(server *Server) { p.server.Store(server) }

// LoseReplies lets each connection's next commands run, and closes it in place of their reply.
func (p *Proxy) LoseReplies() { p.each(false, func(l *link) { l.loseReply.Store(true) }) }

// DelayReplies lets commands run, and holds their replies back until that much time has passed.
func (p *Proxy) DelayReplies(d time.Duration) {
	p.each(false, func(l *link) { l.holdUntil.Store(time.Now().Add(d).UnixNano()) })
}

// CutSubscriptions closes the connections that subscribed.
func (p *Proxy) CutSubscriptions() { p.each(true, (*link).close) }

// SilenceSubscriptions leaves the connections that subscribed open, and passes nothing more on them.
func (p *Proxy) SilenceSubscriptions() { p.each(true, func(l *link) { l.silent.Store(true) }) }

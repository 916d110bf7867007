package load

import (
	"context"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// A network opens every socket of a run, and can cut them all.
type network struct {
	http *http.Client

	mu   sync.Mutex
	open map[*socket]struct{}
}

type socket struct {
	*net.TCPConn
	network *network
}

func newNetwork() *network {
	n := &network{open: make(map[*socket]struct{})}
	n.http = &http.Client{
		Transport: &http.Transport{
			DialContext:         n.dial,
			MaxIdleConnsPerHost: parallelSetUps,
			TLSHandshakeTimeout: patience,
			ReadBufferSize:      1 << 10,
			WriteBufferSize:     1 << 10,
		},
		// Load goes only where it was sent.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return n
}

func (n *network) dial(ctx context.Context, kind, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, kind, address)
	if err != nil {
		return nil, err
	}
	s := &socket{TCPConn: conn.(*net.TCPConn), network: n}
	// Close by a reset, which leaves no port in TIME_WAIT for the next run to lack.
	_ = s.SetLinger(0)
	n.mu.Lock()
	defer n.mu.Unlock()
	n.open[s] = struct{}{}
	return s, nil
}

func (s *socket) Close() error {
	s.network.mu.Lock()
	delete(s.network.open, s)
	s.network.mu.Unlock()
	return s.TCPConn.Close()
}

func (n *network) count() int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return len(n.open)
}

// cut closes every socket without a goodbye. New ones wait until the last is closed.
func (n *network) cut() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for s := range n.open {
		_ = s.TCPConn.Close()
	}
	clear(n.open)
}

// An outage follows everyone's return after a cut.
type outage struct {
	began   time.Time
	absent  atomic.Int64
	over    chan struct{} // closed when nobody is absent
	returns histogram
}

func (o *outage) welcomeBack() {
	o.returns.add(time.Since(o.began))
	if o.absent.Add(-1) == 0 {
		close(o.over)
	}
}

// reconnectEveryone does what a restarted proxy would, and waits for the crowd to come back.
func (r *run) reconnectEveryone(ctx context.Context) {
	o := &outage{began: time.Now(), over: make(chan struct{})}
	o.absent.Store(int64(r.plan.connections()))
	r.outage.Store(o)
	for _, t := range r.tables {
		for i := range t.members {
			t.members[i].unaware.Store(true)
			t.members[i].absent.Store(true)
		}
	}
	r.network.cut()
	select {
	case <-o.over:
	case <-ctx.Done():
	case <-time.After(patience):
		r.errors.add("not back a minute after the cut", o.absent.Load())
	}
}

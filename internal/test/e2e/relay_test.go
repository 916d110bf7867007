package e2e

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A relay stands for the network between a browser and the server. It can be made to stall.
type relay struct {
	addr       string
	downloaded atomic.Int64 // bytes, headers included
	gate       sync.RWMutex

	mu      sync.Mutex
	down    bool
	hangUps []func()
}

func startRelay(t *testing.T, server string) *relay {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &relay{addr: listener.Addr().String()}
	// The test's context ends before its pages close, and they would log the broken links as errors.
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	var running sync.WaitGroup
	running.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(ctx, "tcp", server)
			if err != nil {
				_ = near.Close()
				continue
			}
			hangUp := func() { _, _ = near.Close(), far.Close() }
			context.AfterFunc(ctx, hangUp)
			r.admit(hangUp)
			running.Go(func() { defer hangUp(); r.carry(far, near, new(atomic.Int64)) })
			running.Go(func() { defer hangUp(); r.carry(near, far, &r.downloaded) })
		}
	})
	t.Cleanup(func() {
		stop()
		_ = listener.Close()
		running.Wait()
	})
	return r
}

func (r *relay) carry(to io.Writer, from io.Reader, carried *atomic.Int64) {
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		r.gate.RLock()
		carried.Add(int64(n))
		r.gate.RUnlock()
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// stalled runs a function while nothing gets through in either direction, and nothing is closed.
func (r *relay) stalled(meanwhile func()) {
	r.gate.Lock()
	defer r.gate.Unlock()
	meanwhile()
}

// admit hangs up on a new link at once if the network is down, and otherwise when it next goes down.
func (r *relay) admit(hangUp func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.hangUps = append(r.hangUps, hangUp); r.down {
		hangUp()
	}
}

// cut runs a function while every link is closed, and so is each new one.
func (r *relay) cut(meanwhile func()) {
	setDown := func(down bool) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.down = down
		for _, hangUp := range r.hangUps {
			hangUp()
		}
	}
	setDown(true)
	defer setDown(false)
	meanwhile()
}

// behindRelay returns the service as a browser reaches it through a new relay.
func (s service) behindRelay() (service, *relay) {
	s.t.Helper()
	r := startRelay(s.t, s.Addr)
	s.site = "http://" + r.addr
	return s, r
}

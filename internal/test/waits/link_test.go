package waits

import (
	"net"
	"sync"
	"testing"
	"time"
)

// The phone's network. Chromium's own throttling would leave out what a service worker fetches.
const (
	roundTrip   = 150 * time.Millisecond
	timePerByte = time.Second / (1_600_000 / 8)
	packetBytes = 1460
)

// A lane is one direction of the link, which all connections share.
type lane struct {
	mu    sync.Mutex
	free  time.Time // when all that has been sent will have left
	bytes int
}

// send waits until a packet has left. Connections so take turns.
func (l *lane) send(bytes int) (left time.Time) {
	const buffered = 30 * time.Millisecond // so that a late wake-up leaves no gap
	l.mu.Lock()
	if now := time.Now(); l.free.Before(now) {
		l.free = now
	}
	l.free = l.free.Add(time.Duration(bytes) * timePerByte)
	l.bytes += bytes
	left = l.free
	l.mu.Unlock()
	time.Sleep(time.Until(left) - buffered)
	return left
}

// carried returns the bytes since it was last called.
func (l *lane) carried() (bytes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	bytes, l.bytes = l.bytes, 0
	return bytes
}

func (l *lane) carry(to, from net.Conn) {
	type packet struct {
		data []byte
		due  time.Time
	}
	flying := make(chan packet, 256)
	go func() {
		defer to.Close()
		for p := range flying {
			time.Sleep(time.Until(p.due))
			_, _ = to.Write(p.data) // The other lane notices a connection that has gone.
		}
	}()
	defer close(flying)
	for {
		data := make([]byte, packetBytes)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		flying <- packet{data[:n], l.send(n).Add(roundTrip / 2)}
	}
}

// slowLink returns the address at which a phone reaches a server, and the lane towards the phone.
func slowLink(b *testing.B, server string) (url string, down *lane) {
	listener := must(new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0"))(b)
	b.Cleanup(func() { _ = listener.Close() })
	up, down := new(lane), new(lane)
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(b.Context(), "tcp", server)
			if err != nil {
				_ = near.Close()
				return
			}
			go up.carry(far, near)
			go down.carry(near, far)
		}
	}()
	return "http://" + listener.Addr().String(), down
}

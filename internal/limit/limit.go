// Package limit holds the server's one kind of limit on rates, and its one kind on counts. Each
// service declares its own limits, beside the work that they guard. docs/limits.md lists them.
//
// Every limit is for one node alone. A nil Set makes nil limits, and those allow everything.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var met = promauto.NewCounterVec(prometheus.CounterOpts{Name: "doublecross_limited_total", Help: "Times that a limit was met."}, []string{"limit"})

// Met counts one meeting of a limit that is neither a Rate nor a Count, such as one on a size.
func Met(name string) { met.WithLabelValues(name).Inc() }

// Set is a node's limits.
type Set struct {
	now func() time.Time

	mu    sync.Mutex
	rates map[string]*Rate
}

// NewSet returns a set whose rates refill by a clock.
func NewSet(now func() time.Time) *Set { return &Set{now: now, rates: map[string]*Rate{}} }

// Rate returns the limit with a name, which is also the label of its metric. It allows each key a
// burst at once, and then one more for each interval. text is the catalogue's key for its refusal;
// with "" the refusal says how long to wait. Whoever asks for a name first sets its terms.
func (s *Set) Rate(name string, burst int, interval time.Duration, text string) *Rate {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rates[name] == nil {
		s.rates[name] = &Rate{name: name, burst: burst, interval: interval, text: text, now: s.now, fullAt: map[string]time.Time{}}
	}
	return s.rates[name]
}

// Count returns a new limit on how many of something each key may have at once. Its refusal is given the argument "limit".
func (s *Set) Count(name string, most int, text string) *Count {
	if s == nil {
		return nil
	}
	return &Count{name: name, most: most, text: text, counts: map[string]int{}}
}

// StoredBytes returns the limit on what each address may add to the stores, by whichever service.
func (s *Set) StoredBytes() *Rate {
	const perDay = 128 << 20
	return s.Rate("stored_bytes_per_address", perDay, 24*time.Hour/perDay, "limits.storedBytes")
}

// GameBytes returns about how much the stores may come to keep for a game on a board with so many edges.
func GameBytes(edges int) int { return 4<<10 + 48*edges }

// Key returns whom an IP address counts against: an IPv4 address, or an IPv6 /64, since one customer
// commonly has all of one.
func Key(addr netip.Addr) string {
	if addr.Is6() {
		return netip.PrefixFrom(addr, 64).Masked().String()
	}
	return addr.String()
}

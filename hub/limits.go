package hub

import (
	"cmp"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

const (
	defaultMaxConnections = 50_000
	connectionsPerAddress = 500
	myGamesWeight         = 5       // requests that one listing of a player's games counts as
	maxBuckets            = 200_000 // of one limit; past that, newcomers share a bucket
)

// limits are the hub's limits on rates and counts, each for this node alone. They sit well above
// what a class of forty behind one address does. docs/operating.md lists them. With NoRateLimits
// they are all nil, and a nil limit allows everything.
type limits struct {
	// For each address.
	requests   *limit
	rooms      *limit
	botRooms   *limit
	wrongCodes *limit
	reviews    *limit
	imports    *limit

	// For each player.
	commands *limit
	chat     *limit

	connections *census
	all         []*limit
}

func newLimits(options Options) *limits {
	l := &limits{}
	if options.NoRateLimits {
		return l
	}
	add := func(name string, burst int, every time.Duration, message string) *limit {
		one := &limit{name: name, burst: burst, rate: rate.Every(every), message: message, buckets: map[string]*rate.Limiter{}}
		l.all = append(l.all, one)
		return one
	}
	l.requests = add("requests_per_address", 1000, 10*time.Millisecond, "too many requests from your address: slow down")
	l.rooms = add("rooms_per_address", 200, time.Second, "too many new rooms from your address: wait a moment")
	l.botRooms = add("bot_rooms_per_address", 40, 15*time.Second, "too many games of bots alone from your address: wait a quarter of a minute")
	l.wrongCodes = add("wrong_codes_per_address", 120, time.Second, "too many wrong room codes from your address: wait a moment")
	l.reviews = add("reviews_per_address", 40, 20*time.Second, "too many new reviews from your address: wait half a minute")
	l.imports = add("imports_per_address", 60, 10*time.Second, "too many records from your address: wait ten seconds")
	l.commands = add("commands_per_player", 200, 50*time.Millisecond, "too many commands: slow down")
	l.chat = add("chat_per_player", 10, time.Second, "you are chatting too fast: wait a moment")
	l.connections = &census{max: cmp.Or(options.MaxConnections, defaultMaxConnections), byAddress: map[string]int{}}
	return l
}

// limit is a token bucket for each key. A full bucket is the same as none, and is forgotten.
type limit struct {
	name    string
	burst   int
	rate    rate.Limit
	message string

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
}

// check refuses a key whose bucket is empty, and takes nothing.
func (l *limit) check(key string) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[l.within(key)]; bucket != nil && bucket.Tokens() < 1 {
		metrics.Limited.WithLabelValues(l.name).Inc()
		return proto.Errorf(proto.RateLimited, "%s", l.message)
	}
	return nil
}

// charge takes tokens, into debt if need be.
func (l *limit) charge(key string, tokens int) {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	key = l.within(key)
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(l.rate, l.burst)
	}
	l.buckets[key].ReserveN(time.Now(), tokens)
}

// take is check, and then a charge of one.
func (l *limit) take(key string) error {
	err := l.check(key)
	if err == nil {
		l.charge(key, 1)
	}
	return err
}

// within keeps the number of buckets bounded.
func (l *limit) within(key string) string {
	if len(l.buckets) >= maxBuckets && l.buckets[key] == nil {
		return ""
	}
	return key
}

func (l *limits) forgetFullBuckets() {
	for _, one := range l.all {
		one.mu.Lock()
		maps.DeleteFunc(one.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(one.burst) })
		one.mu.Unlock()
	}
}

// census counts open sockets.
type census struct {
	max int

	mu        sync.Mutex
	total     int
	byAddress map[string]int
}

// enter counts a socket, or refuses it.
func (c *census) enter(address string) error {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.total >= c.max:
		metrics.Limited.WithLabelValues("connections_per_node").Inc()
		return proto.Errorf(proto.RateLimited, "this server has its limit of %d connections: try again shortly", c.max)
	case c.byAddress[address] >= connectionsPerAddress:
		metrics.Limited.WithLabelValues("connections_per_address").Inc()
		return proto.Errorf(proto.RateLimited, "your address has its limit of %d connections: close some", connectionsPerAddress)
	}
	c.total++
	c.byAddress[address]++
	return nil
}

func (c *census) leave(address string) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total--
	if c.byAddress[address]--; c.byAddress[address] == 0 {
		delete(c.byAddress, address)
	}
}

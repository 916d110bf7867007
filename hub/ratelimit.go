package hub

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

// maxBuckets bounds the memory of one limit. Past it, newcomers share a bucket.
const maxBuckets = 200_000

// limit is a token bucket for each key. A nil limit allows everything.
type limit struct {
	name  string
	burst int
	rate  rate.Limit
	text  string // the catalogue's key for its refusal

	mu      sync.Mutex
	buckets map[string]*rate.Limiter // a key that has none has a full one
}

func newLimit(name string, burst int, interval time.Duration, text string) *limit {
	return &limit{name: name, burst: burst, rate: rate.Every(interval), text: text, buckets: map[string]*rate.Limiter{}}
}

// take takes one token, or refuses.
func (l *limit) take(key string) error { return l.takeMany(key, 1) }

// takeMany takes all of the tokens, or refuses and takes none.
func (l *limit) takeMany(key string, tokens int) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.bucket(key).AllowN(time.Now(), tokens) {
		return l.refuse()
	}
	return nil
}

// check refuses a key whose bucket is empty, and takes nothing.
func (l *limit) check(key string) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if bucket := l.buckets[l.bucketKey(key)]; bucket != nil && bucket.Tokens() < 1 {
		return l.refuse()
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
	l.bucket(key).ReserveN(time.Now(), tokens)
}

func (l *limit) refuse() error {
	metrics.Limited.WithLabelValues(l.name).Inc()
	return proto.Refuse(proto.RateLimited, l.text)
}

func (l *limit) bucket(key string) *rate.Limiter {
	key = l.bucketKey(key)
	if l.buckets[key] == nil {
		l.buckets[key] = rate.NewLimiter(l.rate, l.burst)
	}
	return l.buckets[key]
}

func (l *limit) bucketKey(key string) string {
	if len(l.buckets) >= maxBuckets && l.buckets[key] == nil {
		return ""
	}
	return key
}

// prune forgets the buckets that have filled up again.
func (l *limit) prune() {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(l.burst) })
}

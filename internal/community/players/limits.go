package players

import (
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

// A rule allows a burst of attempts for each key, and then one in each interval.
type rule struct {
	name     string
	burst    int
	interval time.Duration
}

// docs/accounts.md lists the rules. Each holds for one node.
var (
	signUpsPerAddress = &rule{"sign_ups_per_address", 200, 30 * time.Second}
	hashesPerAddress  = &rule{"passwords_per_address", 600, time.Second} // right ones too, since each takes a core for a while
	codesPerAddress   = &rule{"sign_in_codes_per_address", 300, 5 * time.Second}
	guessesPerAddress = &rule{"guesses_per_address", 300, 5 * time.Second}
	guessesPerPair    = &rule{"guesses_per_handle_and_address", 10, 15 * time.Second}

	// Refusing a handle's guesses outright would let anyone lock its owner out. So once they pass
	// guessesPerHandle, each address is held to guessesUnderAttack, which a newcomer has in full.
	guessesPerHandle   = &rule{"guesses_per_handle", 30, time.Minute}
	guessesUnderAttack = &rule{"guesses_per_handle", 3, 20 * time.Minute}
)

const maxBuckets = 200_000 // past that, newcomers share a bucket

type bucket struct {
	*rule
	key string
}

// limits are token buckets that, unlike the hub's, can give a token back. An attempt is charged
// before it is checked, so that parallel guesses cannot outrun the count.
type limits struct {
	options Options

	mu     sync.Mutex
	fullAt map[bucket]time.Time // when each bucket will have refilled
}

func newLimits(options Options) *limits {
	return &limits{options: options, fullAt: map[bucket]time.Time{}}
}

// wait returns how long it is until a bucket has a token. The caller holds the lock.
func (l *limits) wait(b bucket) time.Duration {
	return l.fullAt[b].Add(-time.Duration(b.burst-1) * b.interval).Sub(l.options.Now())
}

// take charges every bucket, or refuses and charges none.
func (l *limits) take(buckets ...bucket) (refund func(), err error) {
	if l.options.NoRateLimits {
		return func() {}, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, b := range buckets {
		if _, known := l.fullAt[b]; !known && len(l.fullAt) >= maxBuckets {
			buckets[i].key = ""
		}
		if wait := l.wait(buckets[i]); wait > 0 {
			metrics.Limited.WithLabelValues(b.name).Inc()
			return nil, tooManyTries(wait)
		}
	}
	now := l.options.Now()
	for _, b := range buckets {
		l.fullAt[b] = now.Add(max(0, l.fullAt[b].Sub(now)) + b.interval)
	}
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, b := range buckets {
			l.fullAt[b] = l.fullAt[b].Add(-b.interval)
		}
	}, nil
}

// guess charges for an attempt at a handle's password. Refund it unless the password was wrong.
func (l *limits) guess(handle, address string) (refund func(), err error) {
	handle = strings.ToLower(handle)
	pair, overall := handle+" "+address, bucket{guessesPerHandle, handle}
	l.mu.Lock()
	if l.wait(overall) > 0 {
		overall = bucket{guessesUnderAttack, pair}
	}
	l.mu.Unlock()
	if refund, err = l.take(bucket{guessesPerAddress, address}, bucket{guessesPerPair, pair}, overall); err != nil {
		return nil, err
	}
	if _, err := l.take(bucket{hashesPerAddress, address}); err != nil {
		refund()
		return nil, err
	}
	return refund, nil
}

func (l *limits) forgetFullBuckets() {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := l.options.Now()
	maps.DeleteFunc(l.fullAt, func(_ bucket, at time.Time) bool { return at.Before(now) })
}

func tooManyTries(wait time.Duration) error {
	if wait > time.Minute {
		return proto.Refuse(proto.RateLimited, "accounts.waitMinutes", "count", int((wait+time.Minute-1)/time.Minute))
	}
	return proto.Refuse(proto.RateLimited, "accounts.waitSeconds", "count", int((wait+time.Second-1)/time.Second))
}

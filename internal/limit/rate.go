package limit

import (
	"maps"
	"sync"
	"time"

	"github.com/doublecross/doublecross/proto"
)

const (
	maxKeys    = 200_000 // bounds a rate's memory: past it, newcomers share a bucket
	sharedKey  = "*"
	pruneEvery = 10 * time.Second
)

// Rate is a bucket of tokens for each key. The key "" stands for the server itself, and is never limited.
type Rate struct {
	name, text string
	burst      int
	interval   time.Duration
	now        func() time.Time

	mu       sync.Mutex
	fullAt   map[string]time.Time // when each bucket will have refilled; a key that is missing has a full one
	prunedAt time.Time
}

// Take takes all of some tokens, or refuses and takes none.
func (r *Rate) Take(key string, tokens int) error { return r.refuse(r.update(key, tokens, tokens)) }

// Check refuses a key whose bucket is empty, and takes nothing.
func (r *Rate) Check(key string) error { return r.refuse(r.update(key, 1, 0)) }

// Empty reports whether Check would refuse a key.
func (r *Rate) Empty(key string) bool { return r.update(key, 1, 0) > 0 }

// Charge takes tokens, into debt if need be. A negative number gives them back.
func (r *Rate) Charge(key string, tokens int) { r.update(key, 0, tokens) }

// update takes tokens from a bucket that has those needed. Otherwise it returns how long until it will have.
func (r *Rate) update(key string, needed, taken int) (wait time.Duration) {
	if r == nil || key == "" {
		return 0
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.now()
	if now.Sub(r.prunedAt) >= pruneEvery {
		r.prunedAt = now
		maps.DeleteFunc(r.fullAt, func(_ string, at time.Time) bool { return !at.After(now) })
	}
	if _, known := r.fullAt[key]; !known && len(r.fullAt) >= maxKeys {
		key = sharedKey
	}
	owed := max(0, r.fullAt[key].Sub(now))
	if wait = owed - time.Duration(r.burst-needed)*r.interval; needed > 0 && wait > 0 {
		return wait
	}
	if taken != 0 {
		r.fullAt[key] = now.Add(owed + time.Duration(taken)*r.interval)
	}
	return 0
}

func (r *Rate) refuse(wait time.Duration) error {
	if wait <= 0 {
		return nil
	}
	switch Met(r.name); {
	case r.text != "":
		return proto.Refuse(proto.RateLimited, r.text)
	case wait > time.Minute:
		return proto.Refuse(proto.RateLimited, "accounts.waitMinutes", "count", int((wait+time.Minute-1)/time.Minute))
	default:
		return proto.Refuse(proto.RateLimited, "accounts.waitSeconds", "count", int((wait+time.Second-1)/time.Second))
	}
}

// Bill is what one attempt at a request has been charged. An attempt that is refused, fails or has to
// be made again is refunded, so that only what is done is paid for. The zero Bill is empty.
type Bill struct{ charges []charge }

type charge struct {
	rate   *Rate
	key    string
	tokens int
}

// Take is [Rate.Take], and notes the charge.
func (b *Bill) Take(r *Rate, key string, tokens int) error {
	err := r.Take(key, tokens)
	if err == nil && r != nil {
		b.charges = append(b.charges, charge{r, key, tokens})
	}
	return err
}

// Keep makes the charges so far final.
func (b *Bill) Keep() { b.charges = nil }

// Refund gives back the charges since the last Keep.
func (b *Bill) Refund() {
	for _, c := range b.charges {
		c.rate.Charge(c.key, -c.tokens)
	}
	b.charges = nil
}

package players

import (
	"context"
	"database/sql"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	cacheLife      = time.Minute    // how long a session is believed while the database answers
	outageLife     = 24 * time.Hour // and while it does not
	maxCached      = 100_000
	recheckTimeout = time.Second     // how long a caller waits for the database when the cache could answer
	changeOverlap  = 5 * time.Second // allows for slow commits and for nodes whose clocks differ
	lookUpBatch    = 500
	seenEvery      = time.Hour
)

// cache holds the sessions and the guests that this node has seen.
type cache struct {
	mu       sync.Mutex
	sessions map[string]*cached // by keyOf their token
	changes  map[string]change  // by player
	polledAt time.Time
	followed bool // the list of ended sessions has been followed since the last outage
	down     bool // the database failed when last asked
}

type cached struct {
	caller    table.Person
	expiresAt time.Time
	readAt    time.Time // when the query that found it began
	watchers  map[*watcher]struct{}
}

type watcher struct{ changed func(why *proto.Error) }

// change is a row of player_changes, and when this node learnt of it.
type change struct {
	stamp    int64
	learntAt time.Time
}

func newCache() *cache { return &cache{sessions: map[string]*cached{}, changes: map[string]change{}} }

// fresh is called with the lock held.
func (c *cache) fresh(session *cached, now time.Time) bool {
	return now.Sub(session.readAt) < cacheLife && session.readAt.After(c.changes[session.caller.Player].learntAt)
}

// guestMark begins the key of a guest, whose id follows. No digest has a space.
const guestMark = "guest "

// keyOf returns a valid token's key in the cache.
func keyOf(token string) string {
	if _, isSession := proto.SessionPlayer(token); isSession {
		return digest(token)
	}
	return guestMark + proto.PlayerID(token)
}

// Identify returns whom a valid token stands for, or a SignedOut. While the database is down it answers
// for the sessions that this node has seen, and takes a new guest to be in good standing.
func (s *Service) Identify(ctx context.Context, token string) (table.Person, error) {
	hash, c := keyOf(token), s.cache
	c.mu.Lock()
	var last table.Person
	session := c.sessions[hash]
	if session != nil && s.now().Before(session.expiresAt) {
		last = session.caller
	}
	fresh, down := last.Player != "" && c.fresh(session, s.now()), c.down
	c.mu.Unlock()
	if guest, isGuest := strings.CutPrefix(hash, guestMark); isGuest {
		last.Player = guest
	}
	known := last.Player != ""
	if fresh {
		return last, nil
	}
	if known && down {
		return c.assume(hash, last), nil
	}
	if known {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, recheckTimeout)
		defer cancel()
	}
	callers, err := s.lookUp(ctx, []string{hash})
	caller, found := callers[hash]
	switch {
	case err != nil && known:
		return c.assume(hash, last), nil
	case err == nil && !found:
		return caller, signedOut()
	default:
		return caller, err
	}
}

// assume notes whom a caller was taken for without the database, so that their watchers hear if that was wrong.
func (c *cache) assume(hash string, caller table.Person) table.Person {
	c.mu.Lock()
	defer c.mu.Unlock()
	if session := c.sessions[hash]; session != nil && session.caller.Player == "" {
		session.caller = caller
	}
	return caller
}

// Watch calls changed once, unless stop is called first: with a SignedOut when the session ends, or
// with nil when anything but its person's rating changes. It must not block.
func (s *Service) Watch(token string, changed func(why *proto.Error)) (stop func()) {
	hash, c, w := keyOf(token), s.cache, &watcher{changed}
	c.mu.Lock()
	defer c.mu.Unlock()
	session := c.sessions[hash]
	if session == nil {
		// Identify or the next Refresh fills this in, or finds that there is no such session.
		session = &cached{}
		c.sessions[hash] = session
	}
	if session.watchers == nil {
		session.watchers = map[*watcher]struct{}{}
	}
	session.watchers[w] = struct{}{}
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(session.watchers, w)
	}
}

// lookUp reads sessions from the database into the cache, and returns those that exist.
func (s *Service) lookUp(ctx context.Context, hashes []string) (map[string]table.Person, error) {
	type row struct {
		hash, player      string
		seenAt, expiresAt int64
	}
	began := s.now()
	var rows []row
	var sessions []string
	for _, hash := range hashes {
		if guest, isGuest := strings.CutPrefix(hash, guestMark); isGuest {
			rows = append(rows, row{hash, guest, began.UnixMilli(), began.Add(outageLife).UnixMilli()})
		} else {
			sessions = append(sessions, hash)
		}
	}
	if len(sessions) > 0 {
		var args db.Args
		in, now := args.List(sessions), args.Add(began.UnixMilli())
		found, err := db.All(ctx, s.db, func(rows *sql.Rows, r *row) error { return rows.Scan(&r.hash, &r.player, &r.seenAt, &r.expiresAt) },
			"SELECT token_hash, player, seen_at, expires_at FROM sessions WHERE token_hash IN "+in+" AND expires_at > "+now, args...)
		if err != nil {
			return nil, err
		}
		rows = append(rows, found...)
	}
	var ids, unseen []string
	for _, r := range rows {
		ids = append(ids, r.player)
		if began.Sub(time.UnixMilli(r.seenAt)) > seenEvery {
			unseen = append(unseen, r.hash)
		}
	}
	byPlayer, err := s.People(ctx, s.db, ids)
	if err != nil {
		return nil, err
	}
	callers := map[string]table.Person{}
	for _, r := range rows {
		if caller := byPlayer[r.player]; caller.Handle != "" || strings.HasPrefix(r.hash, guestMark) {
			callers[r.hash] = caller
		}
	}
	for _, tell := range s.cache.store(hashes, callers, began) {
		tell()
	}
	s.cache.mu.Lock()
	for _, r := range rows {
		if session := s.cache.sessions[r.hash]; session != nil {
			session.expiresAt = time.UnixMilli(r.expiresAt)
		}
	}
	s.cache.mu.Unlock()
	if len(unseen) > 0 {
		args := db.Args{began.UnixMilli()}
		in := args.List(unseen)
		_, _ = s.db.ExecContext(ctx, "UPDATE sessions SET seen_at = $1 WHERE token_hash IN "+in, args...) // The next look-up tries again.
	}
	return callers, nil
}

// store records what a query found, and returns the calls that watchers are owed.
func (c *cache) store(hashes []string, callers map[string]table.Person, readAt time.Time) (owed []func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tell := func(session *cached, why *proto.Error) {
		for w := range session.watchers {
			owed = append(owed, func() { w.changed(why) })
		}
		clear(session.watchers)
	}
	for _, hash := range hashes {
		session := c.sessions[hash]
		caller, exists := callers[hash]
		switch {
		case session == nil:
			if exists && len(c.sessions) < maxCached {
				c.sessions[hash] = &cached{caller: caller, readAt: readAt}
			}
		case !exists:
			tell(session, signedOut())
			delete(c.sessions, hash)
		case !readAt.Before(session.readAt):
			if was := session.caller; was.Player != "" && differs(was, caller) {
				tell(session, nil)
			}
			session.caller, session.readAt = caller, readAt
		}
	}
	return owed
}

// differs leaves out the rating, which changes too often to reconnect for.
func differs(was, now table.Person) bool {
	was.Rating, was.Provisional, was.Ratings = now.Rating, now.Provisional, now.Ratings
	return !reflect.DeepEqual(was, now)
}

// Announce makes every node read some players' sessions again, once the transaction has committed.
// The players must differ, and be in order.
func (s *Service) Announce(ctx context.Context, tx *db.Tx, ids ...string) error {
	if len(ids) == 0 {
		return nil
	}
	stamp := s.now().UnixNano()
	var args db.Args
	rows := make([]string, len(ids))
	for i, id := range ids {
		rows[i] = args.Add(id, stamp)
	}
	tx.AfterCommit(func() {
		s.cache.mu.Lock()
		defer s.cache.mu.Unlock()
		for _, id := range ids {
			s.cache.changes[id] = change{stamp, s.now()}
		}
	})
	_, err := tx.ExecContext(ctx, "INSERT INTO player_changes (player, changed_at) VALUES "+strings.Join(rows, ",")+
		" ON CONFLICT (player) DO UPDATE SET changed_at = excluded.changed_at", args...)
	return err
}

// Refresh learns which players other nodes have changed, and reads again the sessions that it can no
// longer vouch for. It must not run concurrently with itself.
func (s *Service) Refresh(ctx context.Context) error {
	s.cache.mu.Lock()
	followed := s.cache.followed
	s.cache.followed = true
	s.cache.mu.Unlock()
	if !followed && s.followEnded(ctx) != nil {
		s.cache.noteOutage()
	}
	err := s.pollChanges(ctx)
	if due := s.cache.due(s.now()); err == nil {
		err = s.lookUpAll(ctx, due)
	}
	s.cache.mu.Lock()
	defer s.cache.mu.Unlock()
	s.cache.down, s.cache.followed = err != nil, s.cache.followed && err == nil
	return err
}

// TellWatchers has this node's watchers hear of the changes that it has committed, without waiting for a Refresh.
func (s *Service) TellWatchers(ctx context.Context) error {
	return s.lookUpAll(ctx, s.cache.due(s.now()))
}

func (s *Service) lookUpAll(ctx context.Context, hashes []string) error {
	for batch := range slices.Chunk(hashes, lookUpBatch) {
		if _, err := s.lookUp(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) pollChanges(ctx context.Context) error {
	type row struct {
		player string
		stamp  int64
	}
	c, began := s.cache, s.now()
	// A session that was read longer ago than cacheLife is read again in any case.
	since := began.Add(-min(began.Sub(c.polledAt), cacheLife) - changeOverlap)
	rows, err := db.All(ctx, s.db, func(rows *sql.Rows, r *row) error { return rows.Scan(&r.player, &r.stamp) },
		"SELECT player, changed_at FROM player_changes WHERE changed_at > $1", since.UnixNano())
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.polledAt = began
	for _, r := range rows {
		if c.changes[r.player].stamp != r.stamp {
			c.changes[r.player] = change{r.stamp, s.now()}
		}
	}
	return nil
}

// due forgets what is old, and returns the sessions to read now: those that are watched and not fresh,
// and those that may have ended, which an outage must not bring back.
func (c *cache) due(now time.Time) (hashes []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	life := outageLife
	if len(c.sessions) >= maxCached {
		life = cacheLife
	}
	for hash, session := range c.sessions {
		switch watched := len(session.watchers) > 0; {
		case !watched && (now.Sub(session.readAt) > life || now.Sub(session.readAt) > cacheLife && session.caller.Handle == ""):
			delete(c.sessions, hash)
		case watched && !c.fresh(session, now), !session.readAt.After(c.changes[session.caller.Player].learntAt):
			hashes = append(hashes, hash)
		}
	}
	maps.DeleteFunc(c.changes, func(_ string, one change) bool { return now.Sub(one.learntAt) > cacheLife })
	return hashes
}

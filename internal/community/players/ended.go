package players

import (
	"context"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
)

// A node that cannot reach the database goes on believing the sessions that it has seen. So the
// sessions that ended lately are also listed in the room store, which fails apart from the database.
// The list is read only during an outage and after one.
const (
	endedName = "ended sessions" // part of the stored format: digests, oldest first, with spaces between
	maxEnded  = 1000
)

// Values is the room store's place for small values. A rooms.Service is one.
type Values interface {
	Value(name string) (string, error)
	// Update replaces a value with what change makes of it, and keeps that for some time.
	Update(name string, keep time.Duration, change func(old string) string) error
}

// noteEnded ends sessions on this node at once, and lists them for the others.
func (s *Service) noteEnded(hashes ...string) error {
	s.cache.end(hashes)
	return s.values.Update(endedName, sessionLife, func(old string) string {
		all := append(strings.Fields(old), hashes...)
		return strings.Join(all[max(0, len(all)-maxEnded):], " ")
	})
}

// followEnded ends the listed sessions on this node and, if the database answers, there too.
func (s *Service) followEnded(ctx context.Context) error {
	list, unread := s.values.Value(endedName)
	hashes := strings.Fields(list)
	if len(hashes) == 0 {
		return unread
	}
	s.cache.end(hashes)
	var args db.Args
	in := args.List(hashes)
	_, err := s.db.ExecContext(ctx, "DELETE FROM sessions WHERE token_hash IN "+in, args...)
	return err
}

// end forgets sessions, and tells their watchers.
func (c *cache) end(hashes []string) {
	for _, tell := range c.store(hashes, nil, time.Time{}) {
		tell()
	}
}

// noteOutage has the next Refresh follow the list.
func (c *cache) noteOutage() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.followed = false
}

package moderation

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// A guest can become another by clearing the browser, so a guest's ban bars their address too. Until
// there is a ban, addresses are only in each node's memory.
const (
	// Memory is renewed by halves, so nothing in it is more than twice as old or as large as these.
	rememberFor  = 84 * time.Hour
	mostInMemory = 100_000

	// longestBar is short of most bans, since addresses pass to other people.
	longestBar    = 30 * 24 * time.Hour
	mostAddresses = 20 // for one guest
	// newBan is how long nodes look for a ban, to add the address that they remember.
	newBan = time.Minute
)

type sighting struct {
	address string
	first   time.Time // when the guest was first seen there
}

type memory struct {
	guests  map[string]sighting
	reports map[string]int // by address
}

type addresses struct {
	mu            sync.Mutex
	recent, older memory
	renewedAt     time.Time
	barred        map[string]time.Time // by digest, when the latest of its bans began
	returned      map[string]bool      // banned guests who have been seen at an address that is not barred
}

func newAddresses(now time.Time) *addresses {
	a := &addresses{returned: map[string]bool{}}
	a.renew(now)
	return a
}

func addressDigest(address string) string { return table.Digest("address", address) }

func (a *addresses) renew(now time.Time) {
	if now.Sub(a.renewedAt) >= rememberFor || len(a.recent.guests)+len(a.recent.reports) >= mostInMemory {
		a.older, a.recent, a.renewedAt = a.recent, memory{map[string]sighting{}, map[string]int{}}, now
	}
}

func (a *addresses) lastSeen(guest string) sighting {
	if seen, ok := a.recent.guests[guest]; ok {
		return seen
	}
	return a.older.guests[guest]
}

// countReport returns how many reports an address has made lately, and counts one more.
func (a *addresses) countReport(address string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.recent.reports[address]++
	return a.recent.reports[address] - 1 + a.older.reports[address]
}

// Screen returns a person as their address leaves them, and waits for nothing. A bar spares accounts, and
// the guests whom this node saw there before the ban.
func (s *Service) Screen(by table.Person) table.Person {
	if by.Handle != "" || by.Address == "" {
		return by
	}
	a, now := s.addresses, s.now()
	a.mu.Lock()
	defer a.mu.Unlock()
	seen := a.lastSeen(by.Player)
	if seen.address != by.Address {
		seen = sighting{by.Address, now}
	}
	if a.renew(now); by.Player != "" {
		a.recent.guests[by.Player] = seen
	}
	if len(a.barred) == 0 && !by.Closed {
		return by
	}
	switch since, barred := a.barred[addressDigest(by.Address)]; {
	case by.Closed && !barred:
		a.returned[by.Player] = true
	case !by.Closed && barred && !seen.first.Before(since):
		by.Closed, by.WhyClosed = true, proto.Refuse(proto.NotAllowed, "moderation.addressBarred")
	}
	return by
}

// followBans stores the addresses at which this node has seen banned guests, and learns those of the others.
func (s *Service) followBans(ctx context.Context) error {
	a, now := s.addresses, s.now()
	bans, err := players.Sanctions(ctx, s.db, "since > $1 AND action = 'ban'", now.Add(-newBan).UnixMilli())
	if err != nil {
		return err
	}
	a.mu.Lock()
	a.renew(now)
	for _, ban := range bans {
		a.returned[ban.Player] = true
	}
	unbarred := map[string]string{}
	for _, guest := range slices.Collect(maps.Keys(a.returned)) {
		if address := a.lastSeen(guest).address; address != "" {
			unbarred[guest] = addressDigest(address)
		}
	}
	clear(a.returned)
	a.mu.Unlock()
	for guest, address := range unbarred {
		if _, err := s.db.ExecContext(ctx, `INSERT INTO barred_addresses (player, action, address, until)
			SELECT player, action, CAST($2 AS TEXT), CAST($3 AS BIGINT) FROM sanctions
			WHERE player = $1 AND action = 'ban' AND (SELECT COUNT(*) FROM barred_addresses WHERE player = $1) < $4
			ON CONFLICT DO NOTHING`, guest, address, now.Add(longestBar).UnixMilli(), mostAddresses); err != nil {
			return err
		}
	}
	return s.readBars(ctx, now)
}

func (s *Service) readBars(ctx context.Context, now time.Time) error {
	barred, ended := map[string]time.Time{}, false
	_, err := db.All(ctx, s.db, func(rows *sql.Rows, address *string) error {
		var since, until time.Time
		err := rows.Scan(address, db.Time(&since), db.Time(&until))
		barred[*address], ended = since, ended || until.Before(now)
		return err
	}, "SELECT address, s.since, b.until FROM barred_addresses b JOIN sanctions s USING (player, action) ORDER BY s.since")
	if err != nil {
		return err
	}
	s.addresses.mu.Lock()
	s.addresses.barred = barred
	s.addresses.mu.Unlock()
	if ended {
		_, err = s.db.ExecContext(ctx, "DELETE FROM barred_addresses WHERE until < $1", now.UnixMilli())
	}
	return err
}

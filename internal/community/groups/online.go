package groups

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
)

const (
	onlineFor   = 30 * time.Second // so long a dead node's players stay online
	listEvery   = time.Second
	renewEvery  = 10 * time.Second
	listAtOnce  = 200
	listTimeout = 5 * time.Second
)

// onlineAt is a query for the players who are online at a time.
func onlineAt(now string) string {
	return "SELECT player FROM online_players WHERE node IN (SELECT node FROM online_nodes WHERE expires_at >= " + now + ")"
}

// online is who has their own socket on this node.
type online struct {
	node string

	mu      sync.Mutex
	sockets map[string]int

	// Only listOnline uses these.
	listed    map[string]int
	renewedAt time.Time
}

// Arrive shows an account as online in its groups, from shortly after the call until leave is called.
func (s *Service) Arrive(who table.Person) (leave func()) {
	if who.Handle == "" {
		return func() {}
	}
	player := who.Player
	count := func(change int) {
		s.online.mu.Lock()
		defer s.online.mu.Unlock()
		if s.online.sockets[player] += change; s.online.sockets[player] == 0 {
			delete(s.online.sockets, player)
		}
	}
	count(+1)
	return sync.OnceFunc(func() { count(-1) })
}

// Run keeps the list of who is online, and erases the pupils of deleted classes, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	for tick := time.Tick(listEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			// The next tick tries again, and an outage is logged elsewhere.
			_ = s.listOnline(ctx)
			_ = s.eraseFormerPupils(ctx)
		}
	}
}

// listOnline writes who has come and gone since it last succeeded, and renews the node's row. An idle
// node writes nothing.
func (s *Service) listOnline(ctx context.Context) error {
	o, now := &s.online, time.Now()
	o.mu.Lock()
	here := maps.Clone(o.sockets)
	o.mu.Unlock()
	came, went := missing(here, o.listed), missing(o.listed, here)
	if len(came)+len(went) == 0 && (len(here) == 0 || now.Sub(o.renewedAt) < renewEvery) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	err := s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := players.Hold(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM online_nodes WHERE expires_at < $1", now.UnixMilli()); err != nil {
			return err
		}
		until := now.Add(onlineFor).UnixMilli()
		renewed, err := db.Changed(ctx, tx, "UPDATE online_nodes SET expires_at = $2 WHERE node = $1", o.node, until)
		if err == nil && !renewed {
			came = slices.Collect(maps.Keys(here)) // its players went with its row
			_, err = tx.ExecContext(ctx, "INSERT INTO online_nodes (node, expires_at) VALUES ($1, $2)", o.node, until)
		}
		if err != nil {
			return err
		}
		if err := o.each(ctx, tx, went, "DELETE FROM online_players WHERE node = $1 AND player IN ", ""); err != nil {
			return err
		}
		return o.each(ctx, tx, came, "INSERT INTO online_players (node, player) SELECT $1, id FROM players WHERE id IN ", " ON CONFLICT DO NOTHING")
	})
	if err == nil {
		o.listed, o.renewedAt = here, now
	}
	return err
}

// each runs a statement round a list of players, with the node as its first argument.
func (o *online) each(ctx context.Context, tx *db.Tx, ids []string, before, after string) error {
	for batch := range slices.Chunk(ids, listAtOnce) {
		args := db.Args{o.node}
		in := args.List(batch)
		if _, err := tx.ExecContext(ctx, before+in+after, args...); err != nil {
			return err
		}
	}
	return nil
}

// missing returns the players in one set that another lacks.
func missing(all, from map[string]int) []string {
	return slices.DeleteFunc(slices.Collect(maps.Keys(all)), func(player string) bool { return from[player] > 0 })
}

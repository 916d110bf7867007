package rooms

import (
	"errors"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// The store's clock stops when nobody can write. These are the failures that keep only some players
// from moving, whose time the room gives back.
const (
	// lockoutLingers is how long a lockout is taken to last after its latest sign, which is longer than a
	// client waits to try again.
	lockoutLingers = 6 * time.Second
	// strandedFor is how long a node that has lost the store can keep its players from the others.
	strandedFor = cutOffAfter + lockoutLingers
)

// extend returns a lockout that began no later than since, and shows at now.
func extend(l table.Lockout, since, now store.Time) table.Lockout {
	if l.To < since {
		l.From = since
	}
	l.To = now + millis(lockoutLingers)
	return l
}

// NoteDatabaseDown says that accounts have not been able to sign in for a while, so that the clocks of
// those who are not connected stop. It must be called every few seconds for as long as that lasts.
func (s *Service) NoteDatabaseDown(silence time.Duration) {
	for i := range s.shards {
		now, _ := s.shards[i].estimate()
		var outage table.Lockout
		if before := s.shards[i].databaseOutage.Load(); before != nil {
			outage = *before
		}
		s.shards[i].databaseOutage.Store(new(extend(outage, now-millis(silence), now)))
	}
}

// carryOutMove is carryOut, and notes a move that fails for the store's sake.
func (r *room) carryOutMove(since arrival, m *Member, cmd *proto.Command) (stored bool, err error) {
	began := time.Now()
	stored, err = r.carryOut(since, m, cmd)
	_, refused := errors.AsType[*proto.Error](err)
	switch t, player := &r.table, m.person.Player; {
	case stored:
		r.failedMove = table.Lockout{}
	case err != nil && !refused && t.Status == proto.Playing && t.Seats[t.Turn()].Player == player:
		if r.failedMove.Player != player {
			r.failedMove = table.Lockout{Player: player}
		}
		now, _ := r.clock().estimate()
		r.failedMove = extend(r.failedMove, now-millis(time.Since(began)), now)
	}
	return stored, err
}

// lockouts returns those that the room may not have made up for yet. Nearly always there are none.
func (r *room) lockouts() (all []table.Lockout) {
	if r.failedMove.To > r.table.At {
		all = append(all, r.failedMove)
	}
	for _, l := range r.presence.stranded {
		if l.To > r.table.At {
			all = append(all, r.presence.all.WhileAbsent(l))
		}
	}
	if outage := r.clock().databaseOutage.Load(); outage != nil && outage.To > r.table.At {
		for _, seat := range r.table.Seats {
			if seat.Handle != "" {
				all = append(all, r.presence.all.WhileAbsent(table.Lockout{Player: seat.Player, From: outage.From, To: outage.To}))
			}
		}
	}
	return all
}

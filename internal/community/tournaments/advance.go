package tournaments

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const (
	syncLease = 3 * time.Second // after which another node takes over the rooms that one set out to sync
	// auditEvery bounds how long a room can be missing or wrong, if the room store lost it or a node died
	// halfway through a change.
	auditEvery     = 30 * time.Second
	auditSlowEvery = 10 * time.Minute // of games that last for weeks
	roomsAtOnce    = 64
)

// roomPlan is what a game's room should be.
type roomPlan struct {
	rooms.Reservation
	revision int
	verdict  table.Verdict
	over     bool // its room has been made, and its game counted
	done     bool
	played   *proto.Room // its game, if that turned out to be over
}

// advance moves a tournament on, and makes its rooms follow. With now it does not leave the rooms to
// another node that has begun on them.
func (s *Service) advance(ctx context.Context, code string, now bool) error {
	h := s.hold(code)
	h.advancing.Lock()
	defer h.advancing.Unlock()
	var plans []*roomPlan
	err := s.update(ctx, code, func(c *change) (err error) {
		if err = c.step(); err == nil {
			plans, err = c.planRooms(now)
		}
		return err
	})
	if err != nil || len(plans) == 0 {
		return err
	}
	var workers errgroup.Group // One room that fails holds up no other.
	working, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	workers.SetLimit(roomsAtOnce)
	for _, plan := range plans {
		workers.Go(func() error {
			if err := working.Err(); err != nil {
				return err
			}
			return plan.carryOut(s.rooms)
		})
	}
	failure := workers.Wait()
	return cmp.Or(s.update(ctx, code, func(c *change) error {
		if err := c.countArchived(plans); err != nil {
			return err
		}
		return c.noteSynced(plans, failure == nil)
	}), failure)
}

// advanceNow has the rooms follow a stored change before its maker is answered. If that fails, the loop
// sees to them later.
func (s *Service) advanceNow(ctx context.Context, code string) {
	if err := s.advance(ctx, code, true); err != nil {
		s.warn(err)
	}
}

func (c *change) nextAudit() time.Time {
	if c.Game.Days > 0 {
		return c.now.Add(auditSlowEvery)
	}
	return c.now.Add(auditEvery)
}

// planRooms returns the work that is due on rooms, and takes the lease on it.
func (c *change) planRooms(now bool) ([]*roomPlan, error) {
	audit := reached(c.AuditAt, c.now)
	if !audit && !reached(c.SyncAt, c.now) && (!now || c.SyncAt.IsZero()) {
		return nil, nil
	}
	var games []*game
	var err error
	if audit {
		games, err = c.games("pending")
		c.AuditAt = time.Time{}
		if c.Playing > 0 {
			c.AuditAt = c.nextAudit()
		}
	} else {
		games, err = c.unsyncedGames()
	}
	if err != nil {
		return nil, err
	}
	if c.SyncAt = (time.Time{}); len(games) == 0 {
		return nil, nil
	}
	c.SyncAt = c.now.Add(syncLease)
	occupants, err := c.occupants(games)
	if err != nil {
		return nil, err
	}
	plans := make([]*roomPlan, len(games))
	for i, g := range games {
		plans[i] = &roomPlan{revision: g.Revision, verdict: g.verdict(), over: g.Synced > 0 && !g.open(), Reservation: rooms.Reservation{
			Code: g.Room, Settings: c.Game, Bot: c.Bot, Seats: []table.Person{occupants[g.Players[0]], occupants[g.Players[1]]},
			Tournament: c.Code, FirstMove: time.Duration(c.FirstMove) * time.Second, FixedNames: true, Public: c.Public, Paused: c.paused(),
		}}
		plans[i].Settings.Rated = c.Game.Rated && !g.againstBot()
	}
	return plans, nil
}

// occupants returns how the entrants of some games appear in their seats.
func (c *change) occupants(games []*game) (map[int]table.Person, error) {
	entrants, err := c.entrantsIn(games)
	if err != nil {
		return nil, err
	}
	var accounts []string
	for _, e := range entrants {
		if (e.Room != "" || c.League()) && e.Handle != "" {
			accounts = append(accounts, e.Player)
		}
	}
	var callers map[string]table.Person
	if len(accounts) > 0 {
		if callers, err = c.service.players.People(c.ctx, c.tx, accounts); err != nil {
			return nil, err
		}
	}
	occupants := map[int]table.Person{}
	for _, e := range entrants {
		person := c.seated(e)
		account := callers[e.Player]
		if person.Holiday = account.Holiday; person.Handle != "" {
			person.Rating, person.Provisional, person.Ratings = account.Rating, account.Provisional, account.Ratings
		}
		if c.Class {
			person.Class = c.Group
		}
		occupants[e.Number] = person
	}
	return occupants, nil
}

// handleOf returns the handle that others may see.
func (t *tournament) handleOf(e *entrant) string {
	if t.GeneratedNames {
		return ""
	}
	return e.Handle
}

// carryOut makes the room if it is missing, and then corrects whatever differs. A game that is to be
// aborted gets its room too, so that a slower node cannot begin it afterwards.
func (p *roomPlan) carryOut(live *rooms.Service) (err error) {
	var room *proto.Room
	if p.over {
		room, err = live.Room(p.Code)
	} else {
		room, err = live.Reserve(p.Reservation)
	}
	if proto.IsRefusal(err, proto.NotFound) && p.over {
		err = nil // It was between guests, and has expired.
	} else if err == nil && room.Tournament == p.Tournament {
		if room.Status == proto.Finished && !p.over && p.verdict.Reason == "" {
			p.played = room
		}
		err = p.correct(live, room)
	}
	p.done = err == nil
	return err
}

// correct gives the verdict before the names, so that the result of a deleted account is still its own.
func (p *roomPlan) correct(live *rooms.Service, room *proto.Room) (err error) {
	switch {
	case p.verdict.Reason != "":
		err = live.Rule(p.Code, p.verdict)
	case room.Status == proto.Playing && room.Paused != p.Paused:
		err = live.Pause(p.Code, p.Paused)
	}
	for i, wanted := range p.Seats {
		if seat := room.Seats[i]; err == nil && wanted.Player != "" && (seat.Player != wanted.Player || !sameName(seat, wanted)) {
			err = live.Reseat(p.Code, seat.Player, wanted)
		}
	}
	return err
}

func sameName(seat proto.Seat, p table.Person) bool {
	return seat.Name == p.Name && seat.Handle == p.Handle && seat.Alias == p.Alias
}

// noteSynced records the revisions that rooms have followed. It may set one back: a node that was slow
// has then undone a newer change, which must be made again.
func (c *change) noteSynced(plans []*roomPlan, allDone bool) error {
	games, err := c.unsyncedGames()
	if err != nil {
		return err
	}
	followed := map[string]int{}
	for _, plan := range plans {
		if plan.done {
			followed[plan.Code] = plan.revision
		}
	}
	found := 0
	for _, g := range games {
		if _, ok := followed[g.Room]; ok {
			found++
		}
	}
	if found < len(followed) { // It was an audit, or another node has been quicker.
		if games, err = c.games("pending"); err != nil {
			return err
		}
	}
	var changed []*game
	for _, g := range games {
		if revision, ok := followed[g.Room]; ok && revision != g.Synced {
			c.visible = c.visible || g.Synced == 0
			g.Synced, changed = revision, append(changed, g)
		}
	}
	switch {
	case !slices.ContainsFunc(games, (*game).unsynced):
		c.SyncAt = time.Time{}
	case allDone:
		c.SyncAt = c.now
	default:
		c.SyncAt = earliest(c.SyncAt, c.now.Add(syncLease))
	}
	return c.saveGames(changed...)
}

package rooms

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// The number of spectators is published after a short wait for more changes, and at most once a second.
const (
	countWait  = 200 * time.Millisecond
	countEvery = 1050 * time.Millisecond
)

// presence is who is connected to a room. It stays out of the log: each node announces what it
// sees, and only the consequences become entries.
type presence struct {
	here      table.Presence // what this node sees of the room's people
	elsewhere table.Presence
	all       table.Presence

	peers             []peer // the other nodes that have announced anything; replaced, never changed
	watchersElsewhere int

	// What the store holds for this node.
	announcedHere     table.Presence
	announcedWatchers int
}

type peer struct {
	node  string
	alive bool
}

func (p *presence) announced() bool { return slices.Equal(p.here, p.announcedHere) }

// shared reports whether other nodes have had a part in the room.
func (p *presence) shared() bool { return len(p.peers) > 0 }

// watermark is what a room has seen of the store, for those who may not wait for its lock.
type watermark struct {
	mark  store.Mark
	peers []peer
}

// outdated reports whether one of the room's other nodes has died, or come back, since it was read.
func (s *watermark) outdated(c *shardClock) bool {
	return slices.ContainsFunc(s.peers, func(p peer) bool { return p.alive != c.alive(p.node) })
}

// shown is what the members were last told that is not in the log.
type shown struct {
	connected, away uint8 // a bit for each seat
	spectators      int
	countAt         store.Time // when to publish the number of spectators next, or 0
	countedAt       store.Time
}

// sightings reads one node's announcement. A dead node's connections ended when it did.
func sightings(p store.Presence) (seen table.Presence, watchers int, err error) {
	seen, err = table.DecodePresence(p.Data)
	if p.Died == 0 {
		return seen, p.Spectators, err
	}
	for i := range seen {
		if seen[i].Left == 0 {
			seen[i].Left = p.Died
		}
	}
	return seen, 0, err
}

func (r *room) readPresence(stored []store.Presence) error {
	p := presence{here: r.presence.here}
	for _, one := range stored {
		if one.Node == r.service.node {
			one.Died = 0
		}
		seen, watchers, err := sightings(one)
		if err != nil {
			return err
		}
		if one.Node == r.service.node {
			p.announcedHere, p.announcedWatchers = seen, watchers
			continue
		}
		p.elsewhere = append(p.elsewhere, seen...)
		p.watchersElsewhere += watchers
		p.peers = append(p.peers, peer{one.Node, one.Died == 0})
	}
	if !r.table.Loaded() {
		p.here = p.announcedHere // from the last time that this node held the room
	}
	p.all = r.presence.all
	r.presence = p
	r.mergePresence()
	return nil
}

// sight works out, from the members, what this node sees of the given people.
func (r *room) sight(people []string, now store.Time) {
	var here table.Presence
	for _, player := range slices.Compact(slices.Sorted(slices.Values(people))) {
		before := slices.IndexFunc(r.presence.here, func(s table.Sighting) bool { return s.Player == player })
		switch {
		case r.audience.has(player):
			here = append(here, table.Sighting{Player: player})
		case before >= 0 && r.presence.here[before].Left == 0:
			here = append(here, table.Sighting{Player: player, Left: now})
		case before >= 0:
			here = append(here, r.presence.here[before])
		}
	}
	r.presence.here = here
	r.mergePresence()
}

func (r *room) mergePresence() {
	p := &r.presence
	if all := slices.Concat(p.here, p.elsewhere); !slices.Equal(all, p.all) {
		p.all, r.deadline = all, 0
	}
}

// announce tells the other nodes who is here, unless they know.
func (r *room) announce(watchers int) error {
	p := &r.presence
	if p.announced() && watchers == p.announcedWatchers {
		return nil
	}
	if r.clock().down() {
		return errStoreDown
	}
	if err := r.service.store.Announce(uncancelled, r.code, p.here.Encode(), watchers); err != nil {
		return err
	}
	p.announcedHere, p.announcedWatchers = p.here, watchers
	if r.mark.Revision != store.Unknown {
		r.mark.Revision++ // too low if another node wrote as well, which a read then shows
	}
	return nil
}

// share announces the room's people, and publishes the number of spectators if that is due.
func (r *room) share(now store.Time) error {
	if r.shown.countAt == 0 || now < r.shown.countAt {
		return r.announce(r.presence.announcedWatchers)
	}
	r.shown.countAt, r.shown.countedAt = 0, now
	if count := r.spectators(); count != r.shown.spectators {
		r.shown.spectators = count
		r.audience.send(&proto.Spectators{Count: count})
	}
	return r.announce(r.audience.watchers())
}

// countDue returns when the number of spectators is to be published.
func (r *room) countDue(now store.Time) store.Time {
	if r.spectators() == r.shown.spectators && r.audience.watchers() == r.presence.announcedWatchers {
		r.shown.countAt = 0
		return store.Never
	}
	if r.shown.countAt == 0 {
		r.shown.countAt = max(now+millis(countWait), r.shown.countedAt+millis(countEvery))
	}
	return r.shown.countAt
}

func (r *room) spectators() int { return r.audience.watchers() + r.presence.watchersElsewhere }

// showPresence sends the room again if a player has come, gone, or become away.
func (r *room) showPresence(w table.World) {
	if connected, away := seatBits(r.table.SeatViews(w)); connected != r.shown.connected || away != r.shown.away {
		r.showRoom(w)
	}
}

func (r *room) showRoom(w table.World) {
	r.shown.connected, r.shown.away = seatBits(r.table.SeatViews(w))
	r.shown.spectators = r.spectators()
	if r.audience.listening() {
		r.audience.send(&proto.Update{Room: *r.view(w)})
	}
}

func seatBits(seats []proto.Seat) (connected, away uint8) {
	for i, s := range seats {
		if s.Connected {
			connected |= 1 << i
		}
		if s.Away {
			away |= 1 << i
		}
	}
	return connected, away
}

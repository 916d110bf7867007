package rooms

import (
	"errors"
	"slices"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// presence is who is connected to a room. It stays out of the log. Each node stores a list of the
// room's people who are connected to it, and only the consequences become entries.
type presence struct {
	here      table.Presence // what this node sees of the room's people
	elsewhere table.Presence
	all       table.Presence
	stranded  []table.Lockout // of those who were connected to a node when it died

	peers               []peer // the other nodes that have announced anything; replaced, never changed
	spectatorsElsewhere int

	// What the store holds for this node.
	announcedHere       table.Presence
	announcedSpectators int
	unsure              bool // a later announcement failed, and may be stored all the same
}

type peer struct {
	node          string
	alive         bool
	hasSpectators bool
}

func (p *presence) announced() bool { return !p.unsure && slices.Equal(p.here, p.announcedHere) }

// sightings reads one node's announcement. A dead node's connections ended when it did.
func sightings(p store.Presence) (seen table.Presence, spectators int, err error) {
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
	p := presence{here: r.presence.here, all: r.presence.all}
	for _, one := range stored {
		if one.Node == r.service.node {
			one.Died = 0
		}
		seen, spectators, err := sightings(one)
		if err != nil {
			return err
		}
		if one.Node == r.service.node {
			p.announcedHere, p.announcedSpectators = seen, spectators
			continue
		}
		p.elsewhere = append(p.elsewhere, seen...)
		for _, s := range seen {
			if one.Died != 0 && s.Left == one.Died {
				p.stranded = append(p.stranded, table.Lockout{Player: s.Player, From: one.Died, To: one.Died + millis(strandedFor)})
			}
		}
		p.spectatorsElsewhere += spectators
		p.peers = append(p.peers, peer{one.Node, one.Died == 0, spectators > 0})
	}
	if !r.table.Loaded() {
		p.here = p.announcedHere // from the last time that this node held the room
	}
	r.presence = p
	r.mergePresence()
	return nil
}

// notePresent works out, from the members, which of the given people are connected to this node.
// Whoever no longer is was last heard from at lastHeard.
func (r *room) notePresent(people []string, now, lastHeard store.Time) {
	var here table.Presence
	for _, player := range slices.Compact(slices.Sorted(slices.Values(people))) {
		var before table.Sighting
		if i := slices.IndexFunc(r.presence.here, func(s table.Sighting) bool { return s.Player == player }); i >= 0 {
			before = r.presence.here[i]
		}
		known := before.Player != ""
		switch was, is := known && before.Left == 0, r.audience.has(player); {
		case is && !was:
			here = append(here, table.Sighting{Player: player, Came: now})
		case was && !is:
			here = append(here, table.Sighting{Player: player, Left: max(lastHeard, before.Came)})
		case known:
			here = append(here, before)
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

// storePresence tells the other nodes who is here, unless they know.
func (r *room) storePresence(spectators int) error {
	p := &r.presence
	if p.announced() && spectators == p.announcedSpectators {
		return nil
	}
	if r.clock().down() {
		return errStoreDown
	}
	if err := r.service.store.Announce(uncancelled, r.code, p.here.Encode(), spectators); err != nil {
		p.unsure = p.unsure || !errors.Is(err, store.ErrFull)
		return err
	}
	if r.table.Engaged() && !r.table.Slow() && !p.announced() { // whether a live game needs someone depends on who is here
		r.service.notifyPlayers(r.table.Players())
	}
	p.announcedHere, p.announcedSpectators, p.unsure = p.here, spectators, false
	if r.mark.Revision != store.Unknown {
		r.mark.Revision++ // too low if another node wrote as well, which a read then shows
	}
	return nil
}

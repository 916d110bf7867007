package rooms

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// A host may list the room's spectators. Each node keeps its own list in a blob, which is read only
// when a host on another node asks.
const (
	maxWatchers  = 1000 // that one node lists
	keepWatchers = day
)

// watchersBlob is part of the stored format.
func watchersBlob(node string) string { return "watchers:" + node }

// watchersHere returns this node's spectators, each once.
func (r *room) watchersHere() []proto.Watcher {
	var watchers []proto.Watcher
	for _, m := range r.audience.everyone() {
		if m.role() != toSpectators {
			continue
		}
		name := m.person.Name
		if m.person.Class != "" && m.person.Class != r.table.Class { // A pupil's handle stays in their class.
			name = table.MadeUpName(m.person.Player)
		}
		watchers = append(watchers, proto.Watcher{Player: m.person.Player, Name: name})
	}
	watchers = uniqueWatchers(watchers)
	return watchers[:min(len(watchers), maxWatchers)]
}

// uniqueWatchers returns each person once, by name. The result is never nil.
func uniqueWatchers(watchers []proto.Watcher) []proto.Watcher {
	slices.SortFunc(watchers, func(a, b proto.Watcher) int { return cmp.Compare(a.Player, b.Player) })
	watchers = slices.CompactFunc(watchers, func(a, b proto.Watcher) bool { return a.Player == b.Player })
	slices.SortStableFunc(watchers, func(a, b proto.Watcher) int { return cmp.Compare(a.Name, b.Name) })
	return append([]proto.Watcher{}, watchers...)
}

// storeWatchers writes this node's list, if another node may want it.
func (r *room) storeWatchers() error {
	alone := r.service.config.Redis == ""
	if alone || r.table.Policy() != proto.Hosted || r.audience.spectators() == 0 && r.presence.announcedSpectators == 0 {
		return nil
	}
	data, _ := json.Marshal(r.watchersHere()) // strings always encode
	return r.service.store.PutBlob(uncancelled, r.code, store.Blob{Name: watchersBlob(r.service.node), Data: data, Keep: keepWatchers})
}

// askWatchers returns a function that gathers every node's list for the host.
func (r *room) askWatchers(since arrival, m *Member) (func() (proto.Event, error), error) {
	if err := cmp.Or(r.refresh(since), r.table.CheckHost(m.person)); err != nil {
		return nil, err
	}
	here, peers, removed := r.watchersHere(), r.presence.peers, r.table.RemovedPeople()
	return func() (proto.Event, error) {
		watchers, err := r.addWatchersOf(peers, here)
		return &proto.Watchers{Watchers: watchers, Removed: removed}, err
	}, nil
}

func (r *room) addWatchersOf(peers []peer, watchers []proto.Watcher) ([]proto.Watcher, error) {
	for _, p := range peers {
		if !p.alive || !p.hasSpectators {
			continue
		}
		var theirs []proto.Watcher
		blob, err := r.service.store.Blob(uncancelled, r.code, watchersBlob(p.node))
		if err == nil {
			err = json.Unmarshal(blob.Data, &theirs)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
		watchers = append(watchers, theirs...)
	}
	return uniqueWatchers(watchers), nil
}

// checkPresent refuses to hand a room to someone who is not in it, since it would be lost.
func (r *room) checkPresent(since arrival, m *Member, player string) error {
	err := r.refresh(since)
	if err != nil || r.table.CheckHost(m.person) != nil || slices.Contains(r.table.People(), player) {
		return err // the table refuses anyone but the host
	}
	watchers, err := r.addWatchersOf(r.presence.peers, r.watchersHere())
	if err == nil && !slices.ContainsFunc(watchers, func(w proto.Watcher) bool { return w.Player == player }) {
		return proto.Refuse(proto.BadRequest, "rooms.not_here")
	}
	return err
}

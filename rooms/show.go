package rooms

import (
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

// shown is what the members were last told that is not in the log.
type shown struct {
	appearance      table.Appearance
	spectators      int
	watchersChanged bool       // who they are may have changed since that was published
	countAt         store.Time // when to publish the spectators next, or 0
	countedAt       store.Time
}

// sendRoom sends the members the whole room.
func (r *room) sendRoom(w table.World) {
	r.shown.appearance, r.shown.spectators = r.table.Appearance(w), r.spectators()
	if !r.audience.listening() {
		return
	}
	view, others := r.view(w), toAll
	if table.HidesTournament(view) {
		r.audience.send(&proto.Update{Room: *view}, toPlayers)
		others &^= toPlayers
	}
	r.audience.send(&proto.Update{Room: *table.ShownTo(view, "")}, others)
}

// sendRoomIfDifferent sends the room again if a player has come, gone, become away or been warned to move.
func (r *room) sendRoomIfDifferent(w table.World) {
	if r.table.Appearance(w) != r.shown.appearance {
		r.sendRoom(w)
	}
}

func (r *room) spectators() int { return r.audience.spectators() + r.presence.spectatorsElsewhere }

// publishPresence announces the room's people, and its spectators too if that is due.
func (r *room) publishPresence(now store.Time) error {
	if r.shown.countAt == 0 || now < r.shown.countAt {
		return r.storePresence(r.presence.announcedSpectators)
	}
	r.shown.countAt, r.shown.countedAt = 0, now
	if count := r.spectators(); count != r.shown.spectators {
		r.shown.spectators = count
		r.audience.send(&proto.Spectators{Count: count}, toPeople)
	}
	if r.shown.watchersChanged || r.audience.spectators() != r.presence.announcedSpectators {
		if err := r.storeWatchers(); err != nil {
			return err
		}
		r.shown.watchersChanged = false
	}
	return r.storePresence(r.audience.spectators())
}

// countDue returns when the spectators are to be published.
func (r *room) countDue(now store.Time) store.Time {
	here := r.audience.spectators()
	if r.spectators() == r.shown.spectators && here == r.presence.announcedSpectators && (here == 0 || !r.shown.watchersChanged) {
		r.shown.countAt = 0
		return store.Never
	}
	if r.shown.countAt == 0 {
		r.shown.countAt = max(now+millis(countWait), r.shown.countedAt+millis(countEvery))
	}
	return r.shown.countAt
}

package rooms

import (
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// schedule starts a bot that is on turn, and sets the room's one timer for whatever is next.
func (r *room) schedule() {
	now, fresh := r.clock().estimate()
	next := min(r.scheduleBot(now), r.countDue(now), r.deadline)
	if !r.presence.announced() {
		next = now
	}
	if r.retry || !fresh && next != store.Never {
		next = now + millis(retryAfter)
	}
	// Other nodes rely on this one's announcement of who is here, so the room stays in memory until
	// that is up to date.
	r.pin(!r.presence.announced() || r.presence.announcedSpectators != r.audience.spectators())

	if next >= r.wakeAt {
		return // waking early does no harm
	}
	r.wakeAt = next
	delay := time.Duration(max(next-now, 0)+1) * time.Millisecond
	if r.timer == nil {
		r.timer = time.AfterFunc(delay, func() { r.post(func(in *inbox) { in.woken = true }) })
	} else {
		r.timer.Reset(delay)
	}
}

// pin keeps the room in memory though nobody is using it, or lets it go.
func (r *room) pin(pinned bool) {
	if pinned == r.pinned {
		return
	}
	if r.pinned = pinned; pinned {
		r.service.acquire(r.code)
	} else {
		r.service.release(r)
	}
}

package rooms

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// If it stayed, other nodes would count someone as connected for as long as this one runs.
func TestAnAnnouncementThatSeemedToFailIsWithdrawn(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{}`, "")
		susan := join(t, s, code, "susan")
		link.loseAnnounceReplies.Store(true)
		pass(countWait + 10*time.Millisecond)
		susan.leave()
		link.loseAnnounceReplies.Store(false)
		pass(time.Minute)
		equal(t, "the stored presence", len(must(link.Read(t.Context(), code, store.Mark{Revision: store.Unknown})).Side.Presence), 0)
	})
}

func TestSomeoneWhoLeavesAfterASitThatSeemedToFailIsGone(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{}`, "")
		susan := join(t, s, code, "susan")
		link.loseReplies.Store(true)
		susan.want("unavailable", `{"type":"sit"}`)
		susan.leave()
		link.loseReplies.Store(false)
		pass(time.Minute)
		for _, stored := range must(link.Read(t.Context(), code, store.Mark{Revision: store.Unknown})).Side.Presence {
			equal(t, "connected", must(table.DecodePresence(stored.Data)).Connected(idOf("susan")), false)
		}
	})
}

package rooms

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

func TestJoinsWaitForATurnWithPlayersFirst(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, _ *unreliable) {
		code := create(s, `{}`, "")
		sit(t, s, code, "Susan").leave()
		sit(t, s, code, "Owen")
		limiter := &s.joins[store.ShardOf(code)]
		for range joinsAtOnce {
			limiter.enter(t.Context(), mayBePlaying)
		}
		_, err := s.Join(code, &proto.Command{}, person(proto.NewToken()), discard{})
		equal(t, "a hello that gets no turn", codeOf(err), proto.RateLimited)

		order := make(chan priority, priorities)
		for _, p := range []priority{leaving, notPlaying, mayBePlaying} {
			go func() {
				limiter.enter(t.Context(), p)
				order <- p
				limiter.leave()
			}()
			synctest.Wait()
		}
		limiter.leave()
		equal(t, "the order", []priority{<-order, <-order, <-order}, []priority{mayBePlaying, notPlaying, leaving})
	})
}

func TestABusyRoomHoldsUpNoOtherRoomsJoins(t *testing.T) {
	s := start(t, Config{DataDir: t.TempDir()})
	busy, other := create(s, `{}`, ""), create(s, `{}`, "")
	for store.ShardOf(other) != store.ShardOf(busy) {
		other = create(s, `{}`, "")
	}
	var waiting sync.WaitGroup
	must(0, s.withRoom(busy, func(r *room, _ arrival) error {
		for range 2 * joinsAtOnce {
			waiting.Go(func() { must(s.Join(busy, &proto.Command{}, person(proto.NewToken()), discard{})).Leave() })
		}
		testkit.Eventually(t, "all to be waiting for the busy room", func() bool {
			s.mu.Lock()
			defer s.mu.Unlock()
			return r.holds > 2*joinsAtOnce
		})
		sit(t, s, other, "Susan")
		return nil
	}))
	waiting.Wait()
}

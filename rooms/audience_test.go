package rooms

import (
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// sluggish is a connection on which each write takes a millisecond.
type sluggish struct{ writes []int }

func (c *sluggish) Send(frames [][]byte) {
	c.writes = append(c.writes, len(frames))
	time.Sleep(time.Millisecond)
}

func (*sluggish) Dismiss(*proto.Error) {}

func TestRoundsPauseHoweverLongARoundTakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const spectators = 2 * manyMembers
		const round = spectators * time.Millisecond
		var a audience
		var loops sync.WaitGroup
		a.init(loops.Go)
		first := &sluggish{}
		a.add(&Member{conn: first, next: a.last}, false)
		for range spectators - 1 {
			a.add(&Member{conn: &sluggish{}, next: a.last}, false)
		}

		for _, pause := range []time.Duration{round / 2, round/2 + roundPause - time.Millisecond, 0} {
			a.send(&proto.Move{}, toAll)
			a.flush(nil, nil)
			time.Sleep(pause)
		}
		loops.Wait()
		if want := []int{1, 2}; !slices.Equal(first.writes, want) {
			t.Errorf("frames in each write: %v, want %v", first.writes, want)
		}
	})
}

func (*sluggish) Silence() time.Duration { return 0 }

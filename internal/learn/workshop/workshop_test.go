package workshop

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/limit/fair"
)

const turn = 100 * time.Millisecond

// class is a workshop of one worker, in fake time. Each of its jobs has three turns, and says when each ended.
type class struct {
	*Jobs[string, time.Duration]
	began           time.Time
	admitted, turns int
	askers          sync.WaitGroup
}

func inClass(t *testing.T, busy bool, test func(*testing.T, *class)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		shop := New(Options{Workers: 1, Memory: 1 << 10, Budget: time.Hour, Least: time.Hour, Busy: func() bool { return busy }})
		c := &class{Jobs: NewJobs[string, time.Duration](shop), began: time.Now()}
		defer c.Close()
		test(t, c)
	})
}

func (c *class) ask(ctx context.Context, key string, seeThrough bool) (heard []time.Duration, err error) {
	err = c.Follow(ctx, key, Request[time.Duration]{
		Address: "school", SeeThrough: seeThrough,
		Admit: func() error { c.admitted++; return nil },
		Work: func(ctx context.Context, k *coach.Coach, add func(time.Duration)) error {
			for i := 0; i < 3 && ctx.Err() == nil; i++ {
				time.Sleep(turn)
				c.turns++
				add(time.Since(c.began))
				k.Pause(ctx)
			}
			return ctx.Err()
		},
		Send: func(lines []time.Duration) error { heard = append(heard, lines...); return nil },
	})
	return heard, err
}

func TestEveryoneHasAFirstAnswerBeforeAnyoneHasASecond(t *testing.T) {
	for _, busy := range []bool{false, true} {
		inClass(t, busy, func(t *testing.T, c *class) {
			const pupils = 100
			for i := range pupils {
				c.askers.Go(func() {
					if heard, err := c.ask(t.Context(), strconv.Itoa(i), false); err != nil || len(heard) != 3 || heard[0] > pupils*turn || heard[1] <= pupils*turn {
						t.Errorf("busy %v: heard %v, %v", busy, heard, err)
					}
				})
			}
			c.askers.Wait()
		})
	}
}

func TestDeeperWorkRestsWhileGamesNeedTheProcessor(t *testing.T) {
	inClass(t, true, func(t *testing.T, c *class) {
		if heard, _ := c.ask(t.Context(), "A", false); !slices.Equal(heard, []time.Duration{turn, 5 * turn, 9 * turn}) {
			t.Errorf("heard %v", heard)
		}
	})
}

func TestThoseWhoAskTheSameShareTheWork(t *testing.T) {
	inClass(t, false, func(t *testing.T, c *class) {
		for i := range 1000 {
			c.askers.Go(func() {
				time.Sleep(time.Duration(i%3) * turn)
				if heard, err := c.ask(t.Context(), "A", false); err != nil || len(heard) != 3 {
					t.Errorf("heard %v, %v", heard, err)
				}
			})
		}
		if c.askers.Wait(); c.admitted != 1 || c.turns != 3 {
			t.Errorf("begun %d times, for %d turns", c.admitted, c.turns)
		}
	})
}

func TestWhenEveryoneLeaves(t *testing.T) {
	for seeThrough, want := range map[bool]int{false: 1, true: 3} {
		inClass(t, false, func(t *testing.T, c *class) {
			ctx, cancel := context.WithTimeout(t.Context(), turn/2)
			defer cancel()
			for i := range fair.MostPerAddress {
				c.askers.Go(func() { _, _ = c.ask(ctx, strconv.Itoa(i), seeThrough) })
			}
			synctest.Wait()
			if _, err := c.ask(ctx, "one too many", seeThrough); !errors.Is(err, fair.ErrCrowded) {
				t.Errorf("got %v", err)
			}
			c.askers.Wait()
			c.running.Wait()
			if c.turns != want || len(c.jobs) > 0 || len(c.shop.kits) != 1 {
				t.Errorf("see through %v: %d turns, and %d jobs and %d kits are left", seeThrough, c.turns, len(c.jobs), len(c.shop.kits))
			}
		})
	}
}

func TestClosingCutsAJobShort(t *testing.T) {
	inClass(t, false, func(t *testing.T, c *class) {
		time.AfterFunc(turn/2, c.Close)
		if heard, err := c.ask(t.Context(), "A", true); !errors.Is(err, ErrClosed) || len(heard) != 1 {
			t.Errorf("heard %v, %v", heard, err)
		}
	})
}

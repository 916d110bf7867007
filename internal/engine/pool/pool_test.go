package pool

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

func opening(t *testing.T, level bot.Level, budget time.Duration, attended bool) Request {
	t.Helper()
	g := coinstest.New(t, game.Setup{Size: game.Size{Cols: 5, Rows: 5}, Seats: 2})
	return Request{Game: g, Level: level, Budget: budget, Attended: attended}
}

// arrive enters a job that never thinks, so that the test decides when it leaves. The context ends
// when the pool tells it to stop.
func arrive(t *testing.T, p *Pool, attended bool) (*job, context.Context) {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	j := newJob(opening(t, bot.Master, time.Second, attended), interrupt)
	if !p.enter(j) {
		t.Fatal("the queue is full")
	}
	t.Cleanup(func() { p.leave(j) })
	return j, ctx
}

func TestThinkingGetsShorterUnderLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, start := New(Options{Workers: 1}), time.Now()
		jobs, stops := make([]*job, 100), make([]context.Context, 100)
		for i := range jobs {
			jobs[i], stops[i] = arrive(t, p, false)
		}
		for i, j := range jobs {
			<-stops[i].Done()
			if thought := time.Since(j.started); thought < 9*time.Millisecond || thought > 11*time.Millisecond {
				t.Fatalf("job %d of 100 thought for %v of a second", i, thought)
			}
			p.leave(j)
		}
		if took := time.Since(start); took > time.Second {
			t.Errorf("the last answer came after %v", took)
		}
	})
}

func TestAttendedRoomsComeFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(Options{Workers: 1})
		thinker, stop := arrive(t, p, false)
		waiter, _ := arrive(t, p, false)
		attended, _ := arrive(t, p, true)
		if synctest.Wait(); stop.Err() == nil {
			t.Fatal("the unattended room was not interrupted")
		}
		p.leave(thinker)
		if attended.worker == nil || attended.allowed != time.Second || waiter.worker != nil {
			t.Errorf("the attended room may think for %v, and the other for %v", attended.allowed, waiter.allowed)
		}
	})
}

func TestNobodyWaitsPastTheirBudget(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(Options{Workers: 1})
		arrive(t, p, true) // and never leaves
		for level, want := range map[bot.Level]time.Duration{bot.Easy: 0, bot.Classic: 0, bot.Strong: 0, bot.Master: time.Second} {
			start, request := time.Now(), opening(t, level, time.Second, false)
			edge, err := p.Think(t.Context(), request)
			if err != nil || request.Game.Check(edge) != nil || time.Since(start) != want {
				t.Errorf("%s: edge %d, error %v, after %v", level, edge, err, time.Since(start))
			}
		}
	})
}

func TestThinkingStopsWithItsContext(t *testing.T) {
	p := New(Options{Workers: 1, Memory: 1 << 30}) // too much to fill meanwhile
	ctx, cancel := context.WithCancel(t.Context())
	request, result := opening(t, bot.Master, time.Hour, true), make(chan error)
	go func() {
		_, err := p.Think(ctx, request)
		result <- err
	}()
	testkit.Eventually(t, "the worker is busy", p.Busy)
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) || p.Busy() {
		t.Errorf("error %v, busy %t", err, p.Busy())
	}
}

func TestManyGamesAtOnce(t *testing.T) {
	p := New(Options{Workers: 2, Memory: 2 * leastMemory})
	var games sync.WaitGroup
	for i := range 20 {
		request := opening(t, bot.Master, 2*time.Millisecond, i%4 == 0)
		games.Go(func() {
			edge, err := p.Think(t.Context(), request)
			for ; err == nil; edge, err = p.Think(t.Context(), request) {
				if _, err := request.Game.Play(edge); err != nil {
					t.Error(err)
					return
				}
			}
			if !errors.Is(err, ErrGameOver) {
				t.Error(err)
			}
		})
	}
	games.Wait()
	if len(p.idle) != 2 || len(p.waiting)+len(p.thinking) != 0 {
		t.Errorf("%d idle, %d waiting and %d thinking at the end", len(p.idle), len(p.waiting), len(p.thinking))
	}
}

func TestWorkersAreBoundedByMemory(t *testing.T) {
	if p := New(Options{Workers: 64, Memory: 3 * leastMemory}); p.workers != 3 {
		t.Errorf("%d workers, want 3", p.workers)
	}
}

func TestLevelsThatLookAheadTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := New(Options{Workers: 1})
		think := func(level bot.Level) error {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			_, err := p.Think(ctx, opening(t, level, time.Second, true))
			return err
		}
		p.lookingAhead <- struct{}{}
		if waits, answers := think("11"), think(bot.Strong); !errors.Is(waits, context.DeadlineExceeded) || answers != nil {
			t.Errorf("with no place free, level 11 got %v and strong got %v", waits, answers)
		}
		<-p.lookingAhead
		if err := errors.Join(think("11"), think("7")); err != nil {
			t.Error(err)
		}
	})
}

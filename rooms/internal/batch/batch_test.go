package batch

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

// gated returns a queue whose batches each wait for their outcome from the test.
func gated(t *testing.T) (q *Queue[int], batches *[][]int, outcome chan error) {
	batches, outcome = new([][]int), make(chan error)
	q = NewPaced(time.Second, new(Load), func(_ context.Context, items []int) error {
		*batches = append(*batches, items)
		return <-outcome
	})
	t.Cleanup(func() { close(outcome); q.Close() })
	return q, batches, outcome
}

func expect(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestWhatQueuesMeanwhileIsTheNextBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, batches, outcome := gated(t)
		first := q.Add(1)
		synctest.Wait()
		second, third := q.Add(2), q.Add(3)
		failure := errors.New("no disk")
		outcome <- nil
		outcome <- failure

		expect(t, first.Wait(t.Context()), nil)
		expect(t, second.Wait(t.Context()), failure)
		expect(t, third.Wait(t.Context()), failure)
		if got := fmt.Sprint(*batches); got != "[[1] [2 3]]" {
			t.Fatalf("ran %s", got)
		}
	})
}

func TestAStuckBatchHoldsNobodyPastTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, batches, outcome := gated(t)
		for item := range 3 {
			began := time.Now()
			expect(t, q.Do(t.Context(), item), ErrTimeout)
			if waited := time.Since(began); waited != time.Second {
				t.Fatalf("waited %v", waited)
			}
		}
		last := q.Add(3)
		outcome <- nil
		outcome <- nil
		expect(t, last.Wait(t.Context()), nil)
		if got := fmt.Sprint(*batches); got != "[[0] [3]]" {
			t.Fatalf("ran %s, though the others had been given up", got)
		}
	})
}

func TestRefusals(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, _, outcome := gated(t)
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		expect(t, q.Do(impatient, 0), context.DeadlineExceeded)

		var last Ticket
		for i := range maxItems {
			last = q.Add(i)
		}
		expect(t, q.Do(t.Context(), 0), ErrFull)

		go q.Close()
		synctest.Wait()
		expect(t, q.Do(t.Context(), 0), ErrClosed)
		outcome <- nil
		outcome <- nil
		expect(t, last.Wait(t.Context()), nil)
	})
}

func TestOnlyAHeavyLoadMakesCallsWait(t *testing.T) {
	for _, c := range []struct {
		earlier, items int
		pause, want    time.Duration
	}{
		{0, 2, 0, 0},
		{100, 100, 0, 0},
		{0, 1000, 0, widestGap},
		{heavyCalls, 1, 0, 0},
		{heavyCalls, 2, 0, leastGap},
		{heavyCalls, 15, loadWindow * 3 / 2, 3 * time.Millisecond},
		{heavyCalls, 15, 2 * loadWindow, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			q, _, outcome := gated(t)
			q.load.add(c.earlier, time.Now())
			time.Sleep(c.pause)
			q.Add(0)
			synctest.Wait()
			for item := range c.items {
				q.Add(item)
			}
			outcome <- nil
			outcome <- nil
			began, next := time.Now(), q.Add(0)
			outcome <- nil
			expect(t, next.Wait(t.Context()), nil)
			if waited := time.Since(began); waited != c.want {
				t.Errorf("in %+v, a call waited %v", c, waited)
			}
		})
	}
}

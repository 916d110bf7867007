package fair

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// turns runs tasks on one worker, in fake time, and returns their names in the order of their turns.
// A task is named by its address, and has a turn for each of its costs.
type turns struct {
	queue *Queue
	order strings.Builder
	tasks sync.WaitGroup
}

func (r *turns) start(t *testing.T, address string, costs ...time.Duration) {
	ticket, err := r.queue.Join(address)
	if err != nil {
		t.Fatal(err)
	}
	r.tasks.Go(func() {
		defer ticket.Leave()
		wait := ticket.Wait
		for _, cost := range costs {
			if err := wait(t.Context()); err != nil {
				t.Error(err)
			}
			r.order.WriteString(address)
			time.Sleep(cost)
			wait = ticket.Yield
		}
	})
}

func inTurns(t *testing.T, want string, start func(*testing.T, *turns)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &turns{queue: NewQueue(1)}
		start(t, r)
		r.tasks.Wait()
		if q := r.queue; r.order.String() != want || q.free != 1 || len(q.accounts)+len(q.waiting)+q.tickets+q.active != 0 {
			t.Errorf("served %s, want %s, and left %+v", &r.order, want, q)
		}
	})
}

func TestEqualTasksTakeTurnsByAddress(t *testing.T) {
	inTurns(t, "abcabaa", func(t *testing.T, r *turns) {
		for address := range strings.SplitSeq("aaaabbc", "") {
			r.start(t, address, time.Second)
		}
	})
}

func TestACostlyTaskCountsForManyCheapOnes(t *testing.T) {
	inTurns(t, "abbbbabba", func(t *testing.T, r *turns) {
		for range 3 {
			r.start(t, "a", time.Second)
		}
		for range 6 {
			r.start(t, "b", 300*time.Millisecond)
		}
	})
}

func TestAnAddressThatComesBackStillOwes(t *testing.T) {
	inTurns(t, "abbbbab", func(t *testing.T, r *turns) {
		r.start(t, "a", time.Second)
		for range 5 {
			r.start(t, "b", 300*time.Millisecond)
		}
		time.Sleep(1100 * time.Millisecond)
		r.start(t, "a", time.Second)
	})
}

func TestFirstTurnsGoBeforeLaterOnes(t *testing.T) {
	inTurns(t, "abbbaa", func(t *testing.T, r *turns) {
		r.start(t, "a", time.Millisecond, time.Millisecond, time.Millisecond)
		for range 3 {
			r.start(t, "b", time.Second)
		}
	})
}

func TestATaskThatGivesUpIsNeverRun(t *testing.T) {
	q := NewQueue(0)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := q.Do(ctx, "a", func() error { return errors.New("it ran") })
	if waiting, _ := q.Waiting(); !errors.Is(err, context.Canceled) || waiting+q.free != 0 {
		t.Errorf("got %v, and left %+v", err, q)
	}
}

func TestNoFewAddressesCanFillTheQueue(t *testing.T) {
	q := NewQueue(0)
	taken := func(address func(i int) string) (count int) {
		for i := range 2 * Most {
			if _, err := q.Join(address(i)); err == nil {
				count++
			}
		}
		return count
	}
	got := []int{
		taken(func(int) string { return "one" }),
		taken(func(i int) string { return "few" + strconv.Itoa(i%5) }),
		taken(strconv.Itoa),
	}
	if want := []int{MostPerAddress, Crowded - MostPerAddress, Most - Crowded}; !slices.Equal(got, want) {
		t.Errorf("one address, a few and many got %v places, want %v", got, want)
	}
}

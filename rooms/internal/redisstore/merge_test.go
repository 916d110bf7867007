package redisstore

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/batch"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// TestMergedMovesAreAnsweredAsSingleOnes sends the same batch through each kind of trouble.
func TestMergedMovesAreAnsweredAsSingleOnes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		harm         func(server *redistest.Server, logOfB string)
		want, length string
	}{
		"none":       {func(*redistest.Server, string) {}, "[2 1 0 2 2 0 1]", "[3 2]"},
		"no scripts": {func(s *redistest.Server, _ string) { s.Do("script", "flush") }, "[2 1 0 2 2 0 1]", "[3 2]"},
		"full": {
			func(s *redistest.Server, _ string) { s.Do("config", "set", "maxmemory", "1") },
			"[full full full full 0 0 1]", "[1 1]",
		},
		"one damaged room": {func(s *redistest.Server, log string) { s.Do("set", log, "x") }, "[1 1 0 error 2 error error]", "[3 0]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := redistest.Start(t)
			s, _ := open(t, server.URL)
			a, b := &store.Append{Room: "AAAAAAAA", ID: 1, Data: []byte("a"), Keep: time.Hour}, &store.Append{Room: "BBBBBBBB", ID: 1, Data: []byte("b"), Keep: time.Hour}
			check(t, errors.Join(s.Append(t.Context(), a), s.Append(t.Context(), b)))
			after := func(parent *store.Append, id uint64, due store.Time) *store.Append {
				return &store.Append{Room: parent.Room, Parent: parent.Head(), ID: id, Data: []byte("move"), Due: due}
			}
			move, repeat := after(a, 2, 0), *b
			repeat.Keep = 0
			logOf := func(room string) string { return s.shardOf(room).log(room) }
			c.harm(server, logOf(b.Room))

			// A move, its repeat, its rival, one on the clock, the next move, one with no parent, and an old one.
			got := sendTogether(t, s, move, move, after(a, 3, 777), after(b, 2, 12345), after(move, 4, 0), after(after(b, 9, 0), 5, 0), &repeat)
			lengths := []int64{server.Client.LLen(t.Context(), logOf(a.Room)).Val(), server.Client.LLen(t.Context(), logOf(b.Room)).Val()}
			if fmt.Sprint(got) != c.want || fmt.Sprint(lengths) != c.length {
				t.Errorf("got %v and logs of %v, want %s and %s", got, lengths, c.want, c.length)
			}
			dueOf := func(room string) float64 {
				return server.Client.ZScore(t.Context(), s.shardOf(room).due, room).Val()
			}
			if dueOf(a.Room) != 0 || (dueOf(b.Room) == 12345) != (got[3] == "2") {
				t.Errorf("the rooms are due at %v and %v", dueOf(a.Room), dueOf(b.Room))
			}
		})
	}
}

// sendTogether returns the outcomes of appends that make up one batch.
func sendTogether(t *testing.T, s *Store, appends ...*store.Append) (got []string) {
	p := s.shards[0].pipeline
	p.queue.Close() // so that the calls are only made
	var calls []*call
	for _, a := range appends {
		calls = append(calls, s.startAppend(a))
	}
	if merged := mergeMoves(calls); len(merged) != 1 {
		t.Fatalf("the moves make %d calls", len(merged))
	}
	done := batch.New(store.Timeout, func(ctx context.Context, _ []int) error { return p.send(ctx, calls) })
	defer done.Close()
	ticket := done.Add(0)
	check(t, ticket.Wait(t.Context()))
	for _, c := range calls {
		c.ticket = ticket
		switch outcome, err := c.wait(t.Context()); {
		case errors.Is(err, store.ErrFull):
			got = append(got, "full")
		case err != nil:
			got = append(got, "error")
		default:
			got = append(got, fmt.Sprint(outcome.int()))
		}
	}
	return got
}

package live

import (
	"context"
	"time"
)

// FeedLength is how far a reader may fall behind: further than all the moves of a 10x10 game.
const FeedLength = 256

// Feed is a queue of updates for one writer at a time. When it is full the oldest is dropped,
// which costs only narration, since each holds the whole state.
type Feed chan Update

// NewFeed returns an empty feed.
func NewFeed() Feed { return make(Feed, FeedLength) }

// Updates is [Game.Updates].
func (f Feed) Updates() <-chan Update { return f }

// Push adds an update, and never blocks.
func (f Feed) Push(u Update) {
	for {
		select {
		case f <- u:
			return
		default:
		}
		select {
		case <-f:
		default:
		}
	}
}

// Outcome returns a channel that already holds a command's result.
func Outcome(err error) <-chan error {
	reply := make(chan error, 1)
	reply <- err
	return reply
}

// Pace waits for some time, and then until the reader is near enough that no update would be
// dropped untold. It is false if ctx ends first.
func (f Feed) Pace(ctx context.Context, wait time.Duration) bool {
	const recheck = 10 * time.Millisecond
	for ; ; wait = recheck {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(wait):
		}
		if len(f) <= FeedLength/2 {
			return true
		}
	}
}

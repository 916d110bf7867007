package rooms

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// A player has two histories: of their latest games, and of those that are still on or have a slow rematch
// on offer. So newer games do not push an unfinished one out. A third has the other rooms that hold their name:
// where they have chatted, have offered a slow game, or are seated in a room that came back from the archive.
const (
	historyWait      = 250 * time.Millisecond // how long a change to a room waits for them
	historyPatience  = 10 * time.Minute       // how long a write that failed is tried again
	maxHistoryWrites = 50_000                 // under way at once; more are dropped, and counted
)

// These names are part of the stored format.
func unfinishedOf(player string) string      { return player + "/on" }
func namedIn(player string) string           { return player + "/named" }
func gameRef(code string, number int) string { return code + "/" + strconv.Itoa(number) }

func parseGameRef(ref string) (code string, number int) {
	code, suffix, _ := strings.Cut(ref, "/")
	number, _ = strconv.Atoi(suffix) // no game has the number 0
	return code, number
}

// addToHistories records a game for those whom a change brings into it.
func (r *room) addToHistories(next *table.Change) {
	// A slow game can outlast a history that is not written again, and so can the offer of a rematch.
	slowTurn := r.changesSlowTurn(next) || next.SlowRematchOffered()
	if next.IsMove() && !slowTurn {
		return
	}
	var known, playing, histories []string
	if next.Game == r.table.Game && !slowTurn {
		if known = r.table.People(); r.table.Engaged() {
			playing = r.table.Players()
		}
	}
	for _, player := range next.People() {
		if !slices.Contains(known, player) && (!next.Archived || slowTurn && next.RematchOffered()) && !table.IsDeleted(player) {
			histories = append(histories, player)
		}
	}
	for _, player := range next.Players() {
		if next.Archived && !r.table.Loaded() || next.Slow() && next.Status == proto.Waiting {
			histories = append(histories, namedIn(player))
		}
		if !slices.Contains(playing, player) && next.Engaged() || next.SlowRematchOffered() {
			histories = append(histories, unfinishedOf(player))
		}
	}
	r.remember(histories, next.Game)
}

func (r *room) remember(histories []string, game int) {
	s, ref := r.service, gameRef(r.code, game)
	s.awaitWrites(s.writeHistories(histories, func(history string) error { return s.store.Remember(uncancelled, history, ref, keepHistory) }))
}

func (r *room) removeFromUnfinished() {
	var histories []string
	for _, player := range r.table.Players() {
		histories = append(histories, unfinishedOf(player))
	}
	s, ref := r.service, gameRef(r.code, r.table.Game)
	attempts := s.writeHistories(histories, func(history string) error { return s.store.Forget(uncancelled, history, ref) })
	if r.table.Slow() { // The offer of a rematch, which puts the game back, must not overtake this.
		s.awaitWrites(attempts)
	}
}

// writeHistories writes in the background, because a history may be on a shard that is down while
// the room's is well. It returns channels that close after the first attempts that are worth waiting for.
func (s *Service) writeHistories(histories []string, write func(history string) error) (attempts []chan struct{}) {
	for _, history := range histories {
		if s.historyWrites.Load() >= maxHistoryWrites {
			limit.Met("history_writes_per_node")
			continue
		}
		attempted := make(chan struct{})
		if !s.shards[store.ShardOf(history)].failing.Load() {
			attempts = append(attempts, attempted)
		}
		s.historyWrites.Add(1)
		s.spawn(func() {
			defer s.historyWrites.Add(-1)
			err := write(history)
			close(attempted)
			for giveUp := time.Now().Add(historyPatience); err != nil && time.Now().Before(giveUp) && sleep(s.ctx, store.PulseEvery); {
				if !s.shards[store.ShardOf(history)].failing.Load() {
					err = write(history)
				}
			}
		})
	}
	return attempts
}

func (s *Service) awaitWrites(attempts []chan struct{}) {
	if len(attempts) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(s.ctx, historyWait)
	defer cancel()
	for _, attempted := range attempts {
		select {
		case <-attempted:
		case <-ctx.Done():
		}
	}
}

//go:build unix

package faults

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// ended reports whether a takeback ended a ply's epoch.
func ended(games []proto.Room, p ply) bool {
	return p.game <= len(games) && p.epoch < games[p.game-1].Epoch
}

// An epoch is what a history holds of the time between two takebacks.
type epoch struct {
	ops      []op          // on its registers
	askers   map[int]bool  // the seats that asked to end it
	agreed   bool          // one of those got ok
	firstAsk time.Duration // it cannot have ended before this
	shortest int           // the fewest moves that it was seen to have; it began with no more than that
}

func epochsOf(history []op) map[ply]*epoch {
	epochs := map[ply]*epoch{}
	for _, o := range history {
		key := ply{game: o.game, epoch: o.epoch}
		if epochs[key] == nil {
			epochs[key] = &epoch{askers: map[int]bool{}, firstAsk: math.MaxInt64, shortest: math.MaxInt}
		}
		switch e := epochs[key]; o.kind {
		case asked, agreed:
			e.askers[o.seat], e.agreed, e.firstAsk = true, e.agreed || o.kind == agreed, min(e.firstAsk, o.from)
		case length:
			e.shortest = min(e.shortest, o.n)
		default:
			e.ops = append(e.ops, o)
		}
	}
	return epochs
}

// withoutTakebacks checks a history's takebacks, and returns the ops on its registers. The plies that an
// epoch began with count as moves that may have been made in it, so any other needs a move of its own.
func withoutTakebacks(c kind, games []proto.Room, history []op) (ops []op, problems []string) {
	epochs := epochsOf(history)
	complain := func(key ply, what string) {
		problems = append(problems, fmt.Sprintf("game %d, epoch %d: %s", key.game, key.epoch, what))
	}
	persons := 0
	for seat := range c.seats {
		if !c.isBot(seat) {
			persons++
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(epochs), ply.compare) {
		e, next := epochs[key], epochs[ply{game: key.game, epoch: key.epoch + 1}]
		switch {
		case !ended(games, key):
			if e.agreed && persons == 1 {
				complain(key, "a confirmed takeback was lost")
			}
		case len(e.askers) < persons || next == nil:
			complain(key, "moves were taken back without everyone's asking")
		default:
			if turns(e.ops, next.shortest) > len(c.seats) {
				complain(key, "more than one turn of the asker's was taken back")
			}
			e.weaken(c)
			next.ops = append(next.ops, kept(e.ops, next.shortest)...)
		}
		ops = append(ops, e.ops...)
	}
	return ops, problems
}

// weaken allows for an epoch's end. A reply that came after it may be about the next epoch, and the
// stored game no longer shows what the bots did.
func (e *epoch) weaken(c kind) {
	botMoves := map[op]bool{}
	for i, o := range e.ops {
		if (o.kind == confirmed || o.kind == refused) && o.to >= e.firstAsk {
			e.ops[i].kind = perhaps
		}
		if o.drew() && c.isBot(o.seat) {
			botMoves[op{kind: perhaps, ply: o.ply, edge: o.edge}] = true
		}
	}
	e.ops = slices.AppendSeq(e.ops, maps.Keys(botMoves))
}

func (o op) drew() bool {
	return o.kind == confirmed || (o.kind == seen || o.kind == shown) && o.edge != undrawn
}

// kept returns the edges that an epoch's first plies can have passed on to the next.
func kept(ops []op, plies int) []op {
	known, edges := map[int]bool{}, map[op]bool{}
	for _, o := range ops {
		known[o.n] = known[o.n] || o.drew()
	}
	for _, o := range ops {
		if o.n < plies && (o.drew() || o.kind == perhaps && !known[o.n]) {
			edges[op{kind: perhaps, ply: ply{o.game, o.epoch + 1, o.n}, edge: o.edge}] = true
		}
	}
	return slices.Collect(maps.Keys(edges))
}

// turns counts the turns that an epoch was seen to have from a ply on.
func turns(ops []op, from int) int {
	movers := map[int]int{}
	for _, o := range ops {
		if o.n >= from && o.kind != confirmed && o.drew() {
			movers[o.n] = o.seat
		}
	}
	var seats []int
	for _, n := range slices.Sorted(maps.Keys(movers)) {
		seats = append(seats, movers[n])
	}
	return len(slices.Compact(seats))
}

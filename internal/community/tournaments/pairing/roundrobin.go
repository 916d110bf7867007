package pairing

import (
	"slices"

	"github.com/doublecross/doublecross/internal/community/tournaments/matching"
)

// RoundRobin pairs players who have not met, for a round that counts from 1. It also returns how many
// rounds are still needed at the least, this one included. That is 0 once everyone has met. Every round
// must have the same seed.
//
// A field that stays whole follows Berger's tables. After someone joins, leaves or returns, those with
// the most games left are paired first, so that they catch up.
func RoundRobin(players []Player, round int, seed uint64) (r Round, needed int) {
	if len(players) == 0 {
		return Round{}, 0
	}
	f := newField(players, seed)
	plays := func(a, b int) bool { return !f.isBye(b) && f.meetings(a, b) == 0 }
	left, games := make([]int, f.size), 0
	for a := range f.size {
		for b := a + 1; b < f.size; b++ {
			if plays(a, b) {
				left[a]++
				left[b]++
				games++
			}
		}
	}
	if games == 0 {
		return Round{}, 0
	}
	table := berger{size: f.size, round: round}
	mates := matching.Cheapest(f.size, func(a, b int) int64 {
		if !plays(a, b) {
			return 0
		}
		worth := (left[a] + left[b]) * f.size
		if table.pairs(a, b) {
			worth++
		}
		return -int64(worth)
	})
	movesFirst := func(a, b int) bool {
		first, second := f.players[a], f.players[b]
		if !table.movesFirst(a, b) {
			first, second = second, first
		}
		if table.pairs(a, b) && first.Balance < maxBalance && second.Balance > -maxBalance {
			return table.movesFirst(a, b)
		}
		return f.movesFirst(a, b)
	}
	perRound := len(players) / 2
	return f.round(mates, plays, movesFirst), max(slices.Max(left), (games+perRound-1)/perRound)
}

// berger is one round of the usual schedule. All places but the last stand in a circle, and meet across
// it. The one that is left over meets the last. Its methods take places a < b.
type berger struct{ size, round int }

func (t berger) pairs(a, b int) bool {
	circle := t.size - 1
	if b == circle {
		b = a
	}
	return (a+b)%circle == (t.round-1)%circle
}

func (t berger) movesFirst(a, b int) bool {
	if b == t.size-1 {
		return t.round%2 == 1
	}
	return (b-a)%2 == 1
}

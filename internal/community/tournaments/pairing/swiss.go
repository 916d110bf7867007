package pairing

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/internal/community/tournaments/matching"
)

// What a pair costs in a Swiss. Within the limits on entrants and rounds, each unit is more than a whole
// round can cost in the units below it.
const (
	costLopsided int64 = 1       // for each step by which the two balances fail to cancel, up to 4
	costGap      int64 = 1 << 12 // for the square of the difference in half points
	costClash    int64 = 1 << 34 // one of the two must go past maxBalance
	costRepeat   int64 = 1 << 44 // for each earlier meeting, or earlier bye
	costBarred   int64 = 1 << 54
)

// Swiss pairs a round after which some more are to come. In order of priority:
//
//  1. Nobody meets twice, and nobody has a second bye.
//  2. In a small field, the later rounds can keep to that as well.
//  3. Nobody's first and second moves differ by more than two.
//  4. The squares of the differences in score have the least sum. A bye counts as an opponent half a
//     point below the last player.
//  5. Those who are due the first move meet those who are due the second.
func Swiss(players []Player, more int, seed uint64) Round {
	if len(players) == 0 {
		return Round{}
	}
	f := newField(players, seed)
	lowest := slices.MinFunc(players, func(a, b Player) int { return cmp.Compare(a.Score, b.Score) }).Score
	cost := func(a, b int) int64 {
		p, total := &f.players[a], f.meetings(a, b)*costRepeat
		if f.isBye(b) {
			return total + square(p.Score-lowest+1)*costGap
		}
		q := &f.players[b]
		if clash(p.Balance, q.Balance) {
			total += costClash
		}
		return total + square(p.Score-q.Score)*costGap + int64(min(abs(p.Balance+q.Balance), 4))*costLopsided
	}
	mates, next := f.lookAhead(matching.Cheapest(f.size, cost), cost, more)
	first := f.firstMovers(mates, next)
	return f.round(mates, always, func(a, _ int) bool { return first[a] })
}

func square(n int) int64 { return int64(n) * int64(n) }

// firstMovers says of each place whether it moves first. If the next round may be forced, it draws
// its lots again until no pair of that round would clash.
func (f *field) firstMovers(mates, next []int) []bool {
	const draws = 100
	first, after := make([]bool, f.size), make([]int, f.size)
	for range draws {
		for a, p := range f.players {
			b := mates[a]
			if after[a] = p.Balance; f.isBye(b) {
				continue
			}
			if a < b {
				first[a] = f.movesFirst(a, b)
				first[b] = !first[a]
			}
			if after[a]--; first[a] {
				after[a] += 2
			}
		}
		clashes := false
		for a, b := range next {
			clashes = clashes || clash(after[a], after[b])
		}
		if !clashes {
			break
		}
	}
	return first
}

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
	costClash    int64 = 1 << 31 // for each step of strain on their sides, up to 8
	costForfeit  int64 = 1 << 43 // a bye for someone who has had a forfeit
	costRepeat   int64 = 1 << 44 // for each earlier meeting, or earlier bye
	costBarred   int64 = 1 << 54
)

// Swiss pairs a round after which some more are to come. In order of priority:
//
//  1. Nobody meets twice, and nobody has a second bye.
//  2. In a small field, the later rounds can keep to that as well.
//  3. The bye goes to nobody who has won or lost by forfeit.
//  4. Nobody's first and second moves differ by more than two, and nobody has either three times running.
//  5. The squares of the differences in score have the least sum. A bye counts as an opponent half a
//     point below the last player.
//  6. Those who are due the first move meet those who are due the second.
func Swiss(players []Player, more int, seed uint64) Round {
	if len(players) == 0 {
		return Round{}
	}
	f := newField(players, seed)
	lowest := slices.MinFunc(players, func(a, b Player) int { return cmp.Compare(a.Score, b.Score) }).Score
	cost := func(a, b int) int64 {
		p, total := &f.players[a], f.meetings(a, b)*costRepeat
		if f.isBye(b) {
			if p.Forfeit {
				total += costForfeit
			}
			return total + square(p.Score-lowest+1)*costGap
		}
		q := &f.players[b]
		total += int64(min(clash(p.Sides, q.Sides), 8)) * costClash
		return total + square(p.Score-q.Score)*costGap + int64(min(abs(p.Balance+q.Balance), 4))*costLopsided
	}
	mates, next := f.lookAhead(matching.Cheapest(f.size, cost), cost, more)
	first := f.firstMovers(mates, next)
	return f.round(mates, always, func(a, _ int) bool { return first[a] })
}

func square(n int) int64 { return int64(n) * int64(n) }

// firstMovers says of each place whether it moves first. If the next round may be forced, it draws
// its lots again until no pair of that round would clash: in the end, even against the balance.
func (f *field) firstMovers(mates, next []int) []bool {
	const draws = 100
	first, after := make([]bool, f.size), make([]Sides, f.size)
	for draw := range draws {
		for a, p := range f.players {
			b := mates[a]
			if after[a] = p.Sides; f.isBye(b) {
				continue
			}
			if a < b {
				first[a] = f.movesFirst(a, b)
				if q := f.players[b].Sides; draw > draws/2 && strainOf(p.Sides, q) == strainOf(q, p.Sides) {
					first[a] = f.random.IntN(2) == 0
				}
				first[b] = !first[a]
			}
			after[a] = p.After(first[a])
		}
		clashes := false
		for a, b := range next {
			clashes = clashes || clash(after[a], after[b]) > 0
		}
		if !clashes {
			break
		}
	}
	return first
}

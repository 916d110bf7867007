package pairing

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/tournaments/matching"
)

const (
	// Patience is how long two players wait for a new opponent before they meet twice running.
	Patience = 20 * time.Second
	// Remembered is how many of a player's latest opponents an arena steers them away from.
	Remembered = 6
)

// What a pair costs in an arena.
const (
	costArenaGap    int64 = 1       // for each half point between them, up to maxArenaGap
	costArenaRecent int64 = 4       // for each step by which an earlier meeting is more recent
	costArenaWait   int64 = 1 << 17 // for each second that the odd one out has waited
	costArenaRepeat int64 = 1 << 34 // they have just met

	maxArenaGap = 20
	maxWait     = time.Hour
)

// Waiter is a player in an arena who is not in a game.
type Waiter struct {
	Player
	Waited time.Duration // negative while they rest after a game
}

// Arena pairs those who are ready with others of like score whom they have not met lately. If one
// must be left out, it is whoever has waited least.
//
// Two players meet twice running only if nobody else is free, and then only after Patience if any
// others are busy in games.
func Arena(free []Waiter, busy int, seed uint64) Round {
	var ready []Player
	waited := map[int]time.Duration{}
	for _, w := range free {
		if w.Waited >= 0 {
			ready, waited[w.ID] = append(ready, w.Player), min(w.Waited, maxWait)
		}
	}
	f := newField(ready, seed)
	// recency is Remembered if b is a's latest opponent, and falls to 0 for older ones.
	recency := func(a, b int) int {
		if f.meetings(a, b) > 0 {
			for i, id := range slices.Backward(f.players[a].Opponents) {
				if id == f.players[b].ID {
					return max(Remembered-(len(f.players[a].Opponents)-1-i), 0)
				}
			}
		}
		return 0
	}
	justMet := func(a, b int) bool { return min(recency(a, b), recency(b, a)) == Remembered }
	mates := matching.Cheapest(f.size, func(a, b int) int64 {
		switch {
		case f.isBye(b):
			return int64(waited[f.players[a].ID]/time.Second) * costArenaWait
		case justMet(a, b):
			return costArenaRepeat
		}
		gap := min(abs(f.players[a].Score-f.players[b].Score), maxArenaGap)
		return int64(gap)*costArenaGap + int64(recency(a, b)+recency(b, a))*costArenaRecent
	})
	plays := func(a, b int) bool {
		patient := min(waited[f.players[a].ID], waited[f.players[b].ID]) >= Patience
		return !justMet(a, b) || len(free) == 2 && (busy == 0 || patient)
	}
	return f.round(mates, plays, f.movesFirst)
}

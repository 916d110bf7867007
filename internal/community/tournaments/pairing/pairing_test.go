package pairing

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

func newPlayers(n int) []Player {
	players := make([]Player, n)
	for i := range players {
		players[i].ID = i
	}
	return players
}

// play gives each game of a round a random result. A player's ID is their place in players.
func play(players []Player, r Round, random *rand.Rand) {
	for _, pair := range r.Pairs {
		first, second := &players[pair[0]], &players[pair[1]]
		score := []int{0, 0, 1, 2, 2}[random.IntN(5)]
		first.Score, second.Score = first.Score+score, second.Score+2-score
		first.Sides, second.Sides = first.After(true), second.After(false)
		first.Opponents, second.Opponents = append(first.Opponents, second.ID), append(second.Opponents, first.ID)
	}
	for _, id := range r.Out {
		players[id].Score += 2
		players[id].Byes++
	}
}

func checkEveryoneOnce(t *testing.T, players []Player, r Round) {
	t.Helper()
	got := slices.Clone(r.Out)
	for _, pair := range r.Pairs {
		got = append(got, pair[:]...)
	}
	var want []int
	for _, p := range players {
		want = append(want, p.ID)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Fatalf("the round %v does not place each of %v once", r, want)
	}
}

// checkHistory fails if anyone has met an opponent twice, had two byes, or is out of balance.
func checkHistory(t *testing.T, players []Player, what string) {
	t.Helper()
	for _, p := range players {
		if distinct := slices.Compact(slices.Sorted(slices.Values(p.Opponents))); len(distinct) < len(p.Opponents) || p.Byes > 1 || abs(p.Balance) > 2 {
			t.Fatalf("%s: %+v", what, p)
		}
	}
}

// everyRound lists all the ways to pair some IDs.
func everyRound(ids []int) (all []Round) {
	if len(ids) == 0 {
		return []Round{{}}
	}
	for i, id := range ids {
		others := slices.Delete(slices.Clone(ids), i, i+1)
		switch {
		case len(ids)%2 == 1:
			for _, r := range everyRound(others) {
				all = append(all, Round{r.Pairs, []int{id}})
			}
		case i > 0:
			for _, r := range everyRound(others[1:]) {
				all = append(all, Round{Pairs: append(r.Pairs, Pair{ids[0], id})})
			}
		}
	}
	return all
}

// faults measures a round by the rules of a Swiss, the weightiest first: repeats, pairs that must go out
// of balance, and squared differences in score.
func faults(players []Player, lowest int, r Round) []int {
	f := make([]int, 3)
	for _, pair := range r.Pairs {
		a, b := players[pair[0]], players[pair[1]]
		for _, id := range a.Opponents {
			if id == b.ID {
				f[0]++
			}
		}
		f[1] += clash(a.Sides, b.Sides)
		f[2] += (a.Score - b.Score) * (a.Score - b.Score)
	}
	for _, id := range r.Out {
		f[0] += players[id].Byes
		f[2] += (players[id].Score - lowest + 1) * (players[id].Score - lowest + 1)
	}
	return f
}

func TestSwissAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 150 {
		players := newPlayers(2 + trial%9)
		for round := range 9 {
			var present []Player
			var ids []int
			lowest := 1000
			for _, p := range players {
				if random.IntN(6) > 0 { // some join late, withdraw and return
					present, ids, lowest = append(present, p), append(ids, p.ID), min(lowest, p.Score)
				}
			}
			r := Swiss(present, 0, random.Uint64())
			checkEveryoneOnce(t, present, r)
			got := faults(players, lowest, r)
			for _, other := range everyRound(ids) {
				if better := faults(players, lowest, other); slices.Compare(better, got) < 0 {
					t.Fatalf("trial %d, round %d: %v has the faults %v, and %v only %v", trial, round, r, got, other, better)
				}
			}
			play(players, r, random)
		}
	}
}

// lasts reports whether some more rounds can follow r without a repeat.
func lasts(players []Player, all []Round, r Round, more int) bool {
	if faults(players, 0, r)[0] > 0 {
		return false
	}
	after := slices.Clone(players)
	for i := range after {
		after[i].Opponents = slices.Clone(after[i].Opponents)
	}
	play(after, r, rand.New(rand.NewPCG(0, 0)))
	return more == 0 || slices.ContainsFunc(all, func(next Round) bool { return lasts(after, all, next, more-1) })
}

func TestSwissGivesUpNoMoreThanADeadEndDemands(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	avoided := 0
	for trial := range 60 {
		players := newPlayers(5 + trial%2)
		all := everyRound([]int{0, 1, 2, 3, 4, 5}[:len(players)])
		for more := 4; more >= 0; more-- {
			lowest := slices.MinFunc(players, func(a, b Player) int { return a.Score - b.Score }).Score
			r := Swiss(players, more, random.Uint64())
			for _, other := range all {
				if slices.Compare(faults(players, lowest, other), faults(players, lowest, r)) >= 0 {
					continue
				}
				if avoided++; lasts(players, all, other, more) {
					t.Fatalf("trial %d: %v is closer than %v, and no dead end", trial, other, r)
				}
			}
			play(players, r, random)
		}
	}
	if avoided == 0 {
		t.Error("no trial met a dead end")
	}
}

func TestSwissReachesNoDeadEnd(t *testing.T) {
	for n := 2; n <= 16; n++ {
		for seed := range uint64(240 / n) {
			random := rand.New(rand.NewPCG(seed, 7))
			players, rounds := newPlayers(n), n-1+n%2-int(seed%2)
			for round := 1; round <= rounds; round++ {
				play(players, Swiss(players, rounds-round, random.Uint64()), random)
				checkHistory(t, players, fmt.Sprintf("%d players, seed %d, round %d of %d", n, seed, round, rounds))
			}
		}
	}
}

func TestSwissGivesNobodyOneSideThreeTimesRunning(t *testing.T) {
	for n := 4; n <= 33; n++ {
		for seed := range uint64(40) {
			random := rand.New(rand.NewPCG(seed, 12))
			players, rounds := newPlayers(n), min(n-2, 7) // where all must meet, the last pairs leave no choice
			sides := make([]string, n)
			for round := 1; round <= rounds; round++ {
				r := Swiss(players, rounds-round, random.Uint64())
				play(players, r, random)
				for _, pair := range r.Pairs {
					sides[pair[0]] += "1"
					sides[pair[1]] += "2"
				}
			}
			if all := strings.Join(sides, " "); strings.Contains(all, "111") || strings.Contains(all, "222") {
				t.Errorf("%d players, seed %d: %s", n, seed, all)
			}
		}
	}
}

func TestSwissGivesNoByeAfterAForfeit(t *testing.T) {
	players := newPlayers(5)
	for i, score := range []int{6, 4, 4, 4, 2} {
		players[i].Score, players[i].Forfeit = score, i > 0
	}
	if r := Swiss(players, 0, 1); !slices.Equal(r.Out, []int{0}) {
		t.Errorf("the bye went to %v", r.Out)
	}
}

func TestSwissOfALargeField(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	players := newPlayers(201)
	for round := range 11 {
		r := Swiss(players, 10-round, uint64(round))
		checkEveryoneOnce(t, players, r)
		if !reflect.DeepEqual(r, Swiss(players, 10-round, uint64(round))) {
			t.Fatal("the same seed gave another round")
		}
		play(players, r, random)
		checkHistory(t, players, fmt.Sprint("round ", round+1))
	}
	if reflect.DeepEqual(Swiss(players, 0, 1), Swiss(players, 0, 2)) {
		t.Error("the seed makes no difference")
	}
}

func TestRoundRobinOfAWholeField(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 11))
	for n := 2; n <= 31; n++ {
		players, rounds := newPlayers(n), n-1+n%2
		for round := 1; round <= rounds+1; round++ {
			r, needed := RoundRobin(players, round, uint64(n))
			if needed != rounds-round+1 {
				t.Fatalf("%d players, round %d: %d rounds needed", n, round, needed)
			}
			play(players, r, random)
			checkHistory(t, players, fmt.Sprintf("%d players, round %d", n, round))
		}
		for _, p := range players {
			if len(p.Opponents) != n-1 || abs(p.Balance) > 1 {
				t.Fatalf("%d players: %+v", n, p)
			}
		}
	}
}

func TestRoundRobinLetsLatecomersCatchUp(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 13))
	for n := 4; n <= 12; n++ {
		players := newPlayers(n)
		for round := 1; ; round++ {
			present := players
			switch round {
			case 1:
				present = players[:n-1]
			case 2:
				present = players[1:]
			}
			r, needed := RoundRobin(present, round, 1)
			if needed == 0 {
				break
			}
			if checkEveryoneOnce(t, present, r); round > n+2 {
				t.Fatalf("%d players are still playing in round %d", n, round)
			}
			play(players, r, random)
		}
		for _, p := range players {
			if distinct := slices.Compact(slices.Sorted(slices.Values(p.Opponents))); len(distinct) != n-1 || len(p.Opponents) != n-1 {
				t.Fatalf("%d players: %+v", n, p)
			}
		}
	}
}

func TestSmallArenas(t *testing.T) {
	for n := 2; n <= 7; n++ {
		for _, p := range playArena(t, n) {
			if distinct := slices.Compact(slices.Sorted(slices.Values(p.Opponents))); len(distinct) < min(n-1, 4) {
				t.Errorf("%d players: %d met only %v", n, p.ID, p.Opponents)
			}
		}
	}
}

// playArena plays half an hour second by second, with games of 20 to 120 s and rests of 5 s.
func playArena(t *testing.T, n int) []Player {
	const rest = 5
	random := rand.New(rand.NewPCG(uint64(n), 14))
	players, freeAt := newPlayers(n), make([]int, n)
	for now := rest; now < 1800; now++ {
		var free []Waiter
		for id, p := range players {
			if freeAt[id] <= now {
				free = append(free, Waiter{p, time.Duration(now-freeAt[id]-rest) * time.Second})
			}
		}
		r := Arena(free, n-len(free), random.Uint64())
		for _, pair := range r.Pairs {
			if len(free) > 2 && justMet(players, pair) {
				t.Fatalf("%d players, at %d s: %v meet again while others wait", n, now, pair)
			}
			freeAt[pair[0]] = now + 20 + random.IntN(100)
			freeAt[pair[1]] = freeAt[pair[0]]
		}
		// An odd player out waits for one game at most, and any two for Patience.
		limit := rest + 120
		if len(r.Out) > 1 {
			limit = 2*rest + int(Patience/time.Second)
		}
		for _, id := range r.Out {
			if now-freeAt[id] > limit+rest {
				t.Fatalf("%d players, at %d s: %v are left out, and %d has waited %d s", n, now, r.Out, id, now-freeAt[id])
			}
		}
		play(players, Round{Pairs: r.Pairs}, random)
	}
	return players
}

func justMet(players []Player, pair [2]int) bool {
	a, b := players[pair[0]].Opponents, players[pair[1]].Opponents
	return len(a) > 0 && len(b) > 0 && a[len(a)-1] == pair[1] && b[len(b)-1] == pair[0]
}

func BenchmarkSwiss(b *testing.B) {
	for _, n := range []int{1000, 2000} {
		for _, round := range []int{1, 5, 11, 30} {
			b.Run(fmt.Sprintf("players=%d/round=%d", n, round), func(b *testing.B) {
				random := rand.New(rand.NewPCG(15, 16))
				players := newPlayers(n)
				for range round - 1 {
					play(players, Swiss(players, 0, random.Uint64()), random)
				}
				for b.Loop() {
					Swiss(players, 0, random.Uint64())
				}
			})
		}
	}
}

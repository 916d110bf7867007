package ratings

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// league plays simulated games by the rules that the archive applies.
type league struct {
	records  []Record
	meetings map[[2]int]Meetings
	now      time.Time
}

func newLeague() *league {
	return &league{meetings: map[[2]int]Meetings{}, now: time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)}
}

func (l *league) join(count int) (players []int) {
	for range count {
		players, l.records = append(players, len(l.records)), append(l.records, Record{})
	}
	return players
}

func (l *league) play(a, b int, score float64) {
	l.now = l.now.Add(time.Minute)
	earlier, x, y := l.meetings[[2]int{a, b}], l.records[a], l.records[b]
	l.records[a], l.records[b] = x.Play(y, score, earlier, l.now), y.Play(x, 1-score, earlier.Mirrored(), l.now)
	l.meetings[[2]int{a, b}], l.meetings[[2]int{b, a}] = earlier.With(score), earlier.With(score).Mirrored()
}

func (l *league) beat(winner, loser, times int) {
	for range times {
		l.play(winner, loser, 1)
	}
}

// Each of 100 players, whose true strengths run from 900 to 2100, plays 100 games against others at random.
func TestSimulatedPlayersComeOutInOrder(t *testing.T) {
	const count = 100
	random, l := rand.New(rand.NewPCG(1, 2)), newLeague()
	strength := func(player int) float64 { return 900 + 1200*float64(player)/(count-1) }
	l.join(count)
	for range 100 {
		order := random.Perm(count)
		for i := 0; i < count; i += 2 {
			a, b := order[i], order[i+1]
			if random.Float64() > 1/(1+math.Pow(10, (strength(b)-strength(a))/400)) {
				a, b = b, a
			}
			l.play(a, b, 1)
		}
	}
	var pairs, inOrder, missed float64
	for a, record := range l.records {
		if missed += math.Abs(record.Value-strength(a)) / count; !record.Ranked(l.now) {
			t.Errorf("player %d is not ranked: %+v", a, record)
		}
		for _, weaker := range l.records[:a] {
			if pairs++; record.Value > weaker.Value {
				inOrder++
			}
		}
	}
	t.Logf("%.1f%% of pairs are in order, and a rating is %.0f from the truth on average", 100*inOrder/pairs, missed)
	if inOrder/pairs < 0.93 || missed > 80 {
		t.Error("the ratings do not tell the strengths")
	}
}

func TestSimulatedTricksDoNotPay(t *testing.T) {
	for name, trick := range map[string]func(l *league, cheat int){
		"30 wins over a second account": func(l *league, cheat int) { l.beat(cheat, l.join(1)[0], 30) },
		"300 wins over it, with a draw after every five": func(l *league, cheat int) {
			second := l.join(1)[0]
			for range 60 {
				l.beat(cheat, second, LongestRun)
				l.play(cheat, second, 0.5)
			}
		},
		"a win over each of 300 new accounts": func(l *league, cheat int) {
			for _, other := range l.join(300) {
				l.beat(cheat, other, 1)
			}
		},
		"a knockout among 256 accounts": func(l *league, cheat int) {
			all := append([]int{cheat}, l.join(255)...)
			for step := 1; step < len(all); step *= 2 {
				for i := 0; i < len(all); i += 2 * step {
					l.beat(all[i], all[i+step], 1)
				}
			}
		},
		"wins over 20 accounts that traded games in pairs": func(l *league, cheat int) {
			for range 10 {
				pair := l.join(2)
				for game := range 40 {
					l.play(pair[0], pair[1], float64(game%2))
				}
				l.beat(cheat, pair[0], 10)
				l.beat(cheat, pair[1], 10)
			}
		},
	} {
		l := newLeague()
		trick(l, l.join(1)[0])
		got := l.records[0].Shown(l.now)
		if t.Logf("%s: %d", name, got.Value); got.Value >= 1800 || l.records[0].Ranked(l.now) {
			t.Errorf("%s gave %+v", name, got)
		}
	}
}

func TestARunCountsForNothingUntilItIsBroken(t *testing.T) {
	l := newLeague()
	l.join(2)
	l.beat(0, 1, LongestRun)
	winner, loser := l.records[0].Rating, l.records[1].Rating
	if l.beat(0, 1, 25); l.records[0].Rating != winner || l.records[1].Rating != loser {
		t.Errorf("the run went on counting: %+v", l.records)
	}
	if l.beat(1, 0, 1); l.records[0].Value >= winner.Value || l.records[1].Value <= loser.Value {
		t.Errorf("the win that broke it did not count: %+v", l.records)
	}
}

func TestFriendsWhoTradeWinsAreRatedAndGrowSurer(t *testing.T) {
	l := newLeague()
	l.join(2)
	for game := range 200 {
		before := l.records[0].At(l.now)
		l.play(0, 1, float64(game/3%2))
		if after := l.records[0]; after.Value == before.Value || after.Deviation > before.Deviation || after.Deviation < minDeviation {
			t.Fatalf("game %d made %+v of %+v", game, after, before)
		}
	}
}

func TestARatingHasAFloor(t *testing.T) {
	l := newLeague()
	var r Record
	for range 100 {
		easy, _ := Level("1", l.now)
		r = r.Play(easy, 0, nil, l.now)
	}
	if r.Value != minValue || r.Volatility > maxVolatility {
		t.Errorf("after 100 losses to level 1: %+v", r)
	}
}

// A ring of accounts that rank each other is not stopped by these rules, but it shows to moderators as
// pairs who meet often. This measures what it costs and gives.
func TestSimulatedRingOfRankedAccounts(t *testing.T) {
	l := newLeague()
	cheat, ring, games := l.join(1)[0], l.join(OpponentsToRank+1), 0
	for round := 0; !l.records[ring[0]].Ranked(l.now); round++ {
		for i, a := range ring {
			for _, b := range ring[:i] {
				l.play(a, b, float64((round+a+b)%2))
				games++
			}
		}
	}
	for _, other := range ring {
		l.beat(cheat, other, 30)
	}
	got := l.records[cheat].Shown(l.now)
	if t.Logf("after %d games among six accounts, 30 wins over each: %+v", games, got); got.Value >= 2100 {
		t.Error("the ring pays more than it should")
	}
}

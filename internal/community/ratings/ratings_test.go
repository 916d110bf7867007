package ratings

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(Result{Rating{1400, 30, 0}, 1}, Result{Rating{1550, 100, 0}, 0}, Result{Rating{1700, 300, 0}, 0})
	// The paper rounds as it goes, which costs it a hundredth of a point.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.005 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestTwoNewPlayers(t *testing.T) {
	for score, want := range map[float64]int{1: 1662, 0.5: 1500, 0: 1338} {
		if got := Initial().After(Result{Initial(), score}).Shown(1); got.Value != want || got.Deviation != 290 || !got.Provisional {
			t.Errorf("after scoring %v: %+v, want %d", score, got, want)
		}
	}
}

func TestAnIdleYearMakesARatingProvisional(t *testing.T) {
	const day = 24 * time.Hour
	settled := Rating{1700, 60, 0.06}
	if settled.Idle(360*day).Provisional() || !settled.Idle(370*day).Provisional() || settled.Idle(-day) != settled {
		t.Errorf("after a year: %+v", settled.Idle(365*day))
	}
	if got := settled.Idle(100 * 365 * day); got != (Rating{1700, 350, 0.06}) {
		t.Errorf("after a century: %+v", got)
	}
}

func TestResultsMoveARatingTheRightWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() Rating { return Rating{4000 * random.Float64(), 30 + 320*random.Float64(), 0.04 + 0.06*random.Float64()} }
	for range 5000 {
		r, opponent := pick(), pick()
		won, drew, lost := r.After(Result{opponent, 1}), r.After(Result{opponent, 0.5}), r.After(Result{opponent, 0})
		if ordered := won.Value > r.Value && r.Value > lost.Value && won.Value > drew.Value && drew.Value > lost.Value; !ordered {
			t.Fatalf("%+v against %+v: won %+v, drew %+v, lost %+v", r, opponent, won, drew, lost)
		}
	}
}

func TestBots(t *testing.T) {
	for level, want := range map[string]int{"easy": 400, "classic": 1100, "strong": 1800, "master": 2500} {
		if got, ok := Bot(level); !ok || Round(got.Value) != want || BotFor(want-349) != level || BotFor(want+349) != level {
			t.Errorf("%s is rated %+v, and %s to %s play near it", level, got, BotFor(want-349), BotFor(want+349))
		}
	}
	if _, ok := Bot("open"); ok || BotFor(-2000) != "easy" || BotFor(9000) != "master" {
		t.Error("the ladder has no ends")
	}
}

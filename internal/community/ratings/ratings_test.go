package ratings

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestGlickmansExample(t *testing.T) {
	period := time.Duration(math.Round(float64(24*time.Hour) / periodsPerDay))
	got := Rating{1500, 200, 0.06}.Idle(period).After(Result{Rating{1400, 30, 0}, 1}, Result{Rating{1550, 100, 0}, 0}, Result{Rating{1700, 300, 0}, 0})
	// The paper rounds as it goes, which costs it a hundredth of a point.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.005 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestTwoNewPlayers(t *testing.T) {
	for score, want := range map[float64]int{1: 1662, 0.5: 1500, 0: 1338} {
		if got := (Record{}).Play(Record{}, score, nil, time.Time{}).Shown(time.Time{}); got.Value != want || got.Deviation != 290 || !got.Provisional {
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
	pick := func() Rating {
		return Rating{500 + 3000*random.Float64(), 30 + 320*random.Float64(), 0.04 + 0.06*random.Float64()}
	}
	for range 5000 {
		r, opponent := pick(), pick()
		won, drew, lost := r.After(Result{opponent, 1}), r.After(Result{opponent, 0.5}), r.After(Result{opponent, 0})
		if ordered := won.Value > r.Value && r.Value > lost.Value && won.Value > drew.Value && drew.Value > lost.Value; !ordered {
			t.Fatalf("%+v against %+v: won %+v, drew %+v, lost %+v", r, opponent, won, drew, lost)
		}
	}
}

func TestBots(t *testing.T) {
	for i, rung := range proto.Ladder() {
		if BotValue(rung.Level) != rung.Rating || BotValue(cmp.Or(rung.Name, rung.Level)) != rung.Rating {
			t.Errorf("%+v is rated %d", rung, BotValue(rung.Level))
		}
		if below, above := BotFor(rung.Rating-5), BotFor(rung.Rating+5); proto.Rank(below) != i+1 || above != below {
			t.Errorf("%s and %s play near %+v", below, above, rung)
		}
	}
	if _, ok := Level("open", time.Time{}); ok || proto.Rank(BotFor(-2000)) != 1 || proto.Rank(BotFor(9000)) != 12 {
		t.Error("the ladder has no ends")
	}
}

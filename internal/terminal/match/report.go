package match

import (
	"fmt"
	"strings"
)

// String lays the result out for people.
func (t *Tally) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "   %6s %9s %10s %9s\n", "wins", "as first", "as second", "forfeits")
	for i, name := range t.Engines {
		fmt.Fprintf(&text, "%c  %6d %9d %10d %9d  %s\n", 'A'+i, t.Wins[i], t.WinsFirst[i], t.WinsSecond[i], t.Forfeits[i], name)
	}
	fmt.Fprintf(&text, "\ngames        %d, of which %d tied\n", t.Games, t.Ties)
	fmt.Fprintf(&text, "A's score    %.1f%%\n", 100*t.Score)
	if t.playedOut > 0 {
		fmt.Fprintf(&text, "mean margin  %+.2f boxes\n", t.MeanMargin)
	}
	fmt.Fprintf(&text, "Elo, A - B   %s\n", t.showElo())
	fmt.Fprintf(&text, "seed         %d\n", t.Seed)
	return text.String()
}

func (t *Tally) showElo() string {
	return fmt.Sprintf("%s (95%% interval %s to %s)", signed(t.Elo, t.Score > 0.5), signed(t.EloInterval[0], false), signed(t.EloInterval[1], true))
}

func signed(elo *float64, positive bool) string {
	switch {
	case elo != nil:
		return fmt.Sprintf("%+.0f", *elo)
	case positive:
		return "+infinity"
	}
	return "-infinity"
}

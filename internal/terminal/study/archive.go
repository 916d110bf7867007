package study

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/proto"
)

// Habits words an account's kinds of mistake.
func Habits(found proto.Mistakes) string {
	var text strings.Builder
	switch games := strings.TrimPrefix(describe.Count(found.Games, "game"), "1 "); {
	case found.Games+found.Pending == 0:
		text.WriteString("Finish a game against one opponent, and your mistakes will be here.\n")
	case found.Games > 0 && len(found.Kinds) == 0:
		fmt.Fprintf(&text, "No move in your last %s broke a plain rule.\n", games)
	case found.Games > 0:
		fmt.Fprintf(&text, "From your last %s:\n", games)
	}
	if found.Pending > 0 {
		fmt.Fprintf(&text, "The server is still looking through %s.\n", describe.Count(found.Pending, "game"))
	}
	trends := map[proto.Trend]string{proto.TrendBetter: ", less often lately", proto.TrendSame: ", about as often as before", proto.TrendWorse: ", more often lately"}
	for _, k := range found.Kinds {
		for _, line := range []string{
			"",
			fmt.Sprintf("%s: %s%s", k.Title.Text, describe.Count(k.Count, "time"), trends[k.Trend]),
			k.Rule.Text,
			"Learn it: lesson " + k.Lesson,
			"Practise it: puzzle --theme " + k.Theme,
			"Try your own positions again: mistakes " + k.Kind,
		} {
			text.WriteString(describe.Wrap(proto.CleanText(line)) + "\n")
		}
	}
	return text.String()
}

// Variation returns an analysed position as the explorer takes it.
func (a Analysis) Variation() proto.Variation {
	return proto.Variation{Board: position.BoardOf(a.game), Moves: []int{}}
}

// explored lists what was played from a position, with the mover's score.
func explored(g *game.Game, mover string, found *proto.Explorer) []string {
	if found.Games == 0 {
		return []string{"", "No public or rated game on the server began this way."}
	}
	lines := []string{"", "Played here on the server, and how " + mover + "'s side scored:"}
	for _, e := range found.Edges {
		if e.Edge >= 0 && e.Edge < g.Size().Edges() {
			lines = append(lines, fmt.Sprintf("%5s  %v  %s", Percent(e.Score), g.Size().Edge(e.Edge), describe.Count(e.Games, "game")))
		}
	}
	return lines
}

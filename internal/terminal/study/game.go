// Package study shows finished games in a terminal: their moves, and what their reviews found.
package study

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/table"
)

// Game is a game to study.
type Game struct {
	record.Record
	Live bool // it is still being played, so the engine must keep quiet
}

func (g Game) names() []string { return review.Names(g.Record) }

func (g Game) title() string {
	return strings.Join(g.names(), " v ") + ", " + g.Game.Size().String()
}

func (g Game) result() string {
	if g.Ending == record.Unfinished {
		return "unfinished"
	}
	how := map[record.Ending]string{record.Resigned: " by resignation", record.Timeout: " on time"}[g.Ending]
	return table.Result(review.RoomOf(g.Record)) + how
}

// scoresAt lists each seat's boxes after so many moves.
func (g Game) scoresAt(ply int) string {
	parts := g.names()
	for seat, score := range review.At(g.Game, ply).Scores() {
		parts[seat] += " " + strconv.Itoa(score)
	}
	return strings.Join(parts, ", ")
}

// Transcript lists the first ply moves, and draws the position that they lead to.
func (g Game) Transcript(ply int) string {
	var text strings.Builder
	names, position := g.names(), review.At(g.Game, 0)
	fmt.Fprintf(&text, "%s\n\n", g.title())
	for i, edge := range g.Game.Moves()[:ply] {
		move, _ := position.Play(edge) // it was legal once
		fmt.Fprintf(&text, "%4d. %v  %s", i+1, g.Game.Size().Edge(edge), names[move.Seat])
		if len(move.Boxes) > 0 {
			text.WriteString(" takes " + table.Count(len(move.Boxes), "box"))
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "\n%s\n%s\n", board.Text(position, names), g.scoresAt(ply))
	if ply == g.Game.Ply() {
		text.WriteString(g.result() + "\n")
	}
	return text.String()
}

// verdict words a proved margin of seat 0's.
func (g Game) verdict(margin int) string {
	switch {
	case margin > 0:
		return fmt.Sprintf("%s wins by %d", g.names()[0], margin)
	case margin < 0:
		return fmt.Sprintf("%s wins by %d", g.names()[1], -margin)
	}
	return "a tie"
}

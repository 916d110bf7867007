// Package study shows games as text: their moves, and what their reviews found.
package study

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// Game is a game to study.
type Game struct {
	record.Reading
	Room proto.Room // the same game, with labelled seats
	Live bool       // it is still being played, so the engine must keep quiet
}

// FromFile returns a game that was read from a file.
func FromFile(reading record.Reading) Game {
	g := Game{Reading: reading, Room: *review.RoomOf(reading.Record)}
	live.CleanSeats(g.Room.Seats)
	return g
}

// Empty returns a game of two that has not begun.
func Empty(size game.Size) (Game, error) {
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		return Game{}, err
	}
	return FromFile(record.Reading{Record: record.Record{Game: g, Players: []string{"", ""}}}), nil
}

// HasMoves reports whether anything was played, as opposed to drawn in a diagram.
func (g Game) HasMoves() bool { return g.Game.Ply() > 0 && g.Format != record.FormatDiagram }

// FromRoom returns the game of a room that has been through [live.Check].
func FromRoom(room proto.Room) (Game, error) {
	rec, err := review.RecordOf(&room)
	return Game{Reading: record.Reading{Record: rec}, Room: room, Live: room.Status != proto.Finished && !room.Imported}, err
}

// Review finds what it can of the game within some time, and passes on each finding.
func (g Game) Review(ctx context.Context, budget time.Duration, emit func(proto.ReviewLine)) error {
	return review.RunRecord(ctx, g.Record, review.Options{Limits: coach.Limits{Budget: budget}, Cores: runtime.GOMAXPROCS(0)}, emit)
}

// Doubt says what the file left open, and how to settle it. It is "" if it left nothing.
func (g Game) Doubt() string {
	switch size, other := g.Game.Size(), g.Other; {
	case other != nil:
		return fmt.Sprintf("read as a %dx%d game in the format %s; it is also a %dx%d game with --format %s",
			size.Cols, size.Rows, g.Format, other.Size.Cols, other.Size.Rows, other.Format)
	case g.TurnAssumed && !g.Game.Over():
		return fmt.Sprintf("the diagram does not say whose turn it is, so %s is to move; to change that, add the line \"turn: %d\"",
			g.Names()[g.Game.Turn()], 2-g.Game.Turn())
	}
	return ""
}

// Names returns what to call each seat.
func (g Game) Names() []string { return describe.Names(g.Room.Seats) }

// Title names the players and the board.
func (g Game) Title() string { return strings.Join(g.Names(), " v ") + ", " + g.Game.Size().String() }

// Result says how the game ended.
func (g Game) Result() string {
	if g.Room.Status != proto.Finished {
		return "unfinished"
	}
	return describe.Verdict(&g.Room)
}

// scoresAt lists each seat's boxes after so many moves.
func (g Game) scoresAt(ply int) string {
	return strings.Join(describe.NamedScores(g.Names(), position.At(g.Game, ply).Scores()), ", ")
}

// mover names whoever made the move at a ply.
func (g Game) mover(ply, seat int) string {
	if slices.Contains(g.Room.StandInPlies, ply) {
		return "a bot, for " + g.Names()[seat] + ","
	}
	return g.Names()[seat]
}

// caveats returns a line for each thing that the result would hide.
func (g Game) caveats() (text string) {
	for _, caveat := range describe.Caveats(&g.Room) {
		text += caveat + "\n"
	}
	return text
}

// Transcript lists the first ply moves, and draws the position that they lead to.
func (g Game) Transcript(ply int) string {
	var text strings.Builder
	now := position.At(g.Game, 0)
	fmt.Fprintf(&text, "%s\n\n", g.Title())
	for i, edge := range g.Game.Moves()[:ply] {
		move, _ := now.Play(edge) // it was legal once
		fmt.Fprintf(&text, "%4d. %v  %s", i+1, g.Game.Size().Edge(edge), g.mover(i, move.Seat))
		if len(move.Boxes) > 0 {
			text.WriteString(" takes " + describe.Count(len(move.Boxes), "box"))
		}
		text.WriteString("\n")
	}
	fmt.Fprintf(&text, "\n%s\n%s\n", board.Text(now, describe.Marks(g.Room.Seats)), g.scoresAt(ply))
	if ply == g.Game.Ply() {
		text.WriteString(g.caveats() + g.Result() + "\n")
	}
	return text.String()
}

// Control says who holds control, and what that is worth.
func (g Game) Control(seat int) string {
	return g.Names()[seat] + " holds control. That often wins, but it is not a proved margin."
}

// Chance words a chance of seat 0's that is not proved.
func (g Game) Chance(value float64) string {
	const aboutEven = 0.1
	switch {
	case value > 0.5+aboutEven:
		return g.Names()[0] + " " + Percent(value)
	case value < 0.5-aboutEven:
		return g.Names()[1] + " " + Percent(1-value)
	}
	return "about even"
}

// Percent writes a chance.
func Percent(value float64) string { return fmt.Sprintf("%.0f%%", 100*value) }

// Margin words a proved margin of seat 0's.
func (g Game) Margin(margin int) string {
	switch {
	case margin > 0:
		return fmt.Sprintf("%s wins by %d", g.Names()[0], margin)
	case margin < 0:
		return fmt.Sprintf("%s wins by %d", g.Names()[1], -margin)
	}
	return "a tie"
}

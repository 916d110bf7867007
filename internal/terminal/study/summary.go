package study

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/proto"
)

// mostDrawnCols is the widest board that a summary draws: it fits 80 columns.
const mostDrawnCols = 10

// Heading names a game and its result, and gives the headline of its review so far.
func (g Game) Heading(report *review.Report) string {
	text := fmt.Sprintf("%s\n%s: %s\n%s\n", g.Title(), g.scoresAt(g.Game.Ply()), g.Result(), g.caveats())
	if g.Game.Seats() > 2 {
		return text + "Best play is only defined for two players. The replay command shows the moves and the chains.\n"
	}
	return text + g.Headline(report)
}

// Headline is a review's headline as a paragraph, with the better move if it is about one.
func (g Game) Headline(report *review.Report) string {
	text := report.Headline(g.Names())
	if ply := report.Summary.Headline.Ply; ply != nil {
		if m := report.MistakeAt(*ply); m != nil {
			text += fmt.Sprintf(" Better was %v.", g.Game.Size().Edge(m.Better))
		}
	}
	return describe.Wrap(text) + "\n\n"
}

// Progress says how far a review has got.
func (g Game) Progress(report *review.Report) string {
	return fmt.Sprintf("Looking deeper: the last %d of %d moves are proved", max(len(report.Proofs)-1, 0), g.Game.Ply())
}

// Findings follow the heading. They say how the chances and the proved margin changed, show the moves
// that decided the game, and end with what each side can learn. With showMe, they play out each of
// those moves and the better one.
func (g Game) Findings(report *review.Report, showMe bool) string {
	if report.Summary == nil {
		return ""
	}
	var text strings.Builder
	from, last := report.Summary.From, g.Game.Ply()
	if from > 0 && from <= last {
		fmt.Fprintf(&text, "Nothing is proved before move %d.\n", from)
	}
	text.WriteString(g.chancesBefore(report, from) + g.controlBefore(report, from))
	if from > last {
		return atTheStart(text.String()) + g.allAdvice(report)
	}
	fmt.Fprintf(&text, "With best play from then on:\n  after move %-4d %s\n", from, g.Margin(report.Proofs[from].Margin))
	for ply := from; ply < last; ply++ {
		if loss, _ := report.Loss(ply); loss > 0 {
			fmt.Fprintf(&text, "  after move %-4d %s (%s lost %d)\n", ply+1, g.Margin(report.Proofs[ply+1].Margin), g.mover(ply, report.Mover(ply)), loss)
		}
	}
	for _, ply := range report.Notable() {
		text.WriteString("\n" + g.mistake(report, ply))
		if lines := report.MistakeAt(ply).Lines; showMe && lines != nil {
			text.WriteString(g.line("the move played", ply, lines.Played) + g.line("the better move", ply, lines.Better))
		}
	}
	return atTheStart(text.String()) + g.allAdvice(report)
}

func atTheStart(text string) string {
	return strings.ReplaceAll(text, "after move 0   ", "at the start   ")
}

// chancesBefore gives the chances before a ply, each time that they moved far.
func (g Game) chancesBefore(report *review.Report, proved int) (text string) {
	const far = 0.15
	told, words := -1.0, ""
	for _, ply := range slices.Sorted(maps.Keys(report.Chances)) {
		if value := report.Chances[ply]; ply < proved && math.Abs(value-told) >= far && g.Chance(value) != words {
			told, words = value, g.Chance(value)
			text += fmt.Sprintf("  after move %-4d %s\n", ply, words)
		}
	}
	if text == "" {
		return ""
	}
	return "The chance of winning, which proves nothing:\n" + text
}

// controlBefore says who held control before a ply, each time that changed.
func (g Game) controlBefore(report *review.Report, proved int) (text string) {
	holder := game.None
	for _, ply := range slices.Sorted(maps.Keys(report.Control)) {
		if ply < proved && report.Control[ply] != holder {
			holder = report.Control[ply]
			text += fmt.Sprintf("  after move %-4d %s\n", ply, g.Names()[holder])
		}
	}
	if text == "" {
		return ""
	}
	return "Who held control, which often wins but is not a proved margin:\n" + text
}

func (g Game) allAdvice(report *review.Report) (text string) {
	for seat := range g.Names() {
		if advice := g.Advice(report, seat); advice != nil {
			text += "\n"
			for _, paragraph := range advice {
				text += describe.Wrap(paragraph) + "\n"
			}
		}
	}
	return text
}

// Advice says how well a seat played, and what it has to learn. It is nil until the review has summed up.
func (g Game) Advice(report *review.Report, seat int) (paragraphs []string) {
	if report.Summary == nil {
		return nil
	}
	played, name := report.Summary.Seats[seat], g.Names()[seat]
	if played.Proved > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("%s: %d of %s best.", name, played.Best, describe.Count(played.Proved, "proved move")))
	}
	if takeaway := played.Takeaway; takeaway != nil {
		source := ""
		if takeaway.Better != nil {
			source = fmt.Sprint(", from move ", takeaway.Ply+1)
		}
		paragraphs = append(paragraphs,
			fmt.Sprintf("For %s to learn%s: %s", name, source, takeaway.Text),
			fmt.Sprintf("Its lesson: %s (lesson %s).", practice.LessonTitle(takeaway.Lesson), takeaway.Lesson))
	}
	return paragraphs
}

// line tells best play from a ply on, and the score that it ends with.
func (g Game) line(after string, ply int, edges []int) string {
	from := position.At(g.Game, ply)
	lines := []string{"\nBest play with " + after + ":"}
	for _, turn := range describe.Line(from, edges, g.Names()) {
		lines = append(lines, strings.ReplaceAll(describe.Wrap(turn), "\n", "\n    "))
	}
	lines = append(lines, "Then: "+strings.Join(describe.NamedScores(g.Names(), position.After(from, edges...).Scores()), ", "))
	return strings.Join(lines, "\n  ") + "\n"
}

// mistake shows a move that threw margin away.
func (g Game) mistake(report *review.Report, ply int) string {
	size, mistake := g.Game.Size(), report.MistakeAt(ply)
	played, better := size.Edge(g.Game.Moves()[ply]), size.Edge(mistake.Better)
	why := mistake.Text
	if mistake.Level > 0 {
		why += " " + messages.English("replay.levelAvoids", messages.Args("level", mistake.Level))
	}
	text := fmt.Sprintf("Move %d: %s played %v (x). Better was %v (o).\n%s\n", ply+1, g.mover(ply, report.Mover(ply)), played, better, describe.Wrap(why))
	if size.Cols > mostDrawnCols {
		return strings.NewReplacer(") (x).", ").", ") (o).", ").").Replace(text)
	}
	rows := strings.Split(board.Text(position.At(g.Game, ply), describe.Marks(g.Room.Seats)), "\n")
	mark(rows, played, "x")
	mark(rows, better, "o")
	return text + "\n" + strings.Join(rows, "\n")
}

// mark draws an edge with a letter, in the rows of a [board.Text].
func mark(rows []string, edge game.Edge, letter string) {
	from, to := edge.Points()
	row, column := 1+4*from.Y, 4+7*from.X
	put := func(row, column int, text string) {
		rows[row] = ansi.Truncate(rows[row], column, "") + text + ansi.TruncateLeft(rows[row], column+len(text), "")
	}
	if from.Y == to.Y {
		put(row, column+1, strings.Repeat(letter, 6))
		return
	}
	for down := 1; down <= 3; down++ {
		put(row+down, column, letter)
	}
}

// Review is a review for programs.
type Review struct {
	Moves    []Entry `json:"moves"`
	Deciding []int   `json:"deciding"` // plies

	Headline string               `json:"headline,omitempty"`
	Summary  *proto.ReviewSummary `json:"summary,omitempty"`
}

// Entry is a move, and whatever is proved of it.
type Entry struct {
	Ply     int      `json:"ply"`
	Edge    int      `json:"edge"`
	Seat    int      `json:"seat"`
	Value   *int     `json:"value,omitempty"`   // of the position before the move
	Control *int     `json:"control,omitempty"` // the seat that held it there, where that is known and the value is not
	Chance  *float64 `json:"chance,omitempty"`  // the mover's, before the move
	Best    []int    `json:"best,omitempty"`
	Loss    *int     `json:"loss,omitempty"`
	Why     string   `json:"why,omitempty"`

	Lesson string       `json:"lesson,omitempty"`
	Level  int          `json:"level,omitempty"`
	Lines  *proto.Lines `json:"lines,omitempty"`
}

// Entries returns an entry for each move of a reviewed game.
func (g Game) Entries(report *review.Report) Review {
	result := Review{Moves: []Entry{}, Deciding: append([]int{}, report.Deciding...), Headline: report.Headline(g.Names()), Summary: report.Summary}
	for ply, edge := range report.Game.Moves() {
		entry := Entry{Ply: ply, Edge: edge, Seat: report.Mover(ply)}
		if seat, known := report.Control[ply]; known && report.Proofs[ply] == nil {
			entry.Control = &seat
		}
		if value, known := report.ChanceOf(entry.Seat, ply); known {
			entry.Chance = &value
		}
		if loss, proved := report.Loss(ply); proved {
			proof := report.Proofs[ply]
			entry.Value, entry.Best, entry.Loss = &proof.Value, review.BestEdges(proof), &loss
			if proof.Mistake != nil {
				entry.Why, entry.Lesson, entry.Lines = proof.Mistake.Text, proof.Mistake.Lesson, proof.Mistake.Lines
				entry.Level = proof.Mistake.Level
			}
		}
		result.Moves = append(result.Moves, entry)
	}
	return result
}

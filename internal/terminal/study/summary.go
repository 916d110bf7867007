package study

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/describe"
)

// mostDrawnCols is the widest board that a summary draws: it fits 80 columns.
const mostDrawnCols = 10

// Summary says how the proved margin changed, and shows the moves that decided the game.
func (g Game) Summary(report *review.Report) string {
	var text strings.Builder
	last := g.Game.Ply()
	fmt.Fprintf(&text, "%s\n%s: %s\n%s\n", g.Title(), g.scoresAt(last), g.Result(), g.caveats())
	from := last + 1 - len(report.Proofs)
	switch {
	case g.Game.Seats() > 2:
		return text.String() + "Best play is only defined for two players. The replay command shows the moves and the chains.\n"
	case from > last:
		return text.String() + "Too much of the board is open to prove anything in the time allowed.\n"
	case from > 0:
		fmt.Fprintf(&text, "Nothing is proved before move %d.\n", from)
	}
	fmt.Fprintf(&text, "With best play from then on:\n  after move %-4d %s\n", from, g.Margin(report.Proofs[from].Margin))
	for ply := from; ply < last; ply++ {
		if loss, _ := report.Loss(ply); loss > 0 {
			fmt.Fprintf(&text, "  after move %-4d %s (%s lost %d)\n", ply+1, g.Margin(report.Proofs[ply+1].Margin), g.mover(ply, report.Mover(ply)), loss)
		}
	}
	for _, ply := range report.Deciding {
		text.WriteString("\n" + g.lesson(report, ply))
	}
	return strings.Replace(text.String(), "after move 0   ", "at the start   ", 1)
}

// lesson shows one mistake.
func (g Game) lesson(report *review.Report, ply int) string {
	size, mistake := g.Game.Size(), report.Proofs[ply].Mistake
	played, better := size.Edge(g.Game.Moves()[ply]), size.Edge(mistake.Better)
	text := fmt.Sprintf("Move %d: %s played %v (x). Better was %v (o).\n%s\n", ply+1, g.mover(ply, report.Mover(ply)), played, better, ansi.Wrap(mistake.Text, 79, ""))
	if size.Cols > mostDrawnCols {
		return strings.NewReplacer(") (x).", ").", ") (o).", ").").Replace(text)
	}
	rows := strings.Split(board.Text(review.At(g.Game, ply), describe.Marks(g.Room.Seats)), "\n")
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
}

// Entry is a move, and whatever is proved of it.
type Entry struct {
	Ply   int    `json:"ply"`
	Edge  int    `json:"edge"`
	Seat  int    `json:"seat"`
	Value *int   `json:"value,omitempty"` // of the position before the move
	Best  []int  `json:"best,omitempty"`
	Loss  *int   `json:"loss,omitempty"`
	Why   string `json:"why,omitempty"`
}

// Entries returns an entry for each move of a reviewed game.
func Entries(report *review.Report) Review {
	result := Review{Moves: []Entry{}, Deciding: append([]int{}, report.Deciding...)}
	for ply, edge := range report.Game.Moves() {
		entry := Entry{Ply: ply, Edge: edge, Seat: report.Mover(ply)}
		if loss, proved := report.Loss(ply); proved {
			proof := report.Proofs[ply]
			entry.Value, entry.Best, entry.Loss = &proof.Value, review.BestEdges(proof), &loss
			if proof.Mistake != nil {
				entry.Why = proof.Mistake.Text
			}
		}
		result.Moves = append(result.Moves, entry)
	}
	return result
}

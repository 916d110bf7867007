// Package table is a room as a pure state machine. It does no I/O, and is told the time, who is
// connected, and whatever is random.
//
// A command, or the passing of time, is first decided: that gives a [Change] and leaves the [Table]
// as it is. The caller stores the change as an entry of the room's log, and only then applies it.
// Other nodes decode that entry to the same change.
package table

import (
	"math"
	"time"

	"github.com/doublecross/doublecross/game"
)

// Time is a reading of the store's clock, in milliseconds.
type Time = int64

// Never is later than every reading.
const Never Time = math.MaxInt64

const (
	second Time = 1000
	minute      = 60 * second
	day         = 24 * 60 * minute
)

// Table is a room as of one entry of its log. The zero Table is ready for a log's first entry.
type Table struct {
	State
	board *game.Game
}

// World is what a decision depends on besides the room.
type World struct {
	Now      Time
	Wall     time.Time // the date at Now, which the store's clock does not tell
	Presence Presence

	Perm  func(n int) []int // a random order of 0 to n-1
	NewID func() string     // a random name for a game

	// AdmitBots is asked when bots alone are about to play a game. If it is nil, they may.
	AdmitBots func() error
}

// Loaded reports whether t holds a room.
func (t *Table) Loaded() bool { return t.board != nil }

// Board returns a copy of the position.
func (t *Table) Board() *game.Game { return t.board.Clone() }

// setBoard gives t a board, and works out the parts of its state that follow from one.
func (t *Table) setBoard(board *game.Game) {
	t.board, t.progress = board, progress{turn: board.Turn(), ply: board.Ply()}
	for _, seat := range movers(board)[min(t.Inherited, t.ply):] {
		t.moved[seat] = true
	}
}

// replay sets up a board with moves that have already been checked.
func (t *Table) replay(moves ...int) {
	board, err := game.New(t.setup(), moves...)
	if err != nil {
		panic(err)
	}
	t.setBoard(board)
}

func (s *State) setup() game.Setup {
	return game.Setup{Size: s.Settings.size(), Seats: len(s.Seats), First: s.First, Drawn: s.Drawn}
}

// movers returns the seat that played each ply.
func movers(board *game.Game) []int {
	seats := board.Moves()
	for ply, edge := range seats {
		seats[ply] = board.DrawnBy(edge)
	}
	return seats
}

// Edges returns the number of edges on the room's board.
func (s *State) Edges() int { return s.Settings.size().Edges() }

// Turn returns the seat on turn in a game that is on.
func (s *State) Turn() int { return s.turn }

// Package table is a room as a pure state machine. It decides what a command, or the passing of
// time, would add to the room's log, and it applies what the log holds. It does no I/O, and is
// told the time, who is connected, and how to shuffle.
//
// A log has two kinds of entry: a move, and the whole room after any other change.
package table

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Time is a reading of the store's clock, in milliseconds.
type Time = int64

// Never is later than every reading.
const Never Time = math.MaxInt64

const second Time = 1000

// Table is a room as of one entry of its log. The zero Table is ready for a log's first entry.
type Table struct {
	state
	board *game.Game
	ply   int // the board's, unless a Table that Apply returned has moved it on
	run   int // moves in a row that have just taken boxes
}

// World is what a decision depends on besides the room.
type World struct {
	Now      Time
	Presence Presence
	Perm     func(n int) []int // a random order of 0 to n-1
}

// Load reads a whole room, such as [Table.Snapshot] writes.
func Load(data []byte) (Table, error) {
	s, err := decodeJSON[state](kindRoom, data)
	if err != nil {
		return Table{}, err
	}
	board, err := game.New(s.setup(), s.Moves...)
	if err != nil {
		return Table{}, fmt.Errorf("stored room: %w", err)
	}
	s.Moves = nil
	return Table{state: s, board: board, ply: board.Ply()}, nil
}

// Snapshot returns the whole room as it is stored.
func (t *Table) Snapshot() []byte {
	s := t.state
	s.Moves = t.board.Moves()
	return encodeJSON(kindRoom, s)
}

// Apply returns the room after one more entry, and the event if that entry is a move.
//
// A move takes constant time because the result takes over t's board. To go on using t instead,
// as when the entry could not be stored, call [Table.Rewind].
func (t *Table) Apply(entry []byte) (Table, *proto.Move, error) {
	kind, payload, err := split(entry)
	if err != nil {
		return Table{}, nil, err
	}
	if string(kind) != kindMove {
		next, err := Load(entry)
		return next, nil, err
	}
	edge, at, err := decodeMove(payload)
	if err != nil {
		return Table{}, nil, fmt.Errorf("stored move: %w", err)
	}
	if t.Status != proto.Playing {
		return Table{}, nil, errors.New("stored move: no game is on")
	}
	next := *t
	move, err := next.play(edge, at)
	return next, move, err
}

// Rewind takes t's board back from a Table that Apply returned.
func (t *Table) Rewind() {
	if t.board != nil && t.board.Ply() != t.ply {
		t.board = mustPlay(t.setup(), t.board.Moves()[:t.ply]...)
	}
}

func (t *Table) play(edge int, at Time) (*proto.Move, error) {
	t.runClock(at)
	played, err := t.board.Play(edge)
	if err != nil {
		return nil, fmt.Errorf("stored move: %w", err)
	}
	t.ply++
	t.run++
	if len(played.Boxes) == 0 {
		t.run, played.Boxes = 0, []int{}
		if t.Clocks != nil && t.Seats[played.Seat].usesClock() {
			t.Clocks[played.Seat] += t.Settings.Increment * int(second)
		}
	}
	if t.board.Over() {
		t.finish(proto.Complete)
	}
	return &proto.Move{
		Game: t.Game, Ply: t.ply - 1, Seat: played.Seat, Edge: edge, Boxes: played.Boxes,
		Scores: t.board.Scores(), Turn: t.board.Turn(), Clocks: t.Clocks,
	}, nil
}

// runClock brings the room up to a time, at the cost of the seat on turn. It leaves t with
// clocks of its own.
func (t *Table) runClock(now Time) {
	t.Clocks = t.clocksAt(now)
	t.At = max(t.At, now)
}

func (t *Table) clocksAt(now Time) []int {
	clocks := slices.Clone(t.Clocks)
	if t.flagFalls() != Never {
		turn := t.board.Turn()
		clocks[turn] = max(0, clocks[turn]-int(max(0, now-t.At)))
	}
	return clocks
}

// flagFalls returns when the seat on turn runs out of time.
func (t *Table) flagFalls() Time {
	if t.Status != proto.Playing || t.Clocks == nil || !t.Seats[t.board.Turn()].usesClock() {
		return Never
	}
	return t.At + Time(t.Clocks[t.board.Turn()])
}

// finish ends the game. The most boxes win, among the seats that have not resigned.
func (t *Table) finish(reason proto.Reason) {
	t.Status, t.Reason, t.Winners = proto.Finished, reason, nil
	t.Seats = slices.Clone(t.Seats)
	best := -1
	for i, score := range t.board.Scores() {
		t.Seats[i].StandIn = false
		if t.Seats[i].Resigned || score < best {
			continue
		}
		if score > best {
			best, t.Winners = score, nil
		}
		t.Winners = append(t.Winners, i)
	}
	for _, winner := range t.Winners {
		t.Seats[winner].Wins++
	}
}

func (s *state) setup() game.Setup {
	return game.Setup{Size: s.Settings.size(), Seats: len(s.Seats), First: s.First, Drawn: s.Drawn}
}

// mustPlay sets up a position that has already been checked.
func mustPlay(setup game.Setup, moves ...int) *game.Game {
	board, err := game.New(setup, moves...)
	if err != nil {
		panic(err)
	}
	return board
}

// Loaded reports whether t holds a room.
func (t *Table) Loaded() bool { return t.board != nil }

// Board returns a copy of the position.
func (t *Table) Board() *game.Game { return t.board.Clone() }

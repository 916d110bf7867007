// Package record turns a game into text, and back.
//
// [Write] produces Doublecross's own format. [Read] accepts that and the notations of other programs
// and sites. docs/records.md describes them all.
package record

import (
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
)

// Extension ends the name of a file in Doublecross's own format.
const Extension = ".dots"

// MaxBytes is the most that [Read] accepts: twice the longest record that [Write] produces for
// names of ordinary length, even in UTF-16.
const MaxBytes = 1 << 20

// Refusals that a caller may want to act on. Test for them with [errors.Is].
var (
	ErrTooLarge = errors.New("this is too large for a game record: the limit is 1 MiB")
	ErrNeedSize = errors.New("a list of action ids does not say how large the board is")
)

// Ending is how a game ended.
type Ending string

// The endings.
const (
	Unfinished Ending = ""
	Complete   Ending = "complete" // every edge was drawn
	Resigned   Ending = "resigned"
	Timeout    Ending = "timeout"
	Aborted    Ending = "aborted"   // it ended before it counted, and has no winners
	Abandoned  Ending = "abandoned" // a player stayed away or stopped moving; it may have no winners
	NoShow     Ending = "no_show"   // a player never made their first move; it may have no winners
	Decided    Ending = "decided"   // a tournament's organiser set the result; it may have no winners
)

// Cause is why a player left a game before its last move.
type Cause string

// The causes, as a record spells them.
const (
	GaveUp       Cause = "resigned"
	RanOutOfTime Cause = "timed out"
	WasRemoved   Cause = "was removed"
)

// Departure is a player who left. If the game went on, a bot played the seat.
type Departure struct {
	Seat  int
	Cause Cause
}

// Record is a game, who played it and how it ended.
//
// Game is all that [Write] needs: if Ending is left out and the game is over, the board decides.
type Record struct {
	Game    *game.Game
	Players []string // a name for each seat, which may be empty
	Ending  Ending
	Winners []int // seats; a seat that resigned does not win, whatever its score

	ID             string // up to 64 letters, digits, dots, dashes and underscores
	Started, Ended time.Time

	Inherited  int         // how many of the moves came with the starting position
	StandIns   []int       // the plies that a bot played for a person, in ascending order
	Departures []Departure // in the order of the seats
	Helped     bool        // a player took a hint
}

// withDefaults gives every seat a name, if only an empty one, a full board its result, and the loser
// of two the departure that the result implies.
func (r Record) withDefaults() Record {
	if missing := r.Game.Seats() - len(r.Players); missing > 0 {
		r.Players = slices.Concat(r.Players, make([]string, missing))
	}
	if r.Ending == Unfinished && r.Game.Over() {
		r.Ending, r.Winners = Complete, r.Game.Winners()
	}
	if len(r.Departures) == 0 {
		r.Departures = r.impliedDepartures()
	}
	return r
}

func (r Record) impliedDepartures() []Departure {
	cause, left := map[Ending]Cause{Resigned: GaveUp, Timeout: RanOutOfTime}[r.Ending]
	if !left || r.Game.Seats() != 2 || len(r.Winners) != 1 {
		return nil
	}
	return []Departure{{1 - r.Winners[0], cause}}
}

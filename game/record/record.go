// Package record turns a game into text, and back.
//
// [Write] produces Doublecross's own format. [Read] accepts that, the .dbl move lists of Dabble
// and KSquares, and lists of OpenSpiel action ids. docs/records.md describes all three.
package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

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
)

// Record is a game, who played it and how it ended.
//
// Game is all that [Write] needs: if Ending is left out and the game is over, the board decides.
type Record struct {
	Game    *game.Game
	Players []string // a name for each seat, which may be empty
	Ending  Ending
	Winners []int // seats; a seat that resigned does not win, whatever its score
}

// Read reads a record in any of the known formats, which it tells apart by content. Only a list of
// action ids needs size; otherwise it may be zero. An error names the line at fault, if there is one.
func Read(r io.Reader, size game.Size) (Record, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Record{}, err
	}
	if len(data) > MaxBytes {
		return Record{}, ErrTooLarge
	}
	lines, err := splitLines(data)
	if err != nil {
		return Record{}, err
	}
	var rec Record
	switch {
	case len(lines) == 0:
		err = errors.New("the record is empty")
	case signature.MatchString(lines[0].text):
		rec, err = readOwn(lines)
	case isMoveList(lines, size):
		rec, err = readMoveList(lines)
	case pointPair.MatchString(lines[0].text) && strings.Contains(lines[0].text, "-"):
		err = lines[0].errorf(`a list of moves needs its size in boxes on the first line, such as "5,5"`)
	case actionsLine.MatchString(lines[0].text):
		rec, err = readActions(lines, size)
	default:
		err = lines[0].errorf(`%.40q does not begin a game record: expected "doublecross 1", a size such as "5,5", or action ids`, lines[0].text)
	}
	if err != nil {
		return Record{}, err
	}
	return rec.withDefaults(), nil
}

// withDefaults gives every seat a name, if only an empty one, and a full board its result.
func (r Record) withDefaults() Record {
	if missing := r.Game.Seats() - len(r.Players); missing > 0 {
		r.Players = slices.Concat(r.Players, make([]string, missing))
	}
	if r.Ending == Unfinished && r.Game.Over() {
		r.Ending, r.Winners = Complete, r.Game.Winners()
	}
	return r
}

// checkResult reports whether the game could have ended as r says.
func (r Record) checkResult() error {
	switch r.Ending {
	case Unfinished:
		return nil
	case Complete, Resigned, Timeout:
	default:
		return fmt.Errorf("%.40q is not an ending", string(r.Ending))
	}
	if len(r.Winners) == 0 {
		return errors.New("the result names no winner")
	}
	for i, seat := range r.Winners {
		if seat < 0 || seat >= r.Game.Seats() {
			return fmt.Errorf("the result names player %d, but there are %d players", seat+1, r.Game.Seats())
		}
		if slices.Contains(r.Winners[:i], seat) {
			return fmt.Errorf("the result names player %d twice", seat+1)
		}
	}
	if r.Ending != Complete {
		return nil
	}
	if !r.Game.Over() {
		return fmt.Errorf("the result is that of a full board, but the moves stop %d short of one", r.Game.Remaining())
	}
	// With more than two seats, a game goes on after a resignation, and the top score may not win.
	scores := r.Game.Scores()
	unequal := slices.ContainsFunc(r.Winners, func(seat int) bool { return scores[seat] != scores[r.Winners[0]] })
	if unequal || r.Game.Seats() == 2 && !slices.Equal(slices.Sorted(slices.Values(r.Winners)), r.Game.Winners()) {
		return fmt.Errorf("the result names the wrong winner for a score of %s", joinNumbers(scores, 0, "-"))
	}
	return nil
}

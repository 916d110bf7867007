package table

import (
	"errors"
	"fmt"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Change is one entry of a room's log: a move, or the whole room after anything else. The move that
// ends a game is both, so that every result is written out in full.
type Change struct {
	State             // as it will be
	edge   int        // the move, or game.None
	board  *game.Game // as it will be; nil if the entry is only a move
	erases bool
}

// Erases reports whether the change takes a name out of the room, so that earlier entries must go.
func (c *Change) Erases() bool { return c.erases }

// IsMove reports whether the change draws an edge.
func (c *Change) IsMove() bool { return c.edge != game.None }

// IsWholeRoom reports whether the change is stored as the whole room.
func (c *Change) IsWholeRoom() bool { return c.board != nil }

// Encode returns the change as an entry of the log.
func (c *Change) Encode() []byte {
	if !c.IsWholeRoom() {
		return encodeMove(c.edge, c.At)
	}
	return encodeRoom(c.State, c.board.Moves())
}

// Decode reads the entry that follows t in its log.
func (t *Table) Decode(entry []byte) (*Change, error) {
	kind, payload, err := split(entry)
	if err != nil {
		return nil, err
	}
	if string(kind) != kindMove {
		next, err := Load(entry)
		if err != nil {
			return nil, err
		}
		change := next.whole()
		// A game's last move is stored only as the finished room, but still gets its move event.
		if next.Reason == proto.Complete && t.Status == proto.Playing && next.Game == t.Game && t.board.Remaining() == 1 {
			change.edge = t.board.Free()[0]
		}
		return change, nil
	}
	edge, at, err := decodeMove(payload)
	switch {
	case err != nil:
	case t.Status != proto.Playing:
		err = errors.New("no game is on")
	default:
		err = t.board.Check(edge)
	}
	if err != nil {
		return nil, fmt.Errorf("stored move: %w", err)
	}
	return t.play(edge, World{Now: at}), nil
}

func (t *Table) whole() *Change { return &Change{State: t.State, edge: game.None, board: t.board} }

// Apply makes a change that was decided or decoded on t as it is now. It returns the event, if the
// change is a move. A move takes constant time.
func (t *Table) Apply(c *Change, w World) *proto.Move {
	var event *proto.Move
	if c.IsMove() {
		played, err := t.board.Play(c.edge)
		if err != nil {
			panic(err) // the change was made for this board
		}
		event = &proto.Move{
			Game: t.Game, Ply: t.ply, Seat: played.Seat, Edge: c.edge, Boxes: append([]int{}, played.Boxes...),
			Scores: t.board.Scores(), Turn: t.board.Turn(), Clocks: c.shownClocks(c.At),
			StandIn: t.Seats[played.Seat].playedForPerson(), Deadline: c.turnEnds(w),
		}
	}
	t.State = c.State
	if c.IsWholeRoom() {
		t.board = c.board
	}
	return event
}

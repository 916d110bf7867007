package record

import (
	"fmt"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// refuse returns a sentence of the catalogue as an error that a server can pass on as it is.
func refuse(key string, pairs ...any) error { return proto.Refuse(proto.BadRequest, key, pairs...) }

// quote makes a piece of a file short, and safe to print.
func quote(text string) string { return fmt.Sprintf("%.40q", text) }

// ruleError is a refusal that [errors.Is] also matches with the rule of package game that was broken.
type ruleError struct{ refusal, rule error }

func (e ruleError) Error() string   { return e.refusal.Error() }
func (e ruleError) Unwrap() []error { return []error{e.refusal, e.rule} }

// edgeBetween returns the id of the edge that joins two dots, or says why there is none.
func (l line) edgeBetween(size game.Size, from, to game.Point) (int, error) {
	edge := game.Between(from, to)
	id, err := size.EdgeID(edge)
	if err == nil {
		return id, nil
	}
	switch {
	case min(from.X, from.Y, to.X, to.Y) < 0 || max(from.X, to.X) > size.Cols || max(from.Y, to.Y) > size.Rows:
		err = refuse("records.offBoard", "line", l.number, "edge", edge.String(), "boxes", inBoxes(size), "dots", inDots(size))
	case from.X != to.X && from.Y != to.Y:
		err = refuse("records.diagonal", "line", l.number, "edge", edge.String())
	default:
		err = refuse("records.notNeighbours", "line", l.number, "edge", edge.String())
	}
	return 0, ruleError{err, game.ErrIllegalEdge}
}

// play draws an edge that is on the board, and calls it by the name that the file has for it.
func (l line) play(g *game.Game, edge int, name string) (game.Move, error) {
	move, err := g.Play(edge)
	if err != nil {
		return move, ruleError{refuse("records.edgeTaken", "line", l.number, "edge", name), game.ErrEdgeTaken}
	}
	return move, nil
}

// newGame begins a game of two on a board whose size the line states.
func (l line) newGame(size game.Size) (*game.Game, error) {
	if err := l.checkSize(size); err != nil {
		return nil, err
	}
	return game.New(game.Setup{Size: size, Seats: 2})
}

func (l line) checkSize(size game.Size) error {
	switch {
	case size.Cols < 1 || size.Cols > game.MaxSide:
		return refuse("records.badCols", "line", l.number, "most", game.MaxSide)
	case size.Rows < 1 || size.Rows > game.MaxSide:
		return refuse("records.badRows", "line", l.number, "most", game.MaxSide)
	}
	return nil
}

func inBoxes(size game.Size) string { return fmt.Sprintf("%dx%d", size.Cols, size.Rows) }
func inDots(size game.Size) string  { return fmt.Sprintf("%dx%d", size.Cols+1, size.Rows+1) }

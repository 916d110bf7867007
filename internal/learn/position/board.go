package position

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// BoardOf returns the position that a game of two has come to.
func BoardOf(g *game.Game) proto.Board {
	size := g.Size()
	board := proto.Board{Cols: size.Cols, Rows: size.Rows, Drawn: []int{}, Turn: max(g.Turn(), 0)}
	for edge := range size.Edges() {
		if g.IsDrawn(edge) {
			board.Drawn = append(board.Drawn, edge)
		}
	}
	for box := range size.Boxes() {
		board.Owners = append(board.Owners, g.Owner(box))
	}
	return board
}

// Game returns a game that reaches a variation's board and then plays its moves. Boxes that the
// board has taken are taken by made-up moves, since an opening may complete none. Errors are refusals.
func Game(v proto.Variation) (*game.Game, error) {
	r, err := newRewinder(v.Board)
	if err != nil {
		return nil, err
	}
	full := !slices.Contains(r.drawn, false)
	g := r.rewind(v.Board.Turn)
	if g == nil && full {
		r, _ = newRewinder(v.Board) // it was valid a moment ago
		g = r.rewind(1 - v.Board.Turn)
	}
	if g == nil {
		return nil, proto.Refuse(proto.BadRequest, "coach.unreachable")
	}
	for i, edge := range v.Moves {
		if _, err := g.Play(edge); err != nil {
			return nil, proto.Refuse(proto.BadRequest, "coach.badMove", "move", i+1, "edge", edge)
		}
	}
	return g, nil
}

// rewinder takes moves back from a board until no box is taken.
type rewinder struct {
	size   game.Size
	drawn  []bool // by edge
	owners []int  // by box
	undone []int  // the latest move first
}

func newRewinder(b proto.Board) (*rewinder, error) {
	size := game.Size{Cols: b.Cols, Rows: b.Rows}
	if size.Validate() != nil {
		return nil, proto.Refuse(proto.BadRequest, "coach.badSize", "most", game.MaxSide)
	}
	if b.Turn != 0 && b.Turn != 1 {
		return nil, proto.Refuse(proto.BadRequest, "coach.badTurn")
	}
	r := &rewinder{size: size, drawn: make([]bool, size.Edges()), owners: slices.Clone(b.Owners)}
	for _, edge := range b.Drawn {
		if edge < 0 || edge >= size.Edges() {
			return nil, proto.Refuse(proto.BadRequest, "coach.badEdge", "edge", edge, "last", size.Edges()-1)
		}
		r.drawn[edge] = true
	}
	if len(r.owners) == 0 {
		r.owners = slices.Repeat([]int{game.None}, size.Boxes())
	}
	if len(r.owners) != size.Boxes() || slices.Min(r.owners) < game.None || slices.Max(r.owners) > 1 {
		return nil, proto.Refuse(proto.BadRequest, "coach.badOwners", "boxes", size.Boxes())
	}
	for box, owner := range r.owners {
		sides, at := size.Sides(box), size.Box(box)
		open := slices.ContainsFunc(sides[:], func(edge int) bool { return !r.drawn[edge] })
		switch {
		case open && owner != game.None:
			return nil, proto.Refuse(proto.BadRequest, "coach.openBoxOwned", "column", at.X+1, "row", at.Y+1)
		case !open && owner == game.None:
			return nil, proto.Refuse(proto.BadRequest, "coach.closedBoxUnowned", "column", at.X+1, "row", at.Y+1)
		}
	}
	return r, nil
}

// rewind returns a game that ends on the board with a seat on turn, or nil if it finds none. Going
// backward, a seat gives back every box that it can, and then the other takes back the edge that
// ended its turn.
func (r *rewinder) rewind(seat int) *game.Game {
	for ; ; seat = 1 - seat {
		for box := range r.owners {
			r.giveBack(box, seat)
		}
		if slices.Max(r.owners) == game.None {
			break
		}
		if !r.takeBackPass() {
			return nil
		}
	}
	setup := game.Setup{Size: r.size, Seats: 2, First: seat}
	for edge, drawn := range r.drawn {
		if drawn {
			setup.Drawn = append(setup.Drawn, edge)
		}
	}
	slices.Reverse(r.undone)
	g, _ := game.New(setup, r.undone...) // each was taken back legally
	return g
}

// giveBack takes back a move that completed a seat's box, unless the other seat's boxes surround it.
// It prefers one that completed two, which leaves more edges to end turns with.
func (r *rewinder) giveBack(box, seat int) {
	if r.owners[box] != seat {
		return
	}
	choice := game.None
	for _, edge := range r.size.Sides(box) {
		switch owners := r.ownersBeside(edge); {
		case owners[0] == owners[1]:
			r.undo(edge)
			return
		case !slices.Contains(owners[:], 1-seat):
			choice = edge
		}
	}
	if choice != game.None {
		r.undo(choice)
	}
}

// takeBackPass takes back an edge that completed no box, if there is one.
func (r *rewinder) takeBackPass() bool {
	for edge, drawn := range r.drawn {
		if drawn && r.ownersBeside(edge) == [2]int{game.None, game.None} {
			r.undo(edge)
			return true
		}
	}
	return false
}

func (r *rewinder) ownersBeside(edge int) [2]int {
	owners := [2]int{game.None, game.None}
	for i, box := range r.size.Beside(edge) {
		if box != game.None {
			owners[i] = r.owners[box]
		}
	}
	return owners
}

func (r *rewinder) undo(edge int) {
	r.drawn[edge], r.undone = false, append(r.undone, edge)
	for _, box := range r.size.Beside(edge) {
		if box != game.None {
			r.owners[box] = game.None
		}
	}
}

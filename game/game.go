package game

import (
	"errors"
	"fmt"
	"slices"
)

// The number of seats in a game.
const (
	MinSeats = 2
	MaxSeats = 8
)

// None stands where there is no seat or no box.
const None = -1

// The reasons a move is refused. Test for them with [errors.Is].
var (
	ErrIllegalEdge = errors.New("illegal edge")
	ErrEdgeTaken   = errors.New("edge already drawn")
)

// Setup is everything about a game that is settled before its first move.
type Setup struct {
	Size  Size
	Seats int
	First int   // the seat that begins
	Drawn []int // edges that are on the board from the start, and belong to nobody
}

// Move is one edge drawn, and what came of it.
type Move struct {
	Seat  int
	Edge  int
	Boxes []int // those it completed: none, one or two
}

// Game is a game in progress. It is not safe for concurrent use; see [Game.Clone].
type Game struct {
	setup  Setup
	turn   int
	moves  []int
	scores []int
	edges  []edgeState
	boxes  []boxState
}

type edgeState struct {
	drawn bool
	seat  int8
}

type boxState struct{ sides, owner int8 }

// New sets up a game and plays the given moves, if any.
func New(setup Setup, moves ...int) (*Game, error) {
	if err := setup.Size.Validate(); err != nil {
		return nil, err
	}
	if setup.Seats < MinSeats || setup.Seats > MaxSeats {
		return nil, fmt.Errorf("a game has %d to %d seats, not %d", MinSeats, MaxSeats, setup.Seats)
	}
	if setup.First < 0 || setup.First >= setup.Seats {
		return nil, fmt.Errorf("first must be a seat from 0 to %d", setup.Seats-1)
	}
	setup.Drawn = slices.Clone(setup.Drawn)
	g := &Game{
		setup:  setup,
		turn:   setup.First,
		scores: make([]int, setup.Seats),
		edges:  slices.Repeat([]edgeState{{seat: None}}, setup.Size.Edges()),
		boxes:  slices.Repeat([]boxState{{owner: None}}, setup.Size.Boxes()),
	}
	for _, edge := range setup.Drawn {
		if err := g.Check(edge); err != nil {
			return nil, fmt.Errorf("opening: %w", err)
		}
		if len(g.draw(edge, None)) > 0 {
			return nil, fmt.Errorf("the opening would complete a box on %v", setup.Size)
		}
	}
	for ply, edge := range moves {
		if _, err := g.Play(edge); err != nil {
			return nil, fmt.Errorf("move %d: %w", ply+1, err)
		}
	}
	return g, nil
}

// Check reports whether edge could be played: nil, [ErrIllegalEdge] or [ErrEdgeTaken].
func (g *Game) Check(edge int) error {
	if edge < 0 || edge >= len(g.edges) {
		return fmt.Errorf("%w: %d is not among edges 0 to %d", ErrIllegalEdge, edge, len(g.edges)-1)
	}
	if g.edges[edge].drawn {
		return fmt.Errorf("%w: %v", ErrEdgeTaken, g.setup.Size.Edge(edge))
	}
	return nil
}

// Play draws an edge for the seat on turn, in constant time. A refused move changes nothing.
func (g *Game) Play(edge int) (Move, error) {
	if err := g.Check(edge); err != nil {
		return Move{}, err
	}
	move := Move{Seat: g.turn, Edge: edge, Boxes: g.draw(edge, g.turn)}
	g.moves = append(g.moves, edge)
	g.scores[move.Seat] += len(move.Boxes)
	switch {
	case g.Remaining() == 0:
		g.turn = None
	case len(move.Boxes) == 0:
		g.turn = (g.turn + 1) % g.setup.Seats
	}
	return move, nil
}

func (g *Game) draw(edge, seat int) (completed []int) {
	g.edges[edge] = edgeState{drawn: true, seat: int8(seat)}
	for _, box := range g.setup.Size.Beside(edge) {
		if box == None {
			continue
		}
		if g.boxes[box].sides++; g.boxes[box].sides == 4 {
			g.boxes[box].owner = int8(seat)
			completed = append(completed, box)
		}
	}
	return completed
}

// Clone returns a game that can be played on without affecting g.
func (g *Game) Clone() *Game {
	clone := *g
	clone.moves, clone.scores = slices.Clone(g.moves), slices.Clone(g.scores)
	clone.edges, clone.boxes = slices.Clone(g.edges), slices.Clone(g.boxes)
	return &clone
}

// Setup returns how the game began.
func (g *Game) Setup() Setup {
	setup := g.setup
	setup.Drawn = slices.Clone(setup.Drawn)
	return setup
}

// Size returns the size of the board.
func (g *Game) Size() Size { return g.setup.Size }

// Seats returns the number of seats.
func (g *Game) Seats() int { return g.setup.Seats }

// Turn returns the seat to move, or [None] once the game is over.
func (g *Game) Turn() int { return g.turn }

// Over reports whether every edge is drawn.
func (g *Game) Over() bool { return g.turn == None }

// Ply returns the number of moves made.
func (g *Game) Ply() int { return len(g.moves) }

// Remaining returns the number of free edges.
func (g *Game) Remaining() int { return len(g.edges) - len(g.setup.Drawn) - len(g.moves) }

// Moves returns the edges played, in order. It is never nil.
func (g *Game) Moves() []int { return append([]int{}, g.moves...) }

// Scores returns the number of boxes that each seat owns.
func (g *Game) Scores() []int { return slices.Clone(g.scores) }

// Free returns the undrawn edges in ascending order. It is never nil.
func (g *Game) Free() []int {
	free := make([]int, 0, g.Remaining())
	for edge, state := range g.edges {
		if !state.drawn {
			free = append(free, edge)
		}
	}
	return free
}

// IsDrawn reports whether an edge has been drawn, by a move or by the opening.
func (g *Game) IsDrawn(edge int) bool { return g.edges[edge].drawn }

// DrawnBy returns the seat that drew an edge: [None] if it is free or part of the opening.
func (g *Game) DrawnBy(edge int) int { return int(g.edges[edge].seat) }

// SidesDrawn returns how many of a box's four sides are drawn.
func (g *Game) SidesDrawn(box int) int { return int(g.boxes[box].sides) }

// Owner returns the seat that completed a box, or [None].
func (g *Game) Owner(box int) int { return int(g.boxes[box].owner) }

// IsSafe reports whether drawing a free edge would give no box its third or fourth side.
func (g *Game) IsSafe(edge int) bool {
	for _, box := range g.setup.Size.Beside(edge) {
		if box != None && g.boxes[box].sides >= 2 {
			return false
		}
	}
	return true
}

// Winners returns the seats with the most boxes, or nil before the game is over.
func (g *Game) Winners() []int {
	if !g.Over() {
		return nil
	}
	var winners []int
	best := slices.Max(g.scores)
	for seat, score := range g.scores {
		if score == best {
			winners = append(winners, seat)
		}
	}
	return winners
}

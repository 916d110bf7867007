package position

import "github.com/doublecross/doublecross/game"

// Course is how the chains fell in a line of play. It divides the line at the first opening of a long
// chain or a loop, which is when the fight for control is over.
type Course struct {
	Controller int  // the seat that was first to be offered a long chain or a loop, or [game.None]
	LoopFirst  bool // that first offer was a loop
	LongChains int  // how many were opened, not counting loops
	Loops      int
	Early      [2]int // the boxes that each seat took before the first offer
	Late       [2]int // and from then on
	Finished   bool   // the line fills the board
}

// CourseOf follows a line of legal moves from g.
func CourseOf(g *game.Game, line []int) Course {
	c, g := Course{Controller: game.None}, g.Clone()
	for _, edge := range line {
		if effect := ShapeOf(g).Effect(edge); effect.OpensLong() {
			if c.Controller == game.None {
				c.Controller, c.LoopFirst = 1-g.Turn(), effect.Chain.Loop
			}
			if effect.Chain.Loop {
				c.Loops++
			} else {
				c.LongChains++
			}
		}
		move, _ := g.Play(edge)
		if c.Controller == game.None {
			c.Early[move.Seat] += len(move.Boxes)
		} else {
			c.Late[move.Seat] += len(move.Boxes)
		}
	}
	c.Finished = g.Over()
	return c
}

// Odd reports whether the line had an odd number of long chains.
func (c Course) Odd() bool { return c.LongChains%2 == 1 }

// WantsOdd is the long chain rule: it reports whether an odd number of long chains gives a seat
// control of an unfinished game. The turns still to come are the free edges, less the open boxes,
// plus one for each move that completes two, plus the last. Whoever keeps control through n long
// chains has the last turn, and causes n-1 such moves, and two more for each loop.
func WantsOdd(g *game.Game, seat int) bool {
	scores := g.Scores()
	open := g.Size().Boxes() - scores[0] - scores[1]
	moverWantsOdd := (g.Remaining()+open)%2 == 0
	return moverWantsOdd == (seat == g.Turn())
}

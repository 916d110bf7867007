// Package chance says how likely the mover of a two-seat game is to win under best play.
//
// A chance is an expected score from 0 to 1, with a tie as half. It is exact where the book or the
// solver knows the result. Elsewhere it comes from the tree search, and is calibrated against proofs.
// No search reads a clock.
package chance

import (
	"cmp"
	"math"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// Positions beyond these sizes are too unlike those that the evaluator has learned from.
	familiarBoxes = 100
	familiarLinks = 76

	// positionsPerVisit is how much the solver may search for a proof before the tree is grown.
	positionsPerVisit = 4
)

// Familiar reports whether the evaluator, and so the tree search, can judge a position.
func Familiar(g *coins.Graph) bool { return g.Boxes <= familiarBoxes && len(g.Links) <= familiarLinks }

// Exact returns the chance of a proved final margin.
func Exact(margin int) float64 { return float64(1+cmp.Compare(margin, 0)) / 2 }

// Guess rounds a chance that is not proved to a hundredth, and keeps it from looking certain.
func Guess(chance float64) float64 { return min(max(math.Round(100*chance), 1), 99) / 100 }

// Calibrated corrects what the search or the evaluator made of a position. Where proofs can check
// them, both are right more often than they say. BenchmarkCalibration reports the slope that is left
// to correct. In larger positions nothing can check them, so the correction fades out.
func Calibrated(chance float32, g *coins.Graph) float64 {
	const fitted, checkedLinks, uncheckedLinks = 2.3, 30, 42
	checked := min(max(float64(uncheckedLinks-len(g.Links))/(uncheckedLinks-checkedLinks), 0), 1)
	return 1 / (1 + math.Pow(float64((1-chance)/chance), 1+(fitted-1)*checked))
}

// Goals returns the values of the open boxes that win and that at least tie, for a mover with a lead.
// They are equal if no tie is possible.
func Goals(lead, open int) (win, tie int) {
	return coins.Reachable(1-lead, open), coins.Reachable(-lead, open)
}

// Verdict is a chance, and whether it is proved.
type Verdict struct {
	Chance float64
	Proved bool
}

// Opposite returns the verdict as the other player sees it.
func (v Verdict) Opposite() Verdict { return Verdict{math.Round(100*(1-v.Chance)) / 100, v.Proved} }

// Searcher remembers what it has searched, whatever the game. It is not safe for concurrent use.
type Searcher struct {
	solver *solver.Solver
	tree   *mcts.Tree
	visits int
}

// New returns a searcher whose tree takes about so many bytes.
func New(s *solver.Solver, nim *nimstring.Solver, memory int) *Searcher {
	return &Searcher{solver: s, tree: mcts.New(s, evaluator.New(evaluator.Trained()), nim, memory)}
}

// Visits returns how many visits the searcher has made in its life.
func (s *Searcher) Visits() int { return s.visits }

// reduced is a game as the searches see it.
type reduced struct {
	solver.Position
	capture coins.Capture
	edges   []int // by link
	goals   []int // those of [Goals], without repeats
}

func lead(g *game.Game) int {
	scores := g.Scores()
	return scores[g.Turn()] - scores[1-g.Turn()]
}

func reduce(g *game.Game) (r reduced, familiar bool) {
	r.capture = coins.Read(g).Capture()
	r.Offer = r.capture.Offer
	var fits bool
	if r.Rest, r.edges, fits = r.capture.Rest.Graph(); !fits || !Familiar(r.Rest) {
		return r, false
	}
	win, tie := Goals(lead(g), r.Offer.Boxes+r.Rest.Boxes)
	r.goals = slices.Compact([]int{win, tie})
	return r, true
}

// Of returns a seat's chance after a search of about so many visits. It is not known if the position
// is not [Familiar].
func (s *Searcher) Of(g *game.Game, seat, visits int) (v Verdict, known bool) {
	if g.Over() {
		return Verdict{Exact(g.Scores()[seat] - g.Scores()[1-seat]), true}, true
	}
	if seat != g.Turn() {
		v, known = s.Of(g, 1-seat, visits)
		return v.Opposite(), known
	}
	if value, ok := book.Value(g); ok {
		return Verdict{Exact(lead(g) + value), true}, true
	}
	r, familiar := reduce(g)
	if !familiar {
		return v, false
	}
	v.Proved = true
	for _, goal := range r.goals {
		part := s.reach(r.Position, goal, visits/len(r.goals))
		v = Verdict{v.Chance + part.Chance/float64(len(r.goals)), v.Proved && part.Proved}
	}
	if !v.Proved {
		v.Chance = Guess(v.Chance)
	}
	return v, true
}

// reach returns the chance that p is worth a goal.
func (s *Searcher) reach(p solver.Position, goal, visits int) Verdict {
	rest := s.solver.Recall(p.Rest, p.Rest.Key())
	if effort := visits * positionsPerVisit; !rest.With(p.Offer).Decides(goal) && solver.Effort(p.Rest) < float64(effort) {
		rest = s.solver.Attempt(p, goal, effort)
	}
	switch known := rest.With(p.Offer); {
	case known.Low >= goal:
		return Verdict{1, true}
	case known.High < goal:
		return Verdict{0, true}
	}
	s.grow(p, goal, visits)
	return OfTree(s.tree, p.Rest)
}

func (s *Searcher) grow(p solver.Position, goal, visits int) {
	s.tree.Plant(p, goal)
	s.tree.Grow(visits)
	s.visits += s.tree.Root().Visits
}

// OfTree returns the chance that a tree's root, whose graph is g, reaches its target. That is the
// chance of its best move, which says more than the root's own mean.
func OfTree(tree *mcts.Tree, g *coins.Graph) Verdict {
	root := tree.Root()
	if root.Proved {
		return Verdict{float64(root.Chance), true}
	}
	if moves := bestFirst(tree); len(moves) > 0 && !moves[0].Proved {
		root.Chance = moves[0].Chance
	}
	return Verdict{Chance: Calibrated(root.Chance, g)}
}

func bestFirst(tree *mcts.Tree) []mcts.Verdict {
	return slices.SortedStableFunc(slices.Values(tree.Moves()), func(a, b mcts.Verdict) int { return cmp.Compare(b.Merit(), a.Merit()) })
}

// Favourites returns the edges that a search of an unfinished game tried, the best first, or nil if
// the position is not [Familiar].
func (s *Searcher) Favourites(g *game.Game, visits int) (edges []int) {
	r, familiar := reduce(g)
	switch {
	case !familiar:
		return nil
	case r.capture.Forced():
		return []int{r.capture.Taking}
	}
	for _, goal := range r.goals { // a tie is worth looking for only where there is no win
		if s.grow(r.Position, goal, visits); s.tree.Root().Chance > 0 {
			break
		}
	}
	for _, move := range bestFirst(s.tree) {
		switch move.Move {
		case mcts.Take:
			edges = append(edges, r.capture.Taking)
		case mcts.Decline:
			edges = append(edges, r.capture.Declining)
		default:
			edges = append(edges, r.edges[move.Move])
		}
	}
	return edges
}

package ladder

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	leastMemory    = 128 << 10
	memoryPerVisit = 1 << 10
	// farthest is the most links among which a level looks for control. It leaves the first two
	// edges of a 5x5 game to chance, or every game would be the same.
	farthest = 58
	// spare is how many chains that stand alone do not count against a level's sight.
	spare = 6
)

// searches are what a level looks ahead with. Their memory is used again, but nothing that they found
// is, so a level never knows more than its work shows.
type searches struct {
	prover *solver.Solver
	tree   *mcts.Tree
}

// idleSearches are pooled by their level's visits, which decide how much memory they have.
var idleSearches = func() map[int]*sync.Pool {
	pools := map[int]*sync.Pool{}
	for _, s := range skills {
		pools[s.visits] = &sync.Pool{New: func() any { return newSearches(max(leastMemory, s.visits*memoryPerVisit)) }}
	}
	return pools
}()

func newSearches(memory int) *searches {
	guide := evaluator.New(evaluator.Trained())
	prover := solver.NewGuided(memory, guide)
	return &searches{prover, mcts.New(prover, guide, nil, memory)}
}

// lookAhead returns the best move of a position that is within the level's sight, or the likeliest
// to win of a larger one.
func (s skill) lookAhead(g *game.Game, rng *rand.Rand) (edge int, ok bool) {
	capture := coins.Read(g).Capture()
	rest, edges, fits := capture.Rest.Graph()
	if !fits || capture.Forced() {
		return game.None, false
	}
	inSight := s.sees(rest)
	if !inSight && (s.visits == 0 || len(rest.Links) > farthest || happens(s.forgetsToPlan, rng)) {
		return game.None, false
	}
	rng.Shuffle(len(edges), func(i, j int) {
		rest.Links[i], rest.Links[j], edges[i], edges[j] = rest.Links[j], rest.Links[i], edges[j], edges[i]
	})
	position := solver.Position{Offer: capture.Offer, Rest: rest}
	with := idleSearches[s.visits].Get().(*searches) //nolint:forcetypeassert // it holds no other
	defer idleSearches[s.visits].Put(with)
	with.prover.Forget()
	with.tree.Clear()
	var move int
	if inSight {
		move, ok = solve(with.prover, position)
	} else {
		scores := g.Scores()
		move, ok = search(with.tree, position, 1-scores[g.Turn()]+scores[1-g.Turn()], s.visits)
	}
	switch {
	case !ok:
		return game.None, false
	case move == mcts.Take:
		return capture.Taking, true
	case move == mcts.Decline:
		return capture.Declining, true
	default:
		return edges[move], true
	}
}

func (s skill) sees(g *coins.Graph) bool { return max(g.Tangled(), len(g.Links)-spare) <= s.sight }

func solve(prover *solver.Solver, p solver.Position) (move int, ok bool) {
	ctx := context.Background() // the level's sight bounds the work
	rest := prover.Solve(ctx, p)
	switch {
	case p.Offer.Boxes == 0:
		return prover.Move(ctx, p.Rest, rest.Low)
	case p.Offer.Decline(rest.High) > p.Offer.Take(rest.Low):
		return mcts.Decline, true
	default:
		return mcts.Take, true
	}
}

func search(tree *mcts.Tree, p solver.Position, target, visits int) (move int, ok bool) {
	tree.Plant(p, target)
	tree.Grow(visits)
	moves := tree.Moves()
	if len(moves) == 0 || tree.Root().Chance == 0 {
		return 0, false
	}
	return slices.MaxFunc(moves, func(a, b mcts.Verdict) int { return cmp.Compare(a.Merit(), b.Merit()) }).Move, true
}

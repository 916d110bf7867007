// Package master is the strongest player of two-seat games. It proves the best move when the solver
// can do so in time, and otherwise searches for the move that is likeliest to win.
package master

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// Answer is a move, and the value of the position that it is made in, if that was proved.
type Answer struct {
	Edge, Value int
	Proved      bool
	Chance      float64 // the mover's expected score
}

// Player keeps what it has found from one move to the next. It is not safe for concurrent use.
type Player struct {
	rng       *rand.Rand
	evaluator *evaluator.Evaluator
	solver    *solver.Solver
	tree      *mcts.Tree
	nim       *nimstring.Solver

	// glanced is the key of the position behind the last forced capture, so that a long run of
	// captures does not spend its time on one proof again and again.
	glanced uint64
}

// New returns a player that uses about so many bytes, and so many cores for its proofs.
func New(memory, cores int, rng *rand.Rand) *Player {
	p := &Player{rng: rng, evaluator: evaluator.New(evaluator.Trained()), nim: nimstring.New(memory / 8)}
	p.solver = solver.NewGuided(max(1, memory/2), p.evaluator)
	p.solver.UseCores(cores)
	p.tree = mcts.New(p.solver, p.evaluator, p.nim, memory*3/8)
	return p
}

// turn is one decision: a position, the ways to play it, and the time to choose in.
type turn struct {
	*Player
	solver.Position
	capture coins.Capture
	edges   []int // by link of Rest
	lead    int   // in boxes already owned
	ply     int

	// On a large board: the regions of what is left, who gets control of it, and what that is worth.
	regions nimstring.Position
	control nimstring.Control
	stakes  float64

	searched bool // the tree's root is this position
	target   int  // and this is its target

	start  time.Time
	budget time.Duration
}

// Choose returns a move in an unfinished two-seat game, within the budget and before ctx ends.
func (p *Player) Choose(ctx context.Context, g *game.Game, budget time.Duration) Answer {
	weights := evaluator.Small
	if g.Size().Boxes() >= mcts.ControlBoxes {
		weights = evaluator.Large
	}
	if p.evaluator.Use(weights()) {
		p.tree.Clear()
	}
	scores := g.Scores()
	t := turn{Player: p, start: time.Now(), budget: budget, ply: g.Ply(), lead: scores[g.Turn()] - scores[1-g.Turn()]}
	answer := t.choose(ctx, g)
	if answer.Proved {
		answer.Chance = chance.Exact(t.lead + answer.Value)
	} else {
		answer.Chance = t.chance(g)
	}
	return answer
}

func (t *turn) choose(ctx context.Context, g *game.Game) Answer {
	if entry, ok := book.Find(g, t.rng); ok {
		return Answer{Edge: entry.Edge, Value: entry.Value, Proved: true}
	}
	ctx, cancel := t.until(ctx, t.budget)
	defer cancel()
	t.solver.Prepare()

	t.capture = coins.Read(g).Capture()
	t.Offer = t.capture.Offer
	var fits bool
	if t.Rest, t.edges, fits = t.capture.Rest.Graph(); !fits {
		if t.capture.Forced() {
			return Answer{Edge: t.capture.Taking}
		}
		t.weighControl(ctx)
		return Answer{Edge: t.playLarge(ctx)}
	}
	if t.capture.Forced() {
		return t.takeAtOnce(ctx)
	}
	t.shuffle()
	if t.provableIn(t.proofTime()) {
		if answer, ok := t.prove(ctx); ok {
			return answer
		}
	}
	if t.Rest.Boxes >= mcts.ControlBoxes {
		if t.weighControl(ctx); !t.treeKnowsBetter() {
			return Answer{Edge: t.playLarge(ctx)}
		}
	}
	return Answer{Edge: t.search(ctx)}
}

// until returns a context that ends once so much time has passed since the turn began.
func (t *turn) until(ctx context.Context, elapsed time.Duration) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, t.start.Add(elapsed))
}

// share returns a context that ends once a share of the time that is left has passed.
func (t *turn) share(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	spent := time.Since(t.start)
	return t.until(ctx, spent+time.Duration(share*float64(t.budget-spent)))
}

// shuffle reorders the links, so that chance decides between moves that are alike.
func (t *turn) shuffle() {
	links := t.Rest.Links
	t.rng.Shuffle(len(links), func(i, j int) {
		links[i], links[j] = links[j], links[i]
		t.edges[i], t.edges[j] = t.edges[j], t.edges[i]
	})
}

// goals returns the margins that win and that at least tie. They are equal if no tie is possible.
func (t *turn) goals() (win, tie int) {
	return chance.Goals(t.lead, t.Offer.Boxes+t.Rest.Boxes)
}

// takeOrDecline returns the better edge, given what the rest of the board is worth.
func (t *turn) takeOrDecline(rest solver.Bounds) int {
	if t.Offer.Handout > 0 && t.Offer.Decline(rest.High) > t.Offer.Take(rest.Low) {
		return t.capture.Declining
	}
	return t.capture.Taking
}

package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/mcts"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	mostLinks   = 64 // games begin with no more than this
	solvedLinks = 16 // from here on the solver judges every move
	fewestLinks = 11 // and here they end

	// whims is how often a move is made at random, so that the positions that a search only passes
	// through are learned too.
	whims = 0.12
)

// course is how games are played, and turned into lessons.
type course struct {
	opening func(p *player, links int) *coins.Graph // returns a position with at most so many links
	sides   []int                                   // the lengths that boards are given, as often as they are listed
	visits  int                                     // for each move

	hindsight     float32 // the share of a lesson's chance that comes from how the game went on
	blind         float64 // how often a lesson leaves out who gets control, which the solver's ordering never knows
	controlEffort int     // how many regions may be searched to learn that
}

var (
	anyBoard = course{
		opening: (*player).randomOpening, sides: []int{4, 5, 5, 5, 5, 5, 5, 5, 6, 7, 7, 7, 7, 8, 10},
		visits: 64, hindsight: 0.6, blind: 0.35, controlEffort: 150,
	}
	// On these the tree never asks who gets control.
	smallBoards = course{opening: (*player).randomOpening, sides: []int{5}, visits: 160, hindsight: 0.6, blind: 1}
	largeBoards = course{
		opening: (*player).styledOpening, sides: []int{6, 6, 7, 7, 7, 7, 8, 8, 10},
		visits: 64, hindsight: 0.7, blind: 0.25, controlEffort: 1500,
	}
)

// player plays against itself.
type player struct {
	course
	rng       *rand.Rand
	evaluator *evaluator.Evaluator
	solver    *solver.Solver
	nim       *nimstring.Solver
	tree      *mcts.Tree
}

func newPlayer(weights *evaluator.Weights, c course, rng *rand.Rand) *player {
	p := &player{course: c, rng: rng, evaluator: evaluator.New(weights), nim: nimstring.New(4 << 20)}
	p.solver = solver.NewGuided(32<<20, p.evaluator)
	p.tree = mcts.New(p.solver, p.evaluator, p.nim, 8<<20)
	return p
}

// play returns the lessons of one game that begins with at most so many links.
func (p *player) play(links int) (lessons []*evaluator.Lesson) {
	p.tree.Clear()
	g := p.opening(p, links-p.rng.IntN(1+(links-solvedLinks)*3/4))
	target := int(math.Round(p.rng.NormFloat64() * 2))
	var followed []bool // by lesson: the next one is the reply to a best move
	for len(g.Links) >= fewestLinks {
		lesson, verdicts := p.judge(g, target)
		if len(verdicts) == 0 {
			break
		}
		best := slices.MaxFunc(verdicts, func(a, b mcts.Verdict) int { return cmp.Compare(a.Merit(), b.Merit()) })
		move := verdicts[p.draw(lesson.Shares)]
		if p.rng.Float64() < whims {
			move = verdicts[p.rng.IntN(len(verdicts))]
		}
		rest := &coins.Graph{}
		offer := g.Cut(move.Move, rest)
		rest.DropPairs()
		g, target = rest, offer.TakeTarget(1-target)
		faithful := offer.Handout == 0 && move.Chance > best.Chance-0.03

		// A game that is as good as decided teaches little, so even it out now and then.
		if math.Abs(float64(move.Chance)-0.5) > 0.45 && p.rng.IntN(3) == 0 || offer.Handout > 0 {
			target, faithful = p.evaluator.Margin(g)+2*p.rng.IntN(2), false
		}
		lessons, followed = append(lessons, lesson), append(followed, faithful)
	}
	for i := len(lessons) - 2; i >= 0; i-- {
		if l := lessons[i]; followed[i] && l.Chance > 0 && l.Chance < 1 {
			l.Chance += p.hindsight * (1 - lessons[i+1].Chance - l.Chance)
		}
	}
	return lessons
}

func empty(size game.Size) *game.Game {
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		panic(err) // every size that is listed is legal
	}
	return g
}

// randomOpening cuts links of an empty board at random, safe ones if it can, until so many are left.
func (p *player) randomOpening(links int) *coins.Graph {
	size := game.Size{Cols: p.sides[p.rng.IntN(len(p.sides))]}
	size.Rows = size.Cols
	if p.rng.IntN(4) == 0 {
		size.Rows = 3 + p.rng.IntN(5)
	}
	board := coins.Read(empty(size))
	g, _, fits := board.Graph()
	for ; !fits; g, _, fits = board.Graph() {
		chains := board.Chains()
		if chain := chains[p.rng.IntN(len(chains))]; chain.Boxes == 0 {
			board.Draw(chain.Edge)
		}
	}
	for rest := (&coins.Graph{}); len(g.Links) > links; g, rest = rest, g {
		move := p.rng.IntN(len(g.Links))
		for range 12 {
			if other := p.rng.IntN(len(g.Links)); g.Links[other].Boxes < g.Links[move].Boxes {
				move = other
			}
		}
		g.Cut(move, rest)
		rest.DropPairs()
	}
	return g
}

// judge searches a position, and returns the lesson with a verdict for each of its moves.
func (p *player) judge(g *coins.Graph, target int) (*evaluator.Lesson, []mcts.Verdict) {
	control := p.nim.Control(g, p.controlEffort)
	p.tree.Plant(solver.Position{Rest: g}, target)
	p.tree.Survey()
	if len(g.Links) > solvedLinks {
		p.tree.Grow(p.visits)
	}
	lesson := &evaluator.Lesson{Graph: *g, Target: target}
	if p.rng.Float64() >= p.blind {
		lesson.Control = control
	}
	verdicts := p.tree.Moves()
	if len(verdicts) == 0 {
		return lesson, nil
	}
	var rest coins.Graph
	for i := range verdicts {
		v := &verdicts[i]
		offer := g.Cut(v.Move, &rest)
		rest.DropPairs()
		if len(g.Links) <= solvedLinks && !v.Proved {
			v.Chance, v.Proved = p.prove(&rest, offer, 1-target), true
		}
		lesson.Moves = append(lesson.Moves, uint8(v.Move))
		lesson.Shares = append(lesson.Shares, p.preference(*v, &rest, offer, 1-target))
	}
	evaluator.Softmax(lesson.Shares)
	best := slices.MaxFunc(verdicts, func(a, b mcts.Verdict) int { return cmp.Compare(a.Merit(), b.Merit()) })
	lesson.Chance = best.Chance
	return lesson, verdicts
}

// prove returns 1 if the player who is made an offer cannot reach the target, and otherwise 0.
func (p *player) prove(rest *coins.Graph, offer coins.Offer, target int) float32 {
	known := p.solver.Attempt(solver.Position{Offer: offer, Rest: rest}, target, math.MaxInt)
	if known.With(offer).Low >= target {
		return 0
	}
	return 1
}

// preference returns the logarithm of a move's share. Among moves that are proved alike, it favours
// those that also look good, since they are the quickest to prove.
func (p *player) preference(v mcts.Verdict, rest *coins.Graph, offer coins.Offer, target int) float32 {
	chance := v.Chance
	if v.Proved {
		looks := float32(0.2)
		if offer.Handout == 0 {
			looks = 1 - evaluator.Chance(p.evaluator.Odds(rest, offer.TakeTarget(target)))
		}
		chance = 0.75*chance + 0.25*looks
	}
	chance = min(max(chance, 0.002), 0.998)
	return 10*chance + 0.7*float32(math.Log(float64(chance/(1-chance))))
}

// draw picks an index with the probability of its share.
func (p *player) draw(shares []float32) int {
	left := p.rng.Float32()
	for i, share := range shares {
		if left -= share; left < 0 {
			return i
		}
	}
	return len(shares) - 1
}

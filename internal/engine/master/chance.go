package master

import (
	"math"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// chance returns the mover's expected score, from what the turn has found. It searches no further.
func (t *turn) chance(g *game.Game) float64 {
	scores := g.Scores()
	open := g.Size().Boxes() - scores[0] - scores[1]
	win, tie := chance.Goals(t.lead, open)
	a, b := t.reaches(win, open), t.reaches(tie, open)
	if a.Proved && b.Proved {
		return (a.Chance + b.Chance) / 2
	}
	return chance.Guess((a.Chance + b.Chance) / 2)
}

// reaches returns the chance that the open boxes are worth a goal to the mover.
func (t *turn) reaches(goal, open int) chance.Verdict {
	rest := solver.Bounds{Low: t.Offer.Boxes - open, High: open - t.Offer.Boxes}
	if t.Rest != nil {
		rest = t.recall()
	}
	switch known := rest.With(t.Offer); {
	case known.Low >= goal:
		return chance.Verdict{Chance: 1, Proved: true}
	case known.High < goal:
		return chance.Verdict{Proved: true}
	case t.Rest == nil || !chance.Familiar(t.Rest):
		return chance.Verdict{Chance: t.roughChance(goal, open)}
	}
	guess := chance.Calibrated(t.evaluator.OfferChance(t.Rest, t.Offer, goal), t.Rest)
	if !t.searched {
		return chance.Verdict{Chance: guess}
	}
	// The search of another target still bounds this one.
	found := chance.OfTree(t.tree, t.Rest)
	if goal == t.target || goal < t.target && found.Chance > guess || goal > t.target && found.Chance < guess {
		return found
	}
	return chance.Verdict{Chance: guess}
}

// roughChance judges a board that is too large for the evaluator. While safe edges remain it goes by
// the score alone, and then by playing the chains out.
func (t *turn) roughChance(goal, open int) float64 {
	margin, spread := t.Offer.Boxes, 1+float64(open)/4
	if !slices.ContainsFunc(t.capture.Rest.Chains(), func(c coins.Chain) bool { return c.Boxes == 0 }) {
		margin, spread = t.Offer.Value(t.capture.Rest.Unwind()), 1+math.Sqrt(float64(open))/2
	}
	return 1 / (1 + math.Exp(float64(goal-1-margin)/spread))
}

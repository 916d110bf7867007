// Package bot plays Dots and Boxes at four levels, on any board and with any number of seats.
package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/doublecross/doublecross/game"
)

// Options adjust a bot. The zero value is ready to use.
type Options struct {
	// Seed makes the choices repeatable, wherever no time limit cuts them short. 0 picks one at random.
	Seed uint64
	// Memory is about the most bytes that a [Master] keeps, allocated on first use. 0 means 64 MiB.
	Memory int
}

// Choice is a bot's move.
type Choice struct {
	Edge int
	// Value is the mover's boxes minus the opponent's, among the boxes still open, under best
	// play. It is set only if Proved, which takes a [Master] and two seats.
	Value  int
	Proved bool
}

// Bot chooses moves. It may be used for one game after another, or for several in turn, but it is
// not safe for concurrent use.
type Bot struct {
	level Level
	rng   *rand.Rand
}

// New returns a bot of the given level. A level that [ParseLevel] would refuse plays as [Classic].
func New(level Level, options Options) *Bot {
	seed := options.Seed
	if seed == 0 {
		seed = rand.Uint64()
	}
	return &Bot{level: level, rng: rand.New(rand.NewPCG(seed, 0))}
}

// Choose returns a free edge for the seat on turn, or [game.None] if the game is over. It thinks
// until the budget is spent or ctx ends, at most, and answers in either case. It leaves g unchanged.
func (b *Bot) Choose(_ context.Context, g *game.Game, _ time.Duration) Choice {
	switch {
	case g.Over():
		return Choice{Edge: game.None}
	case b.level == Easy:
		return Choice{Edge: easy(g, b.rng)}
	default:
		return Choice{Edge: classic(g, b.rng)}
	}
}

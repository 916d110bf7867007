// Package bot plays Dots and Boxes at twelve levels, on any board and with any number of seats.
package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/ladder"
	"github.com/doublecross/doublecross/internal/engine/master"
	"github.com/doublecross/doublecross/internal/engine/multiseat"
)

const defaultMemory = 64 << 20

// Options adjust a bot. The zero value is ready to use.
type Options struct {
	// Seed makes the choices repeatable, wherever no time limit cuts them short. 0 picks one at random.
	Seed uint64
	// Memory is about the most bytes that a [Master] keeps, allocated on first use. 0 means 64 MiB.
	Memory int
	// Cores is how many processors a [Master] may use for a proof. 0 means one.
	Cores int
}

// Choice is a bot's move.
type Choice struct {
	Edge int
	// Value is the mover's boxes minus the opponent's, among the boxes still open, under best
	// play. It is set only if Proved, which takes a [Master] and two seats.
	Value  int
	Proved bool
	// Chance is the mover's expected score from 0 to 1, with a tie as half. It is set only if
	// HasChance, which it always is for a [Master] and two seats.
	Chance    float64
	HasChance bool
}

// Bot chooses moves. It may be used for one game after another, or for several in turn, but it is
// not safe for concurrent use.
type Bot struct {
	level  int
	rng    *rand.Rand
	memory int
	cores  int
	master *master.Player // nil until it is needed
}

// New returns a bot of the given level. A level that [ParseLevel] would refuse plays as [Classic].
func New(level Level, options Options) *Bot {
	seed := options.Seed
	if seed == 0 {
		seed = rand.Uint64()
	}
	return &Bot{level: cmp.Or(level.Number(), ladder.Classic), rng: rand.New(rand.NewPCG(seed, 0)), memory: cmp.Or(max(options.Memory, 0), defaultMemory), cores: options.Cores}
}

// Choose returns a free edge for the seat on turn, or [game.None] if the game is over. It thinks
// until the budget is spent or ctx ends, at most, and answers in either case. It leaves g unchanged.
func (b *Bot) Choose(ctx context.Context, g *game.Game, budget time.Duration) Choice {
	switch {
	case g.Over():
		return Choice{Edge: game.None}
	case b.level <= ladder.Top:
		return Choice{Edge: ladder.Choose(b.level, g, b.rng)}
	default:
		// Keep a little back: for winding up, and for a turn that another process may take on the core.
		return b.think(ctx, g, budget-budget/32-min(budget/16, 2*time.Millisecond))
	}
}

func (b *Bot) think(ctx context.Context, g *game.Game, budget time.Duration) Choice {
	if g.Seats() == 2 {
		if b.master == nil {
			start := time.Now()
			b.master = master.New(b.memory, b.cores, b.rng)
			budget -= time.Since(start)
		}
		answer := b.master.Choose(ctx, g, budget)
		return Choice{Edge: answer.Edge, Value: answer.Value, Proved: answer.Proved, Chance: answer.Chance, HasChance: true}
	}
	ctx, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	if edge, ok := multiseat.Choose(ctx, g, b.memory/8, b.rng); ok {
		return Choice{Edge: edge}
	}
	return Choice{Edge: ladder.Choose(ladder.Strong, g, b.rng)}
}

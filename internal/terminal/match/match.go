// Package match plays two engines against each other, with no server.
package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/engine"
)

// Entrant is one side of a match: a built-in level, or else a command.
type Entrant struct {
	Name    string
	Level   bot.Level
	Command []string
}

// Match describes a series of games. The entrants take turns to begin.
type Match struct {
	Entrants [2]Entrant
	Games    int
	Size     game.Size
	Opening  game.Opening
	Budget   time.Duration // for each edge
	Grace    time.Duration // see [engine.Program]
	Seed     uint64
	Parallel int
}

// Outcome is how one game went.
type Outcome struct {
	Number  int // counts from 1
	First   int // the entrant in seat 0
	Winner  int // an entrant, or game.None for a tie
	Margin  int // the first entrant's boxes minus the second's
	Forfeit *engine.Forfeit
	Record  record.Record
}

// Run plays the games, and reports each as it ends, one at a time. No program outlives it.
func (m Match) Run(ctx context.Context, report func(Outcome) error) error {
	var (
		taken     atomic.Int64
		reporting sync.Mutex
	)
	workers, ctx := errgroup.WithContext(ctx)
	for range min(m.Parallel, m.Games) {
		workers.Go(func() error {
			programs := [2]*engine.Program{}
			for i, entrant := range m.Entrants {
				programs[i] = &engine.Program{Command: entrant.Command, Grace: m.Grace}
				defer programs[i].Close()
			}
			for number := int(taken.Add(1)); number <= m.Games; number = int(taken.Add(1)) {
				outcome, err := m.play(ctx, number, programs)
				if err != nil {
					return err
				}
				reporting.Lock()
				err = report(outcome)
				reporting.Unlock()
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

// play plays one game. Its randomness depends on the seed and its number alone, not on which
// worker has it. Each opening is played twice, so that both entrants get both sides of it.
func (m Match) play(ctx context.Context, number int, programs [2]*engine.Program) (Outcome, error) {
	drawn, err := m.Opening.Edges(m.Size, rand.New(rand.NewPCG(^m.Seed, uint64((number+1)/2))).Perm)
	if err != nil {
		return Outcome{}, err
	}
	g, err := game.New(game.Setup{Size: m.Size, Seats: len(m.Entrants), Drawn: drawn})
	if err != nil {
		return Outcome{}, err
	}
	seeds, bots := rand.New(rand.NewPCG(m.Seed, uint64(number))), [2]*bot.Bot{}
	for i, entrant := range m.Entrants {
		if entrant.Command == nil {
			bots[i] = bot.New(entrant.Level, bot.Options{Seed: seeds.Uint64() | 1})
		}
	}

	first := (number - 1) % 2
	o := Outcome{Number: number, First: first, Winner: game.None}
	o.Record = record.Record{Game: g, Players: []string{m.Entrants[first].Name, m.Entrants[1-first].Name}}
	for !g.Over() {
		var edge int
		mover := g.Turn() ^ first
		if bots[mover] != nil {
			edge, err = bots[mover].Choose(ctx, g, m.Budget).Edge, ctx.Err()
		} else {
			edge, err = programs[mover].Choose(ctx, g, m.Budget)
		}
		if errors.As(err, &o.Forfeit) {
			o.Winner, o.Record.Ending, o.Record.Winners = 1-mover, record.Resigned, []int{1 - g.Turn()}
			return o, nil
		}
		if err == nil {
			_, err = g.Play(edge)
		}
		if err != nil {
			return o, err
		}
	}
	o.Margin = g.Scores()[first] - g.Scores()[1-first]
	if winners := g.Winners(); len(winners) == 1 {
		o.Winner = winners[0] ^ first
	}
	return o, nil
}

// Package match plays engines against each other, with no server.
package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/proto"
)

// Entrant is one side of a match: a built-in level, or else a command.
type Entrant struct {
	Name    string
	Level   bot.Level
	Command []string
}

// MaxEntrants is as many as there are letters to call them by.
const MaxEntrants = 26

// startAttempts is how often a program may exit before its first move, until the match stops.
const startAttempts = 3

// ErrCannotStart stops a match in which a program exits without ever making a move.
var ErrCannotStart = errors.New("cannot start")

// Match describes a series of games between every two entrants, who take turns to begin.
type Match struct {
	Entrants []Entrant
	Games    int // for each pair
	Size     game.Size
	Opening  game.Opening
	Budget   time.Duration // for each edge
	Grace    time.Duration // see [engine.Program]
	Seed     uint64
	Parallel int
}

// Outcome is how one game went. Its sides, 0 and 1, are the two entrants of its pair.
type Outcome struct {
	Number  int // counts from 1
	Pair    int // an index of [Match.Pairs]
	First   int // the side in seat 0
	Winner  int // a side, or game.None for a tie
	Margin  int // side 0's boxes minus side 1's
	Forfeit *engine.Forfeit
	Record  record.Record
}

// Pairs returns every two entrants.
func (m Match) Pairs() (pairs [][2]int) {
	for a := range m.Entrants {
		for b := a + 1; b < len(m.Entrants); b++ {
			pairs = append(pairs, [2]int{a, b})
		}
	}
	return pairs
}

// running is a match under way.
type running struct {
	Match
	pairs [][2]int
	taken atomic.Int64  // how many games have been begun
	moved []atomic.Bool // for each entrant, whether it has ever made a move

	mu          sync.Mutex // held while reporting
	report      func(Outcome) error
	falseStarts []int // for each entrant
}

// Run plays the games, and reports each as it ends, one at a time. The pairs take turns, so that
// a match that is cut short is still even. No program outlives it.
func (m Match) Run(ctx context.Context, report func(Outcome) error) error {
	r := &running{Match: m, pairs: m.Pairs(), report: report, moved: make([]atomic.Bool, len(m.Entrants)), falseStarts: make([]int, len(m.Entrants))}
	workers, ctx := errgroup.WithContext(ctx)
	for range min(m.Parallel, m.Games*len(r.pairs)) {
		workers.Go(func() error { return r.work(ctx) })
	}
	return workers.Wait()
}

// work plays games with programs of its own, until none is left.
func (r *running) work(ctx context.Context) error {
	programs := make([]*engine.Program, len(r.Entrants))
	for i, entrant := range r.Entrants {
		programs[i] = &engine.Program{Command: entrant.Command, Grace: r.Grace}
		defer programs[i].Close()
	}
	for number := int(r.taken.Add(1)); number <= r.Games*len(r.pairs); number = int(r.taken.Add(1)) {
		outcome, err := r.play(ctx, number, programs)
		if err == nil {
			err = r.count(outcome)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *running) count(o Outcome) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if o.Forfeit != nil && o.Forfeit.NeverStarted {
		loser := r.pairs[o.Pair][1-o.Winner]
		if r.falseStarts[loser]++; !r.moved[loser].Load() && r.falseStarts[loser] >= min(startAttempts, r.Games) {
			return fmt.Errorf("%s %w: %s", r.Entrants[loser].Name, ErrCannotStart, o.Forfeit.Cause)
		}
	}
	return r.report(o)
}

// play plays one game. Its randomness depends on the seed and its number alone, not on which
// worker has it. Each opening is played twice by each pair, once from each side.
func (r *running) play(ctx context.Context, number int, programs []*engine.Program) (Outcome, error) {
	round := (number - 1) / len(r.pairs)
	o := Outcome{Number: number, Pair: (number - 1) % len(r.pairs), First: round % 2, Winner: game.None}
	drawn, err := r.Opening.Edges(r.Size, rand.New(rand.NewPCG(^r.Seed, uint64(round/2+1))).Perm)
	if err != nil {
		return o, err
	}
	g, err := game.New(game.Setup{Size: r.Size, Seats: 2, Drawn: drawn})
	if err != nil {
		return o, err
	}
	pair, id := r.pairs[o.Pair], fmt.Sprint(r.Seed, "-", number)
	seeds, bots := rand.New(rand.NewPCG(r.Seed, uint64(number))), [2]*bot.Bot{}
	for side, i := range pair {
		if entrant := r.Entrants[i]; entrant.Command == nil {
			bots[side] = bot.New(entrant.Level, bot.Options{Seed: seeds.Uint64() | 1})
		}
	}

	o.Record = record.Record{Game: g, Players: []string{r.Entrants[pair[o.First]].Name, r.Entrants[pair[1-o.First]].Name}}
	for !g.Over() {
		var edge int
		side := g.Turn() ^ o.First
		if bots[side] != nil {
			edge, err = bots[side].Choose(ctx, g, r.Budget).Edge, ctx.Err()
		} else {
			request := proto.NewEngineRequest(g, int(r.Budget.Milliseconds()))
			request.GameID = id
			edge, err = programs[pair[side]].Choose(ctx, g, request)
		}
		if errors.As(err, &o.Forfeit) {
			break
		}
		if err == nil {
			_, err = g.Play(edge)
		}
		if err != nil {
			return o, err
		}
		r.moved[pair[side]].Store(true)
	}
	o.settle(g)
	for side, i := range pair {
		programs[i].Tell(ctx, proto.NewEngineResult(id, g, side^o.First, o.Record.Winners, proto.Reason(o.Record.Ending)))
	}
	return o, nil
}

// settle fills in the result of a game that is over, or that the seat on turn has forfeited.
func (o *Outcome) settle(g *game.Game) {
	if o.Forfeit != nil {
		o.Record.Ending, o.Record.Winners = record.Resigned, []int{1 - g.Turn()}
	} else {
		o.Record.Ending, o.Record.Winners = record.Complete, g.Winners()
		o.Margin = g.Scores()[o.First] - g.Scores()[1-o.First]
	}
	if len(o.Record.Winners) == 1 {
		o.Winner = o.Record.Winners[0] ^ o.First
	}
}

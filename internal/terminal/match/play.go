package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/proto"
)

// startAttempts is how often a program may fail before its first move, until it is given up.
const startAttempts = 3

// running is a match under way.
type running struct {
	Match
	pairs [][2]int

	mu     sync.Mutex // held while reporting
	report func(Outcome) error
	health []health // for each entrant
}

// health is whether a program works at all.
type health struct {
	moved    bool   // it has made a move
	failures [2]int // before that, in each seat
	fault    string // the latest of those
}

// hopeless reports whether a program would only fail again, after a wait that may be long.
func (h health) hopeless() bool {
	return !h.moved && min(h.failures[0], h.failures[1]) > 0 && h.failures[0]+h.failures[1] >= startAttempts
}

// worker plays one game at a time, with programs of its own.
type worker struct {
	*running
	programs map[int]*engine.Program // by entrant
	solver   *solver.Solver          // nil until it is needed
}

func (r *running) work(ctx context.Context, stints <-chan []int) error {
	w := &worker{running: r, programs: map[int]*engine.Program{}}
	defer w.closePrograms()
	for stint := range stints {
		for _, number := range stint {
			outcome, err := w.play(ctx, number)
			if err == nil {
				err = r.count(outcome)
			}
			if err != nil {
				return err
			}
		}
		if r.IsField() {
			w.closePrograms()
		}
	}
	return nil
}

func (w *worker) closePrograms() {
	for _, program := range w.programs {
		program.Close()
	}
	clear(w.programs)
}

func (r *running) isDuel() bool { return len(r.Entrants) == 2 && r.Graded == 0 }

func (r *running) count(o Outcome) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for side, forfeit := range o.Forfeits {
		entrant := r.pairs[o.Pair][side]
		h := &r.health[entrant]
		if forfeit == nil || h.moved {
			continue
		}
		h.failures[side^o.First]++
		h.fault = o.Faults[side]
		if r.isDuel() && forfeit.NeverStarted && h.failures[0]+h.failures[1] >= min(startAttempts, r.Games) {
			return fmt.Errorf("%s %w: %s", r.Entrants[entrant].Name, ErrCannotStart, forfeit.Cause)
		}
	}
	return r.report(o)
}

func (r *running) healthOf(entrant int) health {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.health[entrant]
}

func (r *running) noteMove(entrant int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.health[entrant].moved = true
}

// play plays one game. Its randomness depends on the seed and its number alone, not on which
// worker has it. Each opening is played twice by each pair, once from each side.
func (w *worker) play(ctx context.Context, number int) (o Outcome, err error) {
	round := (number - 1) / len(w.pairs)
	o = Outcome{Number: number, Pair: (number - 1) % len(w.pairs), First: round % 2, Values: map[int]int{}}
	if o.Drawn, err = w.Opening.Edges(w.Size, rand.New(rand.NewPCG(^w.Seed, uint64(round/2+1))).Perm); err != nil {
		return o, err
	}
	g, err := game.New(game.Setup{Size: w.Size, Seats: 2, Drawn: o.Drawn})
	if err != nil {
		return o, err
	}
	pair := w.pairs[o.Pair]
	seeds, bots := rand.New(rand.NewPCG(w.Seed, uint64(number))), [2]*bot.Bot{}
	for side, i := range pair {
		if entrant := w.Entrants[i]; entrant.Command == nil {
			bots[side] = bot.New(entrant.Level, bot.Options{Seed: seeds.Uint64() | 1})
		}
	}
	for !g.Over() && o.PlayedOut() && err == nil {
		side := g.Turn() ^ o.First
		if bots[side] != nil {
			err = w.botMoves(ctx, bots[side], g, &o, side)
		} else {
			err = w.programMoves(ctx, g, &o, side)
		}
	}
	// A program that does not work either gains nothing by having been second to move.
	if second := 1 - o.First; err == nil && g.Ply() == 0 && bots[second] == nil && !w.healthOf(pair[second]).moved {
		err = w.trySecond(ctx, g.Clone(), &o)
	}
	if err != nil {
		return o, err
	}
	o.settle(g)
	ending, winners := o.ending(g)
	for side, i := range pair {
		if program := w.programs[i]; program != nil {
			program.Tell(ctx, proto.NewEngineResult(w.gameID(number), g, side^o.First, winners, proto.Reason(ending)))
		}
	}
	if w.Prove && o.PlayedOut() {
		w.prove(ctx, g, o.Values)
	}
	return o, ctx.Err()
}

func (w *worker) trySecond(ctx context.Context, g *game.Game, o *Outcome) error {
	if _, err := g.Play(g.Free()[0]); err != nil || g.Turn() != 1 {
		return err
	}
	return w.programMoves(ctx, g, o, 1-o.First)
}

func (w *worker) botMoves(ctx context.Context, b *bot.Bot, g *game.Game, o *Outcome, side int) error {
	began := time.Now()
	choice := b.Choose(ctx, g, w.Budget)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	took := time.Since(began)
	if o.Paces[side].add(Pace{1, took, took}); choice.Proved && w.Prove {
		o.Values[g.Ply()] = choice.Value
	}
	_, err := g.Play(choice.Edge)
	return err
}

// programMoves plays a program's move, or else notes its fault.
func (w *worker) programMoves(ctx context.Context, g *game.Game, o *Outcome, side int) error {
	entrant := w.pairs[o.Pair][side]
	if h := w.healthOf(entrant); h.hopeless() && !w.isDuel() {
		o.Faults[side] = h.fault
		return nil
	}
	if w.programs[entrant] == nil {
		w.programs[entrant] = &engine.Program{Command: w.Entrants[entrant].Command, Grace: w.Grace, Quiet: w.IsField()}
	}
	program, request := w.programs[entrant], proto.NewEngineRequest(g, int(w.Budget.Milliseconds()))
	request.GameID = w.gameID(o.Number)
	began, timed := time.Now(), program.Running() // starting up is not thinking
	edge, err := program.Choose(ctx, g, request)
	if errors.Is(err, engine.ErrNotStarted) && !w.isDuel() {
		err = &engine.Forfeit{Cause: err.Error(), Position: g.Clone()}
	}
	if errors.As(err, &o.Forfeits[side]) {
		o.Faults[side] = o.Forfeits[side].Brief()
		return nil
	}
	if err != nil {
		return err
	}
	if took := time.Since(began); timed {
		o.Paces[side].add(Pace{1, took, took})
	}
	w.noteMove(entrant)
	_, err = g.Play(edge)
	return err
}

// settle fills in the result of a game that is over, or forfeited.
func (o *Outcome) settle(g *game.Game) {
	o.Moves, o.Winner = g.Moves(), game.None
	switch {
	case o.PlayedOut():
		o.Margin = g.Scores()[o.First] - g.Scores()[1-o.First]
		if winners := g.Winners(); len(winners) == 1 {
			o.Winner = winners[0] ^ o.First
		}
	case o.Faults[0] == "":
		o.Winner = 0
	case o.Faults[1] == "":
		o.Winner = 1
	}
}

// Package workshop runs a server's coaches on a few workers. Everyone gets a first answer before
// anyone gets a deeper one, and those who ask the same question share the work.
package workshop

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/limit/fair"
)

// While games need the processor, a worker rests for longestRest after each slice of deeper work. It
// must not wait for good: a popular server is always busy.
const longestRest, restStep = 300 * time.Millisecond, 20 * time.Millisecond

// Options describe a workshop.
type Options struct {
	Workers int
	Memory  int // of the solver's table, for each worker

	// Budget is the work for one task. It falls as far as Least for a task that others wait behind.
	Budget, Least time.Duration
	// Busy reports whether games need the processor. Without it, a task keeps its worker to the end.
	Busy func() bool
	// Proofs are known to every coach.
	Proofs coach.Proofs
}

// Workshop is a queue, and a kit for each of its workers. It is safe for concurrent use.
type Workshop struct {
	options Options
	queue   *fair.Queue
	kits    chan coach.Kit
}

// New returns a workshop. Its solvers share one table, so a task loses nothing by changing workers.
func New(options Options) *Workshop {
	w := &Workshop{options, fair.NewQueue(options.Workers), make(chan coach.Kit, options.Workers)}
	s := solver.New(options.Workers * options.Memory)
	for range options.Workers {
		w.kits <- *coach.NewKit(s.Twin())
	}
	return w
}

// Do calls task in the address's turn, with a coach that must be used with ctx. Otherwise it returns
// [fair.ErrCrowded], or the error of ctx.
func (w *Workshop) Do(ctx context.Context, address string, task func(*coach.Coach) error) error {
	ticket, err := w.queue.Join(address)
	if err != nil {
		return err
	}
	return w.work(ctx, ticket, task)
}

// work is [Workshop.Do] for a ticket, which it leaves.
func (w *Workshop) work(ctx context.Context, ticket *fair.Ticket, task func(*coach.Coach) error) error {
	defer ticket.Leave()
	if err := ticket.Wait(ctx); err != nil {
		return err
	}
	kit, held := <-w.kits, true
	defer func() {
		if held {
			w.kits <- kit
		}
	}()
	waiting, _ := w.queue.Waiting()
	limits := coach.Limits{Budget: max(w.options.Budget/time.Duration(1+waiting), w.options.Least), Proofs: w.options.Proofs}
	if w.options.Busy != nil {
		limits.Pause = func(ctx context.Context) {
			w.rest(ctx)
			w.kits <- kit
			// A coach whose context has ended does not touch its kit again.
			if held = ticket.Yield(ctx) == nil; held {
				kit = <-w.kits
			}
		}
	}
	return task(kit.Coach(limits))
}

// rest keeps a worker idle while games need the processor, unless someone waits for a first answer.
func (w *Workshop) rest(ctx context.Context) {
	for owed := longestRest; owed > 0 && ctx.Err() == nil && w.options.Busy(); owed -= restStep {
		if _, fresh := w.queue.Waiting(); fresh > 0 {
			return
		}
		time.Sleep(restStep)
	}
}

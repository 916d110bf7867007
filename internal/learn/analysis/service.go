// Package analysis runs a server's analyses and exercises, within bounds on time, memory and workers.
package analysis

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/fair"
	"github.com/doublecross/doublecross/proto"
)

const (
	analysisBudget = 5 * time.Second
	leastBudget    = time.Second // for an analysis that others are waiting behind
	exerciseBudget = 3 * time.Second
	longestWait    = 15 * time.Second

	analysisMemory, exerciseMemory = 32 << 20, 8 << 20 // for each worker
)

// Service does its work on the goroutines that call it. It is safe for concurrent use.
type Service struct {
	busy func() bool
	// Exercises have workers of their own, so that the answer to a move never waits for an analysis.
	analyses, exercises workers
}

// workers are a queue, and a solver for each task that it lets run.
type workers struct {
	queue   *fair.Queue
	solvers chan *solver.Solver
}

func newWorkers(memory int) workers {
	count := fair.Workers()
	w := workers{fair.NewQueue(count), make(chan *solver.Solver, count)}
	for range count {
		w.solvers <- solver.New(memory)
	}
	return w
}

// NewService returns a service whose analyses yield while busy reports that games need the processor.
func NewService(busy func() bool) *Service {
	return &Service{busy: busy, analyses: newWorkers(analysisMemory), exercises: newWorkers(exerciseMemory)}
}

// Analyse is [coach.Coach.Analyse] for an address. It also returns the work done, even with an error.
func (s *Service) Analyse(ctx context.Context, address string, g *game.Game, emit func(proto.AnalysisLine)) (worked time.Duration, err error) {
	err = s.analyses.run(ctx, address, func(solver *solver.Solver) error {
		waiting, _ := s.analyses.queue.Waiting()
		budget := max(analysisBudget/time.Duration(1+waiting), leastBudget)
		c := coach.New(solver, coach.Limits{Budget: budget, Busy: s.busy})
		defer func() { worked = c.Spent() }()
		return c.Analyse(ctx, g, emit)
	})
	return worked, err
}

// Judge is [coach.Coach.Judge] for an address. It also returns the work done, even with an error.
func (s *Service) Judge(ctx context.Context, address string, attempt proto.Attempt) (judgement proto.Judgement, worked time.Duration, err error) {
	err = s.exercises.run(ctx, address, func(solver *solver.Solver) (err error) {
		c := coach.New(solver, coach.Limits{Budget: exerciseBudget})
		judgement, err = c.Judge(ctx, attempt)
		worked = c.Spent()
		return err
	})
	return judgement, worked, err
}

// run calls task when it is the address's turn. It refuses if the queue is full, or the wait too long.
func (w workers) run(ctx context.Context, address string, task func(*solver.Solver) error) error {
	ticket, err := w.queue.Join(address)
	if err != nil {
		return proto.Refuse(proto.RateLimited, "coach.crowded")
	}
	defer ticket.Leave()
	waiting, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	if ticket.Wait(waiting) != nil {
		return proto.Refuse(proto.RateLimited, "coach.crowded")
	}
	s := <-w.solvers
	defer func() { w.solvers <- s }()
	return task(s)
}

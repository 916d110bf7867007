// Package analysis runs a server's analyses and exercises, within bounds on time, memory and workers.
package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/workshop"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/proto"
)

const (
	analysisBudget = 5 * time.Second
	leastBudget    = time.Second // for an analysis that others are waiting behind
	exerciseBudget = 3 * time.Second

	analysisMemory, exerciseMemory = 32 << 20, 8 << 20 // for each worker

	// remembered is how many finished analyses are kept, of those that had the whole budget.
	remembered = 256
)

// Service is safe for concurrent use. None of its work outlasts the calls that want it.
type Service struct {
	analyses *workshop.Jobs[string, proto.AnalysisLine] // by keyOf
	// Exercises have workers of their own, so that the answer to a move never waits for an analysis.
	exercises func() *workshop.Workshop // made for the first, so that a server starts without decoding the proofs

	mu       sync.Mutex
	finished []finished // oldest first
}

type finished struct {
	key   string
	lines []proto.AnalysisLine
}

// NewService returns a service whose analyses yield while busy reports that games need the processor.
func NewService(busy func() bool) *Service {
	workers := fair.Workers()
	analyses := workshop.New(workshop.Options{Workers: workers, Memory: analysisMemory, Budget: analysisBudget, Least: leastBudget, Busy: busy})
	return &Service{
		analyses: workshop.NewJobs[string, proto.AnalysisLine](analyses),
		exercises: sync.OnceValue(func() *workshop.Workshop {
			return workshop.New(workshop.Options{Workers: workers, Memory: exerciseMemory, Budget: exerciseBudget, Least: exerciseBudget, Proofs: puzzleProofs()})
		}),
	}
}

// keyOf is the same for games whose analyses are, however they came about.
func keyOf(g *game.Game) string {
	board := position.BoardOf(g)
	return fmt.Sprint(board.Cols, board.Rows, board.Drawn, board.Turn, position.Lead(g, 0))
}

// Analyse is [coach.Coach.Analyse] for an address, shared by all who ask about the same position.
// Emit must not change a line. It returns the work to charge, even with an error. That is only the
// first answer's, since deeper work is done with time that nobody else wants.
func (s *Service) Analyse(ctx context.Context, address string, g *game.Game, emit func(proto.AnalysisLine)) (worked time.Duration, err error) {
	send := func(lines []proto.AnalysisLine) error {
		for _, line := range lines {
			emit(line)
		}
		return nil
	}
	key := keyOf(g)
	if lines := s.recall(key); lines != nil {
		return 0, send(lines)
	}
	work := func(ctx context.Context, c *coach.Coach, add func(proto.AnalysisLine)) error {
		var lines []proto.AnalysisLine
		err := c.Analyse(ctx, g, func(line proto.AnalysisLine) { lines = append(lines, line); add(line) })
		if err == nil && c.Budget() == analysisBudget {
			s.remember(finished{key, lines})
		}
		return err
	}
	admit := func() error { worked = coach.FirstAnalysis / 2; return nil } // what one takes, on average
	err = s.analyses.Follow(ctx, key, workshop.Request[proto.AnalysisLine]{Address: address, Admit: admit, Work: work, Send: send})
	return worked, refusal(err)
}

func (s *Service) recall(key string) []proto.AnalysisLine {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.finished, func(f finished) bool { return f.key == key }); i >= 0 {
		return s.finished[i].lines
	}
	return nil
}

func (s *Service) remember(f finished) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.finished = append(s.finished[max(len(s.finished)+1-remembered, 0):], f)
}

// Judge is [coach.Coach.Judge] for an address. It also returns the work done, even with an error.
func (s *Service) Judge(ctx context.Context, address string, attempt proto.Attempt) (judgement proto.Judgement, worked time.Duration, err error) {
	err = s.exercises().Do(ctx, address, func(c *coach.Coach) (err error) {
		judgement, err = c.Judge(ctx, attempt)
		worked = c.Spent()
		return err
	})
	return judgement, worked, refusal(err)
}

func refusal(err error) error {
	if errors.Is(err, fair.ErrCrowded) {
		return proto.Refuse(proto.RateLimited, "coach.crowded")
	}
	return err
}

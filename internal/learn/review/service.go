package review

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/workshop"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/proto"
)

// leastBudget is for a review that others are waiting behind.
const leastBudget = 2 * time.Second

// Games keeps a note on each game, and knows when live games need the processor.
type Games interface {
	Note(code string, n int) ([]byte, error) // empty if there is none
	KeepNote(code string, n int, data []byte) error
	Busy() bool
}

// Service reviews each game once, for all who ask meanwhile, and keeps the result.
type Service struct {
	games Games
	log   *slog.Logger
	jobs  *workshop.Jobs[gameKey, []byte] // whose answers are whole lines of JSON
}

type gameKey struct {
	code string
	n    int
}

// Asker is whoever wants a review.
type Asker struct {
	Address string                   // addresses take turns at the workers
	Admit   func() error             // may refuse a review that has never been worked out
	Send    func(lines []byte) error // gets whole lines of JSON
}

// NewService returns a service that works on [fair.Workers] reviews at once.
func NewService(games Games, log *slog.Logger) *Service {
	shop := workshop.New(workshop.Options{Workers: fair.Workers(), Memory: solverMemory, Budget: DefaultBudget, Least: leastBudget, Busy: games.Busy})
	return &Service{games: games, log: log, jobs: workshop.NewJobs[gameKey, []byte](shop)}
}

// Close cuts every review short, and waits for them.
func (s *Service) Close() { s.jobs.Close() }

// Stream sends a game's review as it becomes known. Any refusal comes before the first line.
func (s *Service) Stream(ctx context.Context, room *proto.Room, asker Asker) error {
	if room.Status != proto.Finished && !room.Imported {
		return proto.Refuse(proto.StillPlaying, "review.stillPlaying")
	}
	rec, err := RecordOf(room)
	if err != nil {
		return err
	}
	key := gameKey{room.Code, room.Game}
	note, err := s.games.Note(key.code, key.n)
	if err != nil {
		return err
	}
	if lines, err := decodeNote(rec.Game, note); err == nil {
		if !outdated(rec.Game, lines) {
			return asker.Send(lines)
		}
		asker.Admit = func() error { return nil } // to whoever asks, it is a kept review
	}
	err = s.jobs.Follow(ctx, key, workshop.Request[[]byte]{
		Address: asker.Address, Admit: asker.Admit, SeeThrough: true,
		Work: func(ctx context.Context, c *coach.Coach, add func([]byte)) error {
			return s.produce(ctx, c, key, rec, add)
		},
		Send: func(lines [][]byte) error {
			if len(lines) == 0 {
				return asker.Send(encodeLine(proto.ReviewLine{}))
			}
			return asker.Send(slices.Concat(lines...))
		},
	})
	switch {
	case errors.Is(err, fair.ErrCrowded):
		return proto.Refuse(proto.RateLimited, "review.crowded")
	case errors.Is(err, workshop.ErrClosed):
		return asker.Send(encodeLine(proto.ReviewLine{Error: proto.Refuse(proto.Unavailable, "review.closing")}))
	}
	return err
}

// produce reviews a game and keeps the result, so that whoever hears the last line finds it kept.
func (s *Service) produce(ctx context.Context, c *coach.Coach, key gameKey, rec record.Record, add func([]byte)) error {
	// Another server, or an earlier job, may have kept the review while this one waited.
	note, _ := s.games.Note(key.code, key.n)
	kept, noteErr := decodeNote(rec.Game, note)
	var earlier *Report
	if noteErr == nil {
		if !outdated(rec.Game, kept) {
			add(kept)
			return nil
		}
		earlier = readLines(rec.Game, kept)
	}
	var lines []proto.ReviewLine
	return run(ctx, c, rec, earlier, func(line proto.ReviewLine) {
		if lines = append(lines, line); line.Done && !errors.Is(noteErr, errNewerFormat) {
			if err := s.games.KeepNote(key.code, key.n, encodeNote(rec.Game, encodeLatest(lines))); err != nil {
				s.log.Warn("a review was not kept, and will be worked out again", "game", key.n, "error", err)
			}
		}
		add(encodeLine(line))
	})
}

// Package study looks through the archive's games: for the explorer, and for each account's mistakes.
//
// It stores only what follows from a game's moves. Who played, and the result as it stands, are read
// from the archive's seats. An error that is not a *proto.Error is the database's.
package study

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/proto"
)

const (
	lookEvery    = time.Second
	batchSize    = 20
	batchTimeout = time.Minute
	// restFactor is how many times as long as a batch took a node then rests, so that a backlog takes
	// only part of one processor.
	restFactor = 3

	solverMemory = 4 << 20
	readers      = 2
)

// Service is one node's access to what is known of games.
type Service struct {
	db    *db.DB
	games archive.Reader
	kit   func() *coach.Kit // only CatchUp uses it
	log   *slog.Logger
	turns *fair.Queue // at the queries that read many rows
}

// New returns a service, which learns of no game until Run is called.
func New(database *db.DB, log *slog.Logger) *Service {
	kit := sync.OnceValue(func() *coach.Kit { return coach.NewKitOf(solverMemory) })
	return &Service{db: database, games: archive.NewReader(database), kit: kit, log: log, turns: fair.NewQueue(readers)}
}

// inTurn calls read when it is the address's turn, so that no one address can keep the database busy.
func inTurn[T any](ctx context.Context, s *Service, address string, read func() (T, error)) (found T, err error) {
	err = s.turns.Do(ctx, address, func() error {
		found, err = read()
		return err
	})
	if errors.Is(err, fair.ErrCrowded) {
		err = proto.Refuse(proto.RateLimited, "coach.crowded")
	}
	return found, err
}

// Run looks through games as they are archived, the latest first, until ctx ends. Every node does so,
// and whichever is first with a game keeps what it found.
func (s *Service) Run(ctx context.Context) {
	for rest := lookEvery; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		more, err := s.CatchUp(ctx)
		if rest = restFactor * time.Since(began); !more || err != nil {
			rest = max(rest, lookEvery)
		}
		if err != nil && ctx.Err() == nil {
			s.log.Debug("looking through games failed", "error", err) // an outage is logged elsewhere
		}
	}
}

// CatchUp looks through one batch of games, and reports whether there may be more. It is not safe for concurrent use.
func (s *Service) CatchUp(ctx context.Context) (more bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, batchTimeout)
	defer cancel()
	explored, exploreErr := s.each(ctx, unexplored, s.notePositions)
	studied, studyErr := s.each(ctx, unstudied, s.noteMistakes)
	return max(explored, studied) == batchSize, errors.Join(exploreErr, studyErr)
}

// due is a game that has yet to be looked through.
type due struct {
	id, code string
	number   int
	endedAt  int64
	record   *record.Record // nil unless it is a legal game of two
}

// each calls look with a batch of the games that a query selects, and returns how many it was done with.
// One that fails holds up no other.
func (s *Service) each(ctx context.Context, query string, look func(context.Context, due) error) (done int, err error) {
	batch, err := db.All(ctx, s.db, func(rows *sql.Rows, d *due) error { return rows.Scan(&d.id, &d.code, &d.number, &d.endedAt) }, query, batchSize)
	for _, d := range batch {
		room, failure := s.games.Game(ctx, d.code, d.number)
		if room != nil && len(room.Seats) == 2 {
			if rec, err := review.RecordOf(room); err == nil {
				d.record = &rec
			}
		}
		if failure == nil {
			failure = look(ctx, d)
		}
		if failure == nil {
			done++
		}
		err = errors.Join(err, failure)
	}
	return done, err
}

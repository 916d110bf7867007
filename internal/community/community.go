// Package community is what outlasts a room: accounts, finished games and ratings, in a SQL database.
// No move waits for it.
package community

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/challenges"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
)

// DefaultKeepGuestGames is how long a game that belongs to no account is kept.
const DefaultKeepGuestGames = 90 * 24 * time.Hour

const (
	refreshEvery   = time.Second
	refreshTimeout = 3 * time.Second
	sweepTimeout   = time.Minute
)

// Options configure a Service.
type Options struct {
	KeepGuestGames time.Duration // 0 means DefaultKeepGuestGames
	GeneratedNames bool          // new accounts get made-up handles
	NoRateLimits   bool
	Logger         *slog.Logger // nil logs nothing
}

// Service is one node's access to the database.
type Service struct {
	DB      *db.DB
	Players *players.Service
	Archive *archive.Archive
	// Challenges is started and closed by the server, since it needs the room service.
	Challenges *challenges.Service

	keepGuestGames time.Duration
	log            *slog.Logger
	stop           context.CancelFunc
	loops          sync.WaitGroup
}

// Open returns a service for the database at a URL. Add any hooks, call Start, and in the end Close.
func Open(url string, options Options) (*Service, error) {
	database, err := db.Open(url)
	if err != nil {
		return nil, err
	}
	accounts := players.New(database, players.Options{GeneratedNames: options.GeneratedNames, NoRateLimits: options.NoRateLimits})
	return &Service{
		DB: database, Players: accounts, Archive: archive.New(database, accounts, time.Now),
		Challenges:     challenges.New(database, accounts, challenges.Options{GeneratedNames: options.GeneratedNames, NoRateLimits: options.NoRateLimits, Logger: options.Logger}),
		keepGuestGames: cmp.Or(options.KeepGuestGames, DefaultKeepGuestGames),
		log:            cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		stop:           func() {},
	}, nil
}

// Start migrates the database, checks that it belongs with the room store, and begins the service's
// upkeep. If the store has been used with a database and this one does not answer, Start succeeds and
// keeps trying, so that a node can be restarted during an outage.
func (s *Service) Start(ctx context.Context, store db.RoomStore) error {
	err := s.DB.Prepare(ctx, store)
	if errors.Is(err, db.ErrUnreachable) && store != nil {
		if id, _ := store.ServiceID(""); id == "" {
			return err
		}
		s.log.Warn("starting without the database: games go on, and accounts wait for it", "error", err)
	} else if err != nil {
		return err
	}
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.loops.Go(func() {
		if err == nil || s.awaitDatabase(ctx, store) {
			s.loops.Go(func() { s.sweepLoop(ctx) })
			s.refreshLoop(ctx)
		}
	})
	return nil
}

// Close stops the upkeep, and closes the database.
func (s *Service) Close() error {
	s.stop()
	s.loops.Wait()
	return s.DB.Close()
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (s *Service) awaitDatabase(ctx context.Context, store db.RoomStore) bool {
	var logged string
	for sleep(ctx, refreshEvery) {
		err := s.DB.Prepare(ctx, store)
		if err == nil {
			s.log.Info("the database answers")
			return true
		}
		if !errors.Is(err, db.ErrUnreachable) && ctx.Err() == nil && err.Error() != logged {
			logged = err.Error()
			s.log.Error("the database cannot be used", "error", err)
		}
	}
	return false
}

func (s *Service) refreshLoop(ctx context.Context) {
	down := false
	for sleep(ctx, refreshEvery) {
		brief, cancel := context.WithTimeout(ctx, refreshTimeout)
		err := s.Players.Refresh(brief)
		cancel()
		switch {
		case err != nil && !down && ctx.Err() == nil:
			s.log.Warn("the database does not answer: games go on, and results wait", "error", err)
		case err == nil && down:
			s.log.Info("the database answers")
		}
		down = err != nil
	}
}

func (s *Service) sweepLoop(ctx context.Context) {
	for {
		if err := s.sweep(ctx); err != nil && ctx.Err() == nil {
			s.log.Warn("removing old sessions and guests' games failed", "error", err)
		}
		if !sleep(ctx, min(max(s.keepGuestGames/10, time.Second), time.Hour)) {
			return
		}
	}
}

// sweep rests between batches, so that on SQLite other writes get their turn.
func (s *Service) sweep(ctx context.Context) error {
	for more := true; more && ctx.Err() == nil; sleep(ctx, 50*time.Millisecond) {
		batch, cancel := context.WithTimeout(ctx, sweepTimeout)
		var err error
		if more, err = s.Archive.RemoveGuestGames(batch, time.Now().Add(-s.keepGuestGames)); err == nil && !more {
			err = s.Players.Sweep(batch)
		}
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

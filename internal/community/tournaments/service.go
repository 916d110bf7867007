// Package tournaments runs tournaments over the database and the room service.
//
// No node owns a tournament. Each has a time at which it is next due, and whichever node locks it then
// advances it. A pairing is committed with the code of its room, and the room is then made by a call
// that may be repeated. A result is counted inside the transaction that archives its game. So a node
// or the database can die at any point, and nothing is lost or done twice.
package tournaments

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/proto"
)

const (
	timeout    = 10 * time.Second // for one transaction or query
	pollEvery  = time.Second      // for the tournaments that other nodes have left due
	dueAtOnce  = 32
	advancers  = 4
	forgetIdle = time.Minute // what a node holds of a tournament that nobody asks for
)

// Options configure a Service.
type Options struct {
	GeneratedNames bool          // guests go by made-up names in every tournament
	KeepGuests     time.Duration // how long a tournament with no account in it outlasts its end; 0 means 90 days
	Logger         *slog.Logger  // nil logs nothing
}

// Service runs this node's share of every tournament. Every error of its exported methods is a
// *proto.Error.
type Service struct {
	// Set by New.
	db      *db.DB
	players *players.Service
	options Options
	log     *slog.Logger
	clock   func() time.Time
	wake    chan struct{}
	ctx     context.Context // ends at Close
	cancel  context.CancelFunc

	rooms    atomic.Pointer[roomapi.Rooms] // set by Start; the hooks may run before that
	warnedAt atomic.Int64                  // Unix seconds

	mu    sync.Mutex
	held  map[string]*held
	tasks sync.WaitGroup // added to under mu, until ctx ends
}

// held is what a node keeps in memory of a tournament that is in use.
type held struct {
	advancing sync.Mutex
	loading   sync.Mutex
	view      atomic.Pointer[View]

	// Guarded by the service's mu.
	usedAt time.Time
	feed   *feed
}

// New returns a service that follows the archive's results and changes to accounts, so it must come
// before they are used. Call Start before any other method, and in the end Close.
func New(lasting *community.Service, options Options) *Service {
	options.KeepGuests = cmp.Or(options.KeepGuests, community.DefaultKeepGuestGames)
	s := &Service{
		db: lasting.DB, players: lasting.Players, options: options, log: cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		clock: time.Now, wake: make(chan struct{}, 1), held: map[string]*held{},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	lasting.Players.AddHooks(s.accountHooks())
	lasting.Archive.OnKeep(s.count)
	return s
}

// Start begins to advance the tournaments that are due.
func (s *Service) Start(rooms roomapi.Rooms) {
	s.rooms.Store(&rooms)
	s.tasks.Go(s.advanceLoop)
	s.tasks.Go(s.sweepLoop)
}

// Close stops the service's goroutines, and waits for them.
func (s *Service) Close() error {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.tasks.Wait()
	return nil
}

func (s *Service) roomService() roomapi.Rooms { return *s.rooms.Load() }

func (s *Service) now() time.Time { return s.clock().UTC().Truncate(time.Millisecond) }

func (s *Service) hold(code string) *held {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := s.held[code]
	if h == nil {
		h = new(held)
		s.held[code] = h
	}
	h.usedAt = time.Now()
	return h
}

func (s *Service) forgetIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for code, h := range s.held {
		if h.feed == nil && time.Since(h.usedAt) > forgetIdle {
			delete(s.held, code)
		}
	}
}

func (s *Service) wakeLoop() { signal(s.wake) }

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (s *Service) advanceLoop() {
	for s.ctx.Err() == nil {
		wait, err := s.advanceDue()
		wake := s.wake
		if err != nil {
			s.warn(err)
			wait, wake = pollEvery, nil
		}
		s.forgetIdle()
		select {
		case <-s.ctx.Done():
		case <-wake:
		case <-time.After(wait):
		}
	}
}

// advanceDue advances the tournaments that are due, and returns how long to wait before it is called again.
func (s *Service) advanceDue() (wait time.Duration, err error) {
	type row struct {
		code  string
		dueAt int64
	}
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	now := s.now()
	soonest, err := db.All(ctx, s.db, func(rows *sql.Rows, r *row) error { return rows.Scan(&r.code, &r.dueAt) },
		"SELECT code, due_at FROM tournaments WHERE due_at <= $1 ORDER BY due_at LIMIT $2", now.Add(pollEvery).UnixMilli(), dueAtOnce)
	if err != nil {
		return 0, err
	}
	var workers errgroup.Group
	workers.SetLimit(advancers)
	wait = pollEvery
	for _, r := range soonest {
		if wait = min(wait, time.UnixMilli(r.dueAt).Sub(now)); r.dueAt <= now.UnixMilli() {
			workers.Go(func() error { return s.advance(s.ctx, r.code, false) })
		}
	}
	return wait, workers.Wait()
}

// warn logs a failure, but no more than one in ten seconds, since an outage fails everything.
func (s *Service) warn(err error) {
	now, last := time.Now().Unix(), s.warnedAt.Load()
	if s.ctx.Err() == nil && !errors.Is(err, context.Canceled) && now-last >= 10 && s.warnedAt.CompareAndSwap(last, now) {
		s.log.Warn("tournaments are held up", "error", err)
	}
}

// refuse turns a failure of the database into a refusal. It leaves refusals, and nil, as they are.
func (s *Service) refuse(err error) error {
	if _, refused := errors.AsType[*proto.Error](err); refused || err == nil {
		return err
	}
	s.warn(err)
	return proto.Refuse(proto.Unavailable, "tournaments.databaseDown")
}

// Package tournaments runs tournaments over the database and the room service.
//
// No node owns a tournament. Each has a time at which it is next due, and whichever node locks it then
// advances it. A pairing is committed with the code of its room, and the room is then made by a call
// that may be repeated. A result is counted inside the transaction that archives its game. So a node
// or the database can die at any point, and nothing is lost or done twice.
package tournaments

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const (
	timeout      = 10 * time.Second // for one transaction or query
	pollEvery    = time.Second      // for the tournaments that other nodes have left due
	dueAtOnce    = 32
	orderWorkers = 1 // on SQLite, more would only queue ahead of everyone else's writes
	advancers    = 4
	forgetIdle   = time.Minute // what a node holds of a tournament that nobody asks for
)

// Options configure a Service.
type Options struct {
	KeepGuests time.Duration // how long a tournament with no account in it outlasts its end
	Limits     *limit.Set
	Logger     *slog.Logger
}

// Service runs this node's share of every tournament. Every error of its exported methods is a
// *proto.Error.
type Service struct {
	// Set by New.
	db      *db.DB
	players *players.Service
	rooms   *rooms.Service
	options Options
	limits  limits
	orders  *fair.Queue // an order may cost a write for every game, so addresses take turns
	log     *slog.Logger
	clock   func() time.Time
	wake    chan struct{}
	ctx     context.Context // ends with Run
	cancel  context.CancelFunc

	warnedAt atomic.Int64 // Unix seconds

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

// limits are what each address may cost the tournaments.
type limits struct{ creations, entrants, storedBytes *limit.Rate }

// New returns a service. Give its AccountHooks to the registrar, and Count to the archive.
func New(database *db.DB, accounts *players.Service, live *rooms.Service, options Options) *Service {
	s := &Service{
		db: database, players: accounts, rooms: live, options: options, log: options.Logger,
		clock: time.Now, wake: make(chan struct{}, 1), held: map[string]*held{}, orders: fair.NewQueue(orderWorkers),
		limits: limits{
			creations:   options.Limits.Rate("tournaments_per_address", 120, time.Minute, "tournaments.tooManyTournaments"),
			entrants:    options.Limits.Rate("entrants_per_address", 2*proto.MaxEntrants, 2*time.Second, "tournaments.tooManyEntrants"),
			storedBytes: options.Limits.StoredBytes(),
		},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	return s
}

// Run advances the tournaments that are due until ctx ends, and then waits for the service's goroutines.
func (s *Service) Run(ctx context.Context) {
	s.tasks.Go(s.advanceLoop)
	s.tasks.Go(s.sweepLoop)
	<-ctx.Done()
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.tasks.Wait()
}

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
			workers.Go(func() error { return s.advanceOrPutOff(r.code, r.dueAt) })
		}
	}
	return wait, workers.Wait()
}

// advanceOrPutOff sends a tournament that fails to the back of those that are due, so that it holds up no other.
func (s *Service) advanceOrPutOff(code string, dueAt int64) error {
	err := s.advance(s.ctx, code, false)
	if err == nil {
		return nil
	}
	s.warn(err)
	ctx, cancel := context.WithTimeout(s.ctx, timeout)
	defer cancel()
	_, err = s.db.ExecContext(ctx, "UPDATE tournaments SET due_at = $3 WHERE code = $1 AND due_at = $2", code, dueAt, s.now().Add(pollEvery).UnixMilli())
	return err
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

// Package rooms runs games of Dots and Boxes over a store: Redis, which any number of servers can
// share, or an embedded file.
//
// No server owns a room. Each keeps a copy of the rooms that it has a use for, checks a command
// against that copy, and appends the outcome to the room's log if the log has not moved on.
// Nobody hears of a change before it is stored.
//
// Every error that a [Service] returns for a request is a *[proto.Error], and every request may be made again.
package rooms

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/engine/pool"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/rooms/internal/boltstore"
	"github.com/doublecross/doublecross/rooms/internal/redisstore"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// uncancelled is the context of every call to the store. Each is bounded by store.Timeout, and many
// serve several callers, none of whom may end it for the others.
var uncancelled = context.Background()

// AllReplicas waits for as many replicas as each master of Redis has.
const AllReplicas = store.AllReplicas

// ErrVolatile is why Open refuses a Redis that can lose rooms.
var ErrVolatile = store.ErrVolatile

// Config says where rooms are kept and how bots play. It needs Redis or DataDir; the rest may be zero.
type Config struct {
	Redis         string // a URL
	RedisPrefix   string // of every key and channel
	RedisReplicas int    // how many replicas must have a change before it counts as stored, or AllReplicas
	RedisVolatile bool   // accept a Redis that can lose rooms
	DataDir       string // holds the embedded file, when Redis is ""

	BotDelay   time.Duration // the least time that a bot takes over an edge; less along a chain
	BotTime    time.Duration // the most time that a bot thinks about an edge; 0 means 400 ms
	BotWorkers int           // bots that think at once; 0 suits the machine
	BotMemory  int           // bytes for all of them together; 0 is the default

	MaxRooms    int // rooms held in memory at once; 0 is no limit
	MaxBotRooms int // games of bots alone that this server plays at once; 0 is no limit

	ChatOff bool // nobody may chat in any room

	// Archive has the games that have left the store. Without one there is no outbox of results, and no rated game.
	Archive Archive
	// Ledger mends the store or the archive when one has gone back to an older state. It may be nil.
	Ledger Ledger
	// People says who is in a seat, so that those who may not meet do not. Without it anyone may.
	People People
	// UnusedCodes returns codes that no archived game has. Without it any code will do.
	UnusedCodes func(ctx context.Context, count int) ([]string, error)
	// BotFor returns the built-in level that suits a rating. It fills a rated quick game.
	BotFor func(rating int) string
	// BotRating returns a built-in level's fixed rating, which a rated room shows.
	BotRating func(level string) int

	Limits *limit.Set   // nil limits no address
	Logger *slog.Logger // nil logs nothing
}

// Service is one server's share of the rooms. It is safe for concurrent use.
type Service struct {
	// Set by Open.
	config   Config
	limits   limits
	log      *slog.Logger
	node     string
	store    store.Store
	location string
	bots     *pool.Pool
	ctx      context.Context // ends at Close
	cancel   context.CancelFunc

	// Safe for concurrent use.
	shards         [store.Shards]shardClock
	joins          [store.Shards]joinLimiter
	newResults     [store.Shards]chan struct{} // wakes archiveLoop
	lobby          lobbyCache
	topics         topics
	botRooms       atomic.Int64
	historyWrites  atomic.Int64 // that are under way
	behind         atomic.Bool  // the store may lack what the ledger has
	spareCodes     spareCodes
	databaseFailed atomic.Int64 // when, in Unix milliseconds
	storeWarning   rate.Sometimes
	lossWarning    rate.Sometimes
	archiveWarning rate.Sometimes

	mu     sync.Mutex
	rooms  map[string]*room
	closed bool
	tasks  sync.WaitGroup // added to under mu
}

// Open connects to the store and starts keeping time. The caller must call [Service.Close].
func Open(ctx context.Context, config Config) (*Service, error) {
	return open(ctx, config, func(log *slog.Logger, opts store.Options) (store.Store, string, error) {
		if config.Redis != "" {
			db, err := redisstore.Open(ctx, config.Redis, config.RedisPrefix, opts, log)
			return db, "Redis at " + redisstore.Describe(config.Redis), err
		}
		db, err := boltstore.Open(config.DataDir, opts)
		if err != nil {
			return nil, "", err
		}
		return db, db.Path(), nil
	})
}

type storeOpener func(*slog.Logger, store.Options) (db store.Store, location string, err error)

func open(ctx context.Context, config Config, openStore storeOpener) (*Service, error) {
	config.BotTime = cmp.Or(config.BotTime, 400*time.Millisecond)
	s := &Service{
		config:         config,
		limits:         newLimits(config.Limits),
		log:            cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		node:           rand.Text()[:10],
		bots:           pool.New(pool.Options{Workers: config.BotWorkers, Memory: config.BotMemory}),
		storeWarning:   rate.Sometimes{Interval: warnEvery},
		lossWarning:    rate.Sometimes{Interval: warnEvery},
		archiveWarning: rate.Sometimes{Interval: warnEvery},
		rooms:          map[string]*room{},
	}
	for shard := range s.newResults {
		s.newResults[shard] = make(chan struct{}, 1)
	}
	var err error
	s.store, s.location, err = openStore(s.log, store.Options{
		Node: s.node, Notice: s.receiveNotice, Replicas: config.RedisReplicas, Volatile: config.RedisVolatile,
	})
	if err != nil {
		return nil, err
	}
	s.ctx, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	if err := s.pulseAll(); err != nil {
		_ = s.Close() // the first error says more
		return nil, fmt.Errorf("%s takes no writes (%w): check that it is a master with memory to spare, and that this user may run scripts", s.location, err)
	}
	for shard := range store.Shards {
		s.spawn(func() { s.pulseLoop(shard) })
	}
	s.spawn(s.auditLoop)
	return s, nil
}

// Close stops the service and waits for its work to end. Members should leave first, so that other
// servers hear of it at once.
func (s *Service) Close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.cancel()
	s.tasks.Wait()
	return s.store.Close()
}

// Location says where rooms are kept, without any password.
func (s *Service) Location() string { return s.location }

// ChatOff reports whether nobody may chat in any room.
func (s *Service) ChatOff() bool { return s.config.ChatOff }

// ServiceID stores an id for good, unless the store has one, and returns the one that it holds. With
// "" it only reads.
func (s *Service) ServiceID(proposed string) (id string, err error) {
	const name, forEver = "service", 0
	if proposed == "" {
		id, err = s.store.Value(uncancelled, name)
	} else {
		id, err = s.store.Swap(uncancelled, name, "", proposed, forEver)
	}
	return id, s.refusal("", err)
}

// Backup writes a consistent copy of the embedded file. With Redis it is errors.ErrUnsupported.
func (s *Service) Backup(w io.Writer) error {
	file, embedded := s.store.(*boltstore.Store)
	if !embedded {
		return errors.ErrUnsupported
	}
	return file.Backup(w)
}

// Backup is [Service.Backup] for a data folder that no server is using.
func Backup(dataDir string, w io.Writer) error { return boltstore.Backup(dataDir, w) }

// Busy reports whether bots are taking the time that the server has for thinking.
func (s *Service) Busy() bool { return s.bots.Busy() }

// spawn runs a task that Close waits for. After Close it runs nothing.
func (s *Service) spawn(task func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		s.tasks.Go(task)
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return true
	case <-ctx.Done():
		return false
	}
}

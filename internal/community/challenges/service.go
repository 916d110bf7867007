// Package challenges keeps players' offers of games to each other, who may make them, and which programs
// wait for them.
//
// No node owns a challenge. Each row has a time at which it is due, and any node deals with it then. A
// live challenge stays pending only while a node that has one of its maker's sockets puts that time off.
//
// An error that is not a *proto.Error is the database's.
package challenges

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/roomapi"
)

// Options configure a Service.
type Options struct {
	GeneratedNames bool // guests go by made-up names, whatever they give
	NoRateLimits   bool
	Logger         *slog.Logger // nil logs nothing
}

// Service is one node's access to challenges.
type Service struct {
	// Set by New.
	db      *db.DB
	players *players.Service
	options Options
	log     *slog.Logger
	now     func() time.Time
	node    string // names this node's rows in waiting_programs
	wake    chan struct{}

	// Set by Start. The hooks of accounts may run without it.
	rooms atomic.Pointer[roomapi.Rooms]
	stop  context.CancelFunc
	loop  sync.WaitGroup

	mu       sync.Mutex
	watchers map[string][]*func() // by player, one for each of their own sockets here
	left     map[string]bool      // players whose last socket here has closed since the last upkeep
	waiting  map[string]int       // the sockets on which each program waits

	// Only upkeep uses these.
	listed    []string // the programs in this node's rows
	listedAt  time.Time
	checkedTo time.Time // watchers have been told of every change up to this time
}

// New returns a service that follows changes to accounts. The caller must call Start before any other
// method, and in the end Close.
func New(database *db.DB, accounts *players.Service, options Options) *Service {
	s := &Service{
		db: database, players: accounts, options: options, log: cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		now: time.Now, node: rand.Text(), wake: make(chan struct{}, 1), stop: func() {},
		watchers: map[string][]*func(){}, left: map[string]bool{}, waiting: map[string]int{}, checkedTo: time.Now(),
	}
	accounts.AddHooks(players.Hooks{Claimed: s.signedUp, Renamed: s.renamed, Deleted: s.deleted, Export: s.export})
	return s
}

// Start begins the upkeep.
func (s *Service) Start(rooms roomapi.Rooms) {
	s.rooms.Store(&rooms)
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	s.loop.Go(func() { s.upkeepLoop(ctx) })
}

// Close stops the upkeep, and waits for it. The node's rows are left to expire, so that challenges and
// programs stay listed while their players move to another node.
func (s *Service) Close() error {
	s.stop()
	s.loop.Wait()
	return nil
}

func (s *Service) roomService() roomapi.Rooms { return *s.rooms.Load() }

func topicOf(player string) string { return "challenges:" + player }

// announce tells players' sockets on every node that their challenges have changed.
func (s *Service) announce(ids ...string) {
	if rooms := s.rooms.Load(); rooms != nil {
		for _, player := range ids {
			(*rooms).Notify(topicOf(player))
		}
	}
}

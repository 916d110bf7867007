// Package challenges keeps players' offers of games to each other, who may make them, and which programs
// wait for them.
//
// No node owns a challenge. Each row has a time at which it is due, and any node deals with it then. A
// live challenge stays pending only while a node that has one of its maker's sockets puts that time off.
//
// An error that is not a *proto.Error is the database's.
package challenges

import (
	"crypto/rand"
	"log/slog"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// Rooms is what challenges need of a rooms.Service.
type Rooms interface {
	Reserve(reservation rooms.Reservation) (*proto.Room, error)
	Room(code string) (*proto.Room, error)
	Notify(topic string)
	Watch(topic string, changed func()) (stop func())
}

// Service is one node's access to challenges.
type Service struct {
	// Set by New.
	db      *db.DB
	players *players.Service
	rooms   Rooms
	limits  limits
	log     *slog.Logger
	now     func() time.Time
	node    string // names this node's rows in waiting_programs
	wake    chan struct{}

	mu       sync.Mutex
	watchers map[string][]*func() // by player, one for each of their own sockets here
	left     map[string]bool      // players whose last socket here has closed since the last upkeep
	waiting  map[string]int       // the sockets on which each program waits

	// Only upkeep uses these.
	listed    []string // the programs in this node's rows
	listedAt  time.Time
	checkedTo time.Time // watchers have been told of every change up to this time
}

// New returns a service. Challenges lapse only while some node calls Run.
func New(database *db.DB, accounts *players.Service, live Rooms, set *limit.Set, log *slog.Logger) *Service {
	return &Service{
		db: database, players: accounts, rooms: live, limits: newLimits(set), log: log,
		now: time.Now, node: rand.Text(), wake: make(chan struct{}, 1),
		watchers: map[string][]*func(){}, left: map[string]bool{}, waiting: map[string]int{}, checkedTo: time.Now(),
	}
}

func topicOf(player string) string { return "challenges:" + player }

// announce tells players' sockets on every node that their challenges have changed.
func (s *Service) announce(ids ...string) {
	for _, player := range ids {
		s.rooms.Notify(topicOf(player))
		s.rooms.Notify(rooms.PlayerTopic(player))
	}
}

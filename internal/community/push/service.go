// Package push sends notifications to people's devices, by the Web Push standard.
//
// Nothing is queued. Each device has a due time, at which one node works out its person's news afresh, sends
// what the device has not been told, and notes that. A change only brings the due time forward, so one that
// is lost delays a notification and loses none.
package push

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	lookEvery    = time.Hour // at each device, whether or not anything is known to have changed
	passEvery    = time.Second
	startsEvery  = 5 * time.Second
	queryTimeout = 5 * time.Second

	senders = 16
	batch   = 200
	// maxNudged bounds the players who wait for the database. Those over it wait for their devices' next look.
	maxNudged = 50_000

	projectURL = "https://github.com/doublecross/doublecross"
)

// Needs says where a person is needed.
type Needs interface {
	List(ctx context.Context, who table.Person) ([]proto.Need, error)
	WatchAll(changed func(player string)) (stop func())
}

// Options configure a Service.
type Options struct {
	Origins Origins
	Contact string           // an https: address at which push services can learn who sends; "" is the project's
	Limits  *limit.Set       // nil lifts them
	Logger  *slog.Logger     // nil logs nothing
	Now     func() time.Time // nil is time.Now
}

// Service is one node's part in sending. An error that is not a *proto.Error is the database's or the room store's.
type Service struct {
	// Set by New.
	db          *db.DB
	players     *players.Service
	needs       Needs
	options     Options
	client      *http.Client
	texts       map[string]func(key string) string // by language
	subscribing *limit.Rate
	warning     rate.Sometimes

	// Only Run touches these.
	woken    bool
	starting map[tournaments.Start]bool

	mu     sync.Mutex
	nudged map[string]bool // players whose devices are yet to be made due
}

// New returns a service that sends nothing until it is run.
func New(database *db.DB, people *players.Service, needs Needs, options Options) *Service {
	options.Contact = cmp.Or(options.Contact, projectURL)
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if options.Now == nil {
		options.Now = time.Now
	}
	s := &Service{
		db: database, players: people, needs: needs, options: options, client: newClient(),
		texts: map[string]func(string) string{}, nudged: map[string]bool{}, warning: rate.Sometimes{Interval: time.Minute},
		subscribing: options.Limits.Rate("push_devices_per_address", 500, 5*time.Second, "push.tooMany"),
	}
	for _, language := range messages.Languages() {
		texts := sync.OnceValue(language.Texts)
		s.texts[language.Code] = func(key string) string { return texts()(key) }
	}
	return s
}

// nudge says that a player may have news. It never waits.
func (s *Service) nudge(player string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.nudged) < maxNudged {
		s.nudged[player] = true
	}
}

// wake has every device looked at, since this node may have died with nudges in its memory.
func (s *Service) wake(ctx context.Context) error {
	if s.woken {
		return nil
	}
	_, err := s.db.ExecContext(ctx, "UPDATE push_devices SET due_at = $1 WHERE due_at > $1", s.options.Now().UnixMilli())
	s.woken = err == nil
	return err
}

// Run sends until ctx ends, and then waits for the pushes that are under way.
func (s *Service) Run(ctx context.Context) {
	var looks errgroup.Group
	looks.SetLimit(senders)
	passes, starts := time.NewTicker(passEvery), time.NewTicker(startsEvery)
	defer s.needs.WatchAll(s.nudge)()
	defer s.client.CloseIdleConnections()
	for {
		select {
		case <-passes.C:
			s.warn(s.pass(ctx, &looks))
		case <-starts.C:
			s.warn(s.nudgeEntrants(ctx))
		case <-ctx.Done():
			brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
			s.warn(s.storeNudges(brief)) // for the other nodes
			cancel()
			_ = looks.Wait() // each has logged its own error
			return
		}
	}
}

func (s *Service) warn(err error) {
	if err != nil {
		s.warning.Do(func() { s.options.Logger.Warn("a notification was not sent", "error", err) })
	}
}

// pass begins to look at the devices that are due. The latest go first, so that fresh news never waits for a backlog.
func (s *Service) pass(ctx context.Context, looks *errgroup.Group) error {
	brief, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	if err := errors.Join(s.wake(brief), s.storeNudges(brief)); err != nil {
		return err
	}
	due, err := db.Column[string](brief, s.db, "SELECT endpoint FROM push_devices WHERE due_at <= $1 AND leased_until <= $1 ORDER BY due_at DESC LIMIT $2",
		s.options.Now().UnixMilli(), batch)
	for _, endpoint := range due {
		if ctx.Err() != nil {
			break
		}
		looks.Go(func() error {
			// A push that was cut short would be sent again by the next node.
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lease)
			defer cancel()
			s.warn(s.look(ctx, endpoint))
			return nil
		})
	}
	return err
}

func (s *Service) storeNudges(ctx context.Context) error {
	s.mu.Lock()
	nudged := slices.Sorted(maps.Keys(s.nudged))
	clear(s.nudged)
	s.mu.Unlock()
	for some := range slices.Chunk(nudged, batch) {
		var args db.Args
		query := "UPDATE push_devices SET due_at = " + args.Add(s.options.Now().UnixMilli()) + " WHERE player IN " + args.List(some)
		if _, err := s.db.ExecContext(ctx, query, args...); err != nil {
			for _, player := range nudged {
				s.nudge(player)
			}
			return err
		}
	}
	return nil
}

// nudgeEntrants nudges those whose tournament has come to be about to begin.
func (s *Service) nudgeEntrants(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), queryTimeout)
	defer cancel()
	now := s.options.Now()
	starts, err := tournaments.Starting(ctx, s.db, "", now, now.Add(startWarning))
	before := s.starting
	s.starting = map[tournaments.Start]bool{}
	for _, start := range starts {
		if s.starting[start] = true; !before[start] {
			s.nudge(start.Player)
		}
	}
	return err
}

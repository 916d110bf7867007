// Package community is what outlasts a room: accounts, finished games, ratings, tournaments and
// challenges, in a SQL database. No move waits for it.
package community

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/challenges"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/groups"
	"github.com/doublecross/doublecross/internal/community/moderation"
	"github.com/doublecross/doublecross/internal/community/needs"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/push"
	"github.com/doublecross/doublecross/internal/community/study"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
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
	Push           push.Options  // its limits and logger are those below
	Limits         *limit.Set    // nil limits no address
	Logger         *slog.Logger  // nil logs nothing
}

// Service is one node's access to the database.
type Service struct {
	DB          *db.DB
	Players     *players.Service
	Tournaments *tournaments.Service
	Challenges  *challenges.Service
	Needs       *needs.Service
	Push        *push.Service
	Archive     *archive.Archive
	Study       *study.Service
	Moderation  *moderation.Service
	Registrar   *players.Registrar
	Groups      *groups.Service

	rooms          *rooms.Service
	keepGuestGames time.Duration
	log            *slog.Logger
}

// New builds each service from those before it. Nothing goes on by itself until Start is called. live
// is nil for a program that cannot open the room store, which may change accounts and must not call Start.
func New(database *db.DB, live *rooms.Service, options Options) *Service {
	s := &Service{
		DB: database, rooms: live,
		keepGuestGames: cmp.Or(options.KeepGuestGames, DefaultKeepGuestGames),
		log:            cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
	}
	s.Study = study.New(database, s.log)
	s.Players = players.New(database, live, options.Limits, time.Now)
	s.Tournaments = tournaments.New(database, s.Players, live, tournaments.Options{KeepGuests: s.keepGuestGames, Limits: options.Limits, Logger: s.log})
	s.Challenges = challenges.New(database, s.Players, live, options.Limits, s.log)
	s.Archive = archive.New(database, s.Players, time.Now, s.Tournaments.Count, groups.CountWin)
	s.Registrar = players.NewRegistrar(s.Players,
		archive.AccountHooks(),
		push.AccountHooks(),
		s.Challenges.AccountHooks(),
		groups.AccountHooks(s.Players, s.Tournaments),
		s.Tournaments.AccountHooks(),
		moderation.AccountHooks(),
	)
	s.Groups = groups.New(database, s.Registrar, s.Tournaments, s.Study, live, options.Limits)
	s.Needs = needs.New(live, s.Challenges.Needs, s.Tournaments.ClassNeeds, s.Groups.Needs)
	options.Push.Limits, options.Push.Logger = options.Limits, s.log
	s.Push = push.New(database, s.Players, s.Needs, options.Push)
	s.Moderation = moderation.New(database, moderation.Parts{Players: s.Registrar, Archive: s.Archive, Tournaments: s.Tournaments, Groups: s.Groups, Rooms: live}, options.Limits, s.log, time.Now)
	return s
}

// KeepGuestGames returns how long a game that belongs to no account is kept.
func (s *Service) KeepGuestGames() time.Duration { return s.keepGuestGames }

// SignUp makes an account, which gets the games that its guest finished before the service had a database too.
func (s *Service) SignUp(ctx context.Context, wish proto.SignUp, guest table.Person, from players.Origin) (*proto.Session, error) {
	if guest.Player != "" {
		if err := s.rooms.HandOverGamesOf(ctx, guest.Player, s.Archive.Keep); err != nil {
			return nil, err
		}
	}
	return s.Registrar.SignUp(ctx, wish, guest, from)
}

// Adopt gives an account all that a guest has, as signing up does.
func (s *Service) Adopt(ctx context.Context, by table.Person, guest string) error {
	if err := s.rooms.HandOverGamesOf(ctx, guest, s.Archive.Keep); err != nil {
		return err
	}
	return s.Registrar.Adopt(ctx, by, guest)
}

// Start migrates the database, checks that it belongs with the room store, and does every service's
// upkeep until stop is called. If the store has been used with a database and this one does not
// answer, Start succeeds and keeps trying, so that a node can be restarted during an outage.
func (s *Service) Start(ctx context.Context) (stop func(), err error) {
	unprepared := s.DB.Prepare(ctx, s.rooms)
	if errors.Is(unprepared, db.ErrUnreachable) {
		if id, _ := s.rooms.ServiceID(""); id == "" {
			return nil, unprepared
		}
		s.log.Warn("starting without the database: games go on, and accounts wait for it", "error", unprepared)
	} else if unprepared != nil {
		return nil, unprepared
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var loops sync.WaitGroup
	loops.Go(func() {
		if unprepared != nil {
			s.awaitDatabase(ctx)
		}
		for _, loop := range []func(context.Context){
			s.refreshLoop,
			s.sweepLoop,
			s.jobLoop,
			s.Tournaments.Run,
			s.Challenges.Run,
			s.Groups.Run,
			s.Moderation.Run,
			s.Study.Run,
			s.Push.Run,
			func(ctx context.Context) { s.rooms.HandOverResults(ctx, s.Archive.Keep) },
		} {
			loops.Go(func() { loop(ctx) })
		}
	})
	return func() { cancel(); loops.Wait() }, nil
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

func (s *Service) awaitDatabase(ctx context.Context) {
	var logged string
	for sleep(ctx, refreshEvery) {
		s.rooms.NoteDatabaseDown(refreshEvery + refreshTimeout)
		err := s.DB.Prepare(ctx, s.rooms)
		if err == nil {
			s.log.Info("the database answers")
			return
		}
		if !errors.Is(err, db.ErrUnreachable) && ctx.Err() == nil && err.Error() != logged {
			logged = err.Error()
			s.log.Error("the database cannot be used", "error", err)
		}
	}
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
		if down = err != nil; down {
			s.rooms.NoteDatabaseDown(refreshEvery + refreshTimeout)
		}
	}
}

// jobLoop has the live rooms follow changes to people: at once for this node's, and otherwise within a second.
func (s *Service) jobLoop(ctx context.Context) {
	warnings := rate.Sometimes{Interval: time.Minute}
	for {
		brief, cancel := context.WithTimeout(ctx, sweepTimeout)
		if err := s.Registrar.DoJobs(brief, s.rooms.Follow); err != nil && ctx.Err() == nil {
			warnings.Do(func() { s.log.Warn("rooms have yet to follow changes to people", "error", err) })
		}
		cancel()
		select {
		case <-ctx.Done():
			return
		case <-s.Registrar.NewJobs():
		case <-time.After(refreshEvery):
		}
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
			err = errors.Join(s.Players.Sweep(batch), s.Moderation.Sweep(batch), archive.NewLedger(s.DB).Sweep(batch))
		}
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}

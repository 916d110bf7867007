package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/hubapi"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/rooms"
)

// services are the parts of a server that stand behind its hub.
type services struct {
	rooms   *rooms.Service
	forHub  hubapi.Options
	closers []func() error // in the order in which the parts were opened
}

// openServices starts the parts and connects them. The caller must call close, after the hub's Shutdown.
func openServices(ctx context.Context, c config) (*services, error) {
	s, err := openStores(ctx, c)
	if err != nil {
		return nil, err
	}
	if c.rooms.Redis == "" {
		stop, err := s.serveBackups(ctx, c)
		if err != nil {
			return nil, errors.Join(err, s.close())
		}
		s.closers = append(s.closers, stop)
	}
	var games review.Games = s.rooms
	if s.forHub.Community != nil {
		games = review.WithArchive(games, s.forHub.Community.Archive)
		s.forHub.Tournaments.Start(s.rooms.Internal())
		s.forHub.Community.Challenges.Start(s.rooms.Internal())
		s.closers = append(s.closers, s.forHub.Tournaments.Close, s.forHub.Community.Challenges.Close)
	}
	s.forHub.Reviews = review.NewService(games, c.log)
	return s, nil
}

// openStores opens the room store and, if there is one, the database.
func openStores(ctx context.Context, c config) (_ *services, err error) {
	s := &services{forHub: *cmp.Or(c.hub.Internal, &hubapi.Options{})}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.close())
		}
	}()
	options := *cmp.Or(c.rooms.Internal, &roomapi.Options{})
	c.rooms.Internal = &options
	var lasting *community.Service
	if c.database != "" {
		lasting, err = community.Open(c.database, community.Options{
			KeepGuestGames: c.keepGuestGames, GeneratedNames: options.GeneratedNames, NoRateLimits: c.hub.NoRateLimits, Logger: c.log,
		})
		if err != nil {
			return nil, fmt.Errorf("the database: %w", err)
		}
		s.forHub.Community, s.closers = lasting, append(s.closers, lasting.Close)
		options.Archive, options.BotFor, options.BotRating = lasting.Archive, ratings.BotFor, ratings.BotValue
		s.forHub.Tournaments = tournaments.New(lasting, tournaments.Options{
			GeneratedNames: options.GeneratedNames, KeepGuests: c.keepGuestGames, Logger: c.log,
		})
	}
	if s.rooms, err = rooms.Open(ctx, c.rooms); err != nil {
		return nil, err
	}
	s.closers = append(s.closers, s.rooms.Close)
	if lasting == nil {
		c.log.Info("there is no database: --database would add accounts, ratings, tournaments and games that are kept for good")
		return s, nil
	}
	return s, lasting.Start(ctx, s.rooms.Internal())
}

func (s *services) close() (err error) {
	for _, closePart := range slices.Backward(s.closers) {
		err = errors.Join(err, closePart())
	}
	return err
}

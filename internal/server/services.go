package server

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/needs"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/rooms"
)

// services are the parts of a server that stand behind its hub.
type services struct {
	hub.Services
	closers []func() error // in the order in which the parts were opened
}

// build makes the service, each part from those before it, for every command. Without withRooms it
// leaves the room store alone, since a running server may hold its lock. The caller must call close.
func build(ctx context.Context, c config, withRooms bool) (_ *services, err error) {
	s := &services{Services: hub.Services{Limits: c.limits}}
	defer func() {
		if err != nil {
			err = errors.Join(err, s.close())
		}
	}()
	var database *db.DB
	if c.database != "" {
		if database, err = db.Open(c.database); err != nil {
			return nil, fmt.Errorf("the database: %w", err)
		}
		s.closers = append(s.closers, database.Close)
		c.rooms.People, c.rooms.UnusedCodes = players.Directory(database), archive.NewReader(database).UnusedCodes
		c.rooms.Archive, c.rooms.BotFor, c.rooms.BotRating = archive.NewReader(database), ratings.BotFor, ratings.BotValue
		c.rooms.Ledger = archive.NewLedger(database)
	}
	if withRooms {
		c.rooms.Limits = c.limits
		if s.Rooms, err = rooms.Open(ctx, c.rooms); err != nil {
			return nil, err
		}
		s.closers = append(s.closers, s.Rooms.Close)
	}
	var games review.Games = s.Rooms
	if database == nil {
		s.Needs = needs.New(s.Rooms)
	} else {
		s.Community = community.New(database, s.Rooms, community.Options{KeepGuestGames: c.keepGuestGames, Push: c.push, Limits: c.limits, Logger: c.log})
		s.Needs = s.Community.Needs
		games = review.WithArchive(games, s.Community.Archive)
	}
	s.Reviews = review.NewService(games, c.log)
	s.onClose(s.Reviews.Close)
	return s, nil
}

// start sets going what a serving node does by itself.
func (s *services) start(ctx context.Context, c config) error {
	if s.Community == nil {
		c.log.Info("there is no database: --database would add accounts, ratings, tournaments and games that are kept for good")
	} else {
		stop, err := s.Community.Start(ctx)
		if err != nil {
			return err
		}
		s.onClose(stop)
	}
	if c.rooms.Redis != "" {
		return nil
	}
	stop, err := s.serveBackups(ctx, c)
	if err == nil {
		s.closers = append(s.closers, stop)
	}
	return err
}

func (s *services) onClose(stop func()) {
	s.closers = append(s.closers, func() error { stop(); return nil })
}

func (s *services) close() (err error) {
	for _, closePart := range slices.Backward(s.closers) {
		err = errors.Join(err, closePart())
	}
	return err
}

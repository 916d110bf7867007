package online

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// PlaceInterval is how often a player's place in a tournament is polled.
const PlaceInterval = 400 * time.Millisecond

// IsTournament reports whether a link, or else the server, says that a code is a tournament's.
func (s *Service) IsTournament(ctx context.Context, where address.Room) bool {
	if where.Tournament {
		return true
	}
	if _, err := s.Room(ctx, where.Code); !proto.IsRefusal(err, proto.NotFound) {
		return false
	}
	_, err := s.Tournament(ctx, where.Code)
	return err == nil
}

// IsGroup is IsTournament for a group.
func (s *Service) IsGroup(ctx context.Context, where address.Room) bool {
	if where.Group || where.Tournament {
		return where.Group
	}
	if _, err := s.Room(ctx, where.Code); !proto.IsRefusal(err, proto.NotFound) {
		return false
	}
	_, err := s.Group(ctx, where.Code)
	return err == nil
}

// PlayTournament joins a tournament, calls play for each pairing, and returns the player's final
// place. It rides out a server that is down.
func (s *Service) PlayTournament(ctx context.Context, code string, tell func(news string), play func(live.Game) error) (proto.Place, error) {
	place, err := s.Enrol(ctx, code)
	if err != nil {
		return place, err
	}
	for told, played := "", ""; ; {
		news := describe.Place(place)
		if err != nil {
			news = "the tournament cannot be reached, trying again"
		}
		if news != told && news != "" {
			tell(news)
		}
		switch told = news; {
		case err != nil:
		case place.Removed:
			return place, errors.New("the organiser removed you from the tournament")
		case place.Game != nil && place.Game.Room != played: // a place may name a game for a moment after its end
			g, err := s.Enter(ctx, place.Game.Room, true)
			if IsTemporary(err) || proto.IsRefusal(err, proto.NotFound) { // a pairing is stored a moment before its room
				break
			}
			if err == nil {
				played, err = place.Game.Room, play(g)
				g.Close()
			}
			if err != nil {
				return place, err
			}
		case place.Status == proto.Finished && place.Game == nil:
			return place, nil
		case place.Missed:
			_, _ = s.JoinTournament(ctx, code) // if this fails, the next poll finds the player still withdrawn
		}
		if !Pause(ctx, PlaceInterval) {
			return place, ctx.Err()
		}
		if place, err = s.Place(ctx, code); err != nil && !IsTemporary(err) {
			return place, s.Explain(err)
		}
	}
}

// Enrol joins a tournament or returns to it. Once it is over, it only finds the place of someone who played in it.
func (s *Service) Enrol(ctx context.Context, code string) (proto.Place, error) {
	if place, err := s.Place(ctx, code); err == nil && place.Status == proto.Finished && place.Standing != nil {
		return place, nil
	}
	place, err := s.JoinTournament(ctx, code)
	return place, s.Explain(err)
}

// Listed returns a player's own tournaments, and then the other public ones.
func Listed(list proto.TournamentList) []proto.TournamentSummary {
	return append(list.Mine, slices.DeleteFunc(list.Tournaments, func(t proto.TournamentSummary) bool {
		return slices.ContainsFunc(list.Mine, func(mine proto.TournamentSummary) bool { return mine.Code == t.Code })
	})...)
}

// WatchTournament calls show with each new version of a tournament, until that has finished or ctx ends.
func (s *Service) WatchTournament(ctx context.Context, code string, show func(proto.Tournament)) error {
	for shown := -1; ; {
		t, err := s.Tournament(ctx, code)
		if err != nil && (shown < 0 || !IsTemporary(err)) {
			return s.Explain(err)
		}
		if err == nil && t.Version != shown {
			shown = t.Version
			if show(t); t.Status == proto.Finished {
				return nil
			}
		}
		if !Pause(ctx, time.Second) {
			return ctx.Err()
		}
	}
}

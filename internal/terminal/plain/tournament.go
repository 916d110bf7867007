package plain

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

// PlayTournament joins a tournament, plays each of its games, and ends with the standings.
func (c *Console) PlayTournament(ctx context.Context, s *online.Service, code string) error {
	if t, err := s.Tournament(ctx, code); err == nil && t.Game.Days > 0 && t.Status != proto.Finished {
		return c.enrolSlowly(ctx, s, code)
	}
	place, err := s.PlayTournament(ctx, code, func(news string) { c.Say("%s", news) }, func(g live.Game) error { return c.Play(ctx, g) })
	if err != nil {
		return err
	}
	if t, err := s.Tournament(ctx, code); err == nil {
		c.Say("%s", strings.Join(describe.Standings(t), "\n"))
	}
	c.Say("%s", describe.FinalPlace(place))
	return nil
}

// enrolSlowly joins a tournament that lasts for weeks, and does not wait for its games.
func (c *Console) enrolSlowly(ctx context.Context, s *online.Service, code string) error {
	place, err := s.Enrol(ctx, code)
	if err == nil {
		c.Say("%s", describe.Place(place))
		c.Say("its games are slow: the games command lists them, and join opens one")
	}
	return err
}

// WatchTournament tells who joins, each pairing and result, and the standings whenever no game is on.
func (c *Console) WatchTournament(ctx context.Context, s *online.Service, code string) error {
	said := map[string]string{}
	sayIfNew := func(subject, text string) {
		if said[subject] != text {
			said[subject] = text
			c.Say("%s", text)
		}
	}
	return s.WatchTournament(ctx, code, func(t proto.Tournament) {
		sayIfNew("title", describe.Tournament(t.TournamentSettings))
		for _, entrant := range t.Standings {
			if t.Status == proto.Waiting {
				sayIfNew(entrant.Player, proto.CleanName(entrant.Name)+" has joined")
			}
		}
		for _, pairing := range t.Games {
			sayIfNew(pairing.Room, fmt.Sprintf("round %d, room %s: %s", pairing.Round, proto.CleanName(pairing.Room), describe.Pairing(pairing)))
		}
		if t.Playing == 0 && t.Status != proto.Waiting {
			sayIfNew("standings", strings.Join(describe.Standings(t), "\n"))
		}
		if t.Playing == 0 || !t.PausedAt.IsZero() {
			sayIfNew("stage", describe.Stage(t.TournamentSummary, time.Now()))
		}
	})
}

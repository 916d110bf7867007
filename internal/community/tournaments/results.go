package tournaments

import (
	"context"
	"errors"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/proto"
)

// maxMissed is how many missed first moves withdraw a player.
const maxMissed = 2

// Count is the archive's hook: it counts a finished game inside the transaction that keeps it. It reads
// and writes four rows, however long the tournament has run.
func (s *Service) Count(ctx context.Context, tx *db.Tx, played *proto.Room) error {
	if played.Tournament == "" {
		return nil
	}
	err := s.updateIn(ctx, tx, played.Tournament, func(c *change) error {
		g, err := c.gameIn(played.Code)
		if g == nil || !g.open() {
			return err // the organiser has set its result
		}
		c.finishIfTimeIsUp()
		g.Reason = played.Reason
		outcome := standings.OutcomeOf(slices.Contains(played.Winners, 0), slices.Contains(played.Winners, 1))
		if c.Status == proto.Finished && played.EndedAt.After(c.EndedAt) {
			outcome = standings.Void
		}
		return c.settle(g, outcome, boxesOf(played))
	})
	if refused, ok := errors.AsType[*proto.Error](err); ok && refused.Code == proto.NotFound {
		return nil // the database was restored from before the tournament; the game is still worth keeping
	}
	return err
}

// boxesOf gives a sole winner the boxes that were left, so that an opponent who resigns costs them nothing.
func boxesOf(played *proto.Room) (boxes [2]int) {
	copy(boxes[:], played.Scores)
	if len(played.Winners) == 1 {
		winner := played.Winners[0]
		boxes[winner] = len(played.Owners) - boxes[1-winner]
	}
	return boxes
}

// sidesOf returns a game's entrants, with nil for the bot.
func (c *change) sidesOf(g *game) ([2]*entrant, error) {
	found, err := c.entrants("number IN ($2, $3)", g.Players[0], g.Players[1])
	numbered := byNumber(found)
	return [2]*entrant{numbered[g.Players[0]], numbered[g.Players[1]]}, err
}

// settle gives a game its result, in place of any that it had.
func (c *change) settle(g *game, outcome standings.Outcome, boxes [2]int) error {
	sides, err := c.sidesOf(g)
	if err != nil {
		return err
	}
	before, wasOpen := g.Game, g.open()
	g.Outcome, g.Boxes = outcome, boxes
	var changed []*entrant
	for side, e := range sides {
		if e == nil {
			continue
		}
		changed = append(changed, e)
		e.Remove(before, side)
		e.Add(g.Game, side)
		if wasOpen {
			e.Room, e.ReadyAt = "", c.now.Add(c.rest())
		}
		if wasOpen && g.missedBy(side) && c.Status != proto.Finished {
			e.Missed++
			e.Withdrawn = e.Withdrawn || e.Missed >= maxMissed
		}
	}
	if wasOpen {
		c.Playing--
	}
	switch {
	case c.Format == proto.Arena:
		c.stepAt(c.now.Add(c.rest()))
	case c.Playing == 0 || !wasOpen || c.League():
		c.StaleTieBreaks = true
		c.stepAt(c.now)
	}
	if err := c.saveEntrants(changed...); err != nil {
		return err
	}
	return c.saveGames(g)
}

// history returns every game of the tournament.
func (c *change) history() ([]standings.Game, error) {
	games, err := c.games("TRUE")
	history := make([]standings.Game, len(games))
	for i, g := range games {
		history[i] = g.Game
	}
	return history, err
}

func (c *change) setTieBreaks() error {
	entrants, err := c.allEntrants()
	if err != nil {
		return err
	}
	history, err := c.history()
	if err != nil {
		return err
	}
	scores := make(map[int]*standings.Score, len(entrants))
	for _, e := range entrants {
		scores[e.Number] = &e.Score
	}
	standings.SetTieBreaks(scores, history)
	c.StaleTieBreaks = false
	return c.saveEntrants(entrants...)
}

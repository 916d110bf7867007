package tournaments

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/proto"
)

// maxMissed is how many missed first moves withdraw a player.
const maxMissed = 2

// Count is the archive's hook: it counts a finished game inside the transaction that keeps it. Its cost
// is the same however long the tournament has run.
func (s *Service) Count(ctx context.Context, tx *db.Tx, played *proto.Room) error {
	if played.Tournament == "" {
		return nil
	}
	err := s.updateIn(ctx, tx, played.Tournament, func(c *change) error { return c.count(played) })
	if proto.IsRefusal(err, proto.NotFound) {
		return nil // the database was restored from before the tournament; the game is still worth keeping
	}
	return err
}

func (c *change) count(played *proto.Room) error {
	g, err := c.gameIn(played.Code)
	if g == nil {
		return err
	}
	if err := c.correctNames(g, played); err != nil {
		return err
	}
	if g.Corrected {
		return c.decide(g, g.Outcome)
	}
	if !g.open() {
		return nil
	}
	c.finishIfTimeIsUp()
	outcome := standings.OutcomeOf(slices.Contains(played.Winners, 0), slices.Contains(played.Winners, 1))
	if c.Status == proto.Finished && played.EndedAt.After(c.EndedAt) && outcome != standings.Void {
		g.Late, outcome = outcome, standings.Void
	}
	return c.settle(g, played.Reason, outcome, boxesOf(played))
}

// correctNames is for the entrants who changed while their game was on its way to the archive.
func (c *change) correctNames(g *game, played *proto.Room) error {
	sides, err := c.sidesOf(g)
	for side, e := range sides {
		if err == nil && e != nil && !sameName(played.Seats[side], c.seated(e)) {
			err = archive.Rename(c.ctx, c.tx, g.Room, side, c.seated(e))
		}
	}
	return err
}

// decide sets a game's result, in the archive too. If the game has yet to get there, its boxes come when it does.
func (c *change) decide(g *game, outcome standings.Outcome) error {
	played, err := archive.Decide(c.ctx, c.tx, c.service.players, g.Room, outcome.Winners())
	if err != nil {
		return err
	}
	boxes := g.Boxes
	if played != nil {
		boxes = boxesOf(played)
	}
	g.Corrected, g.Late = true, ""
	return c.settle(g, proto.Decided, outcome, boxes)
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
func (c *change) settle(g *game, reason proto.Reason, outcome standings.Outcome, boxes [2]int) error {
	sides, err := c.sidesOf(g)
	if err != nil {
		return err
	}
	before, wasOpen := *g, g.open()
	g.Reason, g.Outcome, g.Boxes = reason, outcome, boxes
	var changed []*entrant
	for side, e := range sides {
		if e == nil {
			continue
		}
		changed = append(changed, e)
		e.Remove(before.Game, side)
		e.Add(g.Game, side)
		if wasOpen {
			e.Room, e.ReadyAt = "", c.now.Add(c.rest())
		}
		if wasOpen && g.missedBy(side) && c.Status != proto.Finished {
			e.Missed++
			e.Withdrawn = e.Withdrawn || e.Missed >= maxMissed
		}
		if before.missedBy(side) && !g.missedBy(side) && e.Missed > 0 { // The organiser has excused it.
			e.Withdrawn = e.Withdrawn && (e.Missed < maxMissed || e.Player == formerPlayer(e))
			e.Missed--
			c.fieldChanged()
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

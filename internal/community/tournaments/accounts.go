package tournaments

import (
	"cmp"
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// AccountHooks make a player's tournaments follow them.
func (s *Service) AccountHooks() players.Hooks {
	return players.Hooks{Changed: s.follow, Export: export}
}

// follow answers an event in each tournament that the player organises or has joined.
func (s *Service) follow(ctx context.Context, tx *db.Tx, event *players.Event) error {
	if event.Kind != players.Adopted && event.Kind != players.Renamed && !event.Ends() {
		return nil
	}
	codes, err := db.Column[string](ctx, tx, involving("$1")+" ORDER BY 1", event.Player)
	for i := 0; i < len(codes) && err == nil; i++ {
		err = s.updateIn(ctx, tx, codes[i], func(c *change) error {
			c.visible = true // even if they only organise it
			if err := c.followEntrant(event); err != nil {
				return err
			}
			return c.followOrganiser(event)
		})
	}
	return err
}

func (c *change) followEntrant(event *players.Event) error {
	e, err := c.entrantOf(event.Player)
	if e == nil {
		return err
	}
	if event.Ends() {
		if err := c.quit(e); err != nil {
			return err
		}
	}
	switch event.Kind {
	case players.Adopted:
		var own *entrant
		if own, err = c.entrantOf(event.Other); own == nil { // Nobody has two places.
			e.Player, e.Handle, e.PassHash = event.Other, event.Now.Handle, ""
		}
		if own == nil && err == nil && !c.GeneratedNames && !e.Removed && !e.Renamed {
			err = c.name(e, e.Handle)
		}
	case players.Renamed:
		if e.Handle = event.Now.Handle; !c.GeneratedNames && !e.Removed {
			err = c.name(e, cmp.Or(event.Now.Handle, event.Now.Name))
		}
	case players.Deleted: // The results stay, since others' standings rest on them.
		e.Player, e.Handle, e.AliasFor = formerPlayer(e), "", ""
		err = c.name(e, "")
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return c.reseat(e)
}

// quit withdraws an entrant, and resigns their games under way.
func (c *change) quit(e *entrant) error {
	if err := c.withdraw(e); err != nil {
		return err
	}
	games, err := c.openGamesOf(e)
	if err != nil {
		return err
	}
	for _, g := range games {
		g.Quitter = cmp.Or(g.Quitter, e.Number)
	}
	return c.revise(games...)
}

// followOrganiser leaves nobody waiting for an order that cannot come.
func (c *change) followOrganiser(event *players.Event) error {
	organisers, err := c.organisers()
	if err != nil || !slices.Contains(organisers, event.Player) {
		return err
	}
	switch alone := event.Ends() && len(organisers) == 1; {
	case event.Kind == players.Adopted:
		err = addOrganiser(c.ctx, c.tx, c.Code, event.Other)
	case alone && c.Status == proto.Waiting && c.StartsAt.IsZero():
		c.finish(c.now)
	case alone:
		err = c.orderResume(proto.Order{})
	}
	if err == nil && (event.Kind == players.Adopted || event.Kind == players.Deleted) {
		_, err = c.tx.ExecContext(c.ctx, "DELETE FROM tournament_organisers WHERE tournament = $1 AND player = $2", c.Code, event.Player)
	}
	return err
}

func export(ctx context.Context, q db.Querier, player string) (string, any, error) {
	const everyOne = 1 << 30
	list, err := summaries(ctx, q, "code IN ("+involving("$2")+")", everyOne, player)
	return "tournaments", list, err
}

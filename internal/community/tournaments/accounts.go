package tournaments

import (
	"context"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
)

// AccountHooks make a player's tournaments follow their account.
func (s *Service) AccountHooks() players.Hooks {
	return players.Hooks{Claimed: s.signedUp, Renamed: s.renamed, Deleted: s.deleted, Export: export}
}

// eachPlace changes every entrant of a player's.
func (s *Service) eachPlace(ctx context.Context, tx *db.Tx, player string, work func(*change, *entrant) error) error {
	codes, err := db.Column[string](ctx, tx, involving("$1")+" ORDER BY 1", player)
	if err != nil {
		return err
	}
	for _, code := range codes {
		err := s.updateIn(ctx, tx, code, func(c *change) error {
			c.visible = true // even if they only organise it
			e, err := c.entrantOf(player)
			if e == nil {
				return err
			}
			if err := work(c, e); err != nil {
				return err
			}
			return c.reseat(e)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) signedUp(ctx context.Context, tx *db.Tx, guest string, to players.Account) error {
	err := s.eachPlace(ctx, tx, guest, func(_ *change, e *entrant) error {
		e.Player, e.Handle, e.PassHash = to.ID, to.Handle, ""
		return nil
	})
	if err == nil {
		_, err = tx.ExecContext(ctx, "UPDATE tournament_organisers SET player = $2 WHERE player = $1", guest, to.ID)
	}
	return err
}

func (s *Service) renamed(ctx context.Context, tx *db.Tx, account players.Account) error {
	return s.eachPlace(ctx, tx, account.ID, func(c *change, e *entrant) error {
		if e.Handle = account.Handle; c.GeneratedNames || e.Removed {
			return nil
		}
		return c.name(e, account.Handle)
	})
}

// deleted keeps the results, on which others' standings rest, under a made-up name.
func (s *Service) deleted(ctx context.Context, tx *db.Tx, account players.Account) error {
	err := s.eachPlace(ctx, tx, account.ID, func(c *change, e *entrant) error {
		e.Player, e.Handle = formerPlayer(e), ""
		e.Withdrawn = e.Withdrawn || c.EndedAt.IsZero()
		return c.name(e, "")
	})
	if err == nil {
		_, err = tx.ExecContext(ctx, "DELETE FROM tournament_organisers WHERE player = $1", account.ID)
	}
	return err
}

func export(ctx context.Context, q db.Querier, player string) (string, any, error) {
	const everyOne = 1 << 30
	list, err := summaries(ctx, q, "code IN ("+involving("$2")+")", everyOne, player)
	return "tournaments", list, err
}

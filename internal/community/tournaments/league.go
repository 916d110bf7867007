package tournaments

import (
	"github.com/doublecross/doublecross/internal/community/tournaments/pairing"
)

// stepLeague begins every game that the field has yet to play, a latecomer's too, and ends a league that has none left.
func (c *change) stepLeague() error {
	players, active, err := c.field()
	if err != nil {
		return err
	}
	pairs := pairing.League(players)
	if len(pairs) == 0 && c.Playing == 0 {
		c.finish(c.now)
		return nil
	}
	c.Rounds = 1
	return c.beginGames(pairs, active)
}

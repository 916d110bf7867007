package groups

import (
	"cmp"
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	eraseFor     = 2 * time.Second // in one go, after which no further account is begun on
	eraseTimeout = 30 * time.Second
)

// Delete removes a group for good. A class's names, cards and sessions go with it. Its pupils' accounts
// and its tournaments follow: those of a small class before it returns.
func (s *Service) Delete(ctx context.Context, code string, by table.Person) error {
	err := s.update(ctx, code, by, mayLead, func(c *change) error { return c.dissolve(s.players.Service) })
	if err == nil {
		_ = s.eraseFormerPupils(ctx) // Run does whatever is left.
	}
	return err
}

func (c *change) dissolve(accounts *players.Service) error {
	if c.Kind == proto.Class {
		pupils, err := c.members("role = 'member'")
		for i := 0; i < len(pupils) && err == nil; i++ {
			err = accounts.EndCards(c.ctx, c.tx, pupils[i])
		}
		if err != nil {
			return err
		}
		if err := c.exec("INSERT INTO former_pupils (player) SELECT player FROM members WHERE group_code = $1 AND role = 'member'"); err != nil {
			return err
		}
	}
	if err := c.tournaments.Disband(c.ctx, c.tx, c.Code); err != nil {
		return err
	}
	return c.exec("DELETE FROM groups WHERE code = $1")
}

// eraseFormerPupils deletes accounts of deleted classes, each in a transaction of its own: a large class
// with years of games would hold up every result for too long. One that fails holds up no other.
func (s *Service) eraseFormerPupils(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, eraseTimeout)
	defer cancel()
	left, err := db.Column[string](ctx, s.db, "SELECT player FROM former_pupils ORDER BY RANDOM() LIMIT $1", proto.MaxPupils)
	for began := time.Now(); len(left) > 0 && time.Since(began) < eraseFor; left = left[1:] {
		failure := s.db.Tx(ctx, func(tx *db.Tx) error {
			if err := players.HoldAlone(ctx, tx); err != nil {
				return err
			}
			if mine, err := db.Changed(ctx, tx, "DELETE FROM former_pupils WHERE player = $1", left[0]); !mine {
				return err
			}
			return s.players.Remove(ctx, tx, left[0])
		})
		err = cmp.Or(err, failure)
	}
	return err
}

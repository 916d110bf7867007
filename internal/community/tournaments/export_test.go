package tournaments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
)

// SetClockAhead has the service run ahead of real time by what offset holds. It must come before Start.
func (s *Service) SetClockAhead(offset *atomic.Int64) {
	s.clock = func() time.Time { return time.Now().Add(time.Duration(offset.Load())) }
}

// LeaveGames leaves an address the bytes for only so many games on a board of 2x2.
func (s *Service) LeaveGames(address string, games int) {
	for step := 1 << 30; step > 0; step /= 2 {
		_ = s.limits.storedBytes.Take(address, step) // Those that fit empty it.
	}
	s.limits.storedBytes.Charge(address, -games*limit.GameBytes(12))
}

// AdvanceDue does at once what the service's loop would do next.
func (s *Service) AdvanceDue() error {
	_, err := s.advanceDue()
	return err
}

// EndArenaNow makes an arena's time run out, without putting its clock ahead of the rooms'.
func (s *Service) EndArenaNow(ctx context.Context, code string) error {
	return s.update(ctx, code, func(c *change) error {
		c.EndsAt = c.now
		return nil
	})
}

// Fill enters players who have no client, in one transaction.
func (s *Service) Fill(ctx context.Context, code string, players int) error {
	return s.update(ctx, code, func(c *change) error {
		entrants := make([]*entrant, players)
		for i := range entrants {
			c.Joined++
			entrants[i] = &entrant{Number: c.Joined, Player: proto.PlayerID(proto.NewToken()), Name: fmt.Sprint("Player ", c.Joined)}
		}
		return c.saveEntrants(entrants...)
	})
}

// Sweep does at once what the service does each hour.
func (s *Service) Sweep() error { return s.sweep() }

// Simulate pairs a round of a Swiss, and gives its games random results without making their rooms.
func (s *Service) Simulate(ctx context.Context, code string, random *rand.Rand) error {
	return s.update(ctx, code, func(c *change) error {
		c.Status, c.StartedAt = proto.Playing, c.now
		if err := c.pairRound(); err != nil {
			return err
		}
		games, err := c.openGames()
		for _, g := range games {
			g.Synced = g.Revision
			won := random.IntN(2) == 0
			err = errors.Join(err, c.settle(g, proto.Complete, standings.OutcomeOf(won, !won), [2]int{2, 2}))
		}
		return errors.Join(err, c.step())
	})
}

// ErrUndone is what CountAndUndo returns if all went well.
var ErrUndone = errors.New("undone")

// CountAndUndo counts a result in a transaction that it rolls back.
func (s *Service) CountAndUndo(ctx context.Context, played *proto.Room) error {
	return s.db.Tx(ctx, func(tx *db.Tx) error { return cmp.Or(s.Count(ctx, tx, played), ErrUndone) })
}

// FreshView reads a tournament whole, as a node does that has not seen it before.
func (s *Service) FreshView(ctx context.Context, code string) (*View, error) {
	return loadView(ctx, s.db, code, nil)
}

// FreshFrame does what a node does for its first wall.
func (s *Service) FreshFrame(ctx context.Context, code string) ([]byte, error) {
	view, err := s.FreshView(ctx, code)
	if err != nil {
		return nil, err
	}
	return view.Frame(), nil
}

// Win counts a game as its first mover's, and leaves its room as it is.
func (s *Service) Win(ctx context.Context, played proto.Room) error {
	played.Winners, played.Reason = []int{0}, proto.Resigned
	return s.db.Tx(ctx, func(tx *db.Tx) error { return s.Count(ctx, tx, &played) })
}

// BackUp copies the tournaments' rows, and returns a function that puts them back as a restore would.
func (s *Service) BackUp(ctx context.Context) (restore func() error, err error) {
	tables := []string{"tournaments", "tournament_organisers", "tournament_entrants", "tournament_games"}
	run := func(statement string) error {
		return s.db.Tx(ctx, func(tx *db.Tx) (err error) {
			for _, table := range tables {
				_, failed := tx.ExecContext(ctx, fmt.Sprintf(statement, table))
				err = errors.Join(err, failed)
			}
			return err
		})
	}
	return func() error {
			return errors.Join(run("DELETE FROM %s"), run("INSERT INTO %[1]s SELECT * FROM old_%[1]s"))
		},
		run("CREATE TABLE old_%[1]s AS SELECT * FROM %[1]s")
}

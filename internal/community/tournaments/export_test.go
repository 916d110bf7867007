package tournaments

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// SetClockAhead has the service run ahead of real time by what offset holds. It must come before Start.
func (s *Service) SetClockAhead(offset *atomic.Int64) {
	s.clock = func() time.Time { return time.Now().Add(time.Duration(offset.Load())) }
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

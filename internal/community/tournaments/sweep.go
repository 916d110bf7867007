package tournaments

import (
	"context"
	"time"
)

const sweepEvery = time.Hour

func (s *Service) sweepLoop() {
	for {
		if err := s.sweep(); err != nil {
			s.warn(err)
		}
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(sweepEvery):
		}
	}
}

// sweep removes the old tournaments in which no account took part, so that guests' names last no longer
// than their games.
func (s *Service) sweep() error {
	ctx, cancel := context.WithTimeout(s.ctx, time.Minute)
	defer cancel()
	before := s.now().Add(-s.options.KeepGuests)
	old, err := states[tournament](ctx, s.db, `SELECT state FROM tournaments WHERE finished AND due_at IS NULL AND created_at < $1
		AND NOT EXISTS (SELECT 1 FROM tournament_entrants JOIN players ON id = player WHERE tournament = code)
		AND NOT EXISTS (SELECT 1 FROM tournament_organisers JOIN players ON id = player WHERE tournament = code)`, before.UnixMilli())
	for _, t := range old {
		if err == nil && t.EndedAt.Before(before) {
			_, err = s.db.ExecContext(ctx, "DELETE FROM tournaments WHERE code = $1", t.Code)
		}
	}
	return err
}

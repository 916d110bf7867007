package online

import (
	"context"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// Together makes a room for the people at a visitor's terminal, who are named in the order of its open seats.
func (s *Service) Together(ctx context.Context, settings proto.Settings, names []string) (live.Game, error) {
	if len(names) < 2 {
		return s.New(ctx, settings, false)
	}
	g, err := s.New(ctx, settings, true)
	if err != nil {
		return nil, err
	}
	r := g.(*remote) //nolint:forcetypeassert // New returns no other
	r.mu.Lock()
	r.playing = true
	r.mu.Unlock()
	for _, name := range names {
		if err := r.conn.Do(ctx, proto.Command{Type: proto.CmdSit, Seat: new(r.freeSeat()), Name: name}); err != nil {
			g.Close()
			return nil, s.Explain(err)
		}
	}
	return g, nil
}

func (r *remote) freeSeat() int {
	state := r.snapshot()
	return state.FreeSeat()
}

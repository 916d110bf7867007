package server

import (
	"context"

	"github.com/doublecross/doublecross/internal/hubapi"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/rooms"
)

// services are the parts of a server that stand behind its hub.
type services struct {
	rooms  *rooms.Service
	forHub hubapi.Options
}

// openServices starts the parts and connects them. The caller must call close, after the hub's Shutdown.
func openServices(ctx context.Context, c config) (*services, error) {
	service, err := rooms.Open(ctx, c.rooms)
	if err != nil {
		return nil, err
	}
	return &services{rooms: service, forHub: hubapi.Options{Reviews: review.NewService(service, c.log)}}, nil
}

func (s *services) close() error { return s.rooms.Close() }

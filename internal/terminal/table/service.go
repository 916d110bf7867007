package table

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// enterTimeout bounds getting into a room. Once in, a table reconnects for as long as it takes.
const enterTimeout = 20 * time.Second

// Service is one player at one server.
type Service struct {
	*client.Client
	Server string
	Name   string // "" lets the server make one up
	// Named is set if the name was asked for just now. Then no seat of another name will do.
	Named bool
}

// New makes a room, and sits in it unless every seat is a bot's or the host is only to watch.
func (s *Service) New(ctx context.Context, settings proto.Settings, watch bool) (Table, error) {
	room, err := s.Create(ctx, settings)
	if err != nil {
		return nil, s.Explain(err)
	}
	return s.enter(ctx, room.Code, !watch && room.Status == proto.Waiting)
}

// Play finds a game by quick play.
func (s *Service) Play(ctx context.Context, settings proto.Settings) (Table, error) {
	room, err := s.Quick(ctx, proto.Quick{Cols: settings.Cols, Rows: settings.Rows, Seats: len(settings.Seats), Clock: settings.Clock})
	if err != nil {
		return nil, s.Explain(err)
	}
	return s.enter(ctx, room.Code, true)
}

// Enter goes to a room. To play, it returns to the player's seat or takes one, and watches if there is none.
func (s *Service) Enter(ctx context.Context, code string, play bool) (Table, error) {
	// A socket would keep trying a server that is not there.
	if _, err := s.Room(ctx, code); err != nil {
		return nil, s.Explain(err)
	}
	return s.enter(ctx, code, play)
}

func (s *Service) enter(ctx context.Context, code string, play bool) (Table, error) {
	ctx, cancel := context.WithTimeout(ctx, enterTimeout)
	defer cancel()
	where := address.Room{Server: s.Server, Code: proto.CleanText(code)}
	if info, err := s.Info(ctx); err == nil {
		if public, err := address.Server(info.PublicURL); err == nil {
			where.Server = public
		}
	}
	r, err := dial(ctx, s, where, play)
	if err != nil {
		return nil, s.Explain(err)
	}
	return r, nil
}

// Explain rewords a failure to reach the server as its cause and the remedy.
func (s *Service) Explain(err error) error {
	failed, ok := errors.AsType[*url.Error](err)
	if !ok || errors.Is(err, context.Canceled) {
		return err
	}
	if errors.Is(err, http.ErrSchemeMismatch) {
		return fmt.Errorf("%s does not speak https: write its address with http://", s.Server)
	}
	cause := failed.Err
	if network, ok := errors.AsType[*net.OpError](cause); ok {
		cause = network.Err
	}
	return fmt.Errorf("cannot reach %s (%w): check that the server is running, or name another with --server", s.Server, cause)
}

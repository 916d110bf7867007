// Package online plays and watches games on a server.
package online

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// enterTimeout bounds getting into a room. Once in, the client reconnects for as long as it takes.
const enterTimeout = 20 * time.Second

// Service is one player at one server.
type Service struct {
	*client.Client
	Server string
	Name   string // "" lets the server make one up
	Handle string // "" for a guest
	// Named is set if the name was asked for just now. Then no seat of another name will do.
	Named bool
	// Visitor is set for someone who has only the full screen, over ssh. All their seats in a room are that screen's.
	Visitor bool
}

// New makes a room, and sits in it unless every seat is a bot's or the host is only to watch.
func (s *Service) New(ctx context.Context, settings proto.Settings, watch bool) (live.Game, error) {
	room, err := s.Create(ctx, settings)
	if err != nil {
		return nil, s.Explain(err)
	}
	return s.enter(ctx, room.Code, !watch && room.Status == proto.Waiting)
}

// Enter goes to a room. To play, it returns to the player's seat or takes one, and watches if there is none.
func (s *Service) Enter(ctx context.Context, code string, play bool) (live.Game, error) {
	// A socket would keep trying a server that is not there.
	if _, err := s.Room(ctx, code); err != nil {
		return nil, s.Explain(err)
	}
	return s.enter(ctx, code, play)
}

func (s *Service) enter(ctx context.Context, code string, play bool) (live.Game, error) {
	ctx, cancel := context.WithTimeout(ctx, enterTimeout)
	defer cancel()
	r, err := dial(ctx, s, address.Room{Server: s.PublicURL(ctx), Code: proto.CleanText(code)}, play)
	if err != nil {
		return nil, s.Explain(err)
	}
	return r, nil
}

// PublicURL returns what links to this server start with.
func (s *Service) PublicURL(ctx context.Context) string {
	if info, err := s.Info(ctx); err == nil {
		if public, err := address.Server(info.PublicURL); err == nil {
			return public
		}
	}
	return s.Server
}

// Explain rewords a failure as its cause and the remedy, where the terminal has one.
func (s *Service) Explain(err error) error {
	switch {
	case s.Visitor && proto.IsRefusal(err, proto.SignedOut, proto.SignInNeeded):
		return fmt.Errorf("%w (the menu's last row signs you in and out)", err)
	case proto.IsRefusal(err, proto.SignedOut):
		return fmt.Errorf("%w (use the login command, or logout to play as a guest)", err)
	case proto.IsRefusal(err, proto.SignInNeeded):
		return fmt.Errorf("%w (use the login or register command)", err)
	}
	failed, ok := errors.AsType[*url.Error](err)
	if !ok || errors.Is(err, context.Canceled) {
		return err
	}
	if s.Visitor {
		return fmt.Errorf("%s cannot be reached just now", s.Server)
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

// IsTemporary reports whether a request that failed may succeed if it is sent again.
func IsTemporary(err error) bool {
	_, refused := errors.AsType[*proto.Error](err)
	return err != nil && (!refused || proto.IsRefusal(err, proto.Unavailable, proto.RateLimited))
}

// Pause waits for some time, and is false if ctx ends first.
func Pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

package hub

import (
	"cmp"
	"sync"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// signedInSockets closes a socket when its session ends. When its account is renamed or muted, it has
// the client reconnect, since a connection's identity is resolved only once.
type signedInSockets struct {
	players *players.Service // nil without a database
	stops   sync.Map         // *socket → func()
}

func (s *signedInSockets) add(token string, one *socket) {
	if s.players != nil {
		s.stops.Store(one, s.players.Watch(token, func(why *proto.Error) {
			one.Dismiss(cmp.Or(why, proto.Refuse(proto.Unavailable, "accounts.changed")))
		}))
	}
}

func (s *signedInSockets) remove(_ string, one *socket) {
	if stop, ok := s.stops.LoadAndDelete(one); ok {
		stop.(func())()
	}
}

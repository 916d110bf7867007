package hub

import (
	"maps"
	"slices"
	"sync"

	"github.com/doublecross/doublecross/proto"
)

// signedInSockets knows which sockets were opened with which session token, so that they can be
// closed when that session ends.
type signedInSockets struct {
	mu      sync.Mutex
	byToken map[string][]*socket
}

func (s *signedInSockets) add(token string, one *socket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byToken == nil {
		s.byToken = map[string][]*socket{}
	}
	s.byToken[token] = append(s.byToken[token], one)
}

func (s *signedInSockets) remove(token string, one *socket) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byToken[token] = slices.DeleteFunc(s.byToken[token], func(other *socket) bool { return other == one })
	if len(s.byToken[token]) == 0 {
		delete(s.byToken, token)
	}
}

// tokens returns the session tokens that have a socket on this node.
func (s *signedInSockets) tokens() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.byToken))
}

// dismiss closes a session's sockets on this node. With proto.SignedOut their status is 4401.
func (s *signedInSockets) dismiss(token string, why *proto.Error) {
	s.mu.Lock()
	sockets := slices.Clone(s.byToken[token])
	s.mu.Unlock()
	for _, one := range sockets {
		one.Dismiss(why)
	}
}

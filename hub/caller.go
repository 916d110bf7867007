package hub

import (
	"context"
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/refusal"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/proto"
)

// identify returns who holds a token. It is the one place that does so, for requests and sockets alike.
func (h *Hub) identify(_ context.Context, token string) (roomapi.Caller, error) {
	if err := proto.ValidateToken(token); err != nil {
		return roomapi.Caller{}, err
	}
	if isSessionToken(token) {
		return roomapi.Caller{}, refusal.New(proto.SignedOut, "api.noSessions")
	}
	return roomapi.Caller{Player: proto.PlayerID(token)}, nil
}

func isSessionToken(token string) bool { return strings.Contains(token, ".") }

// bearerToken returns the token that a request carries, and whether it carries one.
func bearerToken(r *http.Request) (string, bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", false // a proxy in front may use another scheme for itself
	}
	return strings.TrimSpace(token), true
}

// callerFunc is an apiFunc that is told who is asking.
type callerFunc func(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error

// asAnyone is for the routes on which a token is optional. Without one, the caller's Player is "".
func (h *Hub) asAnyone(handler callerFunc) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) (err error) {
		var by roomapi.Caller
		if token, ok := bearerToken(r); ok {
			if by, err = h.identify(r.Context(), token); err != nil {
				return err
			}
		}
		by.Allowance = h.allowance(h.address(r))
		return handler(w, r, by)
	}
}

// asPlayer is for the routes that need a token, a guest's or a session's.
func (h *Hub) asPlayer(handler callerFunc) apiFunc {
	return h.asAnyone(func(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
		if by.Player == "" {
			return refusal.New(proto.BadRequest, "api.tokenNeeded")
		}
		return handler(w, r, by)
	})
}

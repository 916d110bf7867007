package hub

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// databaseTimeout bounds the queries of one request, since a frozen database never answers.
const databaseTimeout = 5 * time.Second

// queryFailures keeps an outage from writing a line for every request.
var queryFailures = rate.Sometimes{Interval: time.Second}

// identify returns who holds a token, or with "" a person who has no Player. It is the one place that
// does so, for requests and sockets alike.
func (h *Hub) identify(ctx context.Context, token, address string) (by table.Person, err error) {
	switch _, isSession := proto.SessionPlayer(token); {
	case token == "":
	case !isSession && (h.Community == nil || proto.ValidateToken(token) != nil):
		by.Player, err = proto.PlayerID(token), proto.ValidateToken(token)
	case h.Community == nil:
		err = proto.Refuse(proto.SignedOut, "api.noSessions")
	default:
		ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
		defer cancel()
		by, err = h.Community.Players.Identify(ctx, token)
	}
	by.Address, by.GeneratedName = address, by.GeneratedName || h.options.GeneratedNames
	if err == nil && h.Community != nil {
		by = h.Community.Moderation.Screen(by)
	}
	return by, h.databaseRefusal(err)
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
type callerFunc func(w http.ResponseWriter, r *http.Request, by table.Person) error

// asAnyone is for the routes on which a token is optional. Without one, the caller's Player is "".
func (h *Hub) asAnyone(handler callerFunc) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		token, given := bearerToken(r)
		if given && token == "" {
			return proto.ValidateToken(token)
		}
		by, err := h.identify(r.Context(), token, h.address(r))
		if err = cmp.Or(err, checkBan(r, by)); err != nil {
			return err
		}
		return handler(w, r, by)
	}
}

// asPlayer is for the routes that need a token, a guest's or a session's.
func (h *Hub) asPlayer(handler callerFunc) apiFunc {
	return h.asAnyone(func(w http.ResponseWriter, r *http.Request, by table.Person) error {
		if by.Player == "" {
			return proto.Refuse(proto.BadRequest, "api.tokenNeeded")
		}
		return handler(w, r, by)
	})
}

// asAccount is for the routes that are not for guests.
func (h *Hub) asAccount(handler callerFunc) apiFunc {
	return h.asAnyone(func(w http.ResponseWriter, r *http.Request, by table.Person) error {
		if by.Handle == "" {
			return proto.Refuse(proto.SignInNeeded, "accounts.signInNeeded")
		}
		return handler(w, r, by)
	})
}

// needDatabase is for the routes that cannot do without the database. It ends the request's context
// after databaseTimeout, and tells the client of an outage as such.
func (h *Hub) needDatabase(handler apiFunc) apiFunc {
	return h.needDatabaseFor(databaseTimeout, handler)
}

func (h *Hub) needDatabaseFor(timeout time.Duration, handler apiFunc) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		if h.Community == nil {
			return proto.Refuse(proto.NoDatabase, "accounts.noDatabase")
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		return h.databaseRefusal(handler(w, r.WithContext(ctx)))
	}
}

// databaseRefusal turns an error of the database's into a refusal, and passes on any other.
func (h *Hub) databaseRefusal(err error) error {
	if _, refused := errors.AsType[*proto.Error](err); refused || err == nil {
		return err
	}
	if !errors.Is(err, context.Canceled) {
		queryFailures.Do(func() { h.log.Warn("a query failed", "error", err) })
	}
	return proto.Refuse(proto.Unavailable, "accounts.databaseDown")
}

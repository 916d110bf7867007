package hub

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/strictjson"
	"github.com/doublecross/doublecross/proto"
)

// apiFunc answers a request, or returns the refusal to answer it with.
type apiFunc func(http.ResponseWriter, *http.Request) error

// api wraps a route in what all have in common: the origin check, limits, and the shape of errors.
func (h *Hub) api(handle apiFunc) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		err := h.checkOrigin(w, r)
		if err == nil && r.Method == http.MethodOptions {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if err == nil {
			err = h.limits.requests.take(h.address(r))
		}
		if err == nil {
			err = handle(w, r)
		}
		if err != nil {
			h.writeError(w, err)
		}
	})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

var statusOf = map[proto.ErrorCode]int{
	proto.BadRequest:  http.StatusBadRequest,
	proto.SizeNeeded:  http.StatusBadRequest,
	proto.Forbidden:   http.StatusForbidden,
	proto.Removed:     http.StatusForbidden,
	proto.NotFound:    http.StatusNotFound,
	proto.TooLarge:    http.StatusRequestEntityTooLarge,
	proto.RateLimited: http.StatusTooManyRequests,
	proto.Unavailable: http.StatusServiceUnavailable,
}

func (h *Hub) writeError(w http.ResponseWriter, err error) {
	refused := h.refusal(err)
	status, known := statusOf[refused.Code]
	if !known {
		status = http.StatusConflict // the room is not in a state for it
	}
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "2")
	}
	writeRefusal(w, status, refused)
}

func writeRefusal(w http.ResponseWriter, status int, refused *proto.Error) {
	metrics.Refusals.WithLabelValues(string(refused.Code)).Inc()
	writeJSON(w, status, proto.ErrorBody{Error: refused})
}

// refusal returns what a client is told of an error.
func (h *Hub) refusal(err error) *proto.Error {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused
	}
	h.log.Error("a request failed", "error", err)
	return proto.Errorf(proto.Unavailable, "the server could not do that: try again")
}

// readBody returns a request's body, or a refusal if it is longer than limit bytes.
func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, error) {
	var body []byte
	var err error
	if r.ContentLength <= limit {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || r.ContentLength > limit {
		metrics.Limited.WithLabelValues("body_size").Inc()
		return nil, proto.Errorf(proto.TooLarge, "the request's body is over the limit of %d KiB", limit>>10)
	}
	if err != nil {
		return nil, proto.Errorf(proto.BadRequest, "the request's body did not arrive whole")
	}
	return body, nil
}

// readJSON decodes a request's body over v.
func readJSON(w http.ResponseWriter, r *http.Request, v any) error {
	body, err := readBody(w, r, proto.MaxBodyBytes)
	if err != nil {
		return err
	}
	return strictjson.Decode(body, v)
}

// bearer returns the id of the player whose token a request carries, or "" if it carries none.
func bearer(r *http.Request) (string, error) {
	header := r.Header.Get("Authorization")
	scheme, token, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return "", nil // a proxy in front may use another scheme for itself
	}
	token = strings.TrimSpace(token)
	if err := proto.ValidateToken(token); err != nil {
		return "", err
	}
	return proto.PlayerID(token), nil
}

// asPlayer is for the routes that need a token.
func asPlayer(handle func(w http.ResponseWriter, r *http.Request, player string) error) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		player, err := bearer(r)
		if err != nil {
			return err
		}
		if player == "" {
			return proto.Errorf(proto.BadRequest, "this needs the header Authorization: Bearer TOKEN")
		}
		return handle(w, r, player)
	}
}

package hub

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/doublecross/doublecross/internal/wsconn"
	"github.com/doublecross/doublecross/proto"
)

// refusal returns what a client is told of an error. One that is not a refusal is logged.
func (h *Hub) refusal(err error) *proto.Error {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused
	}
	h.log.Error("a request failed", "error", err)
	return proto.Refuse(proto.Unavailable, "api.failed")
}

var refusals = promauto.NewCounterVec(prometheus.CounterOpts{Name: "doublecross_refusals_total", Help: "Refused commands and requests."}, []string{"code"})

// counted adds a refusal to the metrics.
func counted(refused *proto.Error) *proto.Error {
	refusals.WithLabelValues(string(refused.Code)).Inc()
	return refused
}

// httpStatus lists the codes whose status is not 409, which says that things are not in a state for it.
var httpStatus = map[proto.ErrorCode]int{
	proto.BadRequest:   http.StatusBadRequest,
	proto.WeakPassword: http.StatusBadRequest,
	proto.SizeNeeded:   http.StatusBadRequest,
	proto.NotAGame:     http.StatusBadRequest,
	proto.OutOfReach:   http.StatusUnprocessableEntity,
	proto.SignInNeeded: http.StatusUnauthorized,
	proto.SignedOut:    http.StatusUnauthorized,
	proto.BadLogin:     http.StatusUnauthorized,
	proto.Forbidden:    http.StatusForbidden,
	proto.Removed:      http.StatusForbidden,
	proto.NotHost:      http.StatusForbidden,
	proto.NotAllowed:   http.StatusForbidden,
	proto.NotFound:     http.StatusNotFound,
	proto.RoomClosed:   http.StatusGone,
	proto.TooLarge:     http.StatusRequestEntityTooLarge,
	proto.RateLimited:  http.StatusTooManyRequests,
	proto.NoDatabase:   http.StatusNotImplemented,
	proto.Unavailable:  http.StatusServiceUnavailable,
}

func (h *Hub) writeError(w http.ResponseWriter, err error) {
	refused := h.refusal(err)
	status := cmp.Or(httpStatus[refused.Code], http.StatusConflict)
	switch status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "2")
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	writeRefusal(w, status, refused)
}

func writeRefusal(w http.ResponseWriter, status int, refused *proto.Error) {
	writeJSON(w, status, proto.ErrorBody{Error: counted(refused)})
}

// closeReason returns how to close a socket after a refusal. For a code that is not known to be
// final, the client is told to try again.
func closeReason(code proto.ErrorCode) wsconn.Reason {
	name, status := string(code), websocket.StatusTryAgainLater
	switch code {
	case proto.BadRequest:
		name, status = "bad_hello", proto.CloseBadHello
	case proto.SignedOut, proto.SignInNeeded:
		status = proto.CloseSignedOut
	case proto.Removed, proto.Forbidden, proto.NotAllowed:
		status = proto.CloseRemoved
	case proto.NotFound:
		name, status = "no_such_room", proto.CloseNotFound
	case proto.NoDatabase:
		status = proto.CloseNotFound
	case proto.RoomClosed:
		status = proto.CloseRoomClosed
	case proto.RateLimited:
		name = "overloaded"
	default:
	}
	return wsconn.Reason{Name: name, Status: status}
}

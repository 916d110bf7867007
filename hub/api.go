package hub

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
)

// routeTable is a ServeMux that can list the routes of the API, to which a test holds docs/openapi.yaml.
type routeTable struct {
	http.ServeMux
	patterns []string
}

func (t *routeTable) HandleFunc(pattern string, handler http.HandlerFunc) {
	t.patterns = append(t.patterns, pattern)
	t.ServeMux.HandleFunc(pattern, handler)
}

// apiFunc answers a request, or returns the refusal to answer it with.
type apiFunc func(http.ResponseWriter, *http.Request) error

// handle registers a route, with what all have in common: the origin check, the limit on requests,
// and the shape of errors.
func (h *Hub) handle(pattern string, handler apiFunc) {
	h.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		err := h.checkOrigin(w, r)
		if err == nil && r.Method == http.MethodOptions {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		if err == nil {
			err = h.limits.requests.Take(h.address(r), 1)
		}
		if err == nil {
			err = handler(w, r)
		}
		if err != nil {
			h.writeError(w, err)
		}
	})
}

// answer writes a body with status 200, unless there is an error to return.
func answer(w http.ResponseWriter, body any, err error) error {
	if err == nil {
		writeJSON(w, http.StatusOK, body)
	}
	return err
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}

// readBody returns a request's body, or a refusal if it is longer than most bytes.
func readBody(w http.ResponseWriter, r *http.Request, most int64) ([]byte, error) {
	var body []byte
	var err error
	if r.ContentLength <= most {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, most))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || r.ContentLength > most {
		limit.Met("body_size")
		return nil, proto.Refuse(proto.TooLarge, "api.bodyTooLarge", "limit", most>>10)
	}
	if err != nil {
		return nil, proto.Refuse(proto.BadRequest, "api.bodyCutShort")
	}
	return body, nil
}

// readJSON decodes a request's body over v.
func readJSON(w http.ResponseWriter, r *http.Request, v any) error {
	body, err := readBody(w, r, proto.MaxBodyBytes)
	if err != nil {
		return err
	}
	return proto.Decode(body, v)
}

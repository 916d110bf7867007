// Package hub is the front of a Doublecross server: the HTTP routes, the WebSockets, and the limits
// on both. One slow or dead connection never delays another.
package hub

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/web"
	"github.com/doublecross/doublecross/rooms"
)

// Options configure a Hub. The zero value suits a server that people reach directly.
type Options struct {
	// PublicURL is where people reach the server, if that is through a proxy. Requests may come
	// with or without its path.
	PublicURL *url.URL
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// AllowedOrigins are other sites whose pages may use the API, such as "https://example.org".
	AllowedOrigins []string

	MaxConnections int  // 0 means 50,000
	NoRateLimits   bool // lifts the limits on rates and counts, but not those on sizes

	Logger *slog.Logger // nil logs nothing
}

// Hub is an http.Handler for a rooms.Service.
type Hub struct {
	// Set by New.
	rooms   *rooms.Service
	options Options
	log     *slog.Logger
	routes  *http.ServeMux
	limits  *limits
	crew    crew
	reviews *review.Service
	stop    context.CancelFunc

	mu       sync.Mutex
	sockets  map[*socket]struct{}
	draining bool
	closed   bool
	tasks    sync.WaitGroup // every goroutine of the hub and its sockets
}

// New returns a hub. The caller must call [Hub.Shutdown], before closing the service.
func New(service *rooms.Service, options Options) *Hub {
	ctx, stop := context.WithCancel(context.Background())
	h := &Hub{
		rooms:   service,
		options: options,
		log:     cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		routes:  http.NewServeMux(),
		limits:  newLimits(options),
		crew:    crew{jobs: make(chan func())},
		stop:    stop,
		sockets: map[*socket]struct{}{},
	}
	h.reviews = review.NewService(service, h.log)
	h.route()
	h.tasks.Go(func() { h.patrol(ctx) })
	return h
}

func (h *Hub) route() {
	api := map[string]apiFunc{
		"GET /api/info":                             h.info,
		"GET /api/lobby":                            h.lobby,
		"GET /api/me/games":                         asPlayer(h.myGames),
		"POST /api/quick":                           asPlayer(h.quickPlay),
		"GET /api/rooms":                            h.listRooms,
		"POST /api/rooms":                           h.createRoom,
		"GET /api/rooms/{code}":                     h.getRoom,
		"GET /api/rooms/{code}/games/{game}":        h.getGame,
		"GET /api/rooms/{code}/games/{game}/record": h.downloadRecord,
		"GET /api/rooms/{code}/games/{game}/review": h.streamReview,
		"POST /api/records":                         h.importRecord,
		"/api/":                                     h.unknownRoute,
	}
	for pattern, handle := range api {
		h.routes.Handle(pattern, h.api(handle))
	}
	h.routes.HandleFunc("GET /api/rooms/{code}/ws", h.accept)
	h.routes.HandleFunc("GET /healthz", h.health)
	h.routes.HandleFunc("GET /readyz", h.readiness)
	h.routes.Handle("/", web.Handler())
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.options.PublicURL != nil {
		prefix := strings.TrimSuffix(h.options.PublicURL.Path, "/")
		switch {
		case prefix == "":
		case r.URL.Path == prefix:
			http.Redirect(w, r, prefix+"/", http.StatusMovedPermanently)
			return
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			http.StripPrefix(prefix, h.routes).ServeHTTP(w, r)
			return
		}
	}
	h.routes.ServeHTTP(w, r)
}

// Drain makes /readyz fail, so that a load balancer sends newcomers elsewhere. Play goes on.
func (h *Hub) Drain() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.draining = true
}

// Shutdown tells every socket to reconnect, refuses new ones, and waits for them to close. Those
// that are still open when ctx ends are cut. It leaves plain HTTP requests to the http.Server.
func (h *Hub) Shutdown(ctx context.Context) {
	h.mu.Lock()
	first := !h.closed
	h.draining, h.closed = true, true
	h.mu.Unlock()
	h.stop()

	sockets := h.openSockets()
	for _, s := range sockets {
		s.drop(shuttingDown)
	}
	defer context.AfterFunc(ctx, func() {
		for _, s := range sockets {
			s.out.cut()
		}
	})()
	h.reviews.Close()
	h.tasks.Wait()
	if first {
		h.crew.disband()
	}
}

func (h *Hub) openSockets() []*socket {
	h.mu.Lock()
	defer h.mu.Unlock()
	sockets := make([]*socket, 0, len(h.sockets))
	for s := range h.sockets {
		sockets = append(sockets, s)
	}
	return sockets
}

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
	"sync/atomic"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/needs"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/internal/wsconn"
	"github.com/doublecross/doublecross/proto"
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

	// Contact says how to reach the host, on the page /about.
	Contact string

	// GeneratedNames has everyone go by a made-up name. Services learn of it from each person.
	GeneratedNames bool
	MaxConnections int          // 0 means 50,000
	Logger         *slog.Logger // nil logs nothing
}

// Services are what a hub calls.
type Services struct {
	Rooms     *rooms.Service
	Community *community.Service // nil on a server without a database
	Needs     *needs.Service
	Reviews   *review.Service // closed by Shutdown, which ends the reviews that are being read
	Limits    *limit.Set      // nil lifts the limits on rates and counts, but not those on sizes
}

// Hub is an http.Handler for the services.
type Hub struct {
	// Set by New.
	Services
	options Options
	log     *slog.Logger
	routes  *routeTable
	limits  *limits
	sockets *wsconn.Server
	ctx     context.Context // ends at Shutdown
	cancel  context.CancelFunc
	tasks   sync.WaitGroup // the loops of feeds, which end with ctx

	// Safe for concurrent use.
	draining    atomic.Bool
	turns       *fair.Queue   // for costly work that no service queues: see inTurn
	feedLoaders chan struct{} // holds one for each feed that is reading
}

// New returns a hub. The caller must call [Hub.Shutdown], before closing the services.
func New(services Services, options Options) *Hub {
	h := &Hub{
		Services: services,
		options:  options,
		log:      cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		routes:   new(routeTable),
		limits:   newLimits(services.Limits, options.MaxConnections),
		sockets:  wsconn.NewServer(proto.MaxFrameBytes),

		turns:       fair.NewQueue(fair.Workers()),
		feedLoaders: make(chan struct{}, feedLoaders),
	}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.route()
	return h
}

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.options.PublicURL != nil {
		prefix := strings.TrimSuffix(h.options.PublicURL.Path, "/")
		switch {
		case prefix == "":
		case r.URL.Path == prefix:
			http.Redirect(w, r, prefix+"/", http.StatusMovedPermanently) //nolint:gosec // The path is the operator's.
			return
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			http.StripPrefix(prefix, h.routes).ServeHTTP(w, r)
			return
		}
	}
	h.routes.ServeHTTP(w, r)
}

// Drain makes /readyz fail, so that a load balancer sends newcomers elsewhere. Play goes on.
func (h *Hub) Drain() { h.draining.Store(true) }

// Shutdown tells every socket to reconnect, refuses new ones, and waits for them to close. Those
// that are still open when ctx ends are cut. It leaves plain HTTP requests to the http.Server.
func (h *Hub) Shutdown(ctx context.Context) {
	h.Drain()
	h.cancel()
	var closing sync.WaitGroup
	closing.Go(h.Reviews.Close)
	h.sockets.Shutdown(ctx)
	closing.Wait()
	h.tasks.Wait()
}

// Package client talks to a Doublecross server.
//
// A [Client] is one player. It makes the HTTP calls, and [Client.Join] opens a [Conn] to a room,
// which outlives dropped links and restarted servers. A refusal is always a *[proto.Error].
package client

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/proto"
)

const defaultHeartbeat = 5 * time.Second

// Options configure a [Client]. The zero value is a new, nameless player.
type Options struct {
	Token   string // a guest's secret or a session's token; "" makes up a guest
	Name    string // "" lets the server make one up
	Program bool   // label this player's seats as a program's

	// Fallbacks are the URLs of other nodes of the same service. They are tried in turn when one fails.
	Fallbacks []string
	// Heartbeat is how long a link may be quiet before it is probed, and how long the probe
	// may then take. 0 means 5 s.
	Heartbeat time.Duration
	// HTTP carries requests and opens sockets. nil means a client that follows no redirect.
	HTTP *http.Client
}

// Client is one player's access to a service. It is safe for concurrent use.
type Client struct {
	options Options
	servers []string
	current atomic.Int32           // the index of the server that last answered
	token   atomic.Pointer[string] // a change of password replaces it
	lobby   atomic.Pointer[answer]
}

// New returns a client of the server at an http or https URL, which may have a sub-path.
func New(server string, options Options) *Client {
	if options.Token == "" {
		options.Token = proto.NewToken()
	}
	options.Heartbeat = cmp.Or(max(options.Heartbeat, 0), defaultHeartbeat)
	if options.HTTP == nil {
		// A redirect would turn a POST into a GET, and show the token to whoever it names.
		options.HTTP = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	}
	c := &Client{options: options}
	c.token.Store(&options.Token)
	for _, base := range append([]string{server}, options.Fallbacks...) {
		c.servers = append(c.servers, strings.TrimRight(base, "/"))
	}
	return c
}

// Token returns the player's secret. Keep it to come back as the same player.
func (c *Client) Token() string { return *c.token.Load() }

// Player returns the player's public id, as seats show it.
func (c *Client) Player() string {
	if player, ok := proto.SessionPlayer(c.Token()); ok {
		return player
	}
	return proto.PlayerID(c.Token())
}

// Create makes a room, with this player as its host. It takes no seat.
func (c *Client) Create(ctx context.Context, settings proto.Settings) (proto.Room, error) {
	return call[proto.Room](ctx, c, request{path: "/api/rooms", body: settings, once: true})
}

// Quick finds or makes a room for quick play, and returns it with this player seated.
func (c *Client) Quick(ctx context.Context, wish proto.Quick) (proto.Room, error) {
	wish.Name = cmp.Or(wish.Name, c.options.Name)
	return call[proto.Room](ctx, c, request{path: "/api/quick", body: wish})
}

// Room returns a room as it stands.
func (c *Client) Room(ctx context.Context, code string) (proto.Room, error) {
	return call[proto.Room](ctx, c, request{path: roomPath(code)})
}

// Game returns one game of a room. Games count from 1.
func (c *Client) Game(ctx context.Context, code string, number int) (proto.Room, error) {
	return call[proto.Room](ctx, c, request{path: roomPath(code) + "/games/" + strconv.Itoa(number)})
}

// List returns a page of the public, unfinished rooms. The first page has the cursor "",
// and a limit of 0 leaves its length to the server.
func (c *Client) List(ctx context.Context, limit int, cursor string) (proto.RoomList, error) {
	query := url.Values{}
	if limit > 0 {
		query.Set("limit", strconv.Itoa(limit))
	}
	if cursor != "" {
		query.Set("cursor", cursor)
	}
	return call[proto.RoomList](ctx, c, request{path: "/api/rooms?" + query.Encode()})
}

// Lobby returns the rooms to join and the games to watch. It is cheap to poll.
func (c *Client) Lobby(ctx context.Context) (proto.Lobby, error) {
	return call[proto.Lobby](ctx, c, request{path: "/api/lobby", cache: &c.lobby})
}

// MyGames returns this player's unfinished and recent games.
func (c *Client) MyGames(ctx context.Context) (proto.MyGames, error) {
	return call[proto.MyGames](ctx, c, request{path: "/api/me/games"})
}

// Needs returns where this player is needed now, the most pressing first.
func (c *Client) Needs(ctx context.Context) (proto.NeedsUpdate, error) {
	return call[proto.NeedsUpdate](ctx, c, request{path: "/api/me/needs"})
}

// Info returns what the server says of itself.
func (c *Client) Info(ctx context.Context) (proto.Info, error) {
	return call[proto.Info](ctx, c, request{path: "/api/info"})
}

func roomPath(code string) string { return "/api/rooms/" + url.PathEscape(code) }

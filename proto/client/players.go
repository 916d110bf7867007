package client

import (
	"context"
	"net/http"
	"net/url"
	"strconv"

	"github.com/doublecross/doublecross/proto"
)

// SignUp makes an account, which takes over this guest's games. The client stays the guest: make
// another with the session's token, and use a new guest token after signing out.
func (c *Client) SignUp(ctx context.Context, account proto.SignUp) (proto.Session, error) {
	return call[proto.Session](ctx, c, request{path: "/api/players", body: account, once: true})
}

// SignIn begins a session. Make another client with its token to act as that player.
func (c *Client) SignIn(ctx context.Context, proof proto.SignIn) (proto.Session, error) {
	return call[proto.Session](ctx, c, request{path: "/api/sessions", body: proof, once: proof.Code != ""})
}

// SignOut ends this client's session.
func (c *Client) SignOut(ctx context.Context) error {
	_, err := call[struct{}](ctx, c, request{method: http.MethodDelete, path: "/api/sessions/current"})
	return err
}

// DeviceCode returns a short-lived code with which one other device can sign in as this player. It is
// a [proto.BadLogin] unless the session is under ten minutes old.
func (c *Client) DeviceCode(ctx context.Context) (proto.DeviceCode, error) {
	return c.DeviceCodeWithPassword(ctx, "")
}

// DeviceCodeWithPassword is [Client.DeviceCode] for a session of any age.
func (c *Client) DeviceCodeWithPassword(ctx context.Context, password string) (proto.DeviceCode, error) {
	return call[proto.DeviceCode](ctx, c, request{path: "/api/me/codes", body: proto.DeviceCodeRequest{Password: password}})
}

// Me returns the profile of this client's account.
func (c *Client) Me(ctx context.Context) (proto.Profile, error) {
	return call[proto.Profile](ctx, c, request{path: "/api/me"})
}

// Profile returns an account's rating and results.
func (c *Client) Profile(ctx context.Context, handle string) (proto.Profile, error) {
	return call[proto.Profile](ctx, c, request{path: playerPath(handle)})
}

// PlayerGames returns a page of an account's finished games. Only its owner sees the private ones.
func (c *Client) PlayerGames(ctx context.Context, handle string, filter proto.GameFilter) (proto.GameList, error) {
	query := url.Values{}
	for name, value := range map[string]string{
		"cursor": filter.Cursor, "kind": filter.Kind, "result": filter.Result, "opponent": filter.Opponent, "size": filter.Size,
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	if filter.Limit != 0 {
		query.Set("limit", strconv.Itoa(filter.Limit))
	}
	return call[proto.GameList](ctx, c, request{path: playerPath(handle) + "/games?" + query.Encode()})
}

// Leaderboard returns the best active players, and apart from them the best programs.
func (c *Client) Leaderboard(ctx context.Context) (proto.Leaderboard, error) {
	return call[proto.Leaderboard](ctx, c, request{path: "/api/leaderboard"})
}

func playerPath(handle string) string { return "/api/players/" + url.PathEscape(handle) }

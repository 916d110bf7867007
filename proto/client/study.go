package client

import (
	"context"
	"net/http"

	"github.com/doublecross/doublecross/proto"
)

// Explore returns what was played from a position in the service's public and rated games.
func (c *Client) Explore(ctx context.Context, variation proto.Variation) (proto.Explorer, error) {
	return call[proto.Explorer](ctx, c, request{method: http.MethodPost, path: "/api/explorer", body: variation})
}

// Mistakes returns the kinds of mistake in the account's latest games.
func (c *Client) Mistakes(ctx context.Context) (proto.Mistakes, error) {
	return call[proto.Mistakes](ctx, c, request{path: "/api/me/mistakes"})
}

package client

import (
	"context"
	"net/http"
	"net/url"

	"github.com/doublecross/doublecross/proto"
)

// Report tells the moderators about a player, a tournament or a group.
func (c *Client) Report(ctx context.Context, report proto.ReportRequest) (proto.Receipt, error) {
	return call[proto.Receipt](ctx, c, request{path: "/api/reports", body: report})
}

// Notices returns what the moderators have to tell this player.
func (c *Client) Notices(ctx context.Context) (proto.Notices, error) {
	return call[proto.Notices](ctx, c, request{path: "/api/me/notices"})
}

// MarkRead takes a notice out of [Client.Notices].
func (c *Client) MarkRead(ctx context.Context, notice string) error {
	_, err := call[struct{}](ctx, c, request{method: http.MethodDelete, path: "/api/me/notices/" + url.PathEscape(notice)})
	return err
}

// Moderate does something as a moderator, and returns its entry in the log.
func (c *Client) Moderate(ctx context.Context, action proto.ActionRequest) (proto.Action, error) {
	return call[proto.Action](ctx, c, request{path: "/api/mod/actions", body: action})
}

// LeaderboardOf is [Client.Leaderboard], with the players ranked by one kind of rating.
func (c *Client) LeaderboardOf(ctx context.Context, kind proto.RatingKind) (proto.Leaderboard, error) {
	return call[proto.Leaderboard](ctx, c, request{path: "/api/leaderboard?kind=" + url.QueryEscape(string(kind))})
}

package client

import (
	"context"
	"net/url"

	"github.com/doublecross/doublecross/proto"
)

// CreateGroup makes a class or a club, which this account leads.
func (c *Client) CreateGroup(ctx context.Context, settings proto.GroupSettings) (proto.Group, error) {
	return call[proto.Group](ctx, c, request{path: "/api/groups", body: settings})
}

// Groups returns this account's classes and clubs.
func (c *Client) Groups(ctx context.Context) ([]proto.GroupSummary, error) {
	list, err := call[proto.GroupList](ctx, c, request{path: "/api/groups"})
	return list.Groups, err
}

// Group returns a group, as far as this player may see it.
func (c *Client) Group(ctx context.Context, code string) (proto.Group, error) {
	return call[proto.Group](ctx, c, request{path: groupPath(code)})
}

// JoinGroup joins a club, or asks to. The answer's Role says which.
func (c *Client) JoinGroup(ctx context.Context, code string) (proto.Group, error) {
	return call[proto.Group](ctx, c, request{path: groupPath(code) + "/join", body: struct{}{}})
}

// LeaveGroup takes this account out of a group, and withdraws it from the group's tournaments.
func (c *Client) LeaveGroup(ctx context.Context, code string) error {
	_, err := call[struct{}](ctx, c, request{path: groupPath(code) + "/leave", body: struct{}{}})
	return err
}

func groupPath(code string) string { return "/api/groups/" + url.PathEscape(code) }

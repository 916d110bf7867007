package client

import (
	"context"

	"github.com/doublecross/doublecross/proto"
)

// Blocks returns whom the player has blocked.
func (c *Client) Blocks(ctx context.Context) ([]proto.Block, error) {
	list, err := call[proto.BlockList](ctx, c, request{path: "/api/me/blocks"})
	return list.Blocks, err
}

// AdoptGuest gives the account all that the guest with a token has: games, offers, tournaments and blocks.
func (c *Client) AdoptGuest(ctx context.Context, token string) error {
	_, err := call[struct{}](ctx, c, request{path: "/api/me/guest", body: proto.GuestToken{Token: token}})
	return err
}

// MergeProgress adds to what the account has solved, and returns all of it. The zero Progress adds nothing.
func (c *Client) MergeProgress(ctx context.Context, progress proto.Progress) (proto.Progress, error) {
	for _, list := range []*[]string{&progress.Exercises, &progress.Tried, &progress.Solved} {
		*list = append([]string{}, *list...)
	}
	return call[proto.Progress](ctx, c, request{path: "/api/me/progress", body: progress})
}

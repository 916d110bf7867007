package client

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/doublecross/doublecross/proto"
)

// Challenge offers an account a game. A live challenge lapses after a minute, unless this player is
// connected by [Client.Follow].
func (c *Client) Challenge(ctx context.Context, wish proto.ChallengeRequest) (proto.Challenge, error) {
	wish.Key, wish.Name = cmp.Or(wish.Key, proto.NewToken()), cmp.Or(wish.Name, c.options.Name)
	return call[proto.Challenge](ctx, c, request{path: "/api/challenges", body: wish})
}

// Challenges returns this player's pending challenges, and those that have just ended.
func (c *Client) Challenges(ctx context.Context) (proto.Challenges, error) {
	return call[proto.Challenges](ctx, c, request{path: "/api/me/challenges"})
}

// AcceptChallenge begins a challenge's game, and returns its room with both players seated.
func (c *Client) AcceptChallenge(ctx context.Context, id string) (proto.Room, error) {
	return call[proto.Room](ctx, c, request{path: challengePath(id) + "/accept", body: struct{}{}})
}

// DeclineChallenge refuses a challenge. The reason may be "".
func (c *Client) DeclineChallenge(ctx context.Context, id string, reason proto.DeclineReason) (proto.Challenge, error) {
	return call[proto.Challenge](ctx, c, request{path: challengePath(id) + "/decline", body: proto.Decline{Reason: reason}})
}

// WithdrawChallenge takes back one of this player's challenges. It is [proto.Stale] if that has been accepted.
func (c *Client) WithdrawChallenge(ctx context.Context, id string) (proto.Challenge, error) {
	return call[proto.Challenge](ctx, c, request{method: http.MethodDelete, path: challengePath(id)})
}

// ChallengePreferences returns who may challenge this player.
func (c *Client) ChallengePreferences(ctx context.Context) (proto.ChallengePreferences, error) {
	return call[proto.ChallengePreferences](ctx, c, request{path: "/api/me/challenges/choices"})
}

// SetChallengeChoices replaces who may challenge this player, and a program's offer.
func (c *Client) SetChallengeChoices(ctx context.Context, choices proto.ChallengeChoices) (proto.ChallengePreferences, error) {
	return call[proto.ChallengePreferences](ctx, c, request{method: http.MethodPut, path: "/api/me/challenges/choices", body: choices})
}

// SetBlocked stops an account from challenging this player and declines its challenge, or lets it again.
func (c *Client) SetBlocked(ctx context.Context, handle string, blocked bool) (proto.ChallengePreferences, error) {
	method := http.MethodDelete
	if blocked {
		method = http.MethodPut
	}
	return call[proto.ChallengePreferences](ctx, c, request{method: method, path: "/api/me/blocks/" + url.PathEscape(handle)})
}

// Programs returns the programs that are online and wait for challenges.
func (c *Client) Programs(ctx context.Context) (proto.ProgramList, error) {
	return call[proto.ProgramList](ctx, c, request{path: "/api/programs"})
}

func challengePath(id string) string { return "/api/challenges/" + url.PathEscape(id) }

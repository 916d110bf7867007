package client

import (
	"context"
	"net/url"
	"strconv"

	"github.com/doublecross/doublecross/proto"
)

// CreateTournament makes a tournament, which this player organises.
func (c *Client) CreateTournament(ctx context.Context, settings proto.TournamentSettings) (proto.Tournament, error) {
	return call[proto.Tournament](ctx, c, request{path: "/api/tournaments", body: settings, once: true})
}

// Tournaments returns the listed tournaments, and this player's own.
func (c *Client) Tournaments(ctx context.Context) (proto.TournamentList, error) {
	return call[proto.TournamentList](ctx, c, request{path: "/api/tournaments"})
}

// Tournament returns a tournament as it stands.
func (c *Client) Tournament(ctx context.Context, code string) (proto.Tournament, error) {
	return call[proto.Tournament](ctx, c, request{path: tournamentPath(code)})
}

// TournamentRound returns the games of one round. Rounds count from 1.
func (c *Client) TournamentRound(ctx context.Context, code string, round int) ([]proto.Pairing, error) {
	list, err := call[proto.PairingList](ctx, c, request{path: tournamentPath(code) + "/games?round=" + strconv.Itoa(round)})
	return list.Games, err
}

// Place returns this player's standing in a tournament, and the game that they are to play. Its size
// does not depend on the field, so it is the call to poll.
func (c *Client) Place(ctx context.Context, code string) (proto.Place, error) {
	return call[proto.Place](ctx, c, request{path: tournamentPath(code) + "/me"})
}

// JoinTournament enters this player, or brings them back after they withdrew.
func (c *Client) JoinTournament(ctx context.Context, code string) (proto.Place, error) {
	entry := proto.Entry{Name: c.options.Name, Program: c.options.Program}
	return call[proto.Place](ctx, c, request{path: tournamentPath(code) + "/join", body: entry})
}

// Withdraw keeps this player out of further pairings. A game under way goes on.
func (c *Client) Withdraw(ctx context.Context, code string) (proto.Place, error) {
	return call[proto.Place](ctx, c, request{path: tournamentPath(code) + "/withdraw", body: struct{}{}})
}

// Organise carries out one of the organiser's actions.
func (c *Client) Organise(ctx context.Context, code string, action proto.TournamentAction, order proto.Order) (proto.Tournament, error) {
	return call[proto.Tournament](ctx, c, request{path: tournamentPath(code) + "/" + url.PathEscape(string(action)), body: order})
}

// TournamentPass gives the organiser a pass for a guest's place, or with the player "" for control
// of the tournament.
func (c *Client) TournamentPass(ctx context.Context, code, player string) (string, error) {
	pass, err := call[proto.Pass](ctx, c, request{path: tournamentPath(code) + "/pass", body: proto.Order{Player: player}})
	return pass.Pass, err
}

// ClaimPass gives this player what a pass stands for.
func (c *Client) ClaimPass(ctx context.Context, code, pass string) (proto.Place, error) {
	return call[proto.Place](ctx, c, request{path: tournamentPath(code) + "/claim", body: proto.Pass{Pass: pass}})
}

func tournamentPath(code string) string { return "/api/tournaments/" + url.PathEscape(code) }

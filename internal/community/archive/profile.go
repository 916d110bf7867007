package archive

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/proto"
)

// A profile reads a bounded number of games, however many its player has played.
const (
	historyGames = 300
	rivalGames   = 200
	maxRivals    = 8

	leaders   = 100
	activeFor = 30 * 24 * time.Hour // after a rated game
)

// Profile returns an account as a viewer may see it. The viewer is a player's id, or "".
func (a *Archive) Profile(ctx context.Context, account players.Account, viewer string) (_ *proto.Profile, err error) {
	p := &proto.Profile{
		Player: account.ID, Handle: account.Handle, Program: account.Program, Closed: account.Closed, CreatedAt: account.CreatedAt,
		Rating: account.ShownRating(a.now()), Ratings: account.Ratings.Shown(a.now()), Rated: account.Rated,
		Histories: map[proto.RatingKind][]proto.RatingPoint{},
	}
	for _, kind := range proto.RatingKinds() {
		if p.Histories[kind], err = a.history(ctx, account, kind); err != nil {
			return nil, err
		}
	}
	p.History = p.Histories[account.MainRating()]
	if p.Rivals, err = a.rivals(ctx, account.ID, viewer == account.ID); err != nil {
		return nil, err
	}
	switch viewer {
	case "":
	case account.ID:
		p.Casual = &account.Casual
	default:
		p.HeadToHead = new(proto.Totals)
		err = a.db.QueryRowContext(ctx, "SELECT "+countResults+" FROM seats WHERE player = $1 AND opponent = $2", account.ID, viewer).
			Scan(&p.HeadToHead.Wins, &p.HeadToHead.Draws, &p.HeadToHead.Losses)
	}
	return p, err
}

func (a *Archive) history(ctx context.Context, account players.Account, kind proto.RatingKind) ([]proto.RatingPoint, error) {
	points, err := db.All(ctx, a.db, func(rows *sql.Rows, point *proto.RatingPoint) error {
		var at int64
		var value float64
		err := rows.Scan(&at, &value)
		point.At, point.Value = time.UnixMilli(at).UTC(), ratings.Round(value)
		return err
	}, "SELECT ended_at, rating_after FROM seats WHERE player = $1 AND kind = $2 AND rating_after IS NOT NULL ORDER BY ended_at DESC LIMIT $3",
		account.ID, string(kind), historyGames)
	if len(points) > 0 {
		points[0].Value = ratings.Round(account.Ratings.Of(kind).Value) // They differ after an earlier game has been voided.
	}
	slices.Reverse(points)
	return points, err
}

func (a *Archive) rivals(ctx context.Context, player string, private bool) ([]proto.Rival, error) {
	return db.All(ctx, a.db, func(rows *sql.Rows, rival *proto.Rival) error {
		var opponent string
		err := rows.Scan(&opponent, &rival.Handle, &rival.Wins, &rival.Draws, &rival.Losses)
		if rank := proto.Rank(strings.TrimPrefix(opponent, botPrefix)); rank > 0 {
			rung := proto.Ladder()[rank-1]
			rival.Bot = cmp.Or(rung.Name, rung.Level)
		}
		return err
	}, `SELECT opponent, COALESCE(handle, ''), `+countResults+`
		FROM (SELECT opponent, result FROM seats WHERE player = $1 AND (listed OR $2) ORDER BY ended_at DESC, game DESC LIMIT $3) latest
		LEFT JOIN players ON id = opponent
		WHERE result <> '' AND (handle IS NOT NULL OR opponent LIKE 'bot:%')
		GROUP BY opponent, handle ORDER BY COUNT(*) DESC, COALESCE(handle, ''), opponent LIMIT $4`, player, private, rivalGames, maxRivals)
}

// Leaderboard returns the best of the accounts that are active and ranked: people by one kind of
// rating, and programs by the only one that they have.
func (a *Archive) Leaderboard(ctx context.Context, kind proto.RatingKind) (_ *proto.Leaderboard, err error) {
	if !slices.Contains(proto.RatingKinds(), kind) {
		return nil, proto.Refuse(proto.BadRequest, "ratings.badKind")
	}
	var board proto.Leaderboard
	if board.Players, err = a.leaders(ctx, kind, false); err != nil {
		return nil, err
	}
	board.Programs, err = a.leaders(ctx, proto.RatingBots, true)
	return &board, err
}

func (a *Archive) leaders(ctx context.Context, kind proto.RatingKind, programs bool) ([]proto.Leader, error) {
	// The bounds are spelled out so that the planners see that the partial index applies.
	const best = "WHERE *_deviation < 110 AND *_opponents >= 5 AND r.program = $1 AND *_rated_at > $2 AND NOT p.closed ORDER BY *_value DESC, r.player LIMIT $3"
	now := a.now()
	accounts, err := players.Select(ctx, a.db, strings.ReplaceAll(best, "*", "r."+string(kind)), programs, now.Add(-activeFor).UnixMilli(), leaders)
	ranked := []proto.Leader{}
	for _, account := range accounts {
		if record := account.Ratings.Of(kind); record.Ranked(now) {
			ranked = append(ranked, proto.Leader{Rank: len(ranked) + 1, Player: account.ID, Handle: account.Handle, Rating: record.Shown(now)})
		}
	}
	return ranked, err
}

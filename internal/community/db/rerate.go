package db

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/proto"
)

// rerateVersion is the one migration that is not SQL. It plays the archive's rated games again, in
// order, into the three ratings. Its statements suit the schema at that version, and never change.
const rerateVersion = 6

type rerater struct {
	tx       *sql.Tx
	records  map[string]*ratings.Records
	programs map[string]bool
	meetings map[[3]string]ratings.Meetings // by player, opponent and kind
}

type ratedGame struct {
	id      string
	endedAt int64
	room    string
	board   string
}

type ratedSeat struct {
	seat                     int
	player, opponent, result string
}

func rerate(ctx context.Context, tx *sql.Tx) error {
	r := rerater{tx, map[string]*ratings.Records{}, map[string]bool{}, map[[3]string]ratings.Meetings{}}
	programs, err := Column[string](ctx, tx, "SELECT id FROM players WHERE program")
	if err != nil {
		return err
	}
	for _, id := range programs {
		r.programs[id] = true
	}
	ids, err := Column[string](ctx, tx, "SELECT game FROM seats WHERE rating_after IS NOT NULL GROUP BY game, ended_at ORDER BY ended_at, game")
	if err != nil {
		return err
	}
	for _, id := range ids {
		if err := r.replay(ctx, id); err != nil {
			return fmt.Errorf("rating game %s again: %w", id, err)
		}
	}
	return r.save(ctx)
}

func (r rerater) replay(ctx context.Context, id string) error {
	g, game := ratedGame{id: id}, new(proto.Room)
	if err := r.tx.QueryRowContext(ctx, "SELECT ended_at, room, board FROM games WHERE id = $1", id).Scan(&g.endedAt, &g.room, &g.board); err != nil {
		return err
	}
	for _, part := range []string{g.room, g.board} {
		if err := json.Unmarshal([]byte(part), game); err != nil {
			return err
		}
	}
	seats, err := All(ctx, r.tx, func(rows *sql.Rows, s *ratedSeat) error { return rows.Scan(&s.seat, &s.player, &s.opponent, &s.result) },
		"SELECT seat, player, opponent, result FROM seats WHERE game = $1 AND rating_after IS NOT NULL", id)
	if err != nil {
		return err
	}
	if game.NoteUnrated(); game.Unrated != "" {
		return r.unrate(ctx, g, game, seats)
	}
	return r.rate(ctx, g, game, seats)
}

func (r rerater) rate(ctx context.Context, g ratedGame, game *proto.Room, seats []ratedSeat) error {
	for i, seat := range game.Seats {
		game.Seats[i].Program = seat.Program || r.programs[seat.Player]
	}
	kind, at := game.RatingKind(), time.UnixMilli(g.endedAt)
	var before [2]ratings.Record
	for i, seat := range game.Seats {
		var isLevel bool
		if before[i], isLevel = ratings.Level(seat.Bot, at); !isLevel && r.records[seat.Player] != nil {
			before[i] = *r.records[seat.Player].Of(kind)
		}
	}
	for _, s := range seats {
		// The room has the id even of an account that has been deleted, which is rated here for its opponents' sake.
		player, own, score := game.Seats[s.seat].Player, before[s.seat], map[string]float64{"win": 1, "draw": 0.5}[s.result]
		pair := [3]string{player, s.opponent, string(kind)}
		after := own.Play(before[1-s.seat], score, r.meetings[pair], at)
		if r.records[player] == nil {
			r.records[player] = new(ratings.Records)
		}
		*r.records[player].Of(kind), r.meetings[pair] = after, r.meetings[pair].With(score)
		if _, err := r.tx.ExecContext(ctx, "UPDATE seats SET kind = $1, provisional = $2, rating_before = $3, rating_after = $4 WHERE game = $5 AND seat = $6",
			string(kind), own.At(at).Provisional(), own.At(at).Value, after.Value, g.id, s.seat); err != nil {
			return err
		}
	}
	return nil
}

// unrate makes a casual game of one that would not be rated today.
func (r rerater) unrate(ctx context.Context, g ratedGame, game *proto.Room, seats []ratedSeat) error {
	for _, s := range seats {
		total := map[string]string{"win": "wins", "draw": "draws", "loss": "losses"}[s.result]
		move := strings.ReplaceAll("UPDATE ratings SET rated_* = rated_* - 1, casual_* = casual_* + 1 WHERE player = $1", "*", total)
		if _, err := r.tx.ExecContext(ctx, move, s.player); err != nil {
			return err
		}
	}
	if _, err := r.tx.ExecContext(ctx, "UPDATE seats SET rated = $1, rating_before = NULL, rating_after = NULL WHERE game = $2", game.Rated, g.id); err != nil {
		return err
	}
	room := strings.Replace(g.room, `"rated":true`, fmt.Sprintf(`"rated":%t,"unrated":%q`, game.Rated, game.Unrated), 1)
	_, err := r.tx.ExecContext(ctx, "UPDATE games SET room = $1 WHERE id = $2", room, g.id)
	return err
}

func (r rerater) save(ctx context.Context) error {
	const update = "UPDATE ratings SET (*_value, *_deviation, *_volatility, *_rated_at, *_games, *_opponents) = ($1, $2, $3, $4, $5, $6) WHERE player = $7"
	for player, records := range r.records {
		for _, kind := range []proto.RatingKind{proto.RatingLive, proto.RatingSlow, proto.RatingBots} {
			one := records.Of(kind)
			if one.Games == 0 {
				continue
			}
			if _, err := r.tx.ExecContext(ctx, strings.ReplaceAll(update, "*", string(kind)),
				one.Value, one.Deviation, one.Volatility, one.RatedAt.UnixMilli(), one.Games, one.Opponents, player); err != nil {
				return err
			}
		}
	}
	return nil
}

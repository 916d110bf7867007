package tournaments

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// Start is an entrant's tournament, which has yet to begin.
type Start struct {
	Player, Code, Name string
	At                 time.Time
}

// Starting returns the starts that are set for between two times, soonest first: a player's, or with "" everyone's.
func Starting(ctx context.Context, q db.Querier, player string, from, to time.Time) ([]Start, error) {
	var args db.Args
	query := `SELECT e.player, t.state, e.state FROM tournaments t JOIN tournament_entrants e ON e.tournament = t.code
		WHERE t.round = 0 AND t.due_at <= ` + args.Add(to.UnixMilli())
	if player != "" {
		query += " AND e.player = " + args.Add(player)
	}
	starts, err := db.All(ctx, q, func(rows *sql.Rows, start *Start) error {
		var t tournament
		var e entrant
		var states [2][]byte
		err := rows.Scan(&start.Player, &states[0], &states[1])
		if err = errors.Join(err, json.Unmarshal(states[0], &t), json.Unmarshal(states[1], &e)); t.Status == proto.Waiting && e.active() {
			start.Code, start.Name, start.At = t.Code, t.Name, t.StartsAt.UTC()
		}
		return err
	}, query+" ORDER BY t.due_at", args...)
	return slices.DeleteFunc(starts, func(start Start) bool { return !start.At.After(from) || start.At.After(to) }), err
}

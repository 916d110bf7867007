package archive

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// A code has 40 bits, so with a million rooms in the archive one draw in a million is an old room's.
// New rooms get codes that have been checked, except in a long outage of the database.

// codesPerQuery keeps a statement's arguments few: SQLite looks each of them up among all the others.
const codesPerQuery = 100

// UnusedCodes returns room codes that no archived game and no tournament's pairing has. A reserved room
// needs one, since it counts as made if the archive has its code. Outside tests, draw is proto.NewCode.
func UnusedCodes(ctx context.Context, q db.Querier, count int, draw func() string) (codes []string, err error) {
	for len(codes) < count {
		drawn := make([]string, min(count-len(codes), codesPerQuery))
		for i := range drawn {
			drawn[i] = draw()
		}
		var args db.Args
		in := args.List(drawn)
		used, err := db.Column[string](ctx, q, "SELECT code FROM games WHERE code IN "+in+" UNION ALL SELECT room FROM tournament_games WHERE room IN "+in, args...)
		if err != nil {
			return nil, err
		}
		codes = append(codes, slices.DeleteFunc(drawn, func(code string) bool { return slices.Contains(used, code) })...)
	}
	return codes, nil
}

// UnusedCodes is the function of that name, for the room service.
func (a Reader) UnusedCodes(ctx context.Context, count int) ([]string, error) {
	return UnusedCodes(ctx, a.db, count, proto.NewCode)
}

// insertOverOlderRoom is for a room that was made in such an outage, whose result must not be lost. It
// inserts a game whose code and number are those of another, which ended before it
// began, and reports whether it did. That room's games get a new code, and stay in their players' lists.
func (e *entry) insertOverOlderRoom(ctx context.Context, tx *db.Tx) (bool, error) {
	earlier, err := readGames(ctx, tx, "SELECT "+summaryColumns+" FROM games g WHERE code = $1 AND ended_at < $2 AND id <> $3 ORDER BY number"+tx.ForUpdate(),
		e.game.Code, e.game.StartedAt.UnixMilli(), e.id)
	if err != nil || !slices.ContainsFunc(earlier, func(g stored) bool { return g.Game == e.game.Game }) {
		return false, err
	}
	codes, err := UnusedCodes(ctx, tx, 1, proto.NewCode)
	if err != nil {
		return false, err
	}
	for _, game := range earlier {
		game.Code = codes[0]
		room, _ := encode(game.Room)
		if _, err := tx.ExecContext(ctx, "UPDATE games SET code = $1, room = $2 WHERE id = $3", game.Code, room, game.id); err != nil {
			return false, err
		}
	}
	inserted, err := insertGames(ctx, tx, []*entry{e})
	return inserted[e.key()], err
}

package study

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

const (
	// exploredPlies is how many moves of a game the explorer knows. Later positions are seldom met twice.
	exploredPlies = 30
	// exploredGames is the most that are counted for one position, the latest first.
	exploredGames = 5000

	// A game comes once for each of its people. The first to be looked at marks them all.
	unexplored = `SELECT id, code, number, s.ended_at FROM (SELECT game, ended_at FROM seats WHERE listed AND NOT explored ORDER BY ended_at DESC LIMIT $1) s
		JOIN games ON id = s.game`
)

// notePositions notes the moves of a game under their positions.
func (s *Service) notePositions(ctx context.Context, d due) error {
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		// Locking the game first keeps the order in which it is voided and removed.
		if _, err := db.Column[string](ctx, tx, "SELECT id FROM games WHERE id = $1"+tx.ForUpdate(), d.id); err != nil {
			return err
		}
		seats, err := db.Column[int](ctx, tx, "UPDATE seats SET explored = TRUE WHERE game = $1 AND NOT explored RETURNING seat", d.id)
		if len(seats) == 0 || d.record == nil {
			return err
		}
		var args db.Args
		var rows []string
		g, moves := position.At(d.record.Game, 0), d.record.Game.Moves()
		for ply, edge := range moves[:min(len(moves), exploredPlies)] {
			if ply >= d.record.Inherited && !slices.Contains(d.record.StandIns, ply) {
				form := position.NormalForm(g)
				rows = append(rows, args.Add(form.Key, d.endedAt, d.id, seats[0], g.Turn(), form.Edge(edge)))
			}
			_, _ = g.Play(edge) // it was legal once
		}
		if len(rows) > 0 {
			_, err = tx.ExecContext(ctx, "INSERT INTO positions (position, ended_at, game, seat, mover, edge) VALUES "+strings.Join(rows, ",")+" ON CONFLICT DO NOTHING", args...)
		}
		return err
	})
}

// Explore returns what was played from a position of two seats. Only games that count are counted.
func (s *Service) Explore(ctx context.Context, address string, g *game.Game) (proto.Explorer, error) {
	return inTurn(ctx, s, address, func() (proto.Explorer, error) { return s.explore(ctx, g) })
}

func (s *Service) explore(ctx context.Context, g *game.Game) (proto.Explorer, error) {
	found := proto.Explorer{Edges: []proto.ExploredEdge{}}
	if g.Over() {
		return found, nil
	}
	form := position.NormalForm(g)
	played, err := db.All(ctx, s.db, func(rows *sql.Rows, e *proto.ExploredEdge) error { return rows.Scan(&e.Edge, &e.Games, &e.Score) },
		`SELECT edge, COUNT(*), SUM(CASE WHEN result = 'draw' THEN 1 WHEN (result = 'win') = (seat = mover) THEN 2 ELSE 0 END)
		FROM (SELECT game, seat, mover, edge FROM positions WHERE position = $1 ORDER BY ended_at DESC LIMIT $2) p JOIN seats USING (game, seat)
		WHERE listed AND result <> '' GROUP BY edge`, form.Key, exploredGames)
	byForm := map[int][]int{}
	for _, edge := range g.Free() {
		byForm[form.Edge(edge)] = append(byForm[form.Edge(edge)], edge)
	}
	for _, e := range played {
		edges := byForm[e.Edge]
		if len(edges) == 0 { // the position only shares its key
			continue
		}
		e.Edge, e.Same, e.Score = edges[0], edges[1:], math.Round(50*e.Score/float64(e.Games))/100
		found.Games, found.Edges = found.Games+e.Games, append(found.Edges, e)
	}
	slices.SortFunc(found.Edges, func(a, b proto.ExploredEdge) int { return cmp.Or(b.Games-a.Games, a.Edge-b.Edge) })
	return found, err
}

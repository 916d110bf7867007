package tournaments

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
)

// snapshot is the rows from which a view is made. It has no game of an earlier round that is over.
// Later snapshots share its entrants and games, so nobody may change one.
type snapshot struct {
	tournament
	organisers []string
	entrants   []*entrant
	games      []*game
}

// Each query is one statement, so that its parts agree.
const (
	headQuery = `SELECT 'tournament', state FROM tournaments WHERE code = $1
		UNION ALL SELECT 'organiser', player FROM tournament_organisers WHERE tournament = $1`
	wholeQuery = headQuery + `
		UNION ALL SELECT 'entrant', state FROM tournament_entrants WHERE tournament = $1
		UNION ALL SELECT 'game', state FROM tournament_games WHERE tournament = $1 AND pending
		UNION ALL SELECT 'game', state FROM tournament_games WHERE tournament = $1 AND NOT pending
			AND round = (SELECT round FROM tournaments WHERE code = $1)`
	sinceQuery = headQuery + `
		UNION ALL SELECT 'entrant', state FROM tournament_entrants WHERE tournament = $1 AND version > $2
		UNION ALL SELECT 'game', state FROM tournament_games WHERE tournament = $1 AND version > $2`
)

// loadView reads only the rows that were saved since a known view, if there is one and the database
// has not gone back to before it.
func loadView(ctx context.Context, q db.Querier, code string, known *View) (*View, error) {
	if known != nil {
		s, err := readSnapshot(ctx, q, sinceQuery, code, known.Version)
		if err != nil {
			return nil, err
		}
		if s.addUnchanged(known.from); s.Round >= known.Round && s.missing() == known.from.missing() {
			return newView(s), nil
		}
	}
	s, err := readSnapshot(ctx, q, wholeQuery, code)
	if err != nil {
		return nil, err
	}
	return newView(s), nil
}

func readSnapshot(ctx context.Context, q db.Querier, query string, args ...any) (*snapshot, error) {
	s := new(snapshot)
	_, err := db.All(ctx, q, func(rows *sql.Rows, kind *string) error {
		var text []byte
		if err := rows.Scan(kind, &text); err != nil {
			return err
		}
		switch *kind {
		case "organiser":
			s.organisers = append(s.organisers, string(text))
			return nil
		case "entrant":
			s.entrants = append(s.entrants, new(entrant))
			return json.Unmarshal(text, s.entrants[len(s.entrants)-1])
		case "game":
			s.games = append(s.games, new(game))
			return json.Unmarshal(text, s.games[len(s.games)-1])
		}
		return json.Unmarshal(text, &s.tournament)
	}, query, args...)
	return s, err
}

// addUnchanged completes a snapshot of changes with the other rows of the one before.
func (s *snapshot) addUnchanged(before *snapshot) {
	s.entrants = replaced(before.entrants, s.entrants, func(e *entrant) int { return e.Number })
	s.games = replaced(before.games, s.games, func(g *game) string { return g.Room })
	s.games = slices.DeleteFunc(s.games, func(g *game) bool { return !g.pending() && g.Round != s.Round })
}

// replaced keeps the order of the old rows, which leaves little to sort.
func replaced[T any, K comparable](old, fresh []T, key func(T) K) []T {
	changed := make(map[K]bool, len(fresh))
	for _, row := range fresh {
		changed[key(row)] = true
	}
	rows := make([]T, 0, len(old)+len(fresh))
	for _, row := range old {
		if !changed[key(row)] {
			rows = append(rows, row)
		}
	}
	return append(rows, fresh...)
}

// missing returns the part of the tournament's stamps that the rows do not account for.
func (s *snapshot) missing() uint32 {
	stamps := s.Stamps
	for _, e := range s.entrants {
		stamps -= e.Stamp
	}
	for _, g := range s.games {
		stamps -= g.Stamp
	}
	return stamps
}

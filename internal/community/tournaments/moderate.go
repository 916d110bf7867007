package tournaments

import (
	"context"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// Describe returns a tournament's name and one of its organisers, for moderators.
func (s *Service) Describe(ctx context.Context, code string) (proto.Match, error) {
	t, err := first(states[tournament](ctx, s.db, "SELECT state FROM tournaments WHERE code = $1", code))
	if err != nil {
		return proto.Match{}, err
	}
	if t == nil {
		return proto.Match{}, notFound(code)
	}
	organisers, err := db.Column[string](ctx, s.db, "SELECT player FROM tournament_organisers WHERE tournament = $1 ORDER BY player", code)
	return proto.Match{Name: t.Name, Player: append(organisers, "")[0], Scene: proto.Scene{Tournament: code}}, err
}

// Search returns the codes of the latest tournaments, private ones too, that have a text in their name.
func (s *Service) Search(ctx context.Context, text string, most int) (codes []string, err error) {
	const candidates = 500 // The database matches all of the state, of which the name is only a part.
	encoded := encode(text)
	found, err := states[tournament](ctx, s.db, `SELECT state FROM tournaments WHERE LOWER(state) LIKE LOWER($1) ESCAPE '\' ORDER BY created_at DESC LIMIT $2`,
		`%"name":"%`+db.EscapeLike(encoded[1:len(encoded)-1])+"%", candidates)
	found = slices.DeleteFunc(found, func(t *tournament) bool { return !strings.Contains(strings.ToLower(t.Name), strings.ToLower(text)) })
	for _, t := range found[:min(len(found), most)] {
		codes = append(codes, t.Code)
	}
	return codes, err
}

// Retitle gives a tournament another name, and returns the one that it had.
func (s *Service) Retitle(ctx context.Context, tx *db.Tx, code, name string) (was string, err error) {
	err = s.updateIn(ctx, tx, code, func(c *change) error {
		was, c.Name = c.Name, name
		return nil
	})
	return was, err
}

// SetListed puts a tournament in the public list or takes it out, and reports whether it was there.
func (s *Service) SetListed(ctx context.Context, tx *db.Tx, code string, listed bool) (was bool, err error) {
	err = s.updateIn(ctx, tx, code, func(c *change) error {
		was, c.Public = c.Public, listed
		_, err := tx.ExecContext(ctx, "UPDATE tournaments SET public = $1 WHERE code = $2", listed, code)
		return err
	})
	return was, err
}

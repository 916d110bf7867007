package groups

import (
	"context"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

func nameOf(ctx context.Context, q db.Querier, code, lock string) (string, error) {
	names, err := db.Column[string](ctx, q, "SELECT name FROM groups WHERE code = $1"+lock, code)
	if err == nil && len(names) == 0 {
		err = notFound(code)
	}
	return append(names, "")[0], err
}

// Describe returns a group's name and its earliest leader, for moderators. They get no pupil's name.
func (s *Service) Describe(ctx context.Context, code string) (proto.Match, error) {
	name, err := nameOf(ctx, s.db, code, "")
	if err != nil {
		return proto.Match{}, err
	}
	leaders, err := db.Column[string](ctx, s.db, "SELECT player FROM members WHERE group_code = $1 AND role = 'leader' ORDER BY joined_at LIMIT 1", code)
	return proto.Match{Name: name, Player: append(leaders, "")[0], Scene: proto.Scene{Group: code}}, err
}

// Search returns the codes of the latest groups that have a text in their name.
func (s *Service) Search(ctx context.Context, text string, most int) ([]string, error) {
	return db.Column[string](ctx, s.db, `SELECT code FROM groups WHERE LOWER(name) LIKE LOWER($1) ESCAPE '\' ORDER BY created_at DESC LIMIT $2`,
		"%"+db.EscapeLike(text)+"%", most)
}

// Retitle gives a group another name, and returns the one that it had.
func (s *Service) Retitle(ctx context.Context, tx *db.Tx, code, name string) (was string, err error) {
	if was, err = nameOf(ctx, tx, code, tx.ForUpdate()); err == nil {
		_, err = tx.ExecContext(ctx, "UPDATE groups SET name = $2 WHERE code = $1", code, name)
	}
	return was, err
}

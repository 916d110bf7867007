package players

import (
	"context"
	"database/sql"
	"regexp"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
)

// People returns some players as they are today, with all that [table.Allow] asks about. Whoever has no
// account is a guest, so every id is in the answer.
func (s *Service) People(ctx context.Context, q db.Querier, ids []string) (map[string]table.Person, error) {
	return readPeople(ctx, q, s.now(), ids)
}

// Directory returns [Service.People] for the room service, which is opened before any other.
func Directory(database *db.DB) func(context.Context, []string) (map[string]table.Person, error) {
	return func(ctx context.Context, ids []string) (map[string]table.Person, error) {
		return readPeople(ctx, database, time.Now(), ids)
	}
}

func readPeople(ctx context.Context, q db.Querier, now time.Time, ids []string) (map[string]table.Person, error) {
	people := make(map[string]table.Person, len(ids))
	if len(ids) == 0 {
		return people, nil
	}
	for _, id := range ids {
		people[id] = table.Person{Player: id}
	}
	var args db.Args
	in := args.List(ids)
	accounts, err := Select(ctx, q, "WHERE p.id IN "+in, args...)
	if err != nil {
		return nil, err
	}
	for _, account := range accounts {
		people[account.ID] = account.person(now)
	}
	sanctions, err := Sanctions(ctx, q, "player IN "+in, args...)
	if err != nil {
		return nil, err
	}
	for _, sanction := range sanctions {
		people[sanction.Player] = sanction.on(people[sanction.Player])
	}
	_, err = db.All(ctx, q, func(rows *sql.Rows, id *string) error {
		var blocked string
		err := rows.Scan(id, &blocked)
		person := people[*id]
		person.Blocks = append(person.Blocks, blocked)
		people[*id] = person
		return err
	}, "SELECT b.player, COALESCE(a.player, b.blocked) FROM blocks b LEFT JOIN aliases a ON a.alias = b.blocked WHERE b.player IN "+in+" ORDER BY 2", args...)
	return people, err
}

// idForm is that of a player's id and of an alias. No handle is as long.
var idForm = regexp.MustCompile(`^[\w-]{22}$`)

// idOf returns the id or alias that someone is named by, or else the id of the account with that handle.
func (s *Service) idOf(ctx context.Context, who, viewer string) (string, error) {
	if who = strings.TrimSpace(who); idForm.MatchString(who) {
		return who, nil
	}
	account, err := s.ByHandle(ctx, who, viewer)
	return account.ID, err
}

// Find returns the player whom a handle, an id or an alias stands for. It sees through an alias, so the
// answer is not for the public.
func (s *Service) Find(ctx context.Context, who, viewer string) (player string, err error) {
	id, err := s.idOf(ctx, who, viewer)
	if err != nil {
		return "", err
	}
	return unmask(ctx, s.db, id)
}

func unmask(ctx context.Context, q db.Querier, id string) (string, error) {
	behind, err := db.Column[string](ctx, q, "SELECT player FROM aliases WHERE alias = $1", id)
	return append(behind, id)[0], err
}

// AddAlias records an id under which an account appears, so that it can be blocked and reported by it.
func AddAlias(ctx context.Context, tx *db.Tx, alias, account string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO aliases (alias, player) SELECT CAST($1 AS TEXT), id FROM players WHERE id = $2
		ON CONFLICT (alias) DO UPDATE SET player = excluded.player`, alias, account)
	return err
}

// SessionKey returns the key of a session's row, for a table whose rows are to end with it.
func SessionKey(token string) string { return digest(token) }

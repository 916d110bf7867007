package challenges

import (
	"context"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// AccountHooks make a player's challenges follow their account. Choices and blocks go with its row.
func (s *Service) AccountHooks() players.Hooks {
	return players.Hooks{Claimed: s.signedUp, Renamed: s.renamed, Deleted: s.deleted, Export: s.export}
}

const involving = "WHERE maker = $1 OR recipient = $1"

// announceAll tells both players of each of a player's challenges, once a transaction commits.
func (s *Service) announceAll(ctx context.Context, tx *db.Tx, player string) error {
	ids, err := db.Column[string](ctx, tx, "SELECT maker FROM challenges "+involving+" UNION SELECT recipient FROM challenges "+involving, player)
	tx.AfterCommit(func() { s.announce(ids...) })
	return err
}

func (s *Service) signedUp(ctx context.Context, tx *db.Tx, guest string, to players.Account) error {
	if err := s.announceAll(ctx, tx, guest); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "UPDATE challenges SET maker = $2 WHERE maker = $1", guest, to.ID)
	return err
}

func (s *Service) renamed(ctx context.Context, tx *db.Tx, account players.Account) error {
	return s.announceAll(ctx, tx, account.ID)
}

func (s *Service) deleted(ctx context.Context, tx *db.Tx, account players.Account) error {
	if err := s.announceAll(ctx, tx, account.ID); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM challenges "+involving, account.ID)
	return err
}

// exported is the member "challenges" of the document that a player downloads.
type exported struct {
	*proto.ChallengePreferences
	Challenges []proto.Challenge `json:"challenges"`
}

func (s *Service) export(ctx context.Context, q db.Querier, player string) (key string, value any, err error) {
	const most = 10_000 // which keeps the query for their players within SQLite's limit on arguments
	var all exported
	if all.ChallengePreferences, err = preferences(ctx, q, player); err != nil {
		return "", nil, err
	}
	rows, err := selectRows(ctx, q, involving+" ORDER BY created_at DESC, id LIMIT $2", player, most)
	if err == nil {
		all.Challenges, err = s.views(ctx, q, player, rows...)
	}
	return "challenges", all, err
}

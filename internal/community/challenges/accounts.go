package challenges

import (
	"context"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// AccountHooks make a player's challenges follow them. An account's choices go with its row.
func (s *Service) AccountHooks() players.Hooks {
	return players.Hooks{Changed: s.follow, Export: s.export}
}

const involving = "WHERE maker = $1 OR recipient = $1"

// announceAll tells both players of each of a player's challenges, once a transaction commits.
func (s *Service) announceAll(ctx context.Context, tx *db.Tx, player string) error {
	ids, err := db.Column[string](ctx, tx, "SELECT maker FROM challenges "+involving+" UNION SELECT recipient FROM challenges "+involving, player)
	tx.AfterCommit(func() { s.announce(ids...) })
	return err
}

func (s *Service) follow(ctx context.Context, tx *db.Tx, event *players.Event) (err error) {
	player := event.Player
	if err := s.announceAll(ctx, tx, player); err != nil {
		return err
	}
	switch event.Kind {
	case players.Adopted:
		if _, err = tx.ExecContext(ctx, "DELETE FROM challenges WHERE maker = $1 AND recipient = $2", player, event.Other); err == nil {
			_, err = tx.ExecContext(ctx, "UPDATE challenges SET maker = $2 WHERE maker = $1", player, event.Other)
		}
	case players.Blocked:
		if err = s.endAll(ctx, tx, proto.ChallengeDeclined, "maker = $1 AND recipient = $2", event.Other, player); err == nil {
			err = s.endAll(ctx, tx, proto.ChallengeWithdrawn, "maker = $1 AND recipient = $2", player, event.Other)
		}
	case players.Closed:
		err = s.endAll(ctx, tx, proto.ChallengeLapsed, "(maker = $1 OR recipient = $1)", player)
	case players.Deleted:
		_, err = tx.ExecContext(ctx, "DELETE FROM challenges "+involving, player)
	default:
	}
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

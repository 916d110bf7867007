package challenges

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

const maxBlocks = 1000

// Preferences returns who may challenge an account.
func (s *Service) Preferences(ctx context.Context, player string) (*proto.ChallengePreferences, error) {
	return preferences(ctx, s.db, player)
}

func preferences(ctx context.Context, q db.Querier, player string) (*proto.ChallengePreferences, error) {
	var p proto.ChallengePreferences
	var offer string
	err := q.QueryRowContext(ctx, "SELECT COALESCE(MAX(challengers), 'anyone'), COALESCE(MAX(offer), 'null') FROM challenge_choices WHERE player = $1", player).
		Scan(&p.From, &offer)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(offer), &p.Offer); err != nil {
		return nil, err
	}
	p.Blocked, err = db.Column[string](ctx, q, "SELECT handle FROM blocks JOIN players ON id = blocked WHERE player = $1 ORDER BY handle_key", player)
	return &p, err
}

// Choose replaces an account's choices. Challenges that are pending stay so.
func (s *Service) Choose(ctx context.Context, player string, choices proto.ChallengeChoices) (err error) {
	from, offer := cmp.Or(tidy(choices.From), proto.AnyChallenger), "null"
	if !slices.Contains([]proto.Challengers{proto.AnyChallenger, proto.PeopleOnly, proto.PastOpponentsOnly, proto.NoChallenger}, from) {
		return proto.Refuse(proto.BadRequest, "challenges.badChallengers", "given", quote(choices.From))
	}
	if choices.Offer != nil {
		if offer, err = encodeTerms(*choices.Offer); err != nil {
			return err
		}
	}
	_, err = s.db.ExecContext(ctx, `INSERT INTO challenge_choices (player, challengers, offer) VALUES ($1, $2, $3)
		ON CONFLICT (player) DO UPDATE SET challengers = excluded.challengers, offer = excluded.offer`, player, from, offer)
	return err
}

// Block stops the account with a handle from challenging a player, and declines its pending challenges.
func (s *Service) Block(ctx context.Context, player, handle string) error {
	other, err := s.players.ByHandle(ctx, handle)
	if err != nil {
		return err
	}
	if other.ID == player {
		return proto.Refuse(proto.BadRequest, "challenges.blockSelf")
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := lockRecipient(ctx, tx, player); err != nil {
			return err
		}
		var others int
		if err := tx.QueryRowContext(ctx, "SELECT COUNT(*) FROM blocks WHERE player = $1 AND blocked <> $2", player, other.ID).Scan(&others); err != nil {
			return err
		}
		if others >= maxBlocks {
			return proto.Refuse(proto.TooLarge, "challenges.tooManyBlocks", "limit", maxBlocks)
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO blocks (player, blocked) VALUES ($1, $2) ON CONFLICT DO NOTHING", player, other.ID); err != nil {
			return err
		}
		return s.endAll(ctx, tx, proto.ChallengeDeclined, "maker = $1 AND recipient = $2", other.ID, player)
	})
}

// Unblock undoes Block.
func (s *Service) Unblock(ctx context.Context, player, handle string) error {
	other, err := s.players.ByHandle(ctx, handle)
	if err == nil {
		_, err = s.db.ExecContext(ctx, "DELETE FROM blocks WHERE player = $1 AND blocked = $2", player, other.ID)
	}
	return err
}

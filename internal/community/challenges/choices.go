package challenges

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// Preferences returns who may challenge an account.
func (s *Service) Preferences(ctx context.Context, player string) (*proto.ChallengePreferences, error) {
	return preferences(ctx, s.db, player)
}

func preferences(ctx context.Context, q db.Querier, player string) (*proto.ChallengePreferences, error) {
	var p proto.ChallengePreferences
	var offer, ratedOffer string
	err := q.QueryRowContext(ctx, "SELECT COALESCE(MAX(challengers), 'anyone'), COALESCE(MAX(offer), 'null'), COALESCE(MAX(rated_offer), 'null')"+
		" FROM challenge_choices WHERE player = $1", player).Scan(&p.From, &offer, &ratedOffer)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(json.Unmarshal([]byte(offer), &p.Offer), json.Unmarshal([]byte(ratedOffer), &p.RatedOffer)); err != nil {
		return nil, err
	}
	blocks, err := players.Blocks(ctx, q, player)
	p.Blocked = make([]string, len(blocks))
	for i, block := range blocks {
		p.Blocked[i] = cmp.Or(block.Handle, block.Player)
	}
	return &p, err
}

// Choose replaces an account's choices. Challenges that are pending stay so.
func (s *Service) Choose(ctx context.Context, player string, choices proto.ChallengeChoices) (err error) {
	from, offer, ratedOffer := cmp.Or(tidy(choices.From), proto.AnyChallenger), "null", "null"
	if !slices.Contains([]proto.Challengers{proto.AnyChallenger, proto.PeopleOnly, proto.PastOpponentsOnly, proto.NoChallenger}, from) {
		return proto.Refuse(proto.BadRequest, "challenges.badChallengers", "given", quote(choices.From))
	}
	if choices.Offer != nil {
		if offer, err = encodeTerms(*choices.Offer); err != nil {
			return err
		}
	}
	if choices.RatedOffer != nil {
		rated := *choices.RatedOffer
		rated.Rated = true
		if ratedOffer, err = encodeTerms(rated); err != nil {
			return err
		}
	}
	_, err = s.db.ExecContext(ctx, `INSERT INTO challenge_choices (player, challengers, offer, rated_offer) VALUES ($1, $2, $3, $4)
		ON CONFLICT (player) DO UPDATE SET challengers = excluded.challengers, offer = excluded.offer, rated_offer = excluded.rated_offer`, player, from, offer, ratedOffer)
	return err
}

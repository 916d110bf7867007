package challenges

import (
	"context"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Needs returns the challenges that a person has yet to answer.
func (s *Service) Needs(ctx context.Context, who table.Person) (needs []proto.Need, err error) {
	if who.Handle == "" { // only an account can be challenged
		return nil, nil
	}
	list, err := s.List(ctx, who.Player)
	if err != nil {
		return nil, err
	}
	for _, c := range list.In {
		needs = append(needs, proto.Need{
			Key: "challenge:" + c.ID, Kind: proto.NeedChallenge, Challenge: c.ID, Names: []string{c.From},
			Rated: c.Game.Rated, Days: c.Game.Days, Deadline: c.ExpiresAt,
		})
	}
	return needs, nil
}

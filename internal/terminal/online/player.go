package online

import (
	"context"

	"github.com/doublecross/doublecross/proto"
)

// PlayerPage is a profile with its latest games.
type PlayerPage struct {
	proto.Profile
	Games []proto.Summary `json:"games"`
}

// PlayerPage returns an account's profile, and up to so many of its games that pass a filter.
func (s *Service) PlayerPage(ctx context.Context, handle string, filter proto.GameFilter, limit int) (page PlayerPage, err error) {
	if page.Profile, err = s.Profile(ctx, handle); err != nil {
		return page, err
	}
	page.Games = []proto.Summary{}
	for range limit { // bounds the requests too, whatever the server answers
		filter.Limit = min(limit-len(page.Games), proto.MaxPageSize)
		list, err := s.PlayerGames(ctx, handle, filter)
		if page.Games, filter.Cursor = append(page.Games, list.Games...), list.Next; err != nil || list.Next == "" || len(page.Games) >= limit {
			return page, err
		}
	}
	return page, nil
}

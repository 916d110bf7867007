package archive

import (
	"context"

	"github.com/doublecross/doublecross/proto"
)

// KeepOffline keeps a game from table.Offline under a new code, and returns it as kept.
// The same game again changes nothing.
func (a *Archive) KeepOffline(ctx context.Context, game *proto.Room) (*proto.Room, error) {
	codes, err := UnusedCodes(ctx, a.db, 1, proto.NewCode)
	if err != nil {
		return nil, err
	}
	game.Code = codes[0]
	if _, err := a.Keep(ctx, []*proto.Room{game}); err != nil {
		return nil, err
	}
	kept, err := readGames(ctx, a.db, "SELECT "+gameColumns+" FROM games g WHERE id = $1", game.GameID)
	if len(kept) == 0 || err != nil {
		return game, err // it has been removed meanwhile
	}
	return &kept[0].Room, nil
}

package hub

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// refuseOwnPosition refuses the engine's help with a position of a rated or tournament game that the
// player is in the middle of. A slow game lasts for weeks, so all other positions stay open.
func (h *Hub) refuseOwnPosition(by table.Person, asked *game.Game) error {
	if by.Player == "" {
		return nil
	}
	games, err := h.Rooms.Unfinished(by)
	if err != nil {
		return err
	}
	seated := func(seat proto.Seat) bool { return seat.Player == by.Player && !seat.Resigned }
	for _, g := range games {
		sameBoard := g.Cols*g.Rows == asked.Size().Boxes()
		if !sameBoard || g.Status != proto.Playing || !g.Rated && g.Tournament == "" || g.Tournament == "" && !slices.ContainsFunc(g.Seats, seated) {
			continue
		}
		room, err := h.Rooms.Game(g.Code, g.Game)
		if err != nil {
			return err
		}
		if played, err := room.Replay(); err == nil && position.BelongsTo(asked, played) {
			return proto.Refuse(proto.NotAllowed, "moderation.ownGame")
		}
	}
	return nil
}

// refuseOwnStart is refuseOwnPosition for a room that would begin there, with bots and hints to ask.
func (h *Hub) refuseOwnStart(by table.Person, settings proto.Settings) error {
	p := settings.Position
	if err := settings.Validate(); err != nil || p == nil {
		return err
	}
	start, err := game.New(game.Setup{Size: settings.Size(), Seats: len(settings.Seats), First: p.First, Drawn: p.Drawn}, p.Moves...)
	if err != nil {
		return err
	}
	return h.refuseOwnPosition(by, start)
}

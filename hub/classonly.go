package hub

import (
	"context"
	"net/http"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// A class's tournament and its games do not exist for anyone outside the class, except moderators.

// checkTournament refuses a tournament that does not exist for a person.
func (h *Hub) checkTournament(ctx context.Context, code string, by table.Person) error {
	service, err := h.tournaments()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	err = service.CheckShown(ctx, code, by)
	if proto.IsRefusal(err, proto.NotFound) && by.Handle != "" && h.Community.Moderation.CheckModerator(ctx, by) == nil {
		return nil
	}
	return err
}

// checkRoom returns missing if a room does not exist for a person.
func (h *Hub) checkRoom(ctx context.Context, room *proto.Room, by table.Person, missing error) (err error) {
	if table.ClassOnly(room.Tournament, room.Class, by) {
		err = h.checkTournament(ctx, room.Tournament, by)
	}
	if proto.IsRefusal(err, proto.NotFound) {
		return missing
	}
	return err
}

// checkReader is checkRoom for the routes that need no token, where a bad one is none.
func (h *Hub) checkReader(r *http.Request, room *proto.Room, missing error) error {
	if room.Class == "" {
		return nil
	}
	by, _ := h.identify(r.Context(), sessionToken(r), "")
	return h.checkRoom(r.Context(), room, by, missing)
}

// checkRoomCode refuses a code unless its room exists for a person.
func (h *Hub) checkRoomCode(ctx context.Context, code string, by table.Person) error {
	room, err := h.Rooms.Room(code)
	if err != nil {
		return err
	}
	return h.checkRoom(ctx, room, by, rooms.NotFound(code))
}

// joinRoom looks further only if the room turns someone away, so that a player's way in stays short.
func (h *Hub) joinRoom(code string, hello *proto.Command, by table.Person, conn rooms.Conn) (*rooms.Member, error) {
	member, err := h.Rooms.Join(code, hello, by, conn)
	if !proto.IsRefusal(err, proto.NotFound) {
		return member, err
	}
	if err := h.checkRoomCode(h.ctx, code, by); err != nil {
		return nil, err
	}
	by.Visitor = true
	return h.Rooms.Join(code, hello, by, conn)
}

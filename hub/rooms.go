package hub

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

func (h *Hub) routeRooms() {
	h.handle("POST /api/rooms", h.asAnyone(h.createRoom))
	h.handle("POST /api/quick", h.asPlayer(h.quickPlay))
	h.handle("GET /api/rooms/{code}", h.getRoom)
	h.handle("GET /api/rooms/{code}/games/{game}", h.getGame)
	h.routes.HandleFunc("GET /api/rooms/{code}/ws", h.acceptMember)
}

func (h *Hub) createRoom(w http.ResponseWriter, r *http.Request, by table.Person) error {
	settings := proto.DefaultSettings()
	if err := readJSON(w, r, &settings); err != nil {
		return err
	}
	if err := h.refuseOwnStart(by, settings); err != nil {
		return err
	}
	room, err := h.Rooms.Create(settings, by)
	return answerMade(w, room, err)
}

func (h *Hub) quickPlay(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var wish proto.Quick
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	if err := table.CheckName(wish.Name); err != nil && by.Handle == "" && !by.GeneratedName {
		return err
	}
	room, err := h.Rooms.Quick(wish, by)
	return answer(w, room, err)
}

// withCode calls lookUp with the room code that a client gave. A room's code is all that keeps it
// private, so an address that keeps giving wrong ones has to wait, even to give a right one.
func (h *Hub) withCode(address, given string, lookUp func(code string) error) error {
	if err := h.limits.wrongCodes.Check(address); err != nil {
		return err
	}
	code, err := proto.ParseCode(given)
	if err != nil {
		return err // no room could have it, so it is no guess
	}
	if err = lookUp(code); err != nil && h.refusal(err).Code == proto.NotFound {
		h.limits.wrongCodes.Charge(address, 1)
	}
	return err
}

func (h *Hub) getRoom(w http.ResponseWriter, r *http.Request) error {
	return h.withCode(h.address(r), r.PathValue("code"), func(code string) error {
		room, err := h.Rooms.Room(code)
		if err == nil {
			err = h.checkReader(r, room, rooms.NotFound(code))
		}
		return h.answerRoom(w, r, room, err)
	})
}

// answerRoom leaves out what is only for a game's players, unless the request has the token of one.
func (h *Hub) answerRoom(w http.ResponseWriter, r *http.Request, room *proto.Room, err error) error {
	if err == nil && table.HidesTournament(room) {
		by, _ := h.identify(r.Context(), sessionToken(r), "") // These routes need no token, so a bad one is none.
		room = table.ShownTo(room, by.Player)
	}
	return answer(w, room, err)
}

// findGame returns the game that a request's path names, if it exists for the caller.
func (h *Hub) findGame(r *http.Request) (*proto.Room, error) {
	return h.findGameIf(r, func(room *proto.Room) error { return h.checkReader(r, room, rooms.NoSuchGame(room.Code, room.Game)) })
}

func (h *Hub) findGameIf(r *http.Request, check func(*proto.Room) error) (room *proto.Room, err error) {
	number, err := strconv.Atoi(r.PathValue("game"))
	if err != nil || number < 1 {
		return nil, proto.Refuse(proto.NotFound, "api.notAGameNumber", "given", fmt.Sprintf("%.20q", r.PathValue("game")))
	}
	err = h.withCode(h.address(r), r.PathValue("code"), func(code string) error {
		if room, err = h.Rooms.Game(code, number); err != nil {
			return err
		}
		return check(room)
	})
	return room, err
}

func (h *Hub) getGame(w http.ResponseWriter, r *http.Request) error {
	room, err := h.findGame(r)
	return h.answerRoom(w, r, room, err)
}

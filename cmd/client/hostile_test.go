//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// escapes would retitle the window, move the cursor and reverse the text.
const escapes = "\x1b]2;owned\a\u009b9;9H\u202e"

// uncleanServer serves a room without cleaning it, as a real server never does.
func uncleanServer(t *testing.T, room proto.Room) string {
	t.Helper()
	mux := http.NewServeMux()
	mux.HandleFunc("/api/rooms/K7QM2X4P", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(room) })
	mux.HandleFunc("/api/rooms", func(w http.ResponseWriter, _ *http.Request) {
		summary := proto.Summary{Code: escapes, Status: escapes, Opening: escapes, Seats: room.Seats}
		_ = json.NewEncoder(w).Encode(proto.RoomList{Rooms: []proto.Summary{summary}})
	})
	mux.HandleFunc("/api/me/games", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadRequest)
		_ = json.NewEncoder(w).Encode(proto.ErrorBody{Error: proto.Errorf(proto.BadRequest, "no%s", escapes)})
	})
	mux.HandleFunc("/api/rooms/K7QM2X4P/ws", func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer socket.CloseNow()
		for _, event := range []proto.Event{&proto.Welcome{Name: escapes, Room: room}, &proto.Chat{Name: escapes, Text: escapes + "hello"}} {
			_ = socket.Write(r.Context(), websocket.MessageText, proto.EncodeEvent(event))
		}
		for err == nil {
			_, _, err = socket.Read(r.Context())
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func uncleanRoom() proto.Room {
	return proto.Room{
		Code: escapes, Options: proto.Options{Cols: 1, Rows: 1, Opening: game.Opening(escapes)}, Status: proto.Playing,
		Seats: []proto.Seat{{Name: escapes + "Eve", Player: "1"}, {Name: escapes, Bot: escapes}},
	}
}

func TestNothingFromAServerReachesTheTerminalAsAnEscapeCode(t *testing.T) {
	t.Parallel()
	u := newUser(t, uncleanServer(t, uncleanRoom()))
	screen, plain := u.terminal("watch", "K7QM2X4P"), u.start("", "watch", "K7QM2X4P")
	screen.See("hello")
	waitForOutput(t, plain, "hello")
	list, _ := u.run(0, "", "list")
	_, refusal := u.run(1, "", "games")
	for name, output := range map[string]string{"full screen": screen.Raw(), "line mode": plain.Output(), "list": list, "an error": refusal} {
		if !strings.Contains(output, "owned") || strings.Contains(output, "\x1b]2;owned") || strings.ContainsAny(output, "\u009b\u202e") {
			t.Errorf("%s printed %q; want the text without its control characters", name, output)
		}
	}
}

func TestAnImpossibleRoomIsAnErrorAndNoCrash(t *testing.T) {
	t.Parallel()
	room := uncleanRoom()
	room.Winners = []int{7}
	screen := newUser(t, uncleanServer(t, room)).terminal("watch", "K7QM2X4P")
	wantFinish(t, screen, 1)
	screen.See("the server sent an impossible game")
}

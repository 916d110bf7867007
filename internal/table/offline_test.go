package table

import (
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestOnlyTheMovesOfAnOfflineGameAreBelieved(t *testing.T) {
	now := time.UnixMilli(1_800_000_000_000).UTC()
	susan := Person{Player: "susan-id", Handle: "Susan", Rating: 1700}
	sent := func(change func(*proto.Room)) *proto.Room {
		room := &proto.Room{
			Options: proto.DefaultSettings().Options, Code: "K7QM2X4P", GameID: "one", Game: 7, Moves: []int{0, 1, 2, 3},
			Rated: true, Tournament: "T", Winners: []int{0}, Reason: proto.NoShow, EndedAt: now.Add(time.Hour),
			Seats: []proto.Seat{{Name: "Owen", Player: "owen-id", Handle: "Owen", Rating: 2500}, {Name: "Ben\n", Player: proto.OfflinePlayer}},
		}
		room.Cols, room.Rows, room.Public = 1, 1, true
		change(room)
		return room
	}
	game, err := Offline(sent(func(*proto.Room) {}), susan, now)
	if err != nil {
		t.Fatal(err)
	}
	first, second := game.Seats[0], game.Seats[1]
	if !game.Offline || game.Rated || game.Public || game.Tournament != "" || game.Code != "" || game.Game != 1 || game.GameID == "one" ||
		game.Reason != proto.Complete || !slices.Equal(game.Winners, []int{1}) || !game.EndedAt.Equal(now) || game.StartedAt.After(now) ||
		first.Player != susan.Player || first.Name != "Susan" || first.Rating != 0 || second.Player != susan.Player || second.Name != "Ben" || second.Handle != "" {
		t.Errorf("it became %+v", game)
	}
	if _, err := Restore(game, World{}); err == nil {
		t.Error("it can be opened as a room")
	}

	pupil, _ := Offline(sent(func(*proto.Room) {}), Person{Player: "pupil", GeneratedName: true}, now)
	if pupil.Seats[0].Name != MadeUpName("pupil") || pupil.Seats[1].Name == "Ben" || pupil.GameID == game.GameID {
		t.Errorf("for someone else, who may choose no names, it became %+v", pupil)
	}
	late, _ := Offline(sent(func(r *proto.Room) { r.Moves, r.Seats[1].Resigned, r.Seats[1].TimedOut = nil, true, true }), susan, now)
	if late.Reason != proto.Timeout || !slices.Equal(late.Winners, []int{0}) {
		t.Errorf("a loss on time became %+v", late)
	}

	for name, change := range map[string]func(*proto.Room){
		"unfinished":     func(r *proto.Room) { r.Moves = r.Moves[:3] },
		"an edge twice":  func(r *proto.Room) { r.Moves[1] = 0 },
		"no id":          func(r *proto.Room) { r.GameID = "" },
		"no such level":  func(r *proto.Room) { r.Seats[1].Bot = "13" },
		"bots alone":     func(r *proto.Room) { r.Seats[0].Bot, r.Seats[1].Bot = proto.Easy, proto.Easy },
		"all resigned":   func(r *proto.Room) { r.Seats[0].Resigned, r.Seats[1].Resigned = true, true },
		"no seats":       func(r *proto.Room) { r.Seats = nil },
		"no first seat":  func(r *proto.Room) { r.First = 2 },
		"too many boxes": func(r *proto.Room) { r.Cols = 51 },
	} {
		if game, err := Offline(sent(change), susan, now); err == nil {
			t.Errorf("%s: it became %+v", name, game)
		}
	}
}

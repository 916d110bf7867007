package proto_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestParseCode(t *testing.T) {
	for _, typed := range []string{"K7QM2X01", "k7qm-2xoi", " K7QM 2XOL\r\n", "k7qm–2x0l"} {
		if code, err := proto.ParseCode(typed); err != nil || code != "K7QM2X01" {
			t.Errorf("%q: got %q, %v", typed, code, err)
		}
	}
	for _, typed := range []string{"", "K7QM2X0", "K7QM2X011", "K7QUQX01", "K7Q{}X01", "K7QéX01"} {
		if code, err := proto.ParseCode(typed); err == nil {
			t.Errorf("%q: got %q", typed, code)
		}
	}
	code := proto.NewCode()
	if parsed, _ := proto.ParseCode(code); parsed != code {
		t.Errorf("the new code %q is read as %q", code, parsed)
	}
}

func TestTokens(t *testing.T) {
	if err := proto.ValidateToken(proto.NewToken()); err != nil {
		t.Error(err)
	}
	for _, token := range []string{strings.Repeat("a", 21), strings.Repeat("a", 129), "aaaaaaaaaaa aaaaaaaaaaa"} {
		if proto.ValidateToken(token) == nil {
			t.Errorf("%q passed", token)
		}
	}
	// Seats are stored under this id, so its derivation can never change.
	if got := proto.PlayerID("aaaaaaaaaaaaaaaaaaaaaa"); got != "CGkmOWFYzCOGylQzsc3A_g" {
		t.Errorf("got %q", got)
	}
}

func TestCleanName(t *testing.T) {
	for typed, want := range map[string]string{
		"  Susan\r\n":           "Susan",
		"\x1b[31mred\u009b":     "[31mred",
		"a\u202eb\u2066c\u200f": "abc",
		"<b>你好</b> 👩‍🚀":         "<b>你好</b> 👩‍🚀",
		strings.Repeat("é", 40): strings.Repeat("é", 32),
	} {
		if got := proto.CleanName(typed); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestEventsOnTheWire(t *testing.T) {
	for want, event := range map[string]proto.Event{
		`{"type":"move","game":1,"ply":2,"seat":0,"edge":3,"boxes":[],"scores":[0,0],"turn":1}`: &proto.Move{
			Game: 1, Ply: 2, Edge: 3, Boxes: []int{}, Scores: []int{0, 0}, Turn: 1,
		},
		`{"type":"move","game":2,"ply":11,"seat":1,"edge":0,"boxes":[0,1],"scores":[1,3],"turn":-1,"clocks":[900,0]}`: &proto.Move{
			Game: 2, Ply: 11, Seat: 1, Boxes: []int{0, 1}, Scores: []int{1, 3}, Turn: -1, Clocks: []int{900, 0},
		},
		`{"type":"ok","id":"7"}`:                                &proto.OK{ID: "7"},
		`{"type":"spectators","count":0}`:                       &proto.Spectators{},
		`{"type":"chat","player":"p","name":"n","text":"hi"}`:   &proto.Chat{Player: "p", Name: "n", Text: "hi"},
		`{"type":"error","id":"7","code":"stale","message":""}`: &proto.Error{ID: "7", Code: proto.Stale},
	} {
		if got := string(proto.EncodeEvent(event)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if back, err := proto.DecodeEvent([]byte(want)); err != nil || !reflect.DeepEqual(back, event) {
			t.Errorf("%s is read as %+v, %v", want, back, err)
		}
	}
	if event, err := proto.DecodeEvent([]byte(`{"type":"confetti","room":7}`)); event != nil || err != nil {
		t.Errorf("an unknown event gave %v, %v", event, err)
	}
}

func TestSeatsOnTheWire(t *testing.T) {
	got, _ := json.Marshal([]proto.Seat{{}, {Name: "Classic", Bot: "classic"}, {Name: "Susan", Player: "p"}})
	if want := `[{},{"name":"Classic","bot":"classic"},{"name":"Susan","player":"p","connected":false}]`; string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestApplyRefusesAMoveThatDoesNotFollow(t *testing.T) {
	room := proto.Room{Options: proto.Options{Cols: 1, Rows: 1}, Game: 1, Seats: make([]proto.Seat, 2), Owners: []int{-1}}
	scores := []int{0, 0}
	for _, move := range []proto.Move{
		{Game: 2, Scores: scores}, {Game: 1, Ply: 1, Scores: scores}, {Game: 1, Edge: 4, Scores: scores},
		{Game: 1, Boxes: []int{1}, Scores: scores}, {Game: 1, Turn: 2, Scores: scores}, {Game: 1},
	} {
		if room.Apply(&move) == nil || len(room.Moves) > 0 {
			t.Errorf("%+v was applied", move)
		}
	}
	if err := room.Apply(&proto.Move{Game: 1, Edge: 2, Turn: 1, Scores: scores}); err != nil || room.Turn != 1 || room.Moves[0] != 2 {
		t.Errorf("got %+v, %v", room, err)
	}
}

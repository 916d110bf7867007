package table_test

import (
	"bytes"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// The fixture is what format 1 stores: a log's entries, then a line of chat and a presence.
// It must never be edited. A new format gets a fixture of its own.
func TestFormat1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/format1.log")
	if err != nil {
		t.Fatal(err)
	}
	lines := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
	log, chat, sightings := lines[:len(lines)-2], lines[len(lines)-2], lines[len(lines)-1]

	presence, err := table.DecodePresence(sightings)
	r := &room{T: t, world: table.World{Now: 1_045_000, Presence: presence}}
	r.equal("presence", []any{presence, err}, []any{table.Presence{{Player: "Susan"}, {Player: "Owen", Left: 1_003_000}}, nil})
	line, err := table.DecodeLine(chat)
	r.equal("chat", []any{line, err}, []any{table.Line{At: 1_002_000, Sent: "digest", Player: "Susan", Name: "Susan", Text: "héllo"}, nil})

	for _, entry := range log {
		change, err := r.table.Decode(entry)
		r.equal("decoding", err, nil)
		r.commit(change)
	}
	r.equal("room", r.view(), &proto.Room{
		Policy: proto.Hosted, GameID: table.Digest("CODE", "1/2"), StandInPlies: []int{0}, IfAway: proto.IdleStandIn,
		Code: "CODE", Status: proto.Playing, Game: 2, First: 1, Host: "Susan",
		Options: proto.Options{
			Cols: 2, Rows: 1, Public: true, FillAfter: 60, FillWith: "strong", AwayAfter: 30,
			Clock: &proto.Clock{Initial: 180, Increment: 2}, Opening: "icelandic", Chat: "players",
		},
		Seats: []proto.Seat{
			{Name: "Susan", Label: "Susan", Mark: "S", Player: "Susan", Connected: true},
			{Name: "Owen", Label: "Owen", Mark: "O", Player: "Owen", Away: true, StandIn: true, StandInMoves: 1},
			{Name: "Easy", Label: "Easy", Mark: "E", Given: proto.BotName("easy"), Bot: "easy", Wins: 1},
		},
		Drawn: []int{2, 3, 4}, Moves: []int{0, 5}, Movers: []int{1, 2}, Owners: []int{2, -1}, Scores: []int{0, 0, 1},
		Turn: 2, Winners: []int{}, Clocks: []int{180_000, 150_000, 180_000},
	})
	r.want(held, "Susan", move(1, 0, 0))
	r.want(proto.Removed, "Max", sit)
}

func TestOtherFormatsAreRefused(t *testing.T) {
	var empty table.Table
	if _, err := empty.Decode([]byte("4 room {}")); !errors.Is(err, table.ErrNewerFormat) {
		t.Errorf("a newer format: %v", err)
	}
	for _, entry := range []string{"", "room {}", "1 room {}", "1 room [", "1 move 0 1", "1 dance"} {
		if _, err := empty.Decode([]byte(entry)); err == nil {
			t.Errorf("%q was read", entry)
		}
	}
}

func TestFormat2Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/format2.log")
	if err != nil {
		t.Fatal(err)
	}
	r := &room{T: t}
	for entry := range bytes.Lines(data) {
		change, err := r.table.Decode(bytes.TrimSpace(entry))
		r.equal("decoding", err, nil)
		r.commit(change)
	}
	v := r.record()
	r.equal("the terms", []any{v.Policy, v.Rated, v.Days, v.Tournament}, []any{proto.Reserved, true, 3, "CUP"})
	r.equal("the game", []any{v.GameID, v.Moves, r.outcome(), v.EndedAt.Sub(noon)}, []any{"GAMEID", []int{7}, "resigned [0]", 3 * time.Second})
	r.equal("a seat", v.Seats[1], proto.Seat{
		Name: "Owen", Label: "Owen", Mark: "O", Player: "@Owen", Handle: "Owen", Rating: 1500, RatingChange: new(-162), Resigned: true,
	})
}

// The fixture is two rooms: one that waits for its maker, and a class's slow pairing with a player on holiday.
func TestFormat3Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/format3.log")
	if err != nil {
		t.Fatal(err)
	}
	waiting, slow, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	open := func(entry []byte) *room {
		r := newRoom(t, `{}`, "")
		change, err := r.table.Decode(entry)
		r.equal("decoding", err, nil)
		r.setTime(change.At)
		r.commit(change)
		return r
	}
	r := open(waiting)
	r.equal("before they are back", r.outcome(), "waiting")
	r.connect("@Susan", "Owen")
	r.equal("once they are", []any{r.outcome(), r.names()}, []any{"playing", []string{"Susan", "Owen"}})

	r = open(slow)
	r.equal("the pairing", []any{r.table.Class, r.table.Reserved.Public, r.table.BeganAt}, []any{"CLASS", true, table.Time(1_000_000)})
	r.equal("the alias", r.table.Seats[0].Alias, "ALIAS")
	r.equal("the deadline, after the holiday", r.view().Deadline.Sub(r.world.Wall), 8*24*time.Hour)
}

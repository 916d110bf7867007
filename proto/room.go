package proto

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Status is where a room stands.
type Status string

// The statuses.
const (
	Waiting  Status = "waiting"
	Playing  Status = "playing"
	Finished Status = "finished"
)

// Reason is why a game ended.
type Reason string

// The reasons.
const (
	Complete Reason = "complete"
	Resigned Reason = "resigned"
	Timeout  Reason = "timeout"
)

// Room is a room and its current game. An earlier or imported game has the same shape.
// Its lists are never null, and it never carries a token.
type Room struct {
	Code string `json:"code"`
	Options
	Status     Status `json:"status"`
	Game       int    `json:"game"`  // counts from 1
	First      int    `json:"first"` // the seat that began this game
	Host       string `json:"host"`  // a player id, or ""
	Seats      []Seat `json:"seats"`
	Drawn      []int  `json:"drawn"`  // the opening's edges, which belong to nobody
	Moves      []int  `json:"moves"`  // the edges played, in order
	Movers     []int  `json:"movers"` // the seat that played each of Moves
	Owners     []int  `json:"owners"` // a seat for each box, or -1
	Scores     []int  `json:"scores"`
	Turn       int    `json:"turn"` // -1 unless playing
	Winners    []int  `json:"winners"`
	Reason     Reason `json:"reason,omitempty"`
	Spectators int    `json:"spectators"`
	FillIn     int    `json:"fillIn,omitempty"`   // ms until bots fill the empty seats
	Clocks     []int  `json:"clocks,omitempty"`   // ms left for each seat when this was sent
	Quick      bool   `json:"quick,omitempty"`    // made by quick play
	Imported   bool   `json:"imported,omitempty"` // read from a record, and perhaps unfinished: no room lies behind it
}

// Seat is a place at the table: empty, a bot's or a person's.
type Seat struct {
	Name string `json:"name,omitempty"`
	Bot  string `json:"bot,omitempty"`  // the level, if this is a true bot
	Wins int    `json:"wins,omitempty"` // games won in this room; a tie counts for all who share it

	Player    string `json:"player,omitempty"`
	Connected bool   `json:"connected,omitempty"`
	Program   bool   `json:"program,omitempty"` // the player says that it is a program
	Away      bool   `json:"away,omitempty"`    // without a connection for longer than AwayAfter
	StandIn   bool   `json:"standIn,omitempty"` // a bot plays until the player is back
	Resigned  bool   `json:"resigned,omitempty"`
	Rematch   bool   `json:"rematch,omitempty"` // has asked for one
	Left      bool   `json:"left,omitempty"`    // stood up after the game
}

// Empty reports whether the seat is free.
func (s Seat) Empty() bool { return s.Player == "" && s.Bot == "" && s.Name == "" }

// MarshalJSON spells out "connected":false for a person, and leaves it out for other seats.
func (s Seat) MarshalJSON() ([]byte, error) {
	type fields Seat
	if s.Player == "" {
		return json.Marshal(fields(s))
	}
	return json.Marshal(struct {
		fields
		Connected bool `json:"connected"`
	}{fields(s), s.Connected})
}

// Apply continues r with a move event. It fails, changing nothing, if the move does not follow on.
func (r *Room) Apply(m *Move) error {
	if m.Game != r.Game || m.Ply != len(r.Moves) {
		return fmt.Errorf("move %d of game %d does not follow %d moves of game %d", m.Ply, m.Game, len(r.Moves), r.Game)
	}
	offBoard := func(box int) bool { return box < 0 || box >= len(r.Owners) }
	if m.Edge < 0 || m.Edge >= r.Size().Edges() || slices.ContainsFunc(m.Boxes, offBoard) ||
		m.Seat < 0 || m.Seat >= len(r.Seats) || m.Turn < game.None || m.Turn >= len(r.Seats) || len(m.Scores) != len(r.Seats) {
		return fmt.Errorf("move %d does not fit the room", m.Ply)
	}
	r.Moves, r.Movers = append(r.Moves, m.Edge), append(r.Movers, m.Seat)
	for _, box := range m.Boxes {
		r.Owners[box] = m.Seat
	}
	r.Scores, r.Turn, r.Clocks = m.Scores, m.Turn, m.Clocks
	return nil
}

// Replay returns the room's game under the rules, with all its moves played.
func (r *Room) Replay() (*game.Game, error) {
	return game.New(game.Setup{Size: r.Size(), Seats: len(r.Seats), First: r.First, Drawn: r.Drawn}, r.Moves...)
}

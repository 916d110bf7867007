package proto

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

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
	Complete  Reason = "complete"
	Resigned  Reason = "resigned"
	Timeout   Reason = "timeout"
	Aborted   Reason = "aborted"   // it ended before it counted, and has no winners
	Abandoned Reason = "abandoned" // a player stayed away, or stopped moving, where no bot may stand in
	NoShow    Reason = "no_show"   // a player missed their first move in a tournament; with no winners, neither came
	Decided   Reason = "decided"   // a tournament's organiser set the result, or removed the loser
)

// Policy says who is in charge of a room.
type Policy string

// The policies.
const (
	Hosted   Policy = "hosted"   // a host runs the room
	Matched  Policy = "matched"  // quick play or a rated game: the players are equals, and nobody hosts
	Reserved Policy = "reserved" // a tournament's pairing or a challenge: the seats are fixed, and nobody hosts
)

// IdleAction is what happens when the seat on turn does not move in time.
type IdleAction string

// The idle actions.
const (
	IdleAbort   IdleAction = "abort"
	IdleStandIn IdleAction = "standIn"
	IdleForfeit IdleAction = "forfeit"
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
	Offline    bool   `json:"offline,omitempty"`  // played on a device with no server, so nobody vouches for it

	Policy     Policy `json:"policy"`
	Owner      string `json:"owner"` // the player who made the room or was handed it, or ""
	Rated      bool   `json:"rated"`
	Tournament string `json:"tournament,omitempty"` // the code of the tournament that this game is part of
	// PublicTournament says that the tournament is listed. Otherwise a rated or public game gives its code only to its players.
	PublicTournament bool `json:"publicTournament,omitempty"`
	Paused           bool `json:"paused,omitempty"` // by the tournament's organiser: no moves, and no clock runs

	Class string `json:"-"` // only inside a server: the code of the class whose pupils play here

	Unrated   Unrated `json:"unrated,omitempty"`   // why a game that was set up as rated moves no rating
	Voided    bool    `json:"voided,omitempty"`    // a moderator took the game out of totals and ratings
	MoveTimes []int   `json:"moveTimes,omitempty"` // in the record of a rated game, the ms that each of Moves took

	GameID    string    `json:"gameId,omitempty"` // names the game for good, once it has begun
	StartedAt time.Time `json:"startedAt,omitzero"`
	EndedAt   time.Time `json:"endedAt,omitzero"`
	Deadline  time.Time `json:"deadline,omitzero"` // in a slow game, when the turn ends

	StandInPlies []int `json:"standInPlies"`        // the plies that a bot played for a person
	Inherited    int   `json:"inherited,omitempty"` // how many of Moves came with the starting position
	Epoch        int   `json:"epoch,omitempty"`     // how many takebacks this game has had
	Helped       bool  `json:"helped,omitempty"`    // a player took a hint

	Result *Result `json:"result,omitempty"` // of a finished game, as [Room.Tell] gives it

	// The warning to a seat that is slow to move. A move ends it.
	IdleIn     int        `json:"idleIn,omitempty"` // ms until IdleAction
	IdleAction IdleAction `json:"idleAction,omitempty"`

	// IfAway is what a live game comes to for a player who stays away: forfeit or standIn, or "" if it waits.
	IfAway IdleAction `json:"ifAway,omitempty"`
}

// Seat is a place at the table: empty, a bot's or a person's.
type Seat struct {
	Name string `json:"name,omitempty"`
	Bot  string `json:"bot,omitempty"`  // the level, if this is a true bot
	Wins int    `json:"wins,omitempty"` // games won in this room; a tie counts for all who share it

	Player    string `json:"player,omitempty"`
	Alias     string `json:"-"` // only inside a server: what is sent as Player, where names are made up
	Connected bool   `json:"connected,omitempty"`
	Program   bool   `json:"program,omitempty"` // the player says that it is a program
	Away      bool   `json:"away,omitempty"`    // without a connection for longer than AwayAfter
	StandIn   bool   `json:"standIn,omitempty"` // a bot plays until the player is back
	Resigned  bool   `json:"resigned,omitempty"`
	Rematch   bool   `json:"rematch,omitempty"` // has asked for one
	Left      bool   `json:"left,omitempty"`    // stood up after the game

	// Label and Mark differ from seat to seat, even where names do not. Show them in place of Name.
	Label string `json:"label,omitempty"`
	Mark  string `json:"mark,omitempty"` // one to three characters, for the seat's boxes
	// Given is the part of Label that the server chose, as for a bot, so that a client can translate it.
	Given *Sentence `json:"given,omitempty"`

	TimedOut     bool `json:"timedOut,omitempty"`     // Resigned is true as well
	Removed      bool `json:"removed,omitempty"`      // in a finished game: the host removed this player, and a bot played on
	Idle         bool `json:"idle,omitempty"`         // StandIn, for not moving: a sit command takes the seat back
	StandInMoves int  `json:"standInMoves,omitempty"` // how many of the game's plies a bot played for this person
	Takeback     bool `json:"takeback,omitempty"`     // has asked for a takeback, or agreed to one; a move ends that

	Handle       string `json:"handle,omitempty"` // set only for a signed-in player
	Rating       int    `json:"rating,omitempty"` // before this game
	Provisional  bool   `json:"provisional,omitempty"`
	RatingChange *int   `json:"ratingChange,omitempty"` // once a rated game has been counted

	HolidayUntil time.Time `json:"holidayUntil,omitzero"` // until when its clock stands still, in a slow game
}

// Empty reports whether the seat is free.
func (s Seat) Empty() bool { return s.Player == "" && s.Bot == "" && s.Name == "" }

// MarshalJSON spells out "connected":false for a person, and leaves it out for other seats.
func (s Seat) MarshalJSON() ([]byte, error) {
	type fields Seat
	if s.Player == "" {
		return json.Marshal(fields(s))
	}
	s.Player = cmp.Or(s.Alias, s.Player)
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
	if slices.ContainsFunc(r.Seats, func(s Seat) bool { return s.Takeback }) || m.StandIn {
		r.Seats = slices.Clone(r.Seats) // copies of r may share them
		for i := range r.Seats {
			r.Seats[i].Takeback = false
		}
	}
	if m.StandIn {
		r.StandInPlies = append(r.StandInPlies, m.Ply)
		r.Seats[m.Seat].StandInMoves++
	}
	r.IdleIn, r.IdleAction, r.Deadline = 0, "", m.Deadline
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

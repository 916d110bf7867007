package proto

import (
	"time"

	"github.com/doublecross/doublecross/game"
)

// Summary is a room, or one game of it, without its board.
type Summary struct {
	Code       string       `json:"code"`
	Status     Status       `json:"status"`
	Game       int          `json:"game"`
	Cols       int          `json:"cols"`
	Rows       int          `json:"rows"`
	Clock      *Clock       `json:"clock,omitempty"`
	Opening    game.Opening `json:"opening"`
	Seats      []Seat       `json:"seats"`
	Spectators int          `json:"spectators"`
	Rated      bool         `json:"rated,omitempty"`
	Days       int          `json:"days,omitempty"`
	Tournament string       `json:"tournament,omitempty"`
	Idle       bool         `json:"idle,omitempty"`    // a game in which nobody has moved for about a minute
	Offline    bool         `json:"offline,omitempty"` // as in a room

	GameID    string    `json:"gameId,omitempty"`
	StartedAt time.Time `json:"startedAt,omitzero"`
	EndedAt   time.Time `json:"endedAt,omitzero"`

	// Only a player's own games carry these: public lists do not change with each move.
	Scores   []int     `json:"scores,omitempty"`
	Winners  []int     `json:"winners,omitempty"`
	Reason   Reason    `json:"reason,omitempty"`
	Helped   bool      `json:"helped,omitempty"` // a player took a hint
	Epoch    int       `json:"epoch,omitempty"`  // how many takebacks the game has had
	Voided   bool      `json:"voided,omitempty"`
	Result   *Result   `json:"result,omitempty"`
	Turn     *int      `json:"turn,omitempty"` // the seat to move, in a game that is on and not paused
	YourTurn bool      `json:"yourTurn,omitempty"`
	Deadline time.Time `json:"deadline,omitzero"`
}

// RoomList answers GET /api/rooms: public, unfinished rooms, newest first.
type RoomList struct {
	Rooms []Summary `json:"rooms"`
	Next  string    `json:"next"` // the cursor of the next page, or "" after the last
}

// Lobby answers GET /api/lobby: the public rooms where something is going on.
// It changes at most once a second, and has an ETag, so that clients can poll it.
type Lobby struct {
	Open    []Summary `json:"open"`    // waiting, with an empty seat; newest first
	Playing []Summary `json:"playing"` // games that are not idle first, and the most watched first among them
	TV      string    `json:"tv"`      // the code of the first of Playing, or ""
}

// MyGames answers GET /api/me/games for the holder of a bearer token.
type MyGames struct {
	Player string    `json:"player"`
	Games  []Summary `json:"games"`  // unfinished ones, then finished ones; newest first within each
	Suited Suited    `json:"suited"` // as [SuitedBy] finds it from Games
}

// Info answers GET /api/info: what a server says of itself.
type Info struct {
	Version        string   `json:"version"`
	PublicURL      string   `json:"publicUrl"`                // what invite links start with, or "" if the server was not told
	Database       bool     `json:"database"`                 // it has accounts, ratings and tournaments
	ChatOff        bool     `json:"chatOff,omitempty"`        // nobody may chat in any room
	GeneratedNames bool     `json:"generatedNames,omitempty"` // guests go by made-up names, whatever they type
	Contact        string   `json:"contact,omitempty"`        // how to reach the host
	KeepGuestDays  int      `json:"keepGuestDays,omitempty"`  // how long the database keeps a game between guests
	Ladder         [12]Rung `json:"ladder"`                   // the levels of the built-in bots
}

package table

import (
	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// The types in this file are stored, as docs/storage.md describes. They are apart from the wire's, so
// that the wire can grow without touching what is stored.

// State is all of a room but its board. Copies share their lists, so a list is replaced, never changed.
type State struct {
	At       Time     `json:"at"`      // of the latest entry; the running clock is charged up to it
	Created  int64    `json:"created"` // Unix microseconds, for ordering the public list
	Settings settings `json:"settings"`

	Quick    bool         `json:"quick,omitempty"`
	Imported bool         `json:"imported,omitempty"`
	Reserved *Reservation `json:"reserved,omitempty"`
	Closed   bool         `json:"closed,omitempty"` // by its host

	Class string `json:"class,omitempty"` // the code of the class whose pupils alone may sit

	Owner     string   `json:"creator,omitempty"`
	Host      string   `json:"host,omitempty"`
	HostSince Time     `json:"hostSince,omitempty"`
	Removed   []string `json:"removed,omitempty"`
	Withdrawn []string `json:"withdrawn,omitempty"` // players who lost a waiting seat by going away, and may come back to it
	Done      []done   `json:"shuffles,omitempty"`  // the latest commands that are known by their id

	Game     int       `json:"game"`
	First    int       `json:"first"`
	Drawn    []int     `json:"drawn,omitempty"`
	Seats    []seat    `json:"seats"`
	Previous *previous `json:"previous,omitempty"`
	gameState
	progress
}

// gameState is the part of a State that each game begins afresh.
type gameState struct {
	Status    proto.Status `json:"status"`
	FillAt    Time         `json:"fillAt,omitempty"`
	Ready     bool         `json:"ready,omitempty"` // the waiting game begins once all its players are connected
	GameID    string       `json:"gameId,omitempty"`
	BeganAt   Time         `json:"beganAt,omitempty"`
	StartedAt int64        `json:"startedAt,omitempty"` // Unix milliseconds
	MovedAt   Time         `json:"movedAt,omitempty"`   // when the wait for the next move began
	Clocks    []int        `json:"clocks,omitempty"`
	Paused    bool         `json:"paused,omitempty"` // by its tournament

	MoveTimes    []int `json:"moveTimes,omitempty"` // of a rated game
	Inherited    int   `json:"inherited,omitempty"` // moves that came with the starting position
	StandInPlies []int `json:"standInPlies,omitempty"`
	Helped       bool  `json:"helped,omitempty"` // a hint was given
	Epoch        int   `json:"epoch,omitempty"`  // the number of takebacks

	Takeback *takeback `json:"takeback,omitempty"`

	EndedAt  int64        `json:"endedAt,omitempty"` // Unix milliseconds
	Winners  []int        `json:"winners,omitempty"`
	Reason   proto.Reason `json:"reason,omitempty"`
	Played   []seat       `json:"played,omitempty"`   // the seats as the game ended, which nothing changes afterwards
	Trimmed  bool         `json:"trimmed,omitempty"`  // the log no longer holds the game's moves one by one
	Voided   bool         `json:"voided,omitempty"`   // by a moderator
	Archived bool         `json:"archived,omitempty"` // the archive has the game
}

// progress is what the rules of a room need to know of its board. It is not stored.
type progress struct {
	turn     int
	ply      int
	captures int                 // moves in a row that have just taken boxes
	moved    [game.MaxSeats]bool // the seats that have made a move
}

type settings struct {
	Cols      int            `json:"cols"`
	Rows      int            `json:"rows"`
	Public    bool           `json:"public,omitempty"`
	FillAfter int            `json:"fillAfter,omitempty"`
	FillWith  string         `json:"fillWith"`
	AwayAfter int            `json:"awayAfter,omitempty"`
	Initial   int            `json:"initial,omitempty"` // 0 for no clock
	Increment int            `json:"increment,omitempty"`
	Days      int            `json:"days,omitempty"`
	Opening   game.Opening   `json:"opening"`
	Chat      proto.ChatMode `json:"chat"`
	Rated     bool           `json:"rated,omitempty"`
}

// Reservation holds the terms of a room whose seats are fixed.
type Reservation struct {
	Tournament string `json:"tournament,omitempty"`
	FirstMove  Time   `json:"firstMove,omitempty"` // how long each player has for it; 0 is the usual time
	FixedNames bool   `json:"fixedNames,omitempty"`
	Public     bool   `json:"public,omitempty"` // the tournament is listed
}

type seat struct {
	Name    string `json:"name,omitempty"`
	Bot     string `json:"bot,omitempty"`
	Player  string `json:"player,omitempty"`
	Alias   string `json:"alias,omitempty"` // what is shown in place of Player
	Since   Time   `json:"since,omitempty"` // when the player sat
	Wins    int    `json:"wins,omitempty"`
	Program bool   `json:"program,omitempty"`
	Left    bool   `json:"left,omitempty"`

	Handle      string         `json:"handle,omitempty"`
	Rating      int            `json:"rating,omitempty"`
	Provisional bool           `json:"provisional,omitempty"`
	Ratings     *proto.Ratings `json:"ratings,omitempty"` // until a rated game begins

	Holiday   int64 `json:"holiday,omitempty"`   // when it ends, in Unix milliseconds
	ClockFrom Time  `json:"clockFrom,omitempty"` // the same, by the store's clock

	seatInGame
}

// seatInGame is the part of a seat that each game begins afresh.
type seatInGame struct {
	StandIn      bool  `json:"standIn,omitempty"`
	Idle         bool  `json:"idle,omitempty"` // the stand-in is for not moving
	Resigned     bool  `json:"resigned,omitempty"`
	TimedOut     bool  `json:"timedOut,omitempty"`
	Rematch      bool  `json:"rematch,omitempty"`
	Takebacks    int   `json:"takebacks,omitempty"` // how often the player has asked other people for one
	RatingChange *int  `json:"ratingChange,omitempty"`
	Replaces     *seat `json:"replaces,omitempty"` // of a bot: the person who was removed from this seat
	Removed      bool  `json:"removed,omitempty"`
}

// takeback is a request that waits for the others to agree.
type takeback struct {
	Ply    int      `json:"ply"`    // the number of moves that are to stay
	Agreed []string `json:"agreed"` // players, of whom the first asked
}

// done is a command that would have an effect each time that it is sent, and so is known by its id.
type done struct {
	Digest string `json:"digest"`
	At     Time   `json:"at"`
}

// previous is enough of the game before to recognise its commands when they are sent again.
type previous struct {
	Seats  []seat `json:"seats"`
	Moves  []int  `json:"moves"`
	Movers []int  `json:"movers"`
}

// Line is a stored line of chat.
type Line struct {
	At        Time   `json:"at"`
	Sent      string `json:"sent,omitempty"` // a digest of the sender and the command's id
	Player    string `json:"player"`
	Alias     string `json:"alias,omitempty"`
	Name      string `json:"name"`
	Handle    string `json:"handle,omitempty"`
	Text      string `json:"text"`
	Spectator bool   `json:"spectator,omitempty"`
	HeldIn    int    `json:"heldIn,omitempty"` // the game until whose end the players do not get this line
}

// Sighting is what one node knows of a player's connections to a room.
type Sighting struct {
	Player string `json:"player"`
	Came   Time   `json:"came,omitempty"` // when the first one opened
	Left   Time   `json:"left,omitempty"` // when the last one was last heard from; 0 while one is open
}

package proto

import "github.com/doublecross/doublecross/game"

// Open stands for a person's seat in [Settings.Seats]. The other entries are bot levels.
const Open = "open"

// The bot levels.
const (
	Easy    = "easy"
	Classic = "classic"
	Strong  = "strong"
	Master  = "master"
)

// Levels returns the levels that have names, weakest first. [Ladder] has all twelve.
func Levels() []string { return []string{Easy, Classic, Strong, Master} }

// ChatMode says who may chat in a room.
type ChatMode string

// The chat modes.
const (
	ChatEveryone ChatMode = "everyone"
	ChatPlayers  ChatMode = "players" // and the host
	ChatOff      ChatMode = "off"
)

// Clock is a time control, in seconds. The increment is per turn, not per edge.
//
//wire:optional increment
type Clock struct {
	Initial   int `json:"initial"`
	Increment int `json:"increment"`
}

// Options are the settings that a [Room] carries as they were given. Times are in seconds.
type Options struct {
	Cols      int          `json:"cols"`
	Rows      int          `json:"rows"`
	Public    bool         `json:"public"`
	FillAfter int          `json:"fillAfter"` // from the first person sitting until bots fill the seats; 0 is never
	FillWith  string       `json:"fillWith"`  // the level of bots that fill seats or stand in
	AwayAfter int          `json:"awayAfter"` // without a connection until a player is away; 0 is never
	Clock     *Clock       `json:"clock,omitempty" wire:"nullable"`
	Opening   game.Opening `json:"opening"`
	Chat      ChatMode     `json:"chat"`
	Days      int          `json:"days,omitempty"` // for each turn of a slow game, in place of Clock
}

// Size returns the size of the board.
func (o Options) Size() game.Size { return game.Size{Cols: o.Cols, Rows: o.Rows} }

// Settings is the body of POST /api/rooms. Start from [DefaultSettings]: the zero value is not valid.
//
//wire:optional
type Settings struct {
	Options
	Seats    []string  `json:"seats"`              // each Open or a bot level
	Position *Position `json:"position,omitempty"` // where the room's first game starts, in place of the opening
	Rated    bool      `json:"rated,omitempty"`
}

// Position is a game under way, for a room to continue.
//
//wire:optional
type Position struct {
	First int   `json:"first"`
	Drawn []int `json:"drawn,omitempty"`
	Moves []int `json:"moves"`
}

// DefaultSettings returns what an empty request asks for.
func DefaultSettings() Settings {
	return Settings{
		Options: Options{Cols: 5, Rows: 5, FillWith: Classic, AwayAfter: 30, Opening: game.Empty, Chat: ChatEveryone},
		Seats:   []string{Open, Open},
	}
}

// Quick is the body of POST /api/quick. What is left zero takes the default: 5x5, two seats, no clock.
type Quick struct {
	Name  string `json:"name,omitempty"`
	Cols  int    `json:"cols,omitempty"`
	Rows  int    `json:"rows,omitempty"`
	Seats int    `json:"seats,omitempty"`
	Clock *Clock `json:"clock,omitempty" wire:"nullable"`
	Rated bool   `json:"rated,omitempty"`
}

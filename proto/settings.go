package proto

import (
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Open stands for a person's seat in [Settings.Seats]. The other entries are bot levels.
const Open = "open"

// The bot levels.
const (
	Easy    = "easy"
	Classic = "classic"
	Strong  = "strong"
	Master  = "master"
)

// Levels returns the bot levels, weakest first.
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
	Clock     *Clock       `json:"clock,omitempty"`
	Opening   game.Opening `json:"opening"`
	Chat      ChatMode     `json:"chat"`
	Days      int          `json:"days,omitempty"` // for each turn of a slow game, in place of Clock
}

// Size returns the size of the board.
func (o Options) Size() game.Size { return game.Size{Cols: o.Cols, Rows: o.Rows} }

// Settings is the body of POST /api/rooms. Start from [DefaultSettings]: the zero value is not valid.
type Settings struct {
	Options
	Seats    []string  `json:"seats"`              // each Open or a bot level
	Position *Position `json:"position,omitempty"` // where the room's first game starts, in place of the opening
	Rated    bool      `json:"rated,omitempty"`
}

// Position is a game under way, for a room to continue.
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

// Validate returns a [BadRequest] that names the first thing wrong with s, or nil.
func (s Settings) Validate() error {
	if err := s.validate(); err != nil {
		return err
	}
	if len(s.Seats) < game.MinSeats || len(s.Seats) > game.MaxSeats {
		return Errorf(BadRequest, "seats must have %d to %d entries", game.MinSeats, game.MaxSeats)
	}
	for _, seat := range s.Seats {
		if seat != Open && !slices.Contains(Levels(), seat) {
			return Errorf(BadRequest, "seats must each be open, easy, classic, strong or master, not %.40q", seat)
		}
	}
	if p := s.Position; p != nil {
		g, err := game.New(game.Setup{Size: s.Size(), Seats: len(s.Seats), First: p.First, Drawn: p.Drawn}, p.Moves...)
		if err != nil {
			return Errorf(BadRequest, "position: %v", err)
		}
		if g.Over() {
			return Errorf(BadRequest, "position: the game is already over")
		}
	}
	return nil
}

func (o Options) validate() error {
	if err := o.Size().Validate(); err != nil {
		return Errorf(BadRequest, "%v", err)
	}
	// The quick opening fits every board, and is the only one that needs randomness.
	if o.Opening != game.Quick {
		if _, err := o.Opening.Edges(o.Size(), nil); err != nil {
			return Errorf(BadRequest, "%.200v", err)
		}
	}
	outside := func(seconds, least int) bool { return seconds < least || seconds > MaxSeconds }
	switch {
	case !slices.Contains(Levels(), o.FillWith):
		return Errorf(BadRequest, "fillWith must be easy, classic, strong or master, not %.40q", o.FillWith)
	case o.Chat != ChatEveryone && o.Chat != ChatPlayers && o.Chat != ChatOff:
		return Errorf(BadRequest, "chat must be everyone, players or off, not %.40q", o.Chat)
	case outside(o.FillAfter, 0):
		return Errorf(BadRequest, "fillAfter must be 0 to %d seconds", MaxSeconds)
	case outside(o.AwayAfter, 0):
		return Errorf(BadRequest, "awayAfter must be 0 to %d seconds", MaxSeconds)
	case o.Clock != nil && outside(o.Clock.Initial, 1):
		return Errorf(BadRequest, "clock.initial must be 1 to %d seconds", MaxSeconds)
	case o.Clock != nil && outside(o.Clock.Increment, 0):
		return Errorf(BadRequest, "clock.increment must be 0 to %d seconds", MaxSeconds)
	}
	return nil
}

// Quick is the body of POST /api/quick. What is left zero takes the default: 5x5, two seats, no clock.
type Quick struct {
	Name  string `json:"name,omitempty"`
	Cols  int    `json:"cols,omitempty"`
	Rows  int    `json:"rows,omitempty"`
	Seats int    `json:"seats,omitempty"`
	Clock *Clock `json:"clock,omitempty"`
	Rated bool   `json:"rated,omitempty"`
}

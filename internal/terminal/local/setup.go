// Package local plays games with no server, by the same state machine as a room.
package local

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// FollowableDelay is a [Setup.BotDelay] for people to watch.
const FollowableDelay = 450 * time.Millisecond

// Setup describes a local game.
type Setup struct {
	Size     game.Size
	Opening  game.Opening
	Position *proto.Position // where the first game starts, in place of the opening
	Players  []Player
	BotDelay time.Duration // the least time that a bot takes over an edge, so that people can follow

	// Shelf, if set, keeps the game while it is unfinished.
	Shelf Shelf
	// Ended, if set, is given each game as it ends, and one that is left unfinished.
	Ended func(proto.Room)
}

// Player is a person's name, or else a bot's level.
type Player struct{ Name, Bot string }

// ParsePlayer takes a bot's level for that bot, and anything else for a name.
func ParsePlayer(text string) Player {
	if level, err := bot.ParseLevel(text); err == nil {
		return Player{Bot: string(level)}
	}
	return Player{Name: text}
}

// ParsePlayers reads a list of names and levels with commas between them.
func ParsePlayers(text string) ([]Player, error) {
	var players []Player
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
		if name = proto.CleanName(name); name != "" {
			players = append(players, ParsePlayer(name))
		}
	}
	if len(players) < game.MinSeats || len(players) > game.MaxSeats {
		return nil, fmt.Errorf("a game has %d to %d players, not %d: give names or bot levels, such as Susan,Owen,classic",
			game.MinSeats, game.MaxSeats, len(players))
	}
	return players, nil
}

// Room returns the game as a room's settings, and the names for its open seats.
func (s Setup) Room() (settings proto.Settings, names []string) {
	settings = proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.Opening, settings.Position = s.Size.Cols, s.Size.Rows, s.Opening, s.Position
	settings.Seats, settings.AwayAfter, settings.Chat = nil, 0, proto.ChatOff
	for _, player := range s.Players {
		settings.Seats = append(settings.Seats, cmp.Or(player.Bot, proto.Open))
		if player.Bot == "" {
			names = append(names, player.Name)
		}
	}
	return settings, names
}

// origin describes the game as a room in which one player holds every person's seat.
func (s Setup) origin() (table.Origin, error) {
	settings, names := s.Room()
	o := table.Origin{Settings: settings, Owner: everyone.Player}
	for _, name := range names {
		o.Occupants = append(o.Occupants, table.Person{Player: everyone.Player, Name: name})
	}
	return o, o.Settings.Validate()
}

package proto

import (
	"encoding/json"
	"slices"
	"unicode/utf8"
)

// CommandType tells commands apart.
type CommandType string

// The commands, with the fields of [Command] that each uses. Brackets mark optional ones.
const (
	CmdHello   CommandType = "hello"   // [Name] [Token] [Program]; a connection's first message
	CmdSit     CommandType = "sit"     // [Seat] [Name]
	CmdStand   CommandType = "stand"   // [Seat]; without it, all of one's seats
	CmdMove    CommandType = "move"    // Game Ply Edge [Epoch]
	CmdResign  CommandType = "resign"  // Game [Seat]
	CmdRematch CommandType = "rematch" // Game [Cancel]
	CmdChat    CommandType = "chat"    // Text
	CmdName    CommandType = "name"    // Name [Seat]; without it, the first of one's seats
	CmdPing    CommandType = "ping"

	CmdTakeback CommandType = "takeback" // Game [Epoch] [Cancel]; asks or agrees, and with Cancel withdraws or declines
	CmdHint     CommandType = "hint"     // Game Ply; answered by a [Hint]

	// The host's commands.
	CmdStart    CommandType = "start"
	CmdSettings CommandType = "settings" // Settings; during a game, only "chat" may change
	CmdBot      CommandType = "bot"      // Seat Level; the level Open takes a bot out
	CmdReorder  CommandType = "reorder"  // Order
	CmdShuffle  CommandType = "shuffle"
	CmdRemove   CommandType = "remove"   // Player
	CmdWatchers CommandType = "watchers" // answered by [Watchers]

	// The owner's commands.
	CmdHandOver CommandType = "handover" // Player
	CmdClose    CommandType = "close"
)

// Command is a message from a client. Any command may be sent again.
type Command struct {
	Type CommandType `json:"type"`
	ID   string      `json:"id,omitempty"` // asks for exactly one reply, an [OK] or an [Error]

	Name    string `json:"name,omitempty"`
	Token   string `json:"token,omitempty"`
	Program bool   `json:"program,omitempty"` // label the seats taken on this connection as a program's

	Game *int `json:"game,omitempty"`
	Ply  *int `json:"ply,omitempty"`
	Edge *int `json:"edge,omitempty"`
	Seat *int `json:"seat,omitempty"`

	Epoch  *int `json:"epoch,omitempty"` // the room's, so that a command from before a takeback has no effect after it
	Cancel bool `json:"cancel,omitempty"`

	Text     string          `json:"text,omitempty"`
	Player   string          `json:"player,omitempty"`
	Level    string          `json:"level,omitempty"`
	Order    []int           `json:"order,omitempty"`    // the present seat numbers, in their new order
	Settings json.RawMessage `json:"settings,omitempty"` // those fields of [Settings] that are to change
}

// Validate returns a [BadRequest] if the type is unknown or a field that it needs is missing.
func (c *Command) Validate() error {
	if utf8.RuneCountInString(c.ID) > MaxIDLength {
		return Errorf(BadRequest, "id must be at most %d characters", MaxIDLength)
	}
	need := func(holds bool, what string) error {
		if holds {
			return nil
		}
		return Errorf(BadRequest, "%s needs %s", c.Type, what)
	}
	switch c.Type {
	case CmdHello:
		if c.Token == "" {
			return nil
		}
		return ValidateToken(c.Token)
	case CmdSit, CmdStand, CmdPing, CmdStart, CmdShuffle, CmdWatchers, CmdClose:
		return nil
	case CmdMove:
		return need(c.Game != nil && c.Ply != nil && c.Edge != nil, "game, ply and edge")
	case CmdHint:
		return need(c.Game != nil && c.Ply != nil, "game and ply")
	case CmdResign, CmdRematch, CmdTakeback:
		return need(c.Game != nil, "game")
	case CmdChat:
		length := utf8.RuneCountInString(CleanText(c.Text))
		return need(length >= 1 && length <= MaxChatLength, "a text of 1 to 500 characters")
	case CmdName:
		return need(CleanName(c.Name) != "", "a name")
	case CmdSettings:
		return need(len(c.Settings) > 0, "settings")
	case CmdBot:
		return need(c.Seat != nil && (c.Level == Open || slices.Contains(Levels(), c.Level)),
			"seat, and a level of easy, classic, strong, master or open")
	case CmdReorder:
		return need(len(c.Order) > 0, "order")
	case CmdRemove, CmdHandOver:
		return need(c.Player != "" && len(c.Player) <= MaxIDLength, "a player id")
	case "":
		return Errorf(BadRequest, "a command needs a type")
	default:
		return Errorf(BadRequest, "unknown command type %.40q", c.Type)
	}
}

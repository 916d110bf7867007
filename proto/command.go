package proto

import "encoding/json"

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
	CmdSettings CommandType = "settings" // Settings [Wait]; during a game, only "chat" may change
	CmdBot      CommandType = "bot"      // Seat Level [Wait]; the level Open takes a bot out
	CmdReorder  CommandType = "reorder"  // Order
	CmdShuffle  CommandType = "shuffle"
	CmdRemove   CommandType = "remove"   // Player
	CmdWatchers CommandType = "watchers" // answered by [Watchers]

	// The owner's commands.
	CmdHandOver CommandType = "handover" // Player
	CmdReadmit  CommandType = "readmit"  // Player; undoes a removal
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
	Wait   bool `json:"wait,omitempty"` // if this fills the last seat, the game still waits for a start

	Text     string          `json:"text,omitempty"`
	Player   string          `json:"player,omitempty"`
	Level    string          `json:"level,omitempty"`
	Order    []int           `json:"order,omitempty"`    // the present seat numbers, in their new order
	Settings json.RawMessage `json:"settings,omitempty"` // those fields of [Settings] that are to change
}

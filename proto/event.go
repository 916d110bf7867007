package proto

import (
	"encoding/json"
	"fmt"
	"time"
)

// Event is a message from the server: *[Welcome], *[Move], *[Update], *[Chat], *[ChatLog], *[Spectators],
// *[Watchers], *[Hint], *[OK] or *[Error].
type Event interface{ eventType() string }

// Welcome answers hello.
type Welcome struct {
	Token  string `json:"token"`
	Player string `json:"player"`
	Name   string `json:"name"` // as cleaned, or made up
	Room   Room   `json:"room"`
	Chat   []Chat `json:"chat"` // the latest lines, oldest first
}

// Move is an edge claim. It always continues the room as last sent.
type Move struct {
	Game   int   `json:"game"`
	Ply    int   `json:"ply"` // the number of moves before this one
	Seat   int   `json:"seat"`
	Edge   int   `json:"edge"`
	Boxes  []int `json:"boxes"` // those it completed
	Scores []int `json:"scores"`
	Turn   int   `json:"turn"` // who moves next, or -1 after the last edge
	Clocks []int `json:"clocks,omitempty"`

	StandIn  bool      `json:"standIn,omitempty"` // a bot played it for a person
	Deadline time.Time `json:"deadline,omitzero"` // in a slow game, when the next turn ends
}

// Update is the "room" event. It replaces the room that the client holds.
type Update struct {
	Room Room `json:"room"`
}

// Chat is one line of chat.
type Chat struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Text   string `json:"text"`

	Handle    string `json:"handle,omitempty"`    // set only for a signed-in player
	Spectator bool   `json:"spectator,omitempty"` // its sender had no seat
}

// ChatLog replaces the chat that the client holds, after someone in it has been renamed or deleted.
type ChatLog struct {
	Chat []Chat `json:"chat"` // the latest lines, oldest first
}

// Watchers answers the host's watchers command. Only the connection that asked gets it.
type Watchers struct {
	Watchers []Watcher `json:"watchers"`
	Removed  []Watcher `json:"removed,omitempty"` // those whom the room keeps out, latest first; a name may be ""
}

// Watcher is someone who is connected without a seat.
type Watcher struct {
	Player string `json:"player"`
	Name   string `json:"name"`
}

// Hint answers a hint command with a good edge. Only the connection that asked gets it.
type Hint struct {
	Game int `json:"game"`
	Ply  int `json:"ply"`
	Edge int `json:"edge"`
}

// Spectators is the number of connections that watch. It is sent at most once a second.
type Spectators struct {
	Count int `json:"count"`
}

// OK confirms a command that had an id, after the events that it caused.
type OK struct {
	ID string `json:"id"`
}

func (*Welcome) eventType() string    { return "welcome" }
func (*Move) eventType() string       { return "move" }
func (*Update) eventType() string     { return "room" }
func (*Chat) eventType() string       { return "chat" }
func (*ChatLog) eventType() string    { return "chatLog" }
func (*Spectators) eventType() string { return "spectators" }
func (*Watchers) eventType() string   { return "watchers" }
func (*Hint) eventType() string       { return "hint" }
func (*OK) eventType() string         { return "ok" }
func (*Error) eventType() string      { return "error" }

// EncodeEvent returns the frame for an event.
func EncodeEvent(e Event) []byte {
	fields, err := json.Marshal(e)
	if err != nil {
		panic(err) // events hold only strings, numbers and lists of them
	}
	const opening, closing = `{"type":"`, `",`
	frame := make([]byte, 0, len(opening)+len(e.eventType())+len(closing)+len(fields))
	frame = append(append(append(frame, opening...), e.eventType()...), closing...)
	return append(frame, fields[1:]...)
}

// DecodeEvent reads a frame from the server. An event of a type that this release does not know
// gives nil and no error.
func DecodeEvent(frame []byte) (Event, error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(frame, &head); err != nil {
		return nil, fmt.Errorf("reading an event: %w", err)
	}
	var event Event
	switch head.Type {
	case "welcome":
		event = new(Welcome)
	case "move":
		event = new(Move)
	case "room":
		event = new(Update)
	case "chat":
		event = new(Chat)
	case "chatLog":
		event = new(ChatLog)
	case "spectators":
		event = new(Spectators)
	case "watchers":
		event = new(Watchers)
	case "hint":
		event = new(Hint)
	case "ok":
		event = new(OK)
	case "error":
		event = new(Error)
	default:
		return nil, nil
	}
	if err := json.Unmarshal(frame, event); err != nil {
		return nil, fmt.Errorf("reading a %s event: %w", head.Type, err)
	}
	return event, nil
}

package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// This file is the stored format, which docs/storage.md describes. Its types are apart from the
// wire's, so that the wire can grow without touching what is stored.

// ErrNewerFormat means that a later release wrote the data.
var ErrNewerFormat = errors.New("stored by a newer version of the server")

const formatVersion = 1

// The kinds of stored data. Each is written "VERSION KIND PAYLOAD".
const (
	kindRoom     = "room"     // a state, as JSON
	kindMove     = "move"     // "EDGE TIME"
	kindChat     = "chat"     // a Line, as JSON
	kindPresence = "presence" // a Presence, as JSON
)

type state struct {
	At       Time     `json:"at"`      // of the latest entry; the running clock is settled up to it
	Created  int64    `json:"created"` // Unix microseconds, for ordering the public list
	Settings settings `json:"settings"`
	Quick    bool     `json:"quick,omitempty"`
	Imported bool     `json:"imported,omitempty"`

	Host      string   `json:"host,omitempty"`
	HostSince Time     `json:"hostSince,omitempty"`
	Creator   string   `json:"creator,omitempty"`
	Removed   []string `json:"removed,omitempty"`
	Shuffles  []sent   `json:"shuffles,omitempty"` // the host's latest commands to reorder the seats

	Status  proto.Status `json:"status"`
	Game    int          `json:"game"`
	First   int          `json:"first"`
	Seats   []seat       `json:"seats"`
	FillAt  Time         `json:"fillAt,omitempty"`
	Drawn   []int        `json:"drawn,omitempty"`
	Moves   []int        `json:"moves,omitempty"` // only in storage: in memory the board has them
	Clocks  []int        `json:"clocks,omitempty"`
	Winners []int        `json:"winners,omitempty"`
	Reason  proto.Reason `json:"reason,omitempty"`

	Previous *previous `json:"previous,omitempty"`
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
	Opening   game.Opening   `json:"opening"`
	Chat      proto.ChatMode `json:"chat"`
}

type seat struct {
	Name     string `json:"name,omitempty"`
	Bot      string `json:"bot,omitempty"`
	Player   string `json:"player,omitempty"`
	Since    Time   `json:"since,omitempty"` // when the player sat
	Wins     int    `json:"wins,omitempty"`
	Program  bool   `json:"program,omitempty"`
	StandIn  bool   `json:"standIn,omitempty"`
	Resigned bool   `json:"resigned,omitempty"`
	Rematch  bool   `json:"rematch,omitempty"`
	Left     bool   `json:"left,omitempty"`
}

// sent is a command that would have an effect each time, and so is known by its id.
type sent struct {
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
	At     Time   `json:"at"`
	Sent   string `json:"sent,omitempty"` // a digest of the sender and the command's id
	Player string `json:"player"`
	Name   string `json:"name"`
	Text   string `json:"text"`
}

// Sighting is what one node knows of a player's connections to a room.
type Sighting struct {
	Player string `json:"player"`
	Left   Time   `json:"left,omitempty"` // when the last one closed; 0 while one is open
}

func header(kind string) []byte {
	data := strconv.AppendInt(make([]byte, 0, 32), formatVersion, 10)
	return append(append(append(data, ' '), kind...), ' ')
}

func encodeJSON(kind string, v any) []byte {
	payload, err := json.Marshal(v)
	if err != nil {
		panic(err) // stored types hold only strings, numbers and lists of them
	}
	return append(header(kind), payload...)
}

func encodeMove(edge int, at Time) []byte {
	data := strconv.AppendInt(header(kindMove), int64(edge), 10)
	return strconv.AppendInt(append(data, ' '), int64(at), 10)
}

// split checks the version of stored data, and returns the rest.
func split(data []byte) (kind, payload []byte, err error) {
	first, rest, _ := bytes.Cut(data, []byte(" "))
	version, err := strconv.Atoi(string(first))
	if err != nil {
		return nil, nil, fmt.Errorf("stored data has no format version: %w", err)
	}
	if version > formatVersion {
		return nil, nil, ErrNewerFormat
	}
	kind, payload, _ = bytes.Cut(rest, []byte(" "))
	return kind, payload, nil
}

func decodeJSON[T any](want string, data []byte) (T, error) {
	var v T
	kind, payload, err := split(data)
	if err != nil {
		return v, err
	}
	if string(kind) != want {
		return v, fmt.Errorf("found a stored %.20q in place of a %s", kind, want)
	}
	return v, json.Unmarshal(payload, &v)
}

func decodeMove(payload []byte) (edge int, at Time, err error) {
	first, second, _ := bytes.Cut(payload, []byte(" "))
	edge, edgeErr := strconv.Atoi(string(first))
	ms, timeErr := strconv.ParseInt(string(second), 10, 64)
	return edge, Time(ms), errors.Join(edgeErr, timeErr)
}

// Encode returns the line as it is stored.
func (l Line) Encode() []byte { return encodeJSON(kindChat, l) }

// DecodeLine reads a stored line of chat.
func DecodeLine(data []byte) (Line, error) { return decodeJSON[Line](kindChat, data) }

// Encode returns one node's sightings as they are stored: nothing, if there are none.
func (p Presence) Encode() []byte {
	if len(p) == 0 {
		return nil
	}
	return encodeJSON(kindPresence, p)
}

// DecodePresence reads one node's stored sightings.
func DecodePresence(data []byte) (Presence, error) {
	if len(data) == 0 {
		return nil, nil
	}
	return decodeJSON[Presence](kindPresence, data)
}

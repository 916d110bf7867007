package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// ErrNewerFormat means that a later release wrote the data.
var ErrNewerFormat = errors.New("stored by a newer version of the server")

// The format versions. A room is written in the newest. Moves, chat and presence have not changed since the first.
const (
	formatFirst  = 1
	formatNewest = 3
)

// The kinds of stored data. Each is written "VERSION KIND PAYLOAD".
const (
	kindRoom     = "room"     // a storedRoom, as JSON
	kindMove     = "move"     // "EDGE TIME"
	kindChat     = "chat"     // a Line, as JSON
	kindPresence = "presence" // a Presence, as JSON
)

type storedRoom struct {
	State
	Moves []int `json:"moves,omitempty"`
}

func encodeRoom(s State, moves []int) []byte {
	return encodeJSON(formatNewest, kindRoom, storedRoom{s, moves})
}

// Load reads a whole room.
func Load(data []byte) (Table, error) {
	stored, err := decodeJSON[storedRoom](kindRoom, data)
	if err != nil {
		return Table{}, err
	}
	t := Table{State: stored.State}
	board, err := game.New(t.setup(), stored.Moves...)
	if err != nil {
		return Table{}, fmt.Errorf("stored room: %w", err)
	}
	t.setBoard(board)
	t.fillGaps()
	return t, nil
}

// fillGaps works out what a room lacks if the first release was the last to write it.
func (s *State) fillGaps() {
	if s.Policy() != proto.Hosted {
		s.Host, s.HostSince = "", 0
	}
	if s.Status == proto.Playing {
		s.MovedAt = cmp.Or(s.MovedAt, s.At)
	}
	if s.Status == proto.Finished && s.Played == nil {
		s.Played = s.Seats
	}
}

func header(version int, kind string) []byte {
	data := strconv.AppendInt(make([]byte, 0, 32), int64(version), 10)
	return append(append(append(data, ' '), kind...), ' ')
}

func encodeJSON(version int, kind string, v any) []byte {
	payload, err := json.Marshal(v)
	if err != nil {
		panic(err) // stored types hold only strings, numbers and lists of them
	}
	return append(header(version, kind), payload...)
}

func encodeMove(edge int, at Time) []byte {
	data := strconv.AppendInt(header(formatFirst, kindMove), int64(edge), 10)
	return strconv.AppendInt(append(data, ' '), at, 10)
}

// split checks the version of stored data, and returns the rest.
func split(data []byte) (kind, payload []byte, err error) {
	first, rest, _ := bytes.Cut(data, []byte(" "))
	version, err := strconv.Atoi(string(first))
	if err != nil {
		return nil, nil, fmt.Errorf("stored data has no format version: %w", err)
	}
	if version > formatNewest {
		return nil, nil, ErrNewerFormat
	}
	kind, payload, _ = bytes.Cut(rest, []byte(" "))
	return kind, payload, nil
}

// IsWholeRoom reports whether an entry makes those before it unnecessary.
func IsWholeRoom(entry []byte) bool {
	kind, _, _ := split(entry) // what cannot be read is no room
	return string(kind) == kindRoom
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
	at, timeErr := strconv.ParseInt(string(second), 10, 64)
	return edge, at, errors.Join(edgeErr, timeErr)
}

// Encode returns the line as it is stored.
func (l Line) Encode() []byte { return encodeJSON(formatFirst, kindChat, l) }

// DecodeLine reads a stored line of chat.
func DecodeLine(data []byte) (Line, error) { return decodeJSON[Line](kindChat, data) }

// Encode returns one node's sightings as they are stored: nothing, if there are none.
func (p Presence) Encode() []byte {
	if len(p) == 0 {
		return nil
	}
	return encodeJSON(formatFirst, kindPresence, p)
}

// DecodePresence reads one node's stored sightings.
func DecodePresence(data []byte) (Presence, error) {
	if len(data) == 0 {
		return nil, nil
	}
	return decodeJSON[Presence](kindPresence, data)
}

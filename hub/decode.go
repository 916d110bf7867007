package hub

import (
	"bytes"
	"encoding/json"
	"strconv"
	"unicode/utf8"

	"github.com/doublecross/doublecross/internal/strictjson"
	"github.com/doublecross/doublecross/proto"
)

// decodeCommand reads a frame. Even with an error it returns a command, whose id is fit to reply to.
func decodeCommand(frame []byte) (*proto.Command, error) {
	if cmd := scanMove(frame); cmd != nil {
		return cmd, nil
	}
	cmd := new(proto.Command)
	err := json.Unmarshal(frame, cmd)
	if err != nil {
		err = strictjson.Explain(err)
	} else {
		err = cmd.Validate()
	}
	if err != nil && utf8.RuneCountInString(cmd.ID) > proto.MaxIDLength {
		cmd.ID = ""
	}
	return cmd, err
}

// scanMove reads a move as JSON libraries write one: fields in any order, and no spaces or escapes.
// Moves are nearly all the traffic, and this is several times as quick as reflection. It returns nil
// for any other frame, valid or not.
func scanMove(frame []byte) *proto.Command {
	fields, opened := bytes.CutPrefix(frame, []byte("{"))
	fields, closed := bytes.CutSuffix(fields, []byte("}"))
	if !opened || !closed {
		return nil
	}
	var move struct { // one allocation for all four
		proto.Command
		game, ply, edge int
	}
	for field := range bytes.SplitSeq(fields, []byte(",")) {
		name, value, _ := bytes.Cut(field, []byte(":"))
		ok := false
		switch string(name) {
		case `"type"`:
			move.Type, ok = proto.CmdMove, string(value) == `"move"`
		case `"id"`:
			move.ID, ok = scanText(value)
		case `"game"`:
			move.Game, ok = &move.game, scanNumber(value, &move.game)
		case `"ply"`:
			move.Ply, ok = &move.ply, scanNumber(value, &move.ply)
		case `"edge"`:
			move.Edge, ok = &move.edge, scanNumber(value, &move.edge)
		}
		if !ok {
			return nil
		}
	}
	if move.Validate() != nil {
		return nil
	}
	return &move.Command
}

// scanText reads a string of printable ASCII that needs no escapes.
func scanText(value []byte) (string, bool) {
	text, opened := bytes.CutPrefix(value, []byte(`"`))
	text, closed := bytes.CutSuffix(text, []byte(`"`))
	special := func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }
	return string(text), opened && closed && !bytes.ContainsFunc(text, special)
}

// scanNumber reads a whole number with no sign and no leading zero.
func scanNumber(value []byte, into *int) bool {
	n, err := strconv.ParseUint(string(value), 10, 31)
	*into = int(n)
	return err == nil && (len(value) == 1 || value[0] != '0')
}

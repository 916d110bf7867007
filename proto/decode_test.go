package proto_test

import (
	"fmt"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestARequestIsRefusedByItsCause(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		decode     func([]byte, any) error
		into       any
		text, want string
	}{
		{proto.Decode, &proto.Settings{}, `{"position":{"drawn":[3,null]}}`, "the list position.drawn must not contain null"},
		{proto.Decode, &proto.Attempt{}, `{"board":{"owners":[null]}}`, "the list board.owners must not contain null"},
		{proto.DecodeMessage, &proto.Command{}, `{"order":[1,null]}`, "the list order must not contain null"},
		{proto.DecodeMessage, &proto.EngineRequest{}, `{"moves":[null]}`, "the list moves must not contain null"},
		{proto.Decode, &proto.Attempt{}, `{"board":{"cols":"3"}}`, "board.cols must be a whole number"},
		{proto.Decode, &proto.Settings{}, `{"colls":3}`, `that request cannot be used (json: unknown field "colls")`},
		{proto.Decode, &proto.Settings{}, "\xff\xfe{\x00}\x00", "JSON must be sent in the encoding UTF-8"},
		{proto.Decode, &proto.Settings{}, `{"cols":`, "that is not valid JSON: unexpected EOF"},
		{proto.Decode, &proto.Settings{}, `{"clock":null,"seats":["[null]"]}`, "<nil>"},
		{proto.DecodeMessage, &proto.Command{}, `{"order":null,"later":1}`, "<nil>"},
	} {
		if got := fmt.Sprint(c.decode([]byte(c.text), c.into)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

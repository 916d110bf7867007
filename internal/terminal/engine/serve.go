// Package engine speaks both ends of the engine protocol: as a built-in bot, and to a program.
package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/terminal/lines"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxLineBytes = 1 << 20 // a position on the largest board takes 30 KiB
	defaultMS    = 1000
	maxMS        = proto.MaxSeconds * 1000
)

// Serve answers each line of in with a line of out, until in or ctx ends.
func Serve(ctx context.Context, b *bot.Bot, in io.Reader, out io.Writer) error {
	input, output := lines.NewReader(lines.Decode(in), maxLineBytes), json.NewEncoder(out)
	for {
		var line lines.Line
		select {
		case <-ctx.Done():
			return nil
		case line = <-input.Next():
			input.Received()
		}
		var reply proto.EngineReply
		switch {
		case errors.Is(line.Err, io.EOF):
			return nil
		case errors.Is(line.Err, lines.ErrTooLong):
			reply.Error = fmt.Sprintf("a line may be at most %d bytes", maxLineBytes)
		case line.Err != nil:
			return line.Err
		default:
			reply = answer(ctx, b, line.Text)
		}
		if err := output.Encode(reply); err != nil {
			return err
		}
	}
}

func answer(ctx context.Context, b *bot.Bot, line string) proto.EngineReply {
	began := time.Now()
	request := struct {
		proto.EngineRequest
		MS float64 `json:"ms"` // a caller that divides up a clock may not round
	}{MS: defaultMS}
	if err := proto.DecodeMessage([]byte(line), &request); err != nil {
		return proto.EngineReply{Error: err.Error() + `; a line is one JSON object, such as {"cols":5,"rows":5,"moves":[14,31],"ms":100}`}
	}
	g, err := request.Replay()
	switch {
	case err != nil:
		return proto.EngineReply{Error: err.Error()}
	case g.Over():
		return proto.EngineReply{Error: "the game is over"}
	case request.MS < 0 || request.MS > maxMS:
		return proto.EngineReply{Error: fmt.Sprintf("ms must be 0 to %d", maxMS)}
	}
	choice := b.Choose(ctx, g, max(time.Duration(request.MS*float64(time.Millisecond))-time.Since(began), 0))
	reply := proto.EngineReply{Edge: &choice.Edge}
	if choice.Proved {
		reply.Value = &choice.Value
	}
	if choice.HasChance {
		reply.Chance = &choice.Chance
	}
	return reply
}

package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"

	"github.com/doublecross/doublecross/proto"
)

// maxStreamBytes is far more than the review of the largest board takes.
const maxStreamBytes = 64 << 20

// Review passes on each line of a finished game's review, as the server finds it.
func (c *Client) Review(ctx context.Context, code string, number int, emit func(proto.ReviewLine)) error {
	return stream(ctx, c, request{path: roomPath(code) + "/games/" + strconv.Itoa(number) + "/review"}, func(line proto.ReviewLine) *proto.Error {
		emit(line)
		return line.Error
	})
}

// Analyse passes on each line of a position's analysis, as the server finds it.
func (c *Client) Analyse(ctx context.Context, variation proto.Variation, emit func(proto.AnalysisLine)) error {
	return stream(ctx, c, request{path: "/api/analysis", body: variation}, func(line proto.AnalysisLine) *proto.Error {
		emit(line)
		return line.Error
	})
}

// Judge has the server judge a move in an exercise, or give a hint.
func (c *Client) Judge(ctx context.Context, attempt proto.Attempt) (proto.Judgement, error) {
	return call[proto.Judgement](ctx, c, request{path: "/api/exercise", body: attempt})
}

// stream reads an answer that is a line of JSON at a time, until it ends or a line is a refusal.
func stream[Line any](ctx context.Context, c *Client, r request, take func(Line) *proto.Error) error {
	server := c.servers[c.current.Load()]
	resp, err := c.send(ctx, server, r, nil)
	if err != nil {
		return err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode/100 != 2 {
		return refusalIn(server, resp)
	}
	for lines := json.NewDecoder(io.LimitReader(resp.Body, maxStreamBytes)); ; {
		var line Line
		if err := lines.Decode(&line); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if refusal := take(line); refusal != nil {
			return refusal
		}
	}
}

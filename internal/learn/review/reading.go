package review

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// Read reads a request's body as a record or a diagram, with the size and the format that its query gives.
func Read(body []byte, query url.Values) (reading record.Reading, err error) {
	var options record.Options
	if given := query.Get("size"); given != "" {
		if options.Size, err = game.ParseSize(given); err != nil {
			return reading, proto.Refuse(proto.BadRequest, "records.badSize", "text", fmt.Sprintf("%.40q", given), "most", game.MaxSide)
		}
	}
	if options.Format, err = record.ParseFormat(query.Get("format")); err != nil {
		return reading, err
	}
	if reading, err = record.Read(bytes.NewReader(body), options); errors.Is(err, record.ErrNeedSize) {
		err = proto.Refuse(proto.SizeNeeded, "records.sizeNeeded")
	}
	return reading, err
}

// OtherReading returns what else a text could have meant, or nil.
func OtherReading(reading record.Reading) *proto.OtherReading {
	if other := reading.Other; other != nil {
		return &proto.OtherReading{Format: string(other.Format), Cols: other.Size.Cols, Rows: other.Size.Rows}
	}
	return nil
}

// ReadPosition is [Read] for the analysis board, which has two sides.
func ReadPosition(body []byte, query url.Values) (proto.Reading, error) {
	reading, err := Read(body, query)
	if err != nil {
		return proto.Reading{}, err
	}
	g, start := reading.Game, 0
	if g.Seats() != 2 {
		return proto.Reading{}, proto.Refuse(proto.BadRequest, "records.notForTwo", "seats", g.Seats())
	}
	if reading.Format == record.FormatDiagram {
		start = g.Ply() // its moves are made up
	}
	return proto.Reading{
		Format: string(reading.Format), TurnAssumed: reading.TurnAssumed, Other: OtherReading(reading),
		Variation: proto.Variation{Board: position.BoardOf(position.At(g, start)), Moves: g.Moves()[start:]},
	}, nil
}

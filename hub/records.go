package hub

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) routeRecords() {
	h.handle("GET /api/rooms/{code}/games/{game}/record", h.downloadRecord)
	h.handle("POST /api/records", h.importRecord)
	h.handle("POST /api/positions", h.readPosition)
	h.handle("POST /api/positions/start", startingPosition)
}

func (h *Hub) downloadRecord(w http.ResponseWriter, r *http.Request) error {
	room, err := h.findGame(r)
	if err != nil {
		return err
	}
	if room.Status == proto.Waiting {
		return proto.Refuse(proto.NotPlaying, "records.notBegun")
	}
	var text bytes.Buffer
	if err := review.WriteRecord(&text, room); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%d%s"`, room.Code, room.Game, record.Extension))
	_, _ = text.WriteTo(w) // the client has gone
	return nil
}

// readRecord reads a request's body, with the size and the format that its query gives.
func (h *Hub) readRecord(w http.ResponseWriter, r *http.Request) (reading record.Reading, err error) {
	var options record.Options
	query := r.URL.Query()
	if given := query.Get("size"); given != "" {
		if options.Size, err = game.ParseSize(given); err != nil {
			return reading, proto.Refuse(proto.BadRequest, "records.badSize", "text", fmt.Sprintf("%.40q", given), "most", game.MaxSide)
		}
	}
	if options.Format, err = record.ParseFormat(query.Get("format")); err != nil {
		return reading, err
	}
	if err := h.limits.imports.Take(h.address(r), 1); err != nil {
		return reading, err
	}
	body, err := readBody(w, r, proto.MaxRecordBytes)
	if err != nil {
		return reading, err
	}
	if reading, err = record.ReadAs(bytes.NewReader(body), options); errors.Is(err, record.ErrNeedSize) {
		err = proto.Refuse(proto.SizeNeeded, "records.sizeNeeded")
	}
	return reading, err
}

func otherReading(reading record.Reading) *proto.OtherReading {
	if other := reading.Other; other != nil {
		return &proto.OtherReading{Format: string(other.Format), Cols: other.Size.Cols, Rows: other.Size.Rows}
	}
	return nil
}

func (h *Hub) importRecord(w http.ResponseWriter, r *http.Request) error {
	reading, err := h.readRecord(w, r)
	if err != nil {
		return err
	}
	if reading.Format == record.FormatDiagram {
		return proto.Refuse(proto.NotAGame, "records.notAGame")
	}
	room, err := h.Rooms.Import(review.RoomOf(reading.Record), table.Person{Address: h.address(r)})
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, proto.ImportedGame{Room: *room, Format: string(reading.Format), Other: otherReading(reading)})
	return nil
}

// readPosition answers with what a record or a diagram says, and keeps nothing.
func (h *Hub) readPosition(w http.ResponseWriter, r *http.Request) error {
	reading, err := h.readRecord(w, r)
	if err != nil {
		return err
	}
	g, start := reading.Game, 0
	if g.Seats() != 2 {
		return proto.Refuse(proto.BadRequest, "records.notForTwo", "seats", g.Seats())
	}
	if reading.Format == record.FormatDiagram {
		start = g.Ply() // its moves are made up
	}
	return answer(w, proto.Reading{
		Format: string(reading.Format), TurnAssumed: reading.TurnAssumed, Other: otherReading(reading),
		Variation: proto.Variation{Board: position.BoardOf(position.At(g, start)), Moves: g.Moves()[start:]},
	}, nil)
}

// readVariation returns the game that a request's body leads to.
func readVariation(w http.ResponseWriter, r *http.Request) (*game.Game, error) {
	var variation proto.Variation
	if err := readJSON(w, r, &variation); err != nil {
		return nil, err
	}
	return position.Game(variation)
}

// startingPosition answers with a board in the form that a new room takes.
func startingPosition(w http.ResponseWriter, r *http.Request) error {
	g, err := readVariation(w, r)
	if err != nil {
		return err
	}
	setup := g.Setup()
	return answer(w, proto.Position{First: setup.First, Drawn: setup.Drawn, Moves: g.Moves()}, nil)
}

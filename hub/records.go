package hub

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) routeRecords() {
	h.handle("GET /api/rooms/{code}/games/{game}/record", h.downloadRecord)
	h.handle("POST /api/records", h.asAnyone(h.importRecord))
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

// readRecord has read make sense of a request's body, with the size and the format that its query gives.
func readRecord[T any](h *Hub, w http.ResponseWriter, r *http.Request, read func([]byte, url.Values) (T, error)) (reading T, err error) {
	if err := h.limits.imports.Take(h.address(r), 1); err != nil {
		return reading, err
	}
	body, err := readBody(w, r, proto.MaxRecordBytes)
	if err != nil {
		return reading, err
	}
	err = h.inTurn(r, func(context.Context) (err error) {
		reading, err = read(body, r.URL.Query())
		return err
	})
	return reading, err
}

func (h *Hub) importRecord(w http.ResponseWriter, r *http.Request, by table.Person) error {
	reading, err := readRecord(h, w, r, review.Read)
	if err != nil {
		return err
	}
	if reading.Format == record.FormatDiagram {
		return proto.Refuse(proto.NotAGame, "records.notAGame")
	}
	played := review.RoomOf(reading.Record)
	if end, err := played.Replay(); err == nil { // Its review would do as well as analysis.
		if err := h.refuseOwnPosition(by, end); err != nil {
			return err
		}
	}
	room, err := h.Rooms.Import(played, by)
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, proto.ImportedGame{Room: *room, Format: string(reading.Format), Other: review.OtherReading(reading)})
	return nil
}

// readPosition answers with what a record or a diagram says, and keeps nothing.
func (h *Hub) readPosition(w http.ResponseWriter, r *http.Request) error {
	reading, err := readRecord(h, w, r, review.ReadPosition)
	return answer(w, reading, err)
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
	var variation proto.Variation
	if err := readJSON(w, r, &variation); err != nil {
		return err
	}
	start, err := position.Start(variation)
	return answer(w, start, err)
}

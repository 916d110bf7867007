package hub

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/proto"
)

func (h *Hub) downloadRecord(w http.ResponseWriter, r *http.Request) error {
	room, err := h.findGame(r)
	if err != nil {
		return err
	}
	if room.Status == proto.Waiting {
		return proto.Errorf(proto.NotPlaying, "that game has not begun")
	}
	rec, err := review.RecordOf(room)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := record.Write(&text, rec); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%d%s"`, room.Code, room.Game, record.Extension))
	_, _ = text.WriteTo(w) // the client has gone
	return nil
}

func (h *Hub) importRecord(w http.ResponseWriter, r *http.Request) (err error) {
	var size game.Size
	if given := r.URL.Query().Get("size"); given != "" {
		if size, err = game.ParseSize(given); err != nil {
			return proto.Errorf(proto.BadRequest, "%.200v", err)
		}
	}
	if err := h.limits.imports.take(h.address(r)); err != nil {
		return err
	}
	body, err := readBody(w, r, proto.MaxRecordBytes)
	if err != nil {
		return err
	}
	rec, err := record.Read(bytes.NewReader(body), size)
	if errors.Is(err, record.ErrNeedSize) {
		return proto.Errorf(proto.SizeNeeded, "%v: give its size, such as 5x5", err)
	}
	if err != nil {
		return proto.Errorf(proto.BadRequest, "%v", err)
	}
	room, err := h.rooms.Import(review.RoomOf(rec))
	if err != nil {
		return err
	}
	writeJSON(w, http.StatusCreated, room)
	return nil
}

package boltstore

import (
	"bytes"
	"context"
	"slices"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// line is how a line of chat is stored.
type line struct {
	ID   string `json:"id"`
	Data []byte `json:"data"`
}

func (t *tx) chat(code string) ([]line, error) {
	var lines []line
	err := t.getJSON(chatBucket, code, &lines)
	return lines, err
}

// Say implements [store.Sideband].
func (s *Store) Say(ctx context.Context, code string, said store.Line) error {
	said.Data = bytes.Clone(said.Data)
	return s.update(ctx, func(t *tx) error {
		r, err := t.room(code)
		if err != nil {
			return err
		}
		lines, err := t.chat(code)
		if err != nil || slices.ContainsFunc(lines, func(l line) bool { return l.ID == said.ID }) {
			return err
		}
		lines = append(lines, line(said))
		t.putJSON(chatBucket, code, lines[max(len(lines)-store.ChatLines, 0):])
		r.Revision++
		t.saveRoom(r)
		return nil
	})
}

// Amend implements [store.Sideband].
func (s *Store) Amend(ctx context.Context, code string, amended []store.Line) error {
	data := map[string][]byte{}
	for _, l := range amended {
		data[l.ID] = bytes.Clone(l.Data)
	}
	return s.update(ctx, func(t *tx) error {
		r, err := t.room(code)
		if err != nil {
			return err
		}
		lines, err := t.chat(code)
		if err != nil {
			return err
		}
		var kept []line
		for _, l := range lines {
			if next, changes := data[l.ID]; !changes {
				kept = append(kept, l)
			} else if len(next) > 0 {
				kept = append(kept, line{l.ID, next})
			}
		}
		t.putJSON(chatBucket, code, kept)
		r.Revision++
		t.saveRoom(r)
		return nil
	})
}

// Announce implements [store.Sideband].
func (s *Store) Announce(ctx context.Context, code string, data []byte, spectators int) error {
	data = bytes.Clone(data)
	return s.update(ctx, func(t *tx) error {
		r, err := t.room(code)
		if err != nil {
			return err
		}
		remembered := map[string]announcement{}
		for _, p := range t.presence(r) {
			remembered[p.Node] = r.Presence[p.Node]
		}
		remembered[t.node] = announcement{Data: data, Spectators: spectators}
		if len(data) == 0 && spectators <= 0 {
			delete(remembered, t.node)
		}
		r.Presence, r.Spectators = remembered, spectators
		r.Revision++
		t.saveRoom(r)
		return nil
	})
}

package redisstore

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// List implements [store.Directory].
func (s *Store) List(ctx context.Context, after store.Cursor, limit int) ([]store.Listed, error) {
	return s.page(ctx, func(h *shard) string { return h.listed }, after, limit)
}

// ListOpen implements [store.Directory].
func (s *Store) ListOpen(ctx context.Context, after store.Cursor, limit int) ([]store.Listed, error) {
	return s.page(ctx, func(h *shard) string { return h.open }, after, limit)
}

// MostWatched implements [store.Directory].
func (s *Store) MostWatched(ctx context.Context, limit int) ([]store.Listed, error) {
	return s.page(ctx, func(h *shard) string { return h.watched }, store.Cursor{}, limit)
}

// page reads an index across the shards, and reads on for as long as rooms turn out to have expired.
func (s *Store) page(ctx context.Context, index func(*shard) string, after store.Cursor, limit int) ([]store.Listed, error) {
	ctx, cancel := context.WithTimeout(ctx, store.Timeout)
	defer cancel()
	var page []store.Listed
	for len(page) < limit {
		wanted := limit - len(page)
		places, err := s.top(ctx, index, after, wanted)
		if err != nil {
			return nil, err
		}
		rooms, err := s.describe(ctx, places)
		if err != nil {
			return nil, err
		}
		page = append(page, rooms...)
		if len(places) < wanted {
			break
		}
		after = places[len(places)-1]
	}
	return page, nil
}

// top returns the first places of an index that come after the cursor. Their Order is the score.
func (s *Store) top(ctx context.Context, index func(*shard) string, after store.Cursor, limit int) ([]store.Cursor, error) {
	if after == (store.Cursor{}) {
		after.Order = 1 << 53
	}
	var calls []*call
	for _, h := range s.shards {
		calls = append(calls, h.pipeline.start(topScript, 1, index(h), after.Order, limit))
	}
	var places []store.Cursor
	for _, c := range calls {
		r, err := c.wait(ctx)
		if err != nil {
			return nil, err
		}
		for pair := range slices.Chunk(slices.Concat(r.at(0).texts(), r.at(1).texts()), 2) {
			score, _ := strconv.ParseFloat(pair[1], 64)
			if place := (store.Cursor{Order: int64(score), Room: pair[0]}); descending(after, place) < 0 {
				places = append(places, place)
			}
		}
	}
	slices.SortFunc(places, descending)
	return places[:min(limit, len(places))], nil
}

func descending(a, b store.Cursor) int {
	return cmp.Or(cmp.Compare(b.Order, a.Order), cmp.Compare(b.Room, a.Room))
}

// describe returns the rooms at those places that are still listed, in the same order.
func (s *Store) describe(ctx context.Context, places []store.Cursor) ([]store.Listed, error) {
	byShard := map[*shard][]string{}
	for _, place := range places {
		h := s.shardOf(place.Room)
		byShard[h] = append(byShard[h], place.Room)
	}
	var calls []*call
	for h, rooms := range byShard {
		calls = append(calls, h.startForRooms(describeScript, []any{h.clock, h.nodes, h.listed, h.open, h.watched}, h.side, rooms))
	}
	found := map[string]reply{}
	for _, c := range calls {
		r, err := c.wait(ctx)
		if err != nil {
			return nil, err
		}
		for i := range r.len() {
			found[r.at(i).at(0).text()] = r.at(i)
		}
	}
	var rooms []store.Listed
	for _, place := range places {
		if r, ok := found[place.Room]; ok {
			rooms = append(rooms, store.Listed{
				Cursor:  store.Cursor{Order: r.at(1).int(), Room: place.Room},
				Summary: []byte(r.at(2).text()), Presence: parsePresence(r.at(3)),
			})
		}
	}
	return rooms, nil
}

// Swap implements [store.Directory].
func (s *Store) Swap(ctx context.Context, name, old, next string, keep time.Duration) (string, error) {
	h := s.shardOf(name)
	expiry := ""
	if keep != 0 {
		expiry = millis(keep)
	}
	r, err := h.pipeline.run(ctx, swapScript, 1, h.value(name), old, next, expiry)
	return r.text(), err
}

// Value implements [store.Directory].
func (s *Store) Value(ctx context.Context, name string) (string, error) {
	h := s.shardOf(name)
	r, err := h.pipeline.run(ctx, valueScript, 1, h.value(name))
	return r.text(), err
}

// PutBlob implements [store.Directory].
func (s *Store) PutBlob(ctx context.Context, room string, blob store.Blob) error {
	h := s.shardOf(room)
	_, err := h.pipeline.run(ctx, putBlobScript, 1, h.blob(room, blob.Name), string(blob.Data), millis(blob.Keep))
	return err
}

// Blob implements [store.Directory].
func (s *Store) Blob(ctx context.Context, room, name string) (store.Blob, error) {
	h := s.shardOf(room)
	r, err := h.pipeline.run(ctx, blobScript, 1, h.blob(room, name))
	if err != nil {
		return store.Blob{}, err
	}
	return store.Blob{Name: name, Data: []byte(r.at(0).text()), Keep: time.Duration(r.at(1).int()) * time.Millisecond}, nil
}

// Remember implements [store.Directory].
func (s *Store) Remember(ctx context.Context, player, ref string, keep time.Duration) error {
	h := s.shardOf(player)
	_, err := h.pipeline.run(ctx, rememberScript, 1, h.history(player), ref, millis(keep))
	return err
}

// Recall implements [store.Directory].
func (s *Store) Recall(ctx context.Context, player string) ([]string, error) {
	h := s.shardOf(player)
	r, err := h.pipeline.run(ctx, recallScript, 1, h.history(player))
	return r.texts(), err
}

// Forget implements [store.Directory].
func (s *Store) Forget(ctx context.Context, player, ref string) error {
	h := s.shardOf(player)
	_, err := h.pipeline.run(ctx, forgetScript, 1, h.history(player), ref)
	return err
}

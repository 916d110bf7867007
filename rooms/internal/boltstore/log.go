package boltstore

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// marksPerView keeps a reader short, since a commit that grows the file waits for it.
const marksPerView = 256

// Append implements [store.Log].
func (s *Store) Append(ctx context.Context, a *store.Append) error {
	if err := a.Validate(); err != nil {
		return err
	}
	own := *a
	own.Data = bytes.Clone(a.Data)
	if a.Listing != nil {
		own.Listing = &store.Listing{Order: a.Listing.Order, Summary: bytes.Clone(a.Listing.Summary), Open: a.Listing.Open}
	}
	if a.Blob != nil {
		own.Blob = &store.Blob{Name: a.Blob.Name, Data: bytes.Clone(a.Blob.Data), Keep: a.Blob.Keep}
	}
	if a.Result != nil {
		own.Result = &store.Result{ID: a.Result.ID, Data: bytes.Clone(a.Result.Data)}
	}
	return s.update(ctx, func(t *tx) error { return t.append(&own) })
}

func (t *tx) append(a *store.Append) error {
	r, err := t.room(a.Room)
	switch {
	case errors.Is(err, store.ErrNotFound) && a.Parent == store.Head{}:
		t.dropRoom(a.Room) // an expired room may have had this code
		r = &room{code: a.Room}
	case errors.Is(err, store.ErrNotFound):
		return store.ErrConflict
	case err != nil:
		return err
	case r.head() != a.Parent && t.holds(a.Room, a.Head()):
		return nil
	case r.head() != a.Parent:
		return store.ErrConflict
	}

	r.Seq, r.ID = a.Head().Seq, a.ID
	t.put(logBucket, logKey(a.Room, r.Seq), append([]byte(number(a.ID)), a.Data...))
	if a.TrimBefore > 0 {
		t.trim(a.Room, min(a.TrimBefore, r.Seq))
	}
	if a.Keep > 0 {
		r.Expires = t.wall.Add(a.Keep).UnixMilli()
	}
	r.setDue(a.Due)
	if a.Listing != nil {
		r.Order, r.Summary, r.Open = a.Listing.Order, a.Listing.Summary, a.Listing.Open
		r.Spectators = r.Presence[t.node].Spectators
	}
	if a.Blob != nil {
		t.putValue(blobKey(a.Room, a.Blob.Name), a.Blob.Data, a.Blob.Keep)
	}
	if a.Result != nil {
		t.putResult(store.ShardOf(a.Room), a.Result)
	}
	t.saveRoom(r)
	return nil
}

// holds reports whether a room's log has that entry.
func (t *tx) holds(code string, h store.Head) bool {
	id, _ := cutNumber[uint64](t.get(logBucket, logKey(code, h.Seq)))
	return id != 0 && id == h.ID
}

// Read implements [store.Log].
func (s *Store) Read(ctx context.Context, code string, known store.Mark) (store.View, error) {
	return query(ctx, s, func(t *tx) (store.View, error) {
		r, err := t.room(code)
		if err != nil {
			return store.View{}, err
		}
		view := store.View{Mark: store.Mark{Head: r.head(), Revision: r.Revision}, Whole: !t.holds(code, known.Head)}
		from := known.Head.Seq + 1
		if view.Whole {
			from = 0
		}
		for key, value := range t.ascend(logBucket, logKey(code, from), logKey(code, math.MaxInt64)) {
			seq, _ := cutNumber[int64](key[len(key)-numberSize:])
			id, data := cutNumber[uint64](value)
			view.Entries = append(view.Entries, store.Entry{Head: store.Head{Seq: seq, ID: id}, Data: bytes.Clone(data)})
		}
		if r.Revision == known.Revision {
			return view, nil
		}
		lines, err := t.chat(code)
		view.Side = &store.Side{Presence: t.presence(r)}
		for _, l := range lines {
			view.Side.Chat = append(view.Side.Chat, store.Line(l))
		}
		return view, err
	})
}

// Marks implements [store.Log]. It reads beside the queue, where thousands of rooms would hold up
// every move. So a mark may be that of a commit still being synced, which a Read then waits for.
func (s *Store) Marks(ctx context.Context, codes []string) ([]store.Mark, error) {
	marks := make([]store.Mark, 0, len(codes))
	for some := range slices.Chunk(codes, marksPerView) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		err := s.db.View(func(btx *bolt.Tx) error {
			t := &tx{bolt: btx, wall: time.Now()}
			for _, code := range some {
				marks = append(marks, t.mark(code))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return marks, nil
}

func (t *tx) mark(code string) store.Mark {
	r, err := t.room(code)
	if err != nil {
		return store.Mark{} // a Read will tell of a damaged room
	}
	return store.Mark{Head: r.head(), Revision: r.Revision}
}

// Reschedule implements [store.Log].
func (s *Store) Reschedule(ctx context.Context, code string, head store.Head, due store.Time) error {
	return s.update(ctx, func(t *tx) error {
		r, err := t.room(code)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		}
		if err != nil || r.head() != head {
			return err
		}
		before := r.Due
		if r.setDue(due); r.Due != before {
			t.saveRoom(r)
		}
		return nil
	})
}

// Subscribe implements [store.Log]. No other node can write the file, so there are no notices.
func (*Store) Subscribe(string) {}

// Unsubscribe implements [store.Log].
func (*Store) Unsubscribe(string) {}

// Notify implements [store.Log].
func (*Store) Notify(context.Context, string) error { return nil }

package boltstore

import (
	"bytes"
	"context"
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// The kinds of things that expire. All but rooms are in the values bucket.
const (
	roomKind    = "r"
	blobKind    = "b"
	namedKind   = "v"
	historyKind = "h"
)

func blobKey(code, name string) string { return blobKind + code + "\x00" + name }

// List implements [store.Directory].
func (s *Store) List(ctx context.Context, after store.Cursor, limit int) ([]store.Listed, error) {
	return s.page(ctx, listedBucket, after, limit)
}

// ListOpen implements [store.Directory].
func (s *Store) ListOpen(ctx context.Context, after store.Cursor, limit int) ([]store.Listed, error) {
	return s.page(ctx, openBucket, after, limit)
}

// MostWatched implements [store.Directory].
func (s *Store) MostWatched(ctx context.Context, limit int) ([]store.Listed, error) {
	return s.page(ctx, watchedBucket, store.Cursor{}, limit)
}

func (s *Store) page(ctx context.Context, index bucket, after store.Cursor, limit int) ([]store.Listed, error) {
	if after == (store.Cursor{}) {
		after.Order = math.MaxInt64
	}
	return query(ctx, s, func(t *tx) ([]store.Listed, error) {
		var page []store.Listed
		for key := range t.descend(index, number(max(after.Order, 0))+after.Room) {
			if len(page) >= limit {
				break
			}
			// A file that the first release wrote last can have stale keys in the index of open rooms.
			if r, err := t.room(key[numberSize:]); err == nil && r.indexed[index] == key {
				page = append(page, store.Listed{
					Cursor: store.Cursor{Order: r.Order, Room: r.code}, Summary: r.Summary, Presence: t.presence(r),
				})
			}
		}
		return page, nil
	})
}

// value returns a copy of the data and how much longer it is kept, which is zero if there is none.
func (t *tx) value(key string) ([]byte, time.Duration) {
	expires, data := cutNumber[int64](t.get(valuesBucket, key))
	if t.expired(expires) {
		return nil, 0
	}
	return bytes.Clone(data), time.UnixMilli(expires).Sub(t.wall)
}

func (t *tx) putValue(key string, data []byte, keep time.Duration) {
	t.putValueUntil(key, data, t.wall.Add(keep).UnixMilli())
}

func (t *tx) putValueUntil(key string, data []byte, unixMilli int64) {
	if old := t.get(valuesBucket, key); len(old) >= numberSize {
		t.delete(expiryBucket, string(old[:numberSize])+key)
	}
	expires := number(unixMilli)
	t.put(valuesBucket, key, append([]byte(expires), data...))
	t.put(expiryBucket, expires+key, []byte{})
}

// Swap implements [store.Directory].
func (s *Store) Swap(ctx context.Context, name, old, next string, keep time.Duration) (string, error) {
	return query(ctx, s, func(t *tx) (string, error) {
		if current, _ := t.value(namedKind + name); string(current) != old {
			return string(current), nil
		}
		if keep == 0 {
			t.putValueUntil(namedKind+name, []byte(next), math.MaxInt64)
		} else {
			t.putValue(namedKind+name, []byte(next), keep)
		}
		return next, nil
	})
}

// Value implements [store.Directory].
func (s *Store) Value(ctx context.Context, name string) (string, error) {
	return query(ctx, s, func(t *tx) (string, error) {
		value, _ := t.value(namedKind + name)
		return string(value), nil
	})
}

// PutBlob implements [store.Directory].
func (s *Store) PutBlob(ctx context.Context, code string, blob store.Blob) error {
	blob.Data = bytes.Clone(blob.Data)
	return s.update(ctx, func(t *tx) error {
		t.putValue(blobKey(code, blob.Name), blob.Data, blob.Keep)
		return nil
	})
}

// Blob implements [store.Directory].
func (s *Store) Blob(ctx context.Context, code, name string) (store.Blob, error) {
	return query(ctx, s, func(t *tx) (store.Blob, error) {
		data, keep := t.value(blobKey(code, name))
		if keep == 0 {
			return store.Blob{}, store.ErrNotFound
		}
		return store.Blob{Name: name, Data: data, Keep: keep}, nil
	})
}

// Remember implements [store.Directory].
func (s *Store) Remember(ctx context.Context, player, ref string, keep time.Duration) error {
	return s.update(ctx, func(t *tx) error {
		refs, err := t.history(player)
		if err != nil {
			return err
		}
		refs = slices.Insert(slices.DeleteFunc(refs, func(r string) bool { return r == ref }), 0, ref)
		data, err := json.Marshal(refs[:min(len(refs), store.HistoryLength)])
		if err == nil {
			t.putValue(historyKind+player, data, keep)
		}
		return err
	})
}

// Recall implements [store.Directory].
func (s *Store) Recall(ctx context.Context, player string) ([]string, error) {
	return query(ctx, s, func(t *tx) ([]string, error) { return t.history(player) })
}

// Forget implements [store.Directory].
func (s *Store) Forget(ctx context.Context, player, ref string) error {
	return s.update(ctx, func(t *tx) error {
		refs, err := t.history(player)
		if err != nil || !slices.Contains(refs, ref) {
			return err
		}
		_, keep := t.value(historyKind + player)
		data, err := json.Marshal(slices.DeleteFunc(refs, func(r string) bool { return r == ref }))
		if err == nil {
			t.putValue(historyKind+player, data, keep)
		}
		return err
	})
}

func (t *tx) history(player string) ([]string, error) {
	data, keep := t.value(historyKind + player)
	if keep == 0 {
		return nil, nil
	}
	var refs []string
	err := json.Unmarshal(data, &refs)
	return refs, err
}

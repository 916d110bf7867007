package boltstore

import (
	"maps"
	"math"
	"slices"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// room is the record of all that a room has beside its log and its chat.
type room struct {
	Seq        int64                   `json:"seq"`
	ID         uint64                  `json:"id"`
	Expires    int64                   `json:"expires"` // Unix milliseconds
	Due        store.Time              `json:"due,omitempty"`
	Order      int64                   `json:"order,omitempty"`
	Summary    []byte                  `json:"summary,omitempty"`
	Open       bool                    `json:"open,omitempty"`
	Spectators int                     `json:"spectators,omitempty"`
	Revision   int64                   `json:"revision,omitempty"`
	Presence   map[string]announcement `json:"presence,omitempty"` // by node

	code    string
	indexed map[bucket]string // its keys in the indexes, as stored
}

type announcement struct {
	Data       []byte `json:"data,omitempty"`
	Spectators int    `json:"spectators,omitempty"`
}

func (r *room) head() store.Head { return store.Head{Seq: r.Seq, ID: r.ID} }

func (r *room) setDue(due store.Time) {
	if due == store.Never {
		r.Due = 0
	} else if due > 0 {
		r.Due = due
	}
}

// indexKeys returns the keys that the room should have in the indexes.
func (r *room) indexKeys() map[bucket]string {
	keys := map[bucket]string{expiryBucket: number(r.Expires) + roomKind + r.code}
	if r.Due != 0 {
		keys[dueBucket] = dueKey(store.ShardOf(r.code), r.Due) + r.code
	}
	if len(r.Summary) > 0 {
		keys[listedBucket] = number(r.Order) + r.code
		if r.Open {
			keys[openBucket] = keys[listedBucket]
		}
		if r.Spectators > 0 {
			keys[watchedBucket] = number(r.Spectators) + r.code
		}
	}
	return keys
}

func dueKey(shard int, due store.Time) string { return string(rune(shard)) + number(due) }
func logKey(code string, seq int64) string    { return code + "\x00" + number(seq) }

// storedRoom returns a room even if it has expired.
func (t *tx) storedRoom(code string) (*room, error) {
	r := &room{code: code}
	if err := t.getJSON(roomsBucket, code, r); err != nil {
		return nil, err
	}
	if r.Seq == 0 {
		return nil, store.ErrNotFound
	}
	r.indexed = r.indexKeys()
	return r, nil
}

func (t *tx) room(code string) (*room, error) {
	r, err := t.storedRoom(code)
	if err == nil && t.expired(r.Expires) {
		return nil, store.ErrNotFound
	}
	return r, err
}

// saveRoom writes the record, and brings the indexes into line with it.
func (t *tx) saveRoom(r *room) {
	t.putJSON(roomsBucket, r.code, r)
	t.reindex(r, r.indexKeys())
}

func (t *tx) reindex(r *room, keys map[bucket]string) {
	for b, key := range r.indexed {
		if keys[b] != key {
			t.delete(b, key)
		}
	}
	for b, key := range keys {
		if r.indexed[b] != key {
			t.put(b, key, []byte{})
		}
	}
	r.indexed = keys
}

// dropRoom removes whatever is stored of a room, but for its blobs.
func (t *tx) dropRoom(code string) {
	if r, err := t.storedRoom(code); err == nil {
		t.reindex(r, nil)
	}
	t.trim(code, math.MaxInt64)
	t.delete(chatBucket, code)
	t.delete(roomsBucket, code)
}

func (t *tx) trim(code string, before int64) {
	for _, key := range t.firstKeys(logBucket, logKey(code, 0), logKey(code, before), math.MaxInt) {
		t.delete(logBucket, key)
	}
}

// presence returns what the nodes that are remembered announced. Only this one is alive.
func (t *tx) presence(r *room) []store.Presence {
	var all []store.Presence
	for _, node := range slices.Sorted(maps.Keys(r.Presence)) {
		p := store.Presence{Node: node, Data: r.Presence[node].Data, Spectators: r.Presence[node].Spectators}
		if node != t.node {
			if p.Died, _ = cutNumber[store.Time](t.get(nodesBucket, node)); t.forgotten(p.Died) {
				continue
			}
		}
		all = append(all, p)
	}
	return all
}

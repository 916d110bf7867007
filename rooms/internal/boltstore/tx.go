package boltstore

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"
	"time"

	bolt "go.etcd.io/bbolt"
)

type bucket string

const (
	metaBucket     bucket = "meta"     // "format", "clock", and for a moment "ballast"
	nodesBucket    bucket = "nodes"    // node: its last saved pulse
	roomsBucket    bucket = "rooms"    // room: its record
	logBucket      bucket = "log"      // room, 0, seq: id, data
	chatBucket     bucket = "chat"     // room: its lines
	valuesBucket   bucket = "values"   // kind, name: expiry, data
	dueBucket      bucket = "due"      // shard, reading, room
	listedBucket   bucket = "listed"   // order, room
	openBucket     bucket = "open"     // order, room
	resultsBucket  bucket = "results"  // shard, id: Unix milliseconds, data
	retainedBucket bucket = "retained" // shard, Unix milliseconds, id: data
	watchedBucket  bucket = "watched"  // spectators, room
	expiryBucket   bucket = "expiry"   // Unix milliseconds, kind, name
)

var buckets = []bucket{
	metaBucket, nodesBucket, roomsBucket, logBucket, chatBucket, valuesBucket,
	dueBucket, listedBucket, openBucket, resultsBucket, retainedBucket, watchedBucket, expiryBucket,
}

// tx is the transaction of one batch. A write that fails sets err, which fails the whole batch.
type tx struct {
	bolt  *bolt.Tx
	node  string
	wall  time.Time
	clock clock

	writes int
	err    error
	// writeErr is why the batch could not be committed, when it runs again. Writes are then only counted.
	writeErr error
}

// get returns bytes that are valid only during the transaction.
func (t *tx) get(b bucket, key string) []byte { return t.bolt.Bucket([]byte(b)).Get([]byte(key)) }

// put keeps value until the transaction ends.
func (t *tx) put(b bucket, key string, value []byte) {
	if t.writes++; t.writeErr == nil {
		t.err = cmp.Or(t.err, t.bolt.Bucket([]byte(b)).Put([]byte(key), value))
	}
}

func (t *tx) delete(b bucket, key string) {
	if t.writes++; t.writeErr == nil {
		t.err = cmp.Or(t.err, t.bolt.Bucket([]byte(b)).Delete([]byte(key)))
	}
}

// getJSON leaves v alone if the key is missing.
func (t *tx) getJSON(b bucket, key string, v any) error {
	if raw := t.get(b, key); raw != nil {
		if err := json.Unmarshal(raw, v); err != nil {
			return fmt.Errorf("%q in the bucket %s is damaged: %w", key, b, err)
		}
	}
	return nil
}

func (t *tx) putJSON(b bucket, key string, v any) {
	raw, err := json.Marshal(v)
	t.err = cmp.Or(t.err, err)
	t.put(b, key, raw)
}

// ascend yields the keys from one up to, and without, another. The bucket must not change meanwhile.
func (t *tx) ascend(b bucket, from, to string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		c, end := t.bolt.Bucket([]byte(b)).Cursor(), []byte(to)
		for k, v := c.Seek([]byte(from)); k != nil && bytes.Compare(k, end) < 0; k, v = c.Next() {
			if !yield(string(k), v) {
				return
			}
		}
	}
}

// descend yields the keys below the given one, highest first. The bucket must not change meanwhile.
func (t *tx) descend(b bucket, below string) iter.Seq[string] {
	return func(yield func(string) bool) {
		c := t.bolt.Bucket([]byte(b)).Cursor()
		first, _ := c.First()
		if first == nil || string(first) >= below {
			return
		}
		k, _ := c.Seek([]byte(below))
		if k == nil {
			k, _ = c.Last()
		} else {
			k, _ = c.Prev()
		}
		// Prev also returns nil on a page that this transaction emptied, so nil is not the end.
		for k == nil || yield(string(k)) && !bytes.Equal(k, first) {
			k, _ = c.Prev()
		}
	}
}

// firstKeys returns at most limit of the keys that ascend yields, for a caller that will change them.
func (t *tx) firstKeys(b bucket, from, to string, limit int) []string {
	var keys []string
	for key := range t.ascend(b, from, to) {
		if len(keys) >= limit {
			break
		}
		keys = append(keys, key)
	}
	return keys
}

// numberSize is the length of an encoded number.
const numberSize = 8

// number encodes n, which is not negative, so that keys sort by it.
func number[N ~int | ~int64 | ~uint64](n N) string {
	return string(binary.BigEndian.AppendUint64(nil, uint64(n)))
}

// cutNumber splits off the number that b begins with.
func cutNumber[N int64 | uint64, B string | []byte](b B) (N, B) {
	if len(b) < numberSize {
		return 0, b
	}
	return N(binary.BigEndian.Uint64([]byte(b[:numberSize]))), b[numberSize:]
}

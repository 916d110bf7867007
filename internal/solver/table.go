package solver

import "unsafe"

// table remembers what has been proved, by [coins.Graph.Key]. A key says all there is to say about
// a position, so entries stay true from one game to the next.
type table []bucket

// bucket fills a cache line, and keeps the entries that were stored last, newest first.
type bucket [4]entry

type entry struct {
	key       uint64
	low, high int16
}

func newTable(bytes int) table {
	return make(table, max(1, bytes/int(unsafe.Sizeof(bucket{}))))
}

func (t table) bucket(key uint64) *bucket {
	return &t[(key>>32)*uint64(len(t))>>32]
}

// touch reads a key's bucket into the cache. The caller must keep the result, or the read is dropped.
func (t table) touch(key uint64) uint64 { return t.bucket(key)[0].key }

// load returns what is known of a position that has so many boxes.
func (t table) load(key uint64, boxes int) Bounds {
	b := t.bucket(key)
	for i := range b {
		if b[i].key == key {
			return Bounds{int(b[i].low), int(b[i].high)}
		}
	}
	return Bounds{-boxes, boxes}
}

// store adds to what is known of a position.
func (t table) store(key uint64, bounds Bounds) {
	b := t.bucket(key)
	moving := entry{key, int16(bounds.Low), int16(bounds.High)}
	for i := range b {
		if b[i], moving = moving, b[i]; moving.key == key {
			b[0].low, b[0].high = max(b[0].low, moving.low), min(b[0].high, moving.high)
			return
		}
	}
}

package solver

import "unsafe"

// table remembers what has been proved, by [coins.Graph.Key]. A key says all there is to say about
// a position, so entries stay true from one game to the next.
type table []bucket

// bucket fills a cache line.
type bucket [4]entry

const bucketBytes = int(unsafe.Sizeof(bucket{}))

type entry struct {
	key       uint64
	low, high int16
	credit    int32
}

func newTable(bytes int) table {
	t := make(table, max(1, bytes/bucketBytes))
	t.preferHugePages()
	return t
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

// store adds to what is known of a position that has so many links. If the bucket is full, the entry
// with the least credit gives way and the others pay as much. So the proofs that cost most are kept
// longest, but none for ever.
func (t table) store(key uint64, links int, bounds Bounds) {
	b := t.bucket(key)
	fresh := entry{key, int16(bounds.Low), int16(bounds.High), int32(links * links * links)}
	poorest := 0
	for i := range b {
		if b[i].key == key {
			fresh.low, fresh.high = max(fresh.low, b[i].low), min(fresh.high, b[i].high)
			b[i] = fresh
			return
		}
		if b[i].credit < b[poorest].credit {
			poorest = i
		}
	}
	rent := b[poorest].credit
	for i := range b {
		b[i].credit -= rent
	}
	b[poorest] = fresh
}

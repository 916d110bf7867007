package solver

import (
	"sync/atomic"
	"unsafe"
)

// table remembers what has been proved, by [coins.Graph.Key]. A key says all there is to say about
// a position, so entries stay true from one game to the next. Several searches may share a table.
type table []bucket

// bucket fills a cache line.
type bucket [4]entry

const bucketBytes = int(unsafe.Sizeof(bucket{}))

// entry needs no lock: one that is half written matches no key.
type entry struct {
	check atomic.Uint64 // the key xor the data
	data  atomic.Uint64 // the low bound, the high bound, and the credit in the upper half
}

func newTable(bytes int) table {
	t := make(table, max(1, bytes/bucketBytes))
	t.preferHugePages()
	return t
}

func (t table) bucket(key uint64) *bucket {
	return &t[(key>>32)*uint64(len(t))>>32]
}

func pack(b Bounds) uint64 { return uint64(uint16(b.Low)) | uint64(uint16(b.High))<<16 }

func unpack(data uint64) Bounds { return Bounds{int(int16(data)), int(int16(data >> 16))} }

// load returns what is known of a position that has so many boxes.
func (t table) load(key uint64, boxes int) Bounds {
	b, found := t.bucket(key), pack(Bounds{-boxes, boxes})
	found = b[0].or(key, found)
	found = b[1].or(key, found)
	found = b[2].or(key, found)
	found = b[3].or(key, found)
	return unpack(found)
}

// or returns the entry's data if it has the key, and else other. It compiles to no branch.
func (e *entry) or(key, other uint64) uint64 {
	if data := e.data.Load(); e.check.Load()^data == key {
		other = data
	}
	return other
}

// store adds to what is known of a position that has so many links. If the bucket is full, the entry
// with the least credit gives way, and the new one starts from that credit. So the proofs that cost
// most are kept longest, but none for ever.
func (t table) store(key uint64, links int, bounds Bounds) {
	b := t.bucket(key)
	place, least := -1, int32(b[0].data.Load()>>32)
	poorest := 0
	for i := range b {
		data := b[i].data.Load()
		if b[i].check.Load()^data == key {
			place, bounds = i, bounds.narrowed(unpack(data))
		}
		if credit := int32(data >> 32); credit-least < 0 { // true across an overflow too
			poorest, least = i, credit
		}
	}
	if place < 0 {
		place = poorest
	}
	data := pack(bounds) | uint64(least+int32(links*links*links))<<32
	b[place].data.Store(data)
	b[place].check.Store(key ^ data)
}

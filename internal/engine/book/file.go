package book

import (
	_ "embed"
	"encoding/binary"
	"maps"
	"slices"
	"sync"
)

// The file lists positions in ascending order, in columns, which compress better for a browser. After their
// number, in four bytes, come a byte for each one's edge, a signed byte for each one's value, and a uvarint
// of each one's distance from the last.
//
//go:generate go run ./prove -out book.bin 3x4 4x3 4x4
//go:embed book.bin
var shipped []byte

// record is a position, followed by the two bytes of its entry.
type record uint64

func (r record) position() Position { return Position(r >> 16) }

func (r record) entry() Entry { return Entry{Edge: int(uint8(r >> 8)), Value: int(int8(r))} }

var records = sync.OnceValue(func() []record {
	all := make([]record, binary.BigEndian.Uint32(shipped))
	edges, values, distances := shipped[4:], shipped[4+len(all):], shipped[4+2*len(all):]
	var position uint64
	for i := range all {
		distance, n := binary.Uvarint(distances)
		position, distances = position+distance, distances[n:]
		all[i] = record(position<<16) | record(edges[i])<<8 | record(values[i])
	}
	return all
})

// Encode returns the file for some entries, whose edges are those of the least images.
func Encode(entries map[Position]Entry) []byte {
	var edges, values, distances []byte
	var last Position
	for _, position := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[position]
		edges, values = append(edges, byte(entry.Edge)), append(values, byte(entry.Value))
		distances, last = binary.AppendUvarint(distances, uint64(position-last)), position
	}
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(entries))), edges, values, distances)
}

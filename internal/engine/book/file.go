package book

import (
	_ "embed"
	"encoding/binary"
	"maps"
	"slices"
	"sync"
)

// The file lists positions in ascending order. Each is a uvarint of its distance from the last one,
// then a byte for its edge and a signed byte for its value.
//
//go:generate go run ./prove -out book.bin 3x4 4x3 4x4
//go:embed book.bin
var shipped []byte

// record is a position, followed by the two bytes of its entry.
type record uint64

func (r record) position() Position { return Position(r >> 16) }

func (r record) entry() Entry { return Entry{Edge: int(uint8(r >> 8)), Value: int(int8(r))} }

var records = sync.OnceValue(func() (all []record) {
	var position uint64
	for file := shipped; len(file) > 0; {
		distance, n := binary.Uvarint(file)
		position += distance
		all, file = append(all, record(position<<16)|record(binary.BigEndian.Uint16(file[n:]))), file[n+2:]
	}
	return all
})

// Encode returns the file for some entries, whose edges are those of the least images.
func Encode(entries map[Position]Entry) (file []byte) {
	var last Position
	for _, position := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[position]
		file = append(binary.AppendUvarint(file, uint64(position-last)), byte(entry.Edge), byte(entry.Value))
		last = position
	}
	return file
}

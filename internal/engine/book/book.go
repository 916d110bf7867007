// Package book holds proved moves for the openings of small boards, where a proof takes longer than
// a turn. The command in ./prove writes it.
package book

import (
	_ "embed"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

const (
	// MaxSide is the longest side of a board that the book covers.
	MaxSide = 4
	// Reach is the most links at which the book leaves master to prove its own moves.
	Reach = 26
)

//go:generate go run ./prove -out book.bin 3x4 4x3
//go:embed book.bin
var shipped []byte

// Position is a board's size in 8 bits, and then its drawn edges in 40. Of a position's mirror
// images, the book holds the least.
type Position uint64

// Entry is a best move, and the value of the position.
type Entry struct{ Edge, Value int }

// A file is records in ascending order: a big-endian position in six bytes, the edge and the value.
const recordBytes = 8

// Orient returns the least image of g, and the mirrors that turn g into it.
func Orient(g *game.Game) (least Position, mirrors []coins.Mirror) {
	size := g.Size()
	for _, mirror := range coins.Mirrors(size) {
		image := Position(size.Cols<<4|size.Rows) << 40
		for edge, to := range mirror {
			if g.IsDrawn(edge) {
				image |= 1 << to
			}
		}
		if mirrors == nil || image < least {
			least, mirrors = image, nil
		}
		if image == least {
			mirrors = append(mirrors, mirror)
		}
	}
	return least, mirrors
}

// Find looks up a two-seat game. Where the position is symmetrical, rng chooses among equal moves.
func Find(g *game.Game, rng *rand.Rand) (Entry, bool) {
	if size := g.Size(); size.Cols > MaxSide || size.Rows > MaxSide {
		return Entry{}, false
	}
	position, mirrors := Orient(g)
	record := func(i int) uint64 { return binary.BigEndian.Uint64(shipped[i*recordBytes:]) }
	count := len(shipped) / recordBytes
	i := sort.Search(count, func(i int) bool { return Position(record(i)>>16) >= position })
	if i == count || Position(record(i)>>16) != position {
		return Entry{}, false
	}
	mirror := mirrors[rng.IntN(len(mirrors))]
	return Entry{Edge: slices.Index(mirror, int(uint8(record(i)>>8))), Value: int(int8(record(i)))}, true
}

// Encode returns the file for some entries, whose edges are those of the least images.
func Encode(entries map[Position]Entry) (file []byte) {
	var records []uint64
	for position, entry := range entries {
		records = append(records, uint64(position)<<16|uint64(entry.Edge)<<8|uint64(uint8(entry.Value)))
	}
	slices.Sort(records)
	for _, record := range records {
		file = binary.BigEndian.AppendUint64(file, record)
	}
	return file
}

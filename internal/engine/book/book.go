// Package book holds proved moves for the openings of small boards, where a proof takes longer than
// a turn. The command in ./prove writes it.
package book

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

const (
	// MaxSide is the longest side of a board that the book covers.
	MaxSide = 4
	// Reach is the most links at which the book leaves master to prove its own moves.
	Reach = 26
)

// Position is a board's size in 8 bits, and then its drawn edges in 40. Of a position's mirror
// images, the book holds the least.
type Position uint64

// Entry is a best move, and the value of the position.
type Entry struct{ Edge, Value int }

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
	entry, mirrors, found := lookUp(g)
	if found {
		entry.Edge = slices.Index(mirrors[rng.IntN(len(mirrors))], entry.Edge)
	}
	return entry, found
}

// Value returns the value of a two-seat game, if the book has it.
func Value(g *game.Game) (value int, found bool) {
	if g.Remaining() <= Reach {
		return 0, false
	}
	entry, _, found := lookUp(g)
	return entry.Value, found
}

func lookUp(g *game.Game) (entry Entry, mirrors []coins.Mirror, found bool) {
	if size := g.Size(); size.Cols > MaxSide || size.Rows > MaxSide {
		return Entry{}, nil, false
	}
	position, mirrors := Orient(g)
	all := records()
	i, found := slices.BinarySearchFunc(all, position, func(r record, p Position) int { return cmp.Compare(r.position(), p) })
	if !found {
		return Entry{}, nil, false
	}
	return all[i].entry(), mirrors, true
}

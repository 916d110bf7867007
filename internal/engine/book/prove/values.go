package main

import (
	"maps"
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// edgeSet and boxSet have a bit for each edge or box.
type (
	edgeSet uint64
	boxSet  uint16
)

// values holds the exact margins of a board's positions. It knows only the rules: it works back from
// the full board, through every position there is. A position is its inner edges, of which only the
// least mirror image is stored, and the state of its border.
type values struct {
	size    game.Size
	mirrors []coins.Mirror
	inner   []int
	border  *border
	margins map[edgeSet]row // by inner edges
	kept    map[edgeSet]bool
}

// solve keeps the margins of the positions that are wanted, and of those one edge later. Whatever
// leads to a wanted position must be wanted too.
func solve(empty *game.Game, wanted func(*game.Game) bool) *values {
	size := empty.Size()
	v := &values{size: size, mirrors: coins.Mirrors(size), margins: map[edgeSet]row{}, kept: map[edgeSet]bool{}}
	v.border = newBorder(size, v.mirrors)
	var all edgeSet
	for edge := range size.Edges() {
		if isInner(size, edge) {
			v.inner, all = append(v.inner, edge), all|1<<edge
		}
	}
	v.keep(empty, 0, wanted)
	for layer, drawn := []edgeSet{all}, len(v.inner); drawn >= 0; layer, drawn = v.withOneFewer(layer), drawn-1 {
		v.solveLayer(layer)
		maps.DeleteFunc(v.margins, func(inner edgeSet, _ row) bool {
			return bits.OnesCount64(uint64(inner)) > drawn && !v.kept[inner]
		})
		runtime.GC() // or a third layer would be allocated before the first is freed
	}
	return v
}

// keep marks g, of which only some inner edges are drawn, and what follows from it while it is wanted.
func (v *values) keep(g *game.Game, inner edgeSet, wanted func(*game.Game) bool) {
	least, _ := v.orient(inner)
	if v.kept[least] {
		return
	}
	if v.kept[least] = true; !wanted(g) {
		return
	}
	for _, edge := range v.inner {
		if !g.IsDrawn(edge) {
			v.keep(play(g, edge), inner|1<<edge, wanted)
		}
	}
}

// of returns the margin of a position that was kept.
func (v *values) of(g *game.Game) int {
	var inner edgeSet
	for _, edge := range v.inner {
		if g.IsDrawn(edge) {
			inner |= 1 << edge
		}
	}
	least, mirror := v.orient(inner)
	return int(v.margins[least].at(v.border.images[mirror][v.border.state(g)])) - bias
}

// orient returns the least image of some inner edges, and the mirror that gives it.
func (v *values) orient(inner edgeSet) (least edgeSet, mirror int) {
	least = inner
	for i := range v.mirrors {
		var image edgeSet
		for _, edge := range v.inner {
			image |= inner >> edge & 1 << v.mirrors[i][edge]
		}
		if image < least {
			least, mirror = image, i
		}
	}
	return least, mirror
}

func (v *values) withOneFewer(layer []edgeSet) (next []edgeSet) {
	for _, inner := range layer {
		for rest := inner; rest != 0; rest &= rest - 1 {
			least, _ := v.orient(inner &^ (rest & -rest))
			next = append(next, least)
		}
	}
	slices.Sort(next)
	return slices.Compact(next)
}

// solveLayer needs the margins of all positions that have one inner edge more.
func (v *values) solveLayer(layer []edgeSet) {
	for _, inner := range layer {
		v.margins[inner] = v.border.newRow()
	}
	var workers sync.WaitGroup
	for share := range slices.Chunk(layer, len(layer)/runtime.GOMAXPROCS(0)+1) {
		workers.Go(func() {
			spare := v.border.newRow()
			for _, inner := range share {
				v.solveRow(inner, spare)
			}
		})
	}
	workers.Wait()
}

// solveRow finds the margin of some inner edges with every state of the border.
func (v *values) solveRow(inner edgeSet, spare row) {
	margins := v.margins[inner]
	if bits.OnesCount64(uint64(inner)) == len(v.inner) {
		margins.set(v.border.states-1, bias) // the game is over
	}
	for _, edge := range v.inner {
		if next := inner | 1<<edge; next != inner {
			beside, closed := v.size.Beside(edge), v.closedInside(next)
			margins.raise(v.row(next, spare), v.border.completed(beside[0], closed), v.border.completed(beside[1], closed))
		}
	}
	v.border.tryEdges(margins, v.closedInside(inner))
}

// row returns the margins of some inner edges. It writes them to spare if only a mirror image is stored.
func (v *values) row(inner edgeSet, spare row) row {
	least, mirror := v.orient(inner)
	stored := v.margins[least]
	if least == inner {
		return stored
	}
	spare.gather(stored, v.border.images[mirror])
	return spare
}

// closedInside returns the boxes that lack none of their inner edges.
func (v *values) closedInside(inner edgeSet) boxSet {
	closed := ^boxSet(0)
	for _, edge := range v.inner {
		if inner>>edge&1 == 0 {
			beside := v.size.Beside(edge)
			closed &^= 1<<beside[0] | 1<<beside[1]
		}
	}
	return closed
}

package evaluator

import (
	"math/bits"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

// memoSize is how many junctions are remembered. Many more would not fit in a processor's cache.
const memoSize = 1 << 11

// junction is what the network makes of one after some rounds.
type junction struct {
	state     vector
	own, sent vector // the next round's transforms of the state
}

// memo remembers junctions by their surroundings. After r rounds a junction depends only on what lies
// within r links of it, and most of that is the same from one position of a search to the next.
type memo struct {
	junctions [memoSize]junction // the first stays zero, for the nodes that are not junctions
	keys      [memoSize]uint64
	index     [4 * memoSize]uint16
	used      uint16
}

// places says where in the memo each node is.
type places [coins.MaxNodes]uint16

// surroundings holds a sum of hashes for each node.
type surroundings [coins.MaxNodes]uint64

func (m *memo) forget() { m.keys, m.used = [memoSize]uint64{}, 0 }

// makeRoom makes sure that a whole position will fit.
func (m *memo) makeRoom() {
	if int(m.used)+(rounds+1)*coins.MaxNodes >= memoSize {
		m.forget()
	}
}

// place finds or makes a place for each of the nodes. It returns those whose places have yet to be filled.
func (m *memo) place(nodes coins.Nodes, around *surroundings, at *places) (fresh coins.Nodes) {
	for n := range nodes.All {
		key := scramble(around[n%coins.MaxNodes]) | 1
		place := &m.index[key>>32%uint64(len(m.index))]
		if m.keys[*place%memoSize] != key {
			m.used++
			*place, m.keys[m.used%memoSize] = m.used, key
			fresh |= n.Set()
		}
		at[n%coins.MaxNodes] = *place
	}
	return fresh
}

func scramble(x uint64) uint64 {
	const first, second = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f // arbitrary, with their bits well spread
	high, low := bits.Mul64(x^first, x*second+first)
	return high ^ low
}

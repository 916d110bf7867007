package coins

import "math/bits"

// Key returns a hash of the graph: the sum of its links' hashes. Positions share a key if they differ
// only in how their chains bend, or in where those lie that stand alone.
func (g *Graph) Key() (key uint64) {
	for _, link := range g.Links {
		key += link.Hash()
	}
	return key
}

// Hash returns the link's part of a key.
func (l Link) Hash() uint64 {
	// Arbitrary constants with their bits well spread. One round would leave sums that collide.
	const first, second, third = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f, 0xd6e8feb86659fd93
	high, low := bits.Mul64(uint64(l.A)^uint64(l.B)<<8^uint64(l.Boxes)<<16^first, second)
	high, low = bits.Mul64(high^low, third)
	return high ^ low
}

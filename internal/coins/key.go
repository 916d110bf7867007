package coins

import "math/bits"

// Arbitrary odd constants with their bits well spread.
const (
	saltLength = 0x9e3779b97f4a7c15
	saltGround = 0xc2b2ae3d27d4eb4f
	saltRing   = 0xd6e8feb86659fd93
	saltTie    = 0xa0761d6478bd642f
)

// Key returns a hash of the graph's shape. Positions that differ only by a reflection, or by where
// their regions lie and how their chains bend, nearly always share a key, even across board sizes.
//
// Each junction is named after its surroundings, two links deep, in place of its number. Junctions
// that look alike are then told apart by their order, so graphs of different shapes share a key
// only by the chance collision of 64 bits.
func (g *Graph) Key() uint64 {
	var near, name [MaxNodes]uint64
	for _, link := range g.Links {
		length := lengthSalt(link)
		near[link.A%MaxNodes] += length
		near[link.B%MaxNodes] += length << min(link.A, 1)
	}
	near[Ground], near[Ring] = saltGround, saltRing
	for _, link := range g.Links {
		a, b, length := link.A%MaxNodes, link.B%MaxNodes, lengthSalt(link)
		name[a] += mix(near[b]^saltTie, length)
		name[b] += mix(near[a]^saltTie, length)
	}
	name[Ground], name[Ring] = saltGround, saltRing

	var seen uint64 // a filter of the names so far, by their top six bits
	for n := range g.Junctions.All {
		own := &name[n%MaxNodes]
		if seen&(1<<(*own>>58)) != 0 {
			for earlier := range (g.Junctions & (n.bit() - 1)).All {
				if name[earlier%MaxNodes] == *own {
					*own = mix(*own, saltTie)
				}
			}
		}
		seen |= 1 << (*own >> 58)
	}

	var key uint64
	for _, link := range g.Links {
		length := lengthSalt(link)
		key += mix(name[link.A%MaxNodes]^length, name[link.B%MaxNodes]^length)
	}
	return key
}

func lengthSalt(link Link) uint64 { return mix(uint64(link.Boxes)^saltGround, saltLength) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}

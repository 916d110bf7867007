package coins

import "math/bits"

// MaxPreviewLinks is the most links of a graph that a [Preview] can take.
const MaxPreviewLinks = 64

// linkSet holds indexes into [Graph.Links].
type linkSet uint64

// pop returns the lowest index of a set, and the others.
func (s linkSet) pop() (int, linkSet) {
	return bits.TrailingZeros64(uint64(s)) & (MaxPreviewLinks - 1), s & (s - 1)
}

// Preview tells where each move of a two-player game leads, without making it. Most moves of a
// search are only looked up in a table, and this is several times as fast as [Graph.Cut].
type Preview struct {
	graph *Graph
	key   uint64
	links [MaxPreviewLinks]previewed
	at    [MaxNodes]linkSet // the links that touch each junction
	twins [Long]Link        // by length: the short chain that stands alone without a twin, if any
	spare Graph
}

type previewed struct {
	Link
	joins  uint32 // how many of its ends would become part of a chain
	hash   uint64
	change uint64 // what cutting it would add to the key
}

// Outcome describes what cutting a link leaves.
type Outcome struct {
	Offer Offer
	Key   uint64 // of a graph that is worth as much as the rest, and nearly always of the rest itself
	Joins int    // how many junctions become part of a chain
}

// Of readies p for a graph, which must not change while p is in use.
func (p *Preview) Of(g *Graph) {
	p.graph, p.at, p.twins = g, [MaxNodes]linkSet{}, [Long]Link{}
	var key uint64
	for i, link := range g.Links {
		i &= MaxPreviewLinks - 1
		hash := link.Hash()
		p.links[i] = previewed{Link: link, hash: hash, change: -hash}
		key += hash
		p.at[link.A%MaxNodes] |= 1 << i
		p.at[link.B%MaxNodes] |= 1 << i
		if link.shortAndAlone() {
			p.twins[link.Boxes].Boxes ^= link.Boxes
		}
	}
	p.key, p.at[Ground], p.at[Ring] = key, 0, 0
	for fork := range (g.Junctions &^ g.Crossings).All {
		p.dissolve(fork)
	}
}

// dissolve works out, for each link of a junction that has three, what becomes of the other two.
func (p *Preview) dissolve(n Node) {
	i, others := p.at[n%MaxNodes].pop()
	j, others := others.pop()
	k, _ := others.pop()
	x, y, z := &p.links[i], &p.links[j], &p.links[k]
	if others == 0 { // a loop, which counts twice, and its stem
		if x.A == x.B {
			x, y = y, x
		}
		x.change += Link{Ring, Ring, y.Boxes + 1}.Hash() - y.hash
		x.joins++
		return
	}
	toX, toY, toZ := x.Beyond(n), y.Beyond(n), z.Beyond(n)
	x.change += p.added(Join(toY, toZ, y.Boxes+1+z.Boxes)) - y.hash - z.hash
	y.change += p.added(Join(toX, toZ, x.Boxes+1+z.Boxes)) - x.hash - z.hash
	z.change += p.added(Join(toX, toY, x.Boxes+1+y.Boxes)) - x.hash - y.hash
	x.joins, y.joins, z.joins = x.joins+1, y.joins+1, z.joins+1
}

// added returns what a new link adds to the key. One that completes a pair takes its twin out.
func (p *Preview) added(link Link) uint64 {
	hash := link.Hash()
	if link == p.twins[1] || link == p.twins[2] {
		return -hash
	}
	return hash
}

// Cut returns the outcome of playing link i.
func (p *Preview) Cut(i int) Outcome {
	link := &p.links[i&(MaxPreviewLinks-1)]
	shared := p.at[link.A%MaxNodes] & p.at[link.B%MaxNodes]
	if shared&(shared-1) != 0 && (link.joins == 2 || link.A == link.B) {
		return p.cutSlowly(i)
	}
	return Outcome{link.Offer(), p.key + link.change, int(link.joins)}
}

// cutSlowly is for a loop, and for a link between two junctions that would both join the same chain.
func (p *Preview) cutSlowly(i int) Outcome {
	offer := p.graph.Cut(i, &p.spare)
	p.spare.DropPairs()
	return Outcome{offer, p.spare.Key(), (p.graph.Junctions &^ p.spare.Junctions).Len()}
}

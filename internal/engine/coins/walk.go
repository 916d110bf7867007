package coins

import "math/bits"

// MaxWalkLinks is the most links of a graph that a [Walk] can take.
const MaxWalkLinks = 64

// LinkSet holds the indexes of some links.
type LinkSet uint64

func only(i int) LinkSet { return 1 << (i & (MaxWalkLinks - 1)) }

// Len returns the size of the set.
func (s LinkSet) Len() int { return bits.OnesCount64(uint64(s)) }

// Pop returns the lowest index of a set that has any, and the others.
func (s LinkSet) Pop() (int, LinkSet) {
	return bits.TrailingZeros64(uint64(s)) & (MaxWalkLinks - 1), s & (s - 1)
}

// All yields the indexes of the set, lowest first.
func (s LinkSet) All(yield func(int) bool) {
	for s != 0 {
		var i int
		if i, s = s.Pop(); !yield(i) {
			return
		}
	}
}

// Below counts the indexes of the set that are lower than i.
func (s LinkSet) Below(i int) int { return (s & (only(i) - 1)).Len() }

func (s LinkSet) several() bool { return s&(s-1) != 0 }

// Walk is a two-player [Graph] for a depth-first search: moves are made in place and taken back, and
// cost the same however many links there are. A link keeps its index until it is cut or joined.
type Walk struct {
	place
	links  [MaxWalkLinks]Link
	hashes [MaxWalkLinks]uint64
	at     [MaxNodes]LinkSet // by junction: its links, and some that are gone

	// What [Walk.Survey] found.
	changes [MaxWalkLinks][2]uint64 // by link: what cutting it adds to the key at either end, if that is a fork
	awkward LinkSet                 // the links for which that is not the whole story
}

// place is the part of a walk that every move changes.
type place struct {
	key              uint64
	boxes            int
	all, long, alone LinkSet
	forks, crossings Nodes // the junctions with three links, and with four
}

// Step is what it takes to go back on a move.
type Step struct {
	place
	joins  int
	joined [2]joining
}

// joining is what was overwritten when two links became one.
type joining struct {
	index int
	link  Link
	far   Node
	hash  uint64
	at    LinkSet // of far
}

// Start sets w to g, whose links keep their indexes.
func (w *Walk) Start(g *Graph) {
	w.place = place{boxes: g.Boxes, forks: g.Junctions &^ g.Crossings, crossings: g.Crossings}
	w.at = [MaxNodes]LinkSet{}
	for i, link := range g.Links {
		w.put(i, link)
		w.at[link.A%MaxNodes] |= only(i)
		w.at[link.B%MaxNodes] |= only(i)
	}
}

// Links returns the links that are left.
func (w *Walk) Links() LinkSet { return w.all }

// Link returns one of them.
func (w *Walk) Link(i int) Link { return w.links[i&(MaxWalkLinks-1)] }

// Boxes returns how many boxes are left.
func (w *Walk) Boxes() int { return w.boxes }

// Graph sets g, whose memory it reuses, to the position. The links keep their order.
func (w *Walk) Graph(g *Graph) {
	*g = Graph{g.Links[:0], w.forks | w.crossings, w.crossings, w.boxes}
	for i := range w.all.All {
		g.Links = append(g.Links, w.links[i])
	}
}

// Cut is [Graph.Cut] and then [Graph.DropPairs].
func (w *Walk) Cut(i int, step *Step) Offer {
	step.place, step.joins = w.place, 0
	link := w.remove(i)
	offer := link.Offer()
	if link.A == link.B && w.forks.Has(link.A) { // a loop on a stem
		i, _ = (w.at[link.A%MaxNodes] & w.all).Pop()
		stem := w.remove(i)
		offer.Boxes += 1 + int(stem.Boxes)
		w.forks &^= link.A.Set()
		link.A, link.B = Ground, stem.Beyond(link.A)
	}
	w.boxes -= offer.Boxes
	for _, n := range [...]Node{link.A, link.B} {
		if w.forks.Has(n) {
			w.dissolve(n, step)
		}
		w.forks, w.crossings = w.forks&^n.Set()|w.crossings&n.Set(), w.crossings&^n.Set()
	}
	if (w.all & w.alone &^ w.long).several() {
		w.dropPairs()
	}
	return offer
}

// Back undoes the last [Walk.Cut] that has not been undone.
func (w *Walk) Back(step *Step) {
	w.place = step.place
	for i := step.joins - 1; i >= 0; i-- {
		j := &step.joined[i&1]
		w.links[j.index&(MaxWalkLinks-1)], w.hashes[j.index&(MaxWalkLinks-1)], w.at[j.far%MaxNodes] = j.link, j.hash, j.at
	}
}

// dissolve makes one link of what a fork has left.
func (w *Walk) dissolve(n Node, step *Step) {
	i, others := (w.at[n%MaxNodes] & w.all).Pop()
	first := w.remove(i)
	joined, far := Link{Ring, Ring, first.Boxes + 1}, Ground
	if others != 0 {
		j, _ := others.Pop()
		second := w.remove(j)
		far = second.Beyond(n)
		joined = Join(first.Beyond(n), far, first.Boxes+1+second.Boxes)
	}
	old := &step.joined[step.joins&1]
	old.index, old.link, old.far, old.hash, old.at = i, first, far, w.hashes[i], w.at[far%MaxNodes]
	step.joins++
	w.at[far%MaxNodes] |= only(i)
	w.put(i, joined)
}

func (w *Walk) dropPairs() {
	var single [Long]LinkSet
	for i := range (w.all & w.alone &^ w.long).All {
		boxes := w.links[i].Boxes
		if single[boxes] ^= only(i); single[boxes].several() {
			w.all &^= single[boxes]
			w.key -= 2 * w.hashes[i]
			w.boxes -= 2 * int(boxes)
			single[boxes] = 0
		}
	}
}

func (w *Walk) put(i int, link Link) {
	i &= MaxWalkLinks - 1
	w.links[i], w.hashes[i] = link, link.Hash()
	w.key += w.hashes[i]
	w.all |= only(i)
	w.long = w.long&^only(i) | LinkSet(bit(link.Boxes >= Long))<<i
	w.alone = w.alone&^only(i) | LinkSet(bit(link.Alone()))<<i
}

func (w *Walk) remove(i int) Link {
	i &= MaxWalkLinks - 1
	w.all &^= only(i)
	w.key -= w.hashes[i]
	return w.links[i]
}

// bit compiles to no branch. A search is too irregular for a processor to predict many.
func bit(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}

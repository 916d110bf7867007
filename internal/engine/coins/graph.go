package coins

import (
	"math"
	"math/bits"
	"slices"
)

// The capacity of a [Graph]. An empty 8x8 board fits, and larger ones do as they fill up.
const (
	MaxNodes     = 64
	MaxJunctions = MaxNodes - int(firstJunction)
	MaxLinks     = 160
)

// Node is an end of a link: a junction, which is a box with three or four free sides, or one of the
// two constants.
type Node uint8

// The nodes that are not junctions.
const (
	Ground Node = iota // the border
	Ring               // stands for both ends of a loop that touches nothing
	firstJunction
)

// Set returns the set of n alone.
func (n Node) Set() Nodes { return 1 << (n % MaxNodes) }

// Nodes is a set of nodes.
type Nodes uint64

// Has reports whether n is in the set.
func (s Nodes) Has(n Node) bool { return s&n.Set() != 0 }

// Len returns the size of the set.
func (s Nodes) Len() int { return bits.OnesCount64(uint64(s)) }

// Lowest returns the first node of a set that has any.
func (s Nodes) Lowest() Node { return Node(bits.TrailingZeros64(uint64(s))) }

// All yields the nodes of the set in ascending order.
func (s Nodes) All(yield func(Node) bool) {
	for s != 0 && yield(s.Lowest()) {
		s &= s - 1
	}
}

// Link is a [Chain] between two nodes, of which A is the lower.
type Link struct {
	A, B  Node
	Boxes uint16
}

// Join returns the link between two nodes.
func Join(a, b Node, boxes uint16) Link {
	low := Node(min(uint(a), uint(b))) // the least of two bytes would take a branch
	return Link{low, a ^ b ^ low, boxes}
}

// Alone reports whether the link is a chain or a loop that touches no junction.
func (l Link) Alone() bool { return l.B < firstJunction }

// Offer returns what cutting the link gives away, at least.
func (l Link) Offer() Offer { return opened(int(l.Boxes), l.A == Ring) }

// Ceiling returns the most that cutting the link can be worth, whatever else is on the board. An
// opponent who can decline gets at least the average of the two choices.
func (l Link) Ceiling() int {
	if offer := l.Offer(); offer.Handout > 0 {
		return offer.Handout - offer.Boxes
	}
	return math.MaxInt16
}

// shortAndAlone takes a single comparison, which a processor predicts better than two.
func (l Link) shortAndAlone() bool { return uint32(l.B)<<16|uint32(l.Boxes) < Long }

// Touches reports whether n is an end of the link.
func (l Link) Touches(n Node) bool { return l.A == n || l.B == n }

// Beyond returns the end of the link that is not n.
func (l Link) Beyond(n Node) Node { return l.A ^ l.B ^ n }

// Graph is a position with nothing to capture, in which every move cuts one link.
type Graph struct {
	Links     []Link
	Junctions Nodes
	Crossings Nodes // the junctions that have four links
	Boxes     int   // in links and junctions together
}

// Tangled counts the links that touch a junction. They are what makes a position hard to solve.
func (g *Graph) Tangled() (links int) {
	for _, link := range g.Links {
		if !link.Alone() {
			links++
		}
	}
	return links
}

// Cut plays link i. It returns what that offers the opponent, and sets rest, whose memory it
// reuses, to the position once the offer is gone.
func (g *Graph) Cut(i int, rest *Graph) Offer {
	link := g.Links[i]
	offer := link.Offer()
	rest.Links = append(rest.Links[:0], g.Links...)
	rest.Junctions, rest.Crossings = g.Junctions, g.Crossings
	rest.remove(i)
	if link.A == link.B && !link.Alone() && !g.Crossings.Has(link.A) {
		// A loop on a stem: the junction falls with the loop, and the stem with the junction.
		stem := rest.remove(rest.find(link.A, 0))
		offer.Boxes += 1 + int(stem.Boxes)
		rest.Junctions &^= link.A.Set()
		link.A, link.B = Ground, stem.Beyond(link.A)
	}
	rest.Boxes = g.Boxes - offer.Boxes
	rest.loosen(link.A)
	rest.loosen(link.B)
	return offer
}

// loosen accounts for a link that n has lost. A junction with two left becomes part of a chain.
func (g *Graph) loosen(n Node) {
	if n < firstJunction || g.Crossings.Has(n) {
		g.Crossings &^= n.Set()
		return
	}
	g.Junctions &^= n.Set()
	i := g.find(n, 0)
	first := g.Links[i]
	if first.A == first.B {
		g.Links[i] = Link{Ring, Ring, first.Boxes + 1}
		return
	}
	second := g.remove(g.find(n, i+1))
	g.Links[i] = Join(first.Beyond(n), second.Beyond(n), first.Boxes+1+second.Boxes)
}

// find returns the index of the first link from the given one on that touches n. There must be one.
func (g *Graph) find(n Node, from int) int {
	for !g.Links[from].Touches(n) {
		from++
	}
	return from
}

func (g *Graph) remove(i int) Link {
	link, last := g.Links[i], len(g.Links)-1
	g.Links[i] = g.Links[last]
	g.Links = g.Links[:last]
	return link
}

// DropPairs removes pairs of equal short chains that stand alone. Between two players they do not
// change the value: whoever is given one takes it and gives the other back.
func (g *Graph) DropPairs() {
	for i := len(g.Links) - 1; i > 0; i-- {
		link := g.Links[i]
		if !link.shortAndAlone() {
			continue
		}
		if twin := slices.Index(g.Links[:i], link); twin >= 0 {
			g.remove(i)
			g.remove(twin)
			g.Boxes -= 2 * int(link.Boxes)
			i = min(i, len(g.Links))
		}
	}
}

// Moves appends to moves the links that are not dominated.
func (g *Graph) Moves(moves []uint8) []uint8 {
	var neighbours, twice [MaxNodes]Nodes // only a link that runs beside another can be dominated
	for _, link := range g.Links {
		twice[link.A%MaxNodes] |= neighbours[link.A%MaxNodes] & link.B.Set()
		neighbours[link.A%MaxNodes] |= link.B.Set()
	}
	for i, link := range g.Links {
		if !twice[link.A%MaxNodes].Has(link.B) || !g.Dominated(i) {
			moves = append(moves, uint8(i))
		}
	}
	return moves
}

// Dominated reports whether two players need not consider link i: between the same nodes there is an
// earlier one that is equal, or a shorter one that differs in nothing but the boxes it gives away.
func (g *Graph) Dominated(i int) bool {
	link := g.Links[i]
	for j, other := range g.Links {
		if link.comparable(other) && (other.Boxes < link.Boxes || other.Boxes == link.Boxes && j < i) {
			return true
		}
	}
	return false
}

// comparable reports whether the two links can stand in for each other in any line of play.
func (l Link) comparable(other Link) bool {
	if (l.A^other.A)|(l.B^other.B) != 0 {
		return false
	}
	return min(l.Boxes, Long) == min(other.Boxes, Long) || l.Alone() && max(l.Boxes, other.Boxes) < Long
}

// Reachable rounds a margin up to one that so many boxes can be divided into.
func Reachable(margin, boxes int) int { return margin + (margin^boxes)&1 }

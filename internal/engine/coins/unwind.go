package coins

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// Offer returns what opening the chain gives away, at least.
func (c Chain) Offer() Offer { return opened(c.Boxes, c.Loop) }

// Cheaper orders chains as a player without control opens them: the short ones by length, and then
// the long ones by how little the opponent gains from them while keeping control.
func Cheaper(a, b Chain) int { return cmp.Compare(a.cost(), b.cost()) }

// Shorter orders chains by their length alone.
func Shorter(a, b Chain) int { return cmp.Compare(a.Boxes, b.Boxes) }

func (c Chain) cost() int {
	const long, last = 2 * LoopHandout, 2 * game.MaxSide * game.MaxSide
	switch {
	case c.Boxes < Long:
		return c.Boxes
	case c.Ends[0] == c.Ends[1] && c.Ends[0] != game.None:
		return last + c.Boxes // once its stem is gone it will be a loop, which costs more to decline
	default:
		return long + c.Offer().Decline(0)
	}
}

// Unwind returns the value of a board with nothing to capture, supposing that both players always
// open the cheapest chain, and take or decline correctly. It is close to the truth once the safe
// edges are gone, and takes about linear time.
func (b *Board) Unwind() (value int) {
	b = b.Clone()
	queue := chainQueue(b.Chains())
	heap.Init(&queue)
	var offers []Offer
	for len(queue) > 0 {
		edge := queue[0].Edge
		if !b.free[edge] {
			heap.Pop(&queue)
			continue
		}
		// Chains join as junctions give way, so this one may have grown since it was queued.
		chain := b.follow(edge, func(int) {})
		if Cheaper(queue[0], chain) < 0 {
			queue[0] = chain
			heap.Fix(&queue, 0)
			continue
		}
		offer := Offer{Handout: chain.Offer().Handout}
		b.Draw(edge)
		for _, box := range b.size.Beside(edge) {
			offer.Boxes += b.eat(box, func(int) {})
		}
		offers = append(offers, offer)
	}
	for _, offer := range slices.Backward(offers) {
		value = -offer.Value(value)
	}
	return value
}

// chainQueue is a heap, cheapest first.
type chainQueue []Chain

func (q *chainQueue) Len() int           { return len(*q) }
func (q *chainQueue) Less(i, j int) bool { return Cheaper((*q)[i], (*q)[j]) < 0 }
func (q *chainQueue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

// Push is never called: chains grow and go, but none is added.
func (q *chainQueue) Push(any) {}

// Pop drops the last chain, for which nobody has any use.
func (q *chainQueue) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}

package study

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// Tree is a game with the variations that someone has tried, and a place among them.
type Tree struct {
	start *game.Game // the earliest position
	here  *branch
	now   *game.Game
}

// branch is a position, by the move that led to it.
type branch struct {
	edge   int
	played bool // in the game itself
	parent *branch
	next   []*branch // the game's own move first
	last   *branch   // the one of next that was last visited
}

// NewTree returns a game's tree, at a ply. Nothing comes before the ply called first.
func NewTree(g *game.Game, first, ply int) *Tree {
	t := &Tree{start: position.At(g, first), here: &branch{played: true}}
	at := t.here
	for i, edge := range g.Moves()[first:] {
		next := at.add(edge)
		if next.played, at = true, next; first+i < ply {
			t.here = next
		}
	}
	t.goTo(t.here)
	return t
}

func (b *branch) add(edge int) *branch {
	i := slices.IndexFunc(b.next, func(next *branch) bool { return next.edge == edge })
	if i < 0 {
		i, b.next = len(b.next), append(b.next, &branch{edge: edge, parent: b})
	}
	b.last = b.next[i]
	return b.last
}

func (t *Tree) goTo(b *branch) {
	t.here, t.now = b, position.After(t.start, b.path(func(*branch) bool { return true })...)
}

// path returns the moves that lead to a branch, from as far back as a condition holds.
func (b *branch) path(holds func(*branch) bool) (edges []int) {
	for ; b.parent != nil && holds(b); b = b.parent {
		edges = append(edges, b.edge)
	}
	slices.Reverse(edges)
	return edges
}

// Now returns the position. It is another value after each change, and must not be changed.
func (t *Tree) Now() *game.Game { return t.now }

// Variation returns the moves since the game's own were left.
func (t *Tree) Variation() []int { return t.here.path(func(b *branch) bool { return !b.played }) }

// Tried returns the moves that go on from here, and whether the first of them is the game's own.
func (t *Tree) Tried() (edges []int, played bool) {
	for _, next := range t.here.next {
		edges = append(edges, next.edge)
	}
	return edges, len(edges) > 0 && t.here.next[0].played
}

// Play draws a free edge.
func (t *Tree) Play(edge int) { t.goTo(t.here.add(edge)) }

// Step goes back, or forward along the line that was last visited, by up to so many moves.
func (t *Tree) Step(by int) {
	at := t.here
	for ; by < 0 && at.parent != nil; by++ {
		at = at.parent
	}
	for ; by > 0 && at.last != nil; by-- {
		at = at.last
	}
	t.goTo(at)
}

// fork returns the latest move on the way here that has alternatives, or nil.
func (t *Tree) fork() *branch {
	for b := t.here; b.parent != nil; b = b.parent {
		if len(b.parent.next) > 1 {
			return b
		}
	}
	return nil
}

// HasOthers reports whether [Tree.Switch] leads anywhere.
func (t *Tree) HasOthers() bool { return t.fork() != nil }

// Switch goes to the next alternative at the latest fork.
func (t *Tree) Switch() {
	if b := t.fork(); b != nil {
		others := b.parent.next
		t.goTo(b.parent.add(others[(slices.Index(others, b)+1)%len(others)].edge))
	}
}

// Return goes back to where the game's own moves were left, and makes them the way forward.
func (t *Tree) Return() {
	at := t.here
	for !at.played {
		at = at.parent
	}
	if len(at.next) > 0 {
		at.last = at.next[0]
	}
	t.goTo(at)
}

// Delete forgets the latest move and all that follows it, unless it is the game's own.
func (t *Tree) Delete() {
	if t.here.played {
		return
	}
	parent := t.here.parent
	parent.next, parent.last = slices.DeleteFunc(parent.next, func(b *branch) bool { return b == t.here }), nil
	if len(parent.next) > 0 {
		parent.last = parent.next[0]
	}
	t.goTo(parent)
}

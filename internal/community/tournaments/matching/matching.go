// Package matching finds a cheapest perfect matching in a complete graph, by Edmonds's blossom
// algorithm.
//
// It starts from a greedy matching, and grows one alternating tree for each vertex that is left over.
// Pairing costs have many ties, so few are.
package matching

import "math"

const none = -1

// Cheapest pairs up n vertices so that the sum of the costs is least, and returns each one's partner.
// n must be even. cost is called once for each a < b, and the costs of a matching must sum to less
// than 2^60.
func Cheapest(n int, cost func(a, b int) int64) []int {
	m := newMatcher(n, cost)
	m.matchGreedily()
	for v := range n {
		if m.mate[v] == none {
			m.augmentFrom(v)
		}
	}
	return m.mate
}

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// label is a node's part in the tree. Its value is the direction in which the node's dual moves.
type label int64

const (
	inner   label = -1
	outside label = 0
	outer   label = 1
)

// node is a vertex, or a blossom: an odd cycle of nodes that acts as one.
type node struct {
	parent   int    // the blossom that holds it
	base     int    // its one vertex that is not matched within it
	children []int  // the cycle, from the child that holds the base
	edges    []edge // edges[i] leads from children[i] to the next; those at odd places are matched
	dual     int64  // of a blossom

	// These count only while parent is none.
	label label
	via   edge // from its parent in the tree
}

type matcher struct {
	n      int
	costs  []int64 // doubled, which keeps every dual whole
	nodes  []node  // the vertices, and then the blossoms
	unused []int   // places in nodes that expanded blossoms left

	// For each vertex.
	mate      []int
	top       []int   // the outermost node that holds it
	potential []int64 // its own dual, and those of the blossoms that hold it
	nearest   []int   // the outer vertex, in another node, to which it has the least slack

	queue []int // outer vertices whose edges have not been scanned
}

func newMatcher(n int, cost func(a, b int) int64) *matcher {
	m := &matcher{
		n: n, costs: make([]int64, n*n), nodes: make([]node, n, 2*n),
		mate: make([]int, n), top: make([]int, n), potential: make([]int64, n), nearest: make([]int, n),
	}
	for a := range n {
		m.nodes[a], m.mate[a], m.top[a] = node{parent: none, base: a}, none, a
		for b := a + 1; b < n; b++ {
			doubled := 2 * cost(a, b)
			m.costs[a*n+b], m.costs[b*n+a] = doubled, doubled
		}
	}
	return m
}

// slack is never negative between vertices of different nodes. Only edges without any are matched.
func (m *matcher) slack(a, b int) int64 { return m.costs[a*m.n+b] - m.potential[a] - m.potential[b] }

func (m *matcher) labelOf(v int) label { return m.nodes[m.top[v]].label }

func (m *matcher) leastSlack(v int) int64 {
	least := int64(math.MaxInt64)
	for u := range m.n {
		if u != v {
			least = min(least, m.slack(v, u))
		}
	}
	return least
}

func (m *matcher) matchGreedily() {
	halves := make([]int64, m.n)
	for v := range m.n {
		halves[v] = m.leastSlack(v) / 2
	}
	m.potential = halves
	for v := range m.n {
		if m.mate[v] != none {
			continue
		}
		m.potential[v] += m.leastSlack(v)
		for u := range m.n {
			if u != v && m.mate[u] == none && m.slack(v, u) == 0 {
				m.mate[u], m.mate[v] = v, u
				break
			}
		}
	}
}

// augmentFrom grows a tree from an unmatched vertex until it reaches another, and matches both.
func (m *matcher) augmentFrom(root int) {
	for i := range m.nodes {
		m.nodes[i].label = outside
	}
	for v := range m.n {
		m.nearest[v] = none
	}
	m.queue = m.queue[:0]
	m.addToTree(m.top[root], outer, edge{none, root})
	for !m.scanQueue() {
		if tight, spent := m.moveDuals(); spent != none {
			m.expand(spent)
		} else if m.follow(tight) {
			return
		}
	}
}

func (m *matcher) addToTree(id int, l label, via edge) {
	m.nodes[id].label, m.nodes[id].via = l, via
	if l == outer {
		m.eachVertex(id, func(v int) { m.queue = append(m.queue, v) })
	}
}

// scanQueue follows the tight edges of new outer vertices, and reports whether the matching grew.
func (m *matcher) scanQueue() bool {
	for len(m.queue) > 0 {
		u := m.queue[0]
		m.queue = m.queue[1:]
		for v := range m.n {
			if m.top[v] == m.top[u] {
				continue
			}
			if m.slack(u, v) == 0 && m.labelOf(v) != inner && m.follow(edge{u, v}) {
				return true
			}
			m.offer(u, v)
		}
	}
	return false
}

// offer makes the outer vertex u the nearest to v, if it is.
func (m *matcher) offer(u, v int) {
	if known := m.nearest[v]; known == none || m.slack(u, v) < m.slack(known, v) {
		m.nearest[v] = u
	}
}

// follow takes a tight edge from an outer vertex, and reports whether the matching grew.
func (m *matcher) follow(e edge) bool {
	reached := m.top[e.to]
	base := m.nodes[reached].base
	switch partner := m.mate[base]; {
	case m.nodes[reached].label == outer:
		m.shrink(e)
	case partner != none:
		m.addToTree(reached, inner, e)
		m.addToTree(m.top[partner], outer, edge{base, partner})
	default:
		m.flipPath(e)
		return true
	}
	return false
}

// flipPath swaps the matched and unmatched edges on the way from e back to the root.
func (m *matcher) flipPath(e edge) {
	for {
		up := m.nodes[m.top[e.from]].via
		m.match(e, m.top[e.from], m.top[e.to])
		if up.from == none {
			return
		}
		e = m.nodes[m.top[up.from]].via
	}
}

// moveDuals moves the tree's duals as far as they can go. It returns what stopped them: an inner
// blossom whose dual is spent, or else an edge that is now tight.
func (m *matcher) moveDuals() (tight edge, spent int) {
	step, spent := int64(math.MaxInt64), none
	for v := range m.n {
		if m.labelOf(v) == inner || m.nearestOutside(v) == none {
			continue
		}
		room := m.slack(m.nearest[v], v)
		if m.labelOf(v) == outer {
			room /= 2 // both ends move
		}
		if room < step {
			step, tight = room, edge{m.nearest[v], v}
		}
	}
	for id := m.n; id < len(m.nodes); id++ {
		if b := &m.nodes[id]; b.parent == none && b.label == inner && b.dual < step {
			step, spent = b.dual, id
		}
	}
	for v := range m.n {
		m.potential[v] += step * int64(m.labelOf(v))
	}
	for id := m.n; id < len(m.nodes); id++ {
		if b := &m.nodes[id]; b.parent == none {
			b.dual += step * int64(b.label)
		}
	}
	return tight, spent
}

// nearestOutside returns nearest[v], after finding it afresh if a blossom has swallowed it.
func (m *matcher) nearestOutside(v int) int {
	if known := m.nearest[v]; known != none && m.top[known] == m.top[v] {
		m.nearest[v] = none
		for u := range m.n {
			if m.top[u] != m.top[v] && m.labelOf(u) == outer {
				m.offer(u, v)
			}
		}
	}
	return m.nearest[v]
}

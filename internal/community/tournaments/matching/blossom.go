package matching

import "slices"

func (m *matcher) eachVertex(id int, visit func(v int)) {
	if id < m.n {
		visit(id)
	}
	for _, child := range m.nodes[id].children {
		m.eachVertex(child, visit)
	}
}

// pathToRoot lists the tree's nodes from the one that holds v.
func (m *matcher) pathToRoot(v int) (path []int) {
	for ; v != none; v = m.nodes[m.top[v]].via.from {
		path = append(path, m.top[v])
	}
	return path
}

// shrink makes a blossom of the cycle that an edge between two outer nodes closes.
func (m *matcher) shrink(e edge) {
	down, up := m.pathToRoot(e.from), m.pathToRoot(e.to)
	var fork int
	for len(down) > 0 && len(up) > 0 && down[len(down)-1] == up[len(up)-1] {
		fork, down, up = down[len(down)-1], down[:len(down)-1], up[:len(up)-1]
	}
	slices.Reverse(down)

	b := node{parent: none, base: m.nodes[fork].base, label: outer, via: m.nodes[fork].via}
	b.children = slices.Concat([]int{fork}, down, up)
	for _, child := range down {
		b.edges = append(b.edges, m.nodes[child].via)
	}
	b.edges = append(b.edges, e)
	for _, child := range up {
		b.edges = append(b.edges, m.nodes[child].via.reversed())
	}

	id := len(m.nodes)
	if last := len(m.unused) - 1; last >= 0 {
		id, m.unused = m.unused[last], m.unused[:last]
		m.nodes[id] = b
	} else {
		m.nodes = append(m.nodes, b)
	}
	for _, child := range b.children {
		m.nodes[child].parent = id
		if m.nodes[child].label == inner {
			m.addToTree(child, outer, m.nodes[child].via)
		}
	}
	m.eachVertex(id, func(v int) { m.top[v] = id })
}

// expand undoes an inner blossom. The children on the even way round from its entry to its base stay
// in the tree.
func (m *matcher) expand(id int) {
	b := m.nodes[id]
	m.nodes[id], m.unused = node{parent: none}, append(m.unused, id)
	for _, child := range b.children {
		m.nodes[child].parent, m.nodes[child].label = none, outside
		m.eachVertex(child, func(v int) { m.top[v] = child })
	}
	at := slices.Index(b.children, m.top[b.via.to])
	forwards := at%2 == 1
	for l, via := inner, b.via; ; l = -l {
		m.addToTree(b.children[at], l, via)
		switch {
		case at == 0:
			return
		case forwards:
			via, at = b.edges[at], (at+1)%len(b.children)
		default:
			via, at = b.edges[at-1].reversed(), at-1
		}
	}
}

// match joins the two nodes at the ends of an edge.
func (m *matcher) match(e edge, from, to int) {
	m.rebase(from, e.from)
	m.rebase(to, e.to)
	m.mate[e.from], m.mate[e.to] = e.to, e.from
}

// rebase rearranges the matching within a node so that v becomes its base.
func (m *matcher) rebase(id, v int) {
	b := &m.nodes[id]
	if b.base == v {
		return
	}
	child := v
	for m.nodes[child].parent != id {
		child = m.nodes[child].parent
	}
	m.rebase(child, v)
	at, size := slices.Index(b.children, child), len(b.children)
	first, end := 0, at
	if at%2 == 1 {
		first, end = at+1, size
	}
	for i := first; i < end; i += 2 {
		m.match(b.edges[i], b.children[i], b.children[(i+1)%size])
	}
	b.base = v
	b.children = slices.Concat(b.children[at:], b.children[:at])
	b.edges = slices.Concat(b.edges[at:], b.edges[:at])
}

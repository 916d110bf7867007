package nimstring

import "github.com/doublecross/doublecross/internal/engine/coins"

// part is some of a position as Nimstring sees it. Nobody opens a long chain by choice, so only the
// short links are listed. Of a long one it matters only that its junctions have it: whatever joins
// it becomes long too. A junction with two long links never joins its short ones to anything, so it
// counts as the ground.
type part struct {
	links []coins.Link
	stubs coins.Nodes // the junctions that have one long link
}

// read sets p to all of g.
func (p *part) read(g *coins.Graph) {
	p.links, p.stubs = p.links[:0], 0
	for _, link := range g.Links {
		if link.Boxes < coins.Long {
			p.links = append(p.links, link)
		}
	}
	for _, link := range g.Links {
		if link.Boxes >= coins.Long && !link.Alone() {
			p.addStub(link.A)
			p.addStub(link.B)
		}
	}
}

// cut sets p to what is left of a region once link i is played, and its boxes are taken.
func (p *part) cut(from *region, i int) {
	link := from.links[i]
	p.links, p.stubs = append(p.links[:0], from.links...), from.stubs
	p.remove(i)
	p.loosen(link.A)
	p.loosen(link.B)
}

// loosen turns n into part of a chain, if it has only two links left.
func (p *part) loosen(n coins.Node) {
	if n == coins.Ground {
		return
	}
	var at [4]int
	count := 0
	for i, link := range p.links {
		if link.Touches(n) {
			at[count&3] = i
			count++
		}
	}
	switch stub := p.stubs.Has(n); {
	case stub && count == 1:
		p.addStub(p.remove(at[0]).Beyond(n))
	case !stub && count == 2:
		second, first := p.remove(at[1]), p.remove(at[0])
		if boxes := first.Boxes + 1 + second.Boxes; boxes < coins.Long {
			p.links = append(p.links, coins.Join(first.Beyond(n), second.Beyond(n), boxes))
		} else {
			p.addStub(first.Beyond(n))
			p.addStub(second.Beyond(n))
		}
	}
}

func (p *part) addStub(n coins.Node) {
	if !p.stubs.Has(n) {
		p.stubs |= n.Set() &^ coins.Ground.Set()
		return
	}
	for i, link := range p.links {
		if link.Touches(n) {
			p.links[i] = coins.Join(coins.Ground, link.Beyond(n), link.Boxes)
		}
	}
}

func (p *part) remove(i int) coins.Link {
	link, last := p.links[i], len(p.links)-1
	p.links[i] = p.links[last]
	p.links = p.links[:last]
	return link
}

// region is a connected part. No move in it changes any other.
type region struct {
	part
	key uint64
}

// sum is a position divided into regions.
type sum struct {
	regions []region // the largest is last
	loose   int      // the nimber of the links that touch no junction: each is one spare move
	links   []coins.Link
}

// divide sets s to the regions of p. Each numbers its junctions afresh, so that equal regions in
// different places often share a key.
func (s *sum) divide(p *part) {
	var neighbours [coins.MaxNodes]coins.Nodes
	var left, tight coins.Nodes
	s.regions, s.loose = s.regions[:0], 0
	for _, link := range p.links {
		if link.B == coins.Ground {
			s.loose ^= 1
		}
		if link.Boxes == 0 {
			tight |= link.A.Set() | link.B.Set()
		}
		left |= link.A.Set() | link.B.Set()
		neighbours[link.A%coins.MaxNodes] |= link.B.Set()
		neighbours[link.B%coins.MaxNodes] |= link.A.Set()
	}
	if cap(s.links) < len(p.links) {
		s.links = make([]coins.Link, 0, 2*len(p.links))
	}
	links := s.links[:0]
	for left &^= coins.Ground.Set(); left != 0; {
		var nodes coins.Nodes
		for next := left.Lowest().Set(); next != 0; next &= left &^ nodes {
			n := next.Lowest()
			nodes |= n.Set()
			next |= neighbours[n%coins.MaxNodes]
		}
		left &^= nodes
		r := p.extract(nodes, tight, links)
		links = r.links[len(r.links):]
		s.regions = append(s.regions, r)
		if last := len(s.regions) - 1; last > 0 && len(r.links) < len(s.regions[last-1].links) {
			s.regions[last-1], s.regions[last] = r, s.regions[last-1]
		}
	}
}

// extract returns the region of some junctions, with its links appended to the empty slice given.
// Tight are the junctions that have a safe edge.
func (p *part) extract(nodes, tight coins.Nodes, links []coins.Link) (r region) {
	var names [coins.MaxNodes]coins.Node
	name := coins.Ring
	for n := range nodes.All {
		name++
		if names[n%coins.MaxNodes] = name; p.stubs.Has(n) {
			r.stubs |= name.Set()
			r.key += coins.Link{B: name, Boxes: coins.Long}.Hash()
		}
	}
	// By its length: the junctions at which a link could join another and still be short. Links that
	// have no such end are alike.
	joins := [4]coins.Nodes{nodes &^ p.stubs, nodes &^ p.stubs & tight}
	for _, link := range p.links {
		if nodes.Has(link.B) {
			if (link.A.Set()|link.B.Set())&joins[link.Boxes%4] == 0 {
				link.Boxes = coins.Long - 1
			}
			link.A, link.B = names[link.A%coins.MaxNodes], names[link.B%coins.MaxNodes]
			links = append(links, link)
			r.key += link.Hash()
		}
	}
	r.links = links
	return r
}

package evaluator

import "github.com/doublecross/doublecross/internal/engine/coins"

const (
	lengths   = 6 // links of five boxes and more look alike
	linkKinds = lengths * endKinds * endKinds

	widestTarget = 8 // beyond it, targets differ only in [features.totals]
	targets      = 2*widestTarget + 1
)

// What a link can end in.
const (
	endsInGround = iota
	endsInItself
	endsInFork
	endsInCrossing
	endKinds
)

// link is a [coins.Link] as the network sees it.
type link struct {
	a, b         coins.Node
	length       uint8
	fromA, fromB uint8 // its kind, seen from either end
}

// kind does not depend on which end is which.
func (l link) kind() uint8 { return min(l.fromA, l.fromB) }

// features are the network's input.
type features struct {
	junctions coins.Nodes
	links     []link
	inner     []link // those that join two junctions, along which messages pass
	totals    vector
	target    int // an index below targets

	// parity is the long chain rule: it says whether the mover wants the junctions to resolve into
	// an odd or an even number of long chains. No sum of local features could tell.
	parity int
}

// The places of the sums in [features.totals]. Links are counted by length, short ones first.
const (
	totalAttached = 0
	totalAlone    = totalAttached + coins.Long + 1
)

const (
	totalLoops = totalAlone + coins.Long + 1 + iota
	totalAttachedProfit
	totalAloneProfit
	totalThrees
	totalBoxes
	totalJunctions
	totalTarget
	totalTargetShare
)

func (f *features) read(g *coins.Graph, target int) {
	var counts [width]int
	f.junctions, f.links, f.inner = g.Junctions, f.links[:0], f.inner[:0]
	for _, l := range g.Links {
		seen := describe(g, l)
		if f.links = append(f.links, seen); l.A != coins.Ground && l.A != l.B {
			f.inner = append(f.inner, seen)
		}
		place, profit := totalAttached, totalAttachedProfit
		if l.Alone() {
			place, profit = totalAlone, totalAloneProfit
		}
		if place += min(int(l.Boxes), coins.Long); l.A == coins.Ring {
			place = totalLoops
		}
		counts[place]++
		if offer := l.Offer(); offer.Handout > 0 {
			counts[profit] += offer.Decline(0)
			if l.Alone() && l.Boxes == coins.Long {
				counts[totalThrees]++
			}
		}
	}
	f.parity = (len(g.Links) + g.Junctions.Len() + counts[totalLoops] + counts[totalAlone+coins.Long]) & 1

	// Margins go in steps of two, so the line between success and failure lies just below a possible one.
	line := coins.Reachable(target, g.Boxes) - 1
	f.target = min(max(line, -widestTarget), widestTarget) + widestTarget
	counts[totalBoxes], counts[totalJunctions], counts[totalTarget] = g.Boxes, g.Junctions.Len(), line
	for i, count := range counts {
		f.totals[i] = float32(count) * totalScales[i]
	}
	f.totals[totalTargetShare] = 4 * float32(line) / float32(g.Boxes+1)
}

// totalScales bring the totals to about the size of 1.
var totalScales = vector{
	totalAttached: 1. / 16, 1. / 4, 1. / 2, 1. / 2,
	totalAlone: 1, 1, 1, 1. / 2,
	totalLoops: 1, totalAttachedProfit: 1. / 4, totalAloneProfit: 1. / 4, totalThrees: 1,
	totalBoxes: 1. / 16, totalJunctions: 1. / 16, totalTarget: 1. / 4,
}

func describe(g *coins.Graph, l coins.Link) link {
	length := uint8(min(l.Boxes, lengths-1))
	kind := func(near, far uint8) uint8 { return (length*endKinds+near)*endKinds + far }
	a, b := end(g, l.A), end(g, l.B)
	if l.A == l.B && l.A != coins.Ground {
		return link{l.A, l.B, length, kind(a, endsInItself), kind(a, endsInItself)}
	}
	return link{l.A, l.B, length, kind(a, b), kind(b, a)}
}

func end(g *coins.Graph, n coins.Node) uint8 {
	kind := uint8(endsInFork)
	if g.Crossings.Has(n) {
		kind = endsInCrossing
	}
	if n == coins.Ground {
		kind = endsInGround
	}
	if n == coins.Ring {
		kind = endsInItself
	}
	return kind
}

// Package nimstring finds who gets control: who can make the other player open the first long chain.
//
// That is the game of Nimstring, which ignores the score. A board falls into regions that do not
// affect each other, each region is worth a nimber, and the mover gets control unless those cancel
// out. So the cost follows the largest region, and not the size of the board.
package nimstring

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

// MaxLinks is the most short links of a region that is ever tried.
const MaxLinks = 48

// pollEvery is how many regions are searched between looks at the clock.
const pollEvery = 32

// Control says who gets control.
type Control uint8

// The answers.
const (
	Unknown Control = iota
	Mover
	Opponent
)

// Solver remembers regions from one call to the next. It is not safe for concurrent use.
type Solver struct {
	table  []bucket
	root   frame
	frames [MaxLinks + 1]frame // by the links of the region being searched

	left    int         // how many more regions may be searched
	expired func() bool // nil if no clock runs
	stopped bool
}

// frame is the memory of one level of the search.
type frame struct {
	rest part
	sum  sum
	open []move
}

// New returns a solver that uses about so many bytes.
func New(memory int) *Solver {
	return &Solver{table: make([]bucket, max(1, memory/int(unsafe.Sizeof(bucket{}))))}
}

// Control tries to find who gets control of g, by searching so many regions at most. It does not
// begin if that is unlikely to be enough. A second try goes on from about where the first stopped.
func (s *Solver) Control(g *coins.Graph, effort int) Control {
	whole := s.enter(g)
	if s.left, s.stopped = effort, false; Effort(whole.largest()) > float64(effort) {
		s.left = 0
	}
	return control(s.sumEquals(whole, 0))
}

// ControlUntil is [Solver.Control] for a caller who is on the clock.
func (s *Solver) ControlUntil(expired func() bool, g *coins.Graph, effort int) Control {
	s.expired = expired
	defer func() { s.expired = nil }()
	return s.Control(g, effort)
}

// Effort guesses how many regions must be searched, at least, if the largest has so many short links
// and some like it have been searched before.
func Effort(largest int) float64 {
	const free, growth = 11, 1.42
	if largest > MaxLinks {
		return math.Inf(1)
	}
	return math.Pow(growth, float64(largest-free))
}

// control reads the answer to whether a whole board is worth 0.
func control(zero, known bool) Control {
	switch {
	case !known:
		return Unknown
	case zero:
		return Opponent
	default:
		return Mover
	}
}

// value returns the nimber of g. It takes several times as long as asking about one nimber.
func (s *Solver) value(g *coins.Graph) (nimber int, ok bool) {
	for whole := s.enter(g); ; nimber++ {
		if equal, ok := s.sumEquals(whole, nimber); equal || !ok {
			return nimber, ok
		}
	}
}

func (s *Solver) enter(g *coins.Graph) *sum {
	s.root.rest.read(g)
	s.root.sum.divide(&s.root.rest)
	return &s.root.sum
}

func (s *sum) largest() int {
	if len(s.regions) == 0 {
		return 0
	}
	return len(s.regions[len(s.regions)-1].links)
}

// sumEquals finds the nimbers of the smaller regions, which leaves one question about the largest.
func (s *Solver) sumEquals(whole *sum, nimber int) (equal, ok bool) {
	nimber ^= whole.loose
	last := len(whole.regions) - 1
	if last < 0 {
		return nimber == 0, true
	}
	for i := range last {
		r := &whole.regions[i]
		possible := s.load(r)
		for !possible.known() && !s.stopped {
			possible = s.search(r, possible, possible.least())
		}
		if !possible.known() {
			return false, false
		}
		nimber ^= possible.least()
	}
	r := &whole.regions[last]
	possible := s.load(r)
	if !possible.decides(nimber) && !s.stopped {
		possible = s.search(r, possible, nimber)
	}
	return possible.has(nimber), possible.decides(nimber)
}

// move is a link that has yet to be searched, and a guess at what that costs. The guess favours one
// end of a region, so that different lines meet.
type move struct{ link, cost int }

// search narrows down the possible nimbers of r until they decide the given one, or it is stopped.
// A region is worth the least nimber that none of its moves leads to.
func (s *Solver) search(r *region, possible nimbers, nimber int) nimbers {
	if s.left--; s.left < 0 || s.left%pollEvery == 0 && s.expired != nil && s.expired() {
		s.stopped = true
		return possible
	}
	f := &s.frames[len(r.links)]
	f.open = f.open[:0]
	for i := 0; i < len(r.links) && possible.has(nimber); i++ {
		f.rest.cut(r, i)
		f.sum.divide(&f.rest)
		if after := s.recall(&f.sum); after.known() {
			possible &^= after
		} else if after.has(nimber) {
			f.open = append(f.open, move{i, 4*f.sum.largest() + len(f.rest.links) + int(r.links[i].B)})
		}
	}
	for open := f.open; len(open) > 0 && !possible.decides(nimber); open = open[1:] {
		f.rest.cut(r, bringCheapestFirst(open).link)
		f.sum.divide(&f.rest)
		equal, ok := s.sumEquals(&f.sum, nimber)
		if !ok {
			return s.store(r, possible)
		}
		if equal {
			possible &^= 1 << nimber
		}
	}
	if possible.has(nimber) { // no move leads to it, so the region is worth that or less
		possible &= 1<<(nimber+1) - 1
	}
	for !possible.decides(nimber) && !s.stopped {
		possible = s.search(r, possible, possible.least())
	}
	return s.store(r, possible)
}

func bringCheapestFirst(open []move) move {
	best := 0
	for i, m := range open {
		if m.cost < open[best].cost {
			best = i
		}
	}
	open[0], open[best] = open[best], open[0]
	return open[0]
}

// recall returns what a sum may be worth, as far as that is known without a search.
func (s *Solver) recall(whole *sum) nimbers {
	possible := nimbers(1) << whole.loose
	for i := range whole.regions {
		if !possible.known() {
			return anything
		}
		var shifted nimbers
		for left := s.load(&whole.regions[i]); left != 0; left &= left - 1 {
			shifted |= 1 << (left.least() ^ possible.least())
		}
		possible = shifted
	}
	return possible
}

// nimbers is the set of values that a region may have.
type nimbers uint64

const anything = ^nimbers(0)

func (n nimbers) has(nimber int) bool     { return n>>nimber&1 != 0 }
func (n nimbers) known() bool             { return n&(n-1) == 0 }
func (n nimbers) decides(nimber int) bool { return n.known() || !n.has(nimber) }
func (n nimbers) least() int              { return bits.TrailingZeros64(uint64(n)) }

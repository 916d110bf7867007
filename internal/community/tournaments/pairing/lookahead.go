package pairing

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/doublecross/doublecross/internal/community/tournaments/matching"
)

// The cheapest pairing can be a dead end. After three rounds, six players may be left with two
// triangles of pairs that have not met, which no round can be made from.
const (
	maxLookAheadField = 64     // a set of places is one word; no larger field has enough rounds to need it
	maxCandidates     = 200    // pairings that are tried, cheapest first
	maxPlanSteps      = 20_000 // of the search for one candidate's later rounds
)

// candidate is the cheapest of the pairings that have all its forced pairs and none of its barred ones.
type candidate struct {
	mates          []int
	cost           int64
	forced, barred []Pair
}

// lookAhead returns the cheapest pairing that leaves the most further rounds without a repeat, and
// a pairing for the first of those if it had to find one.
func (f *field) lookAhead(cheapest []int, cost func(a, b int) int64, more int) (mates, next []int) {
	if f.size > maxLookAheadField {
		return cheapest, nil
	}
	unmet, fewest := make([]uint64, f.size), f.size
	for a := range f.size {
		for b := range f.size {
			if a != b && f.meetings(a, b) == 0 {
				unmet[a] |= 1 << b
			}
		}
		fewest = min(fewest, bits.OnesCount64(unmet[a]))
	}
	// By Dirac's theorem there is a pairing for as long as everyone has half the field left to meet.
	if more = min(more, fewest-1); more <= 0 || fewest-more >= f.size/2 {
		return cheapest, nil
	}

	mates, furthest := cheapest, 0
	queue := []candidate{{mates: cheapest, cost: total(cheapest, cost)}}
	for tried := 0; tried < maxCandidates && len(queue) > 0 && queue[0].cost < costRepeat; tried++ {
		c := queue[0]
		p := planner{unmet: slices.Clone(unmet), rounds: more, current: make([]int, f.size)}
		for a, b := range c.mates {
			p.unmet[a] &^= 1 << b
		}
		// A search that runs out of steps has a great many ways to go on, so it counts as a success.
		if p.extend(0, p.everyone()) {
			return c.mates, p.first
		}
		if p.furthest > furthest {
			mates, next, furthest = c.mates, p.first, p.furthest
		}
		queue = append(queue[1:], c.alternatives(cost)...)
		slices.SortStableFunc(queue, func(x, y candidate) int { return cmp.Compare(x.cost, y.cost) })
	}
	return mates, next
}

func total(mates []int, cost func(a, b int) int64) (sum int64) {
	for a, b := range mates {
		if a < b {
			sum += cost(a, b)
		}
	}
	return sum
}

// alternatives splits the other pairings that c stands for by the first of its pairs that they lack,
// and returns the cheapest of each part. This is Lawler's way to list solutions in order.
func (c candidate) alternatives(cost func(a, b int) int64) (parts []candidate) {
	forced := slices.Clone(c.forced)
	for a, b := range c.mates {
		if a > b || slices.Contains(c.forced, Pair{a, b}) {
			continue
		}
		part := candidate{forced: slices.Clone(forced), barred: append(slices.Clone(c.barred), Pair{a, b})}
		var taken uint64
		for _, pair := range forced {
			taken |= 1<<pair[0] | 1<<pair[1]
		}
		within := func(x, y int) int64 {
			if taken&(1<<x|1<<y) != 0 && !slices.Contains(forced, Pair{x, y}) || slices.Contains(part.barred, Pair{x, y}) {
				return costBarred
			}
			return cost(x, y)
		}
		part.mates = matching.Cheapest(len(c.mates), within)
		if part.cost = total(part.mates, within); part.cost < costRepeat {
			parts = append(parts, part)
		}
		forced = append(forced, Pair{a, b})
	}
	return parts
}

// planner searches for some rounds in which nobody meets twice.
type planner struct {
	unmet  []uint64 // for each place, those that it may still meet
	rounds int

	steps    int
	furthest int   // the most rounds that it has completed
	current  []int // the first round of the plan in hand
	first    []int // the first round of the plan that went furthest
}

func (p *planner) everyone() uint64 { return 1<<len(p.unmet) - 1 }

// extend pairs the places that are free in a round, and then the rounds after it.
func (p *planner) extend(round int, free uint64) bool {
	if free == 0 {
		if round++; round > p.furthest {
			p.furthest, p.first = round, slices.Clone(p.current)
		}
		free = p.everyone()
	}
	if p.steps++; round == p.rounds || p.steps > maxPlanSteps {
		return true
	}
	a := p.mostConstrained(free)
	choices := p.unmet[a] & free
	if free == p.everyone() && bits.OnesCount64(choices) == p.rounds-round {
		choices &= -choices // it must meet them all, and the order of the rounds makes no difference
	}
	for ; choices != 0; choices &= choices - 1 {
		b := bits.TrailingZeros64(choices)
		if round == 0 {
			p.current[a], p.current[b] = b, a
		}
		p.toggle(a, b)
		if p.extend(round, free&^(1<<a|1<<b)) {
			return true
		}
		p.toggle(a, b)
	}
	return false
}

func (p *planner) toggle(a, b int) {
	p.unmet[a] ^= 1 << b
	p.unmet[b] ^= 1 << a
}

func (p *planner) mostConstrained(free uint64) (place int) {
	fewest := len(p.unmet)
	for rest := free; rest != 0; rest &= rest - 1 {
		a := bits.TrailingZeros64(rest)
		if choices := bits.OnesCount64(p.unmet[a] & free); choices < fewest {
			place, fewest = a, choices
		}
	}
	return place
}

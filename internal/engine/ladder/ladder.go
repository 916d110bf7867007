// Package ladder plays the levels below master. Each knows one idea more than the last, in the order
// of the lessons, or sees further. None reads a clock, so a level is the same on a busy machine.
package ladder

import (
	"math/rand/v2"

	"github.com/doublecross/doublecross/game"
)

// The levels that other packages name.
const (
	Classic = 3
	Strong  = 6
	Top     = 11
)

// skill is what a level knows. A fraction is the share of its moves in which something holds.
type skill struct {
	missesBox    float64 // it does not notice a box that it could take
	missesDanger float64 // it does not look for a safe edge

	givesLeast    float64 // when it must give boxes away, it counts them
	doubleCrosses float64 // it thinks of leaving the last two of a chain
	declinesLoops bool    // and the last four of a loop
	hardHearted   bool    // it opens a chain of two in the middle, so that it cannot be declined

	sight         int     // it plays perfectly from so many links
	visits        int     // before that, it looks at so many positions to fight for control
	forgetsToPlan float64 // it looks at none
}

var skills = [Top + 1]skill{
	1:       {missesBox: 0.25, missesDanger: 0.25},
	2:       {missesBox: 0.1, missesDanger: 0.1},
	Classic: {},
	4:       {givesLeast: 0.85},
	5:       {givesLeast: 1, doubleCrosses: 0.9},
	Strong:  expert(skill{}),
	7:       expert(skill{sight: 12}),
	8:       expert(skill{sight: 19}),
	9:       expert(skill{sight: 19, visits: 40, forgetsToPlan: 0.25}),
	10:      expert(skill{sight: 20, visits: 300}),
	Top:     expert(skill{sight: 21, visits: 2500}),
}

// expert adds all that there is to know about chains.
func expert(s skill) skill {
	s.givesLeast, s.doubleCrosses, s.declinesLoops, s.hardHearted = 1, 1, true, true
	return s
}

// Choose returns the move of a level from 1 to [Top] in an unfinished game. With three seats or
// more, the levels above [Strong] play as that one does.
func Choose(level int, g *game.Game, rng *rand.Rand) int {
	s := skills[level]
	if s.sight > 0 && g.Seats() == 2 {
		if edge, ok := s.lookAhead(g, rng); ok {
			return edge
		}
	}
	if s.givesLeast > 0 {
		return s.byChains(g, rng)
	}
	return s.byEdges(g, rng)
}

// happens draws no random number for what is certain.
func happens(share float64, rng *rand.Rand) bool {
	return share >= 1 || share > 0 && rng.Float64() < share
}
